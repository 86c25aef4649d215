/** The query and its hits in 3D, each over its card. It also keeps the clock. */

import { useEffect, useRef, useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { performerColour } from "../../ui/colours";
import { digitOf, useShortcuts } from "../../ui/shortcuts";
import { useStore } from "../../ui/store";
import { counted } from "../../ui/words";
import { HitCard, PerformerCard, QueryCard } from "./cards";
import { livePose, performing } from "./live";
import { HIT_COLOUR, QUERY_COLOUR, RATE } from "./names";
import { poseAt } from "./reel";
import { type Column, Row } from "./row";
import { current, playhead, playing, result } from "./state";

const COLUMN_PX = 150;
const HOLD_STEPS = 4;
const HOME_YAW = 0.5;

export function Lineup({ performer }: { performer: number }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [found, rank, live] = [useStore(result), useStore(current), useStore(performing)];
  const [places, setPlaces] = useState(6);
  const [drawable, setDrawable] = useState(true);
  const yaw = useRef(HOME_YAW);
  const room = Math.max(1, places - (live ? 2 : 1));
  const first = rank - (rank % room);
  const hits = found?.hits.slice(first, first + room) ?? [];
  const count = found?.hits.length ?? 0;
  const choose = (to: number) => current.set(Math.max(0, Math.min(count - 1, to)));

  const columns = useRef<(step: number) => Column[]>(() => []);
  columns.current = (step) => [
    ...(live ? [{ colour: performerColour(performer), pose: livePose.value }] : []),
    { colour: QUERY_COLOUR, pose: found && poseAt(found.query.poses, step) },
    ...Array.from({ length: room }, (_, at) => ({
      colour: HIT_COLOUR,
      pose: hits[at] ? poseAt(hits[at].poses, hits[at].stepAt(step)) : null,
    })),
  ];

  useEffect(() => {
    const element = canvas.current;
    if (!element) return;
    const context = element.getContext("webgl2", { antialias: true });
    const row = context && new Row(element, context);
    setDrawable(!!row);
    let lastMs = Number.NaN;
    let request = requestAnimationFrame(function tick(nowMs) {
      const dt = (nowMs - lastMs || 0) / 1000;
      lastMs = nowMs;
      const steps = result.value?.query.poses.length;
      if (steps && playing.value) playhead.set((playhead.value + dt * RATE) % (steps + HOLD_STEPS));
      setPlaces(Math.max(2, Math.min(7, Math.floor(element.clientWidth / COLUMN_PX))));
      row?.draw(dt, columns.current(playhead.value), yaw.current);
      request = requestAnimationFrame(tick);
    });
    return () => {
      cancelAnimationFrame(request);
      row?.dispose();
    };
  }, []);

  useShortcuts((event) => {
    const digit = Number(digitOf(event));
    if (digit >= 1 && digit <= hits.length) choose(first + digit - 1);
    if (event.key === "j" || event.key === "k") choose(rank + (event.key === "j" ? 1 : -1));
    if (event.key === "t" || event.key === "T") yaw.current += event.key === "t" ? 0.5 : -0.5;
  });

  return (
    <>
      <div class="figures-row">
        <canvas
          ref={canvas}
          aria-label="The query and its hits in 3D"
          onPointerDown={({ currentTarget, pointerId }) =>
            currentTarget.setPointerCapture(pointerId)
          }
          onPointerMove={({ buttons, movementX }) => {
            if (buttons) yaw.current += 0.01 * movementX;
          }}
          onDblClick={() => {
            yaw.current = HOME_YAW;
          }}
        />
        {!drawable && <p class="notice quiet">This browser has no WebGL 2 to draw the figures.</p>}
        {found && (
          <div class="row pager">
            <span class="caption">
              {counted(count, "hit")} in {found.ms.toFixed(found.ms < 10 ? 1 : 0)} ms
            </span>
            <Button
              icon="left"
              label="Better hits"
              look="quiet"
              disabled={!first}
              onClick={() => choose(first - room)}
            />
            <Button
              icon="left"
              label="Further hits"
              look="quiet"
              disabled={first + room >= count}
              onClick={() => choose(first + room)}
            />
          </div>
        )}
      </div>
      <div class="cards" style={{ "--columns": room + (live ? 2 : 1) }}>
        {live && <PerformerCard performer={performer} />}
        {found && <QueryCard stretch={found.query.stretch} />}
        {hits.map(({ stretch }, at) => (
          <HitCard key={`${stretch.file} ${stretch.start}`} hit={stretch} rank={first + at} />
        ))}
      </div>
    </>
  );
}

/** The commentary and the highlights. Each line plays its moment. */

import { useMemo } from "preact/hooks";
import { NOBODY, RATE } from "../../../match/timeline";
import { Button } from "../../../ui/Button";
import { useStore } from "../../../ui/store";
import { playHighlights } from "../actions";
import { minuteAt } from "../story/clock";
import { commentary } from "../story/commentary";
import { highlights } from "../story/highlights";
import { colourOf } from "../story/names";
import type { Viewing } from "../viewing";

export const RUN_UP_S = 5;

export function kitOf({ timeline }: Viewing, side: number) {
  return { "--kit": side === NOBODY ? "transparent" : colourOf(timeline.header.teams[side]) };
}

export function Commentary({ viewing }: { viewing: Viewing }) {
  useStore(viewing.beat);
  const { timeline, t, finished } = viewing;
  const remarks = commentary(timeline, finished ? timeline.end : t).reverse();
  const loud = remarks.find(({ event }) => ["goal", "red", "period_end"].includes(event.type));
  const lines = useMemo(
    () =>
      remarks.map(({ event, text }) => (
        <li key={event} data-kind={event.type} style={kitOf(viewing, event.side)}>
          <button type="button" onClick={() => viewing.show(event.tick / RATE - RUN_UP_S)}>
            <time>{minuteAt(timeline, event.tick / RATE)}</time>
            <span>{text}</span>
          </button>
        </li>
      )),
    [viewing, remarks.length, remarks[0]?.text],
  );
  return (
    <>
      <p class="spoken" role="status">
        {loud?.text}
      </p>
      {!lines.length && <p class="empty">The teams are out.</p>}
      <ol class="lines" aria-label="Commentary">
        {lines}
      </ol>
    </>
  );
}

export function Highlights({ viewing }: { viewing: Viewing }) {
  useStore(viewing.beat);
  const { timeline, t, end } = viewing;
  const found = useMemo(() => highlights(timeline, end), [viewing, Math.floor(end)]);
  if (!found.length) return <p class="empty">Goals and chances will be listed here.</p>;
  return (
    <>
      <Button icon="play" look="primary" shortcut="H" onClick={() => playHighlights(viewing)}>
        Play the highlights
      </Button>
      <ol class="lines" aria-label="Highlights">
        {found.map(({ kind, title, who, side, at, from, to }) => (
          <li key={`${at}${kind}`} data-kind={kind} style={kitOf(viewing, side)}>
            <button
              type="button"
              aria-current={t >= from && t < to}
              onClick={() => viewing.show(from)}
            >
              <time>{minuteAt(timeline, at)}</time>
              <span>
                {title}
                <span class="caption">
                  {who} · {timeline.header.teams[side].name}
                </span>
              </span>
            </button>
          </li>
        ))}
      </ol>
    </>
  );
}

/** The part of the timeline that is dragged across. */

import { useEffect, useRef, useState } from "preact/hooks";
import { useStore } from "../../ui/store";
import { capital, clock } from "../../ui/words";
import type { LibraryCatalogue } from "../../wire/messages";
import { RATE, templateColour } from "./names";
import { FeatureMatrix } from "./pictures";
import { type OpenTake, playhead, result, select, selected } from "./state";

const EDGE_PX = 7;
const TICKS_S = [1, 2, 5, 10, 30, 60, 300, 600, 1800, 7200];

export interface View {
  start: number;
  end: number;
}

interface Props {
  open: OpenTake;
  held: LibraryCatalogue;
  view: View;
  look(middle: number, length: number): void;
}

export function Track({ open, held, view, look }: Props) {
  const chosen = useStore(selected);
  const [drag, setDrag] = useState<{ from: number; to: number } | null>(null);
  const [feature, setFeature] = useState("");
  const [area, needle] = [useRef<HTMLDivElement>(null), useRef<HTMLSpanElement>(null)];
  const length = view.end - view.start;
  const left = (step: number) => `${(100 * (step - view.start)) / length}%`;
  const over = ({ start, end }: View) => ({
    left: left(start),
    width: left(view.start + end - start),
  });
  const box = () => area.current?.getBoundingClientRect() ?? new DOMRect();
  const stepAt = ({ clientX }: MouseEvent) =>
    view.start + length * Math.max(0, Math.min(1, (clientX - box().left) / box().width));
  const dragged = drag && {
    start: Math.min(drag.from, drag.to),
    end: Math.max(drag.from, drag.to),
  };
  const shown = dragged ?? chosen;

  useEffect(
    () =>
      playhead.watch(() => {
        const played = result.value?.query.stretch;
        if (!needle.current) return;
        needle.current.hidden = played?.file !== open.whole.file;
        if (played)
          needle.current.style.left = left(Math.min(played.start + playhead.value, played.end));
      }),
    [view, open],
  );

  function press(event: PointerEvent) {
    const to = stepAt(event);
    const near = (edge: number) => (Math.abs(edge - to) * box().width) / length < EDGE_PX;
    const from =
      chosen && near(chosen.end) ? chosen.start : chosen && near(chosen.start) ? chosen.end : to;
    area.current?.setPointerCapture(event.pointerId);
    setDrag({ from, to });
  }

  function move(event: PointerEvent) {
    if (drag) setDrag({ ...drag, to: stepAt(event) });
    const names = Object.values(held.groups).flat();
    const name = names[Math.floor((names.length * (event.clientY - box().top)) / box().height)];
    setFeature(capital(name ?? "").replace(/_/g, " "));
  }

  /** A click moves the stretch there, and keeps its length. */
  function release() {
    setDrag(null);
    if (!dragged || !chosen) return;
    const half = (chosen.end - chosen.start) / 2;
    if (dragged.end - dragged.start >= 2) select(dragged.start, dragged.end);
    else select(dragged.start - half, dragged.start + half);
  }

  function wheel(event: WheelEvent) {
    event.preventDefault();
    const [middle, step] = [(view.start + view.end) / 2, stepAt(event)];
    const sideways = event.shiftKey ? event.deltaX + event.deltaY : event.deltaX;
    const factor = sideways ? 1 : 1.25 ** Math.sign(event.deltaY);
    look(step + (middle - step) * factor + (sideways * length) / box().width, length * factor);
  }

  const every = RATE * (TICKS_S.find((each) => length / (RATE * each) < 14) ?? 7200);
  const firstTick = Math.ceil(view.start / every);
  const ticks = Array.from(
    { length: Math.ceil(view.end / every) - firstTick },
    (_, at) => (firstTick + at) * every,
  );
  return (
    <div class="take-strip" onWheel={wheel}>
      <div class="ticks caption">
        {ticks.map((step) => (
          <span key={step} style={{ left: left(step) }}>
            {view.end > 90 * RATE ? clock(step / RATE) : `${step / RATE} s`}
          </span>
        ))}
      </div>
      <div class="spans">
        {open.spans
          .filter(({ start, end }) => end > view.start && start < view.end)
          .sort((a, b) => a.start - b.start)
          .map((span) => (
            <button
              type="button"
              key={`${span.name} ${span.start}`}
              title={`${span.name}${span.mirrored ? ", mirrored" : ""}: ${Math.round(100 * span.score)} %. N goes to the next.`}
              style={{
                ...over(span),
                background: templateColour(
                  held.templates.findIndex(({ name }) => name === span.name),
                ),
              }}
              onClick={() => select(span.start, span.end)}
            >
              {span.name}
            </button>
          ))}
      </div>
      <div
        ref={area}
        class="features"
        onPointerDown={press}
        onPointerMove={move}
        onPointerUp={release}
        onPointerCancel={() => setDrag(null)}
        onPointerLeave={() => setFeature("")}
      >
        <FeatureMatrix
          label="Feature matrix"
          groups={held.groups}
          values={open.features}
          {...view}
        />
        {shown && <span class="chosen" style={over(shown)} />}
        <span ref={needle} class="needle" />
        {feature && <span class="feature">{feature}</span>}
      </div>
    </div>
  );
}

/** The dancers, and what a pointer does among them: pick a joint, set a target or draw a path. */

import { useEffect, useRef, useState } from "preact/hooks";
import { Notice } from "../../ui/Notice";
import { useStore } from "../../ui/store";
import { Ballroom } from "./ballroom";
import type { Path } from "./marks";
import { advance } from "./players";
import { drawing, picks, STEP, sheet, steer, step, togglePick } from "./state";

const CLICK_PX = 4;
const CORNERS_APART_M = 0.25;
const CLOSING_M = 0.7;

const apart = (a: number[], b: number[]) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export function Room() {
  const canvas = useRef<HTMLCanvasElement>(null);
  const own = useRef({ room: null as Ballroom | null, sketch: [] as Path, down: [0, 0] }).current;
  const [blind, setBlind] = useState(false);
  useEffect(() => {
    const context = canvas.current?.getContext("webgl2", { antialias: true });
    own.room = canvas.current && context ? new Ballroom(canvas.current, context) : null;
    setBlind(!own.room);
    let lastMs = Number.NaN;
    let request = requestAnimationFrame(function tick(nowMs) {
      request = requestAnimationFrame(tick);
      const dt = Math.max(0, nowMs - lastMs || 0) / 1000;
      const shown = advance(dt);
      lastMs = nowMs;
      if (!sheet.value) return;
      own.room?.draw(dt, {
        shown,
        sheet: sheet.value,
        picks: step.value === STEP.body ? picks.value : null,
        sketch: drawing.value ? own.sketch : null,
      });
    });
    return () => {
      cancelAnimationFrame(request);
      own.room?.dispose();
    };
  }, []);

  function click(event: MouseEvent) {
    if (apart(own.down, [event.clientX, event.clientY]) > CLICK_PX) return;
    if (step.value === STEP.body) {
      const names = sheet.value?.bodies[0].names ?? [];
      const name = names[own.room?.pointAt(event, names.length) ?? -1];
      if (name) togglePick(name);
    } else if (step.value === STEP.together) {
      const target = own.room?.floorAt(event);
      if (target) void steer({ path: [target] });
    }
  }

  function extend(event: PointerEvent) {
    const [point, last] = [own.room?.floorAt(event), own.sketch[own.sketch.length - 1]];
    if (!event.buttons || !point || (last && apart(point, last) < CORNERS_APART_M)) return;
    (event.target as Element).setPointerCapture(event.pointerId);
    own.sketch = [...own.sketch, point];
  }

  async function finish() {
    const path = own.sketch;
    if (path.length > 8 && apart(path[0], path[path.length - 1]) < CLOSING_M) path.push(path[0]);
    if (path.length) await steer({ path });
    own.sketch = [];
    drawing.set(false);
  }

  return (
    <>
      <canvas
        ref={canvas}
        class="cloud"
        aria-label="The dancers"
        onPointerDown={({ clientX, clientY }) => Object.assign(own, { down: [clientX, clientY] })}
        onClick={click}
      />
      {useStore(drawing) && (
        <div class="sketching" onPointerDown={extend} onPointerMove={extend} onPointerUp={finish} />
      )}
      {blind && <Notice quiet text="This browser cannot draw the dancers, which needs WebGL 2." />}
    </>
  );
}

/** The cloud in 3D, from the open take or else the stream. It also keeps the take's clock. */

import { useEffect, useRef, useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { capital } from "../../ui/words";
import type { Cloud } from "./cloud";
import { liveCloud } from "./live";
import type { Layers } from "./painter";
import type { Reel } from "./reel";
import type { Scenery } from "./shapes";
import { frame, picked, playing, reel, seek, selected } from "./state";
import { Viewport } from "./viewport";

const CLICK_PX = 4;

export function CloudView({ scenery }: { scenery: Scenery | null }) {
  const back = useRef<HTMLCanvasElement>(null);
  const front = useRef<HTMLCanvasElement>(null);
  const [layers, setLayers] = useState<Layers>({ names: true, sticks: true, trails: true });
  const latest = useRef({ layers, scenery });
  latest.current = { layers, scenery };

  useEffect(() => {
    const pen = front.current?.getContext("2d");
    if (!pen || !back.current) return;
    const viewport = new Viewport(back.current, pen);
    const { cloudAfter, isCurrent } = projector();
    const hovered = listenForPicks(pen.canvas, viewport, isCurrent);
    let lastMs = Number.NaN;
    let request = requestAnimationFrame(function tick(nowMs) {
      const dt = (nowMs - lastMs || 0) / 1000;
      lastMs = nowMs;
      viewport.furnish(latest.current.scenery);
      viewport.draw(dt, cloudAfter(dt), latest.current.layers, [picked.value, hovered()]);
      request = requestAnimationFrame(tick);
    });
    return () => {
      cancelAnimationFrame(request);
      viewport.dispose();
    };
  }, []);

  return (
    <>
      <canvas ref={back} />
      <canvas ref={front} class="cloud" aria-label="The markers in 3D" />
      <div class="panel row layers" hidden={!!scenery}>
        {(["names", "sticks", "trails"] as const).map((layer) => (
          <Button
            key={layer}
            look="quiet"
            pressed={layers[layer]}
            onClick={() => setLayers({ ...layers, [layer]: !layers[layer] })}
          >
            {capital(layer)}
          </Button>
        ))}
      </div>
    </>
  );
}

function projector() {
  let shown: { open: Reel; at: number; cloud: Cloud } | null = null;
  let owed = 0;
  /** What to show after some more seconds: the same object while nothing has changed. */
  const cloudAfter = (dt: number): Cloud | null => {
    const open = reel.value;
    if (!open) return liveCloud.value;
    if (playing.value) {
      const { start, end } = selected.value ?? { start: 0, end: open.sheet.frames };
      owed += dt * open.sheet.rate;
      const next = frame.value + Math.floor(owed);
      owed %= 1;
      seek(next < start || next >= end ? start : next);
    }
    if (shown?.open !== open || shown.at !== frame.value) {
      const cloud = open.cloud(frame.value);
      if (cloud) shown = { open, at: frame.value, cloud };
    }
    return shown?.cloud ?? null;
  };
  /** Until a frame has come the last one stays, and a click on that would pick another point. */
  const isCurrent = () => shown?.open === reel.value && shown?.at === frame.value;
  return { cloudAfter, isCurrent };
}

/** A click picks a point, and a drag is the camera's. Returns what tells the hovered point. */
function listenForPicks(
  canvas: HTMLCanvasElement,
  { painter }: Viewport,
  isCurrent: () => boolean,
): () => number | null {
  let [pressed, pointer]: (PointerEvent | null)[] = [null, null];
  canvas.addEventListener("pointerdown", (event) => {
    pressed = event;
  });
  canvas.addEventListener("pointermove", (event) => {
    pointer = event;
  });
  canvas.addEventListener("pointerleave", () => {
    pointer = null;
  });
  canvas.addEventListener("pointerup", ({ x, y, offsetX, offsetY }) => {
    if (!isCurrent() || !pressed || Math.hypot(x - pressed.x, y - pressed.y) > CLICK_PX) return;
    picked.set(painter.pointAt(offsetX, offsetY));
    if (picked.value !== null) playing.set(false);
  });
  return () => pointer && painter.pointAt(pointer.offsetX, pointer.offsetY);
}

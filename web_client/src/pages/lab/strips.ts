/** Drawing against the timeline's frames. */

import { useEffect, useRef } from "preact/hooks";
import { fitCanvas } from "../../ui/canvas";
import type { Span } from "./reel";

type Draw = (pen: CanvasRenderingContext2D, width: number, height: number) => void;

/** A canvas that is drawn anew when its size or any of `inputs` changes. */
export function useStrip(draw: Draw, inputs: unknown[]) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const pen = canvas.current?.getContext("2d");
    if (!pen) return;
    const observer = new ResizeObserver(() => {
      fitCanvas(pen);
      draw(pen, pen.canvas.clientWidth, pen.canvas.clientHeight);
    });
    observer.observe(pen.canvas);
    return () => observer.disconnect();
  }, inputs);
  return canvas;
}

/** From 0 at the left of the view to 1 at its right. */
export function share(frame: number, view: Span): number {
  return (frame - view.start) / (view.end - view.start);
}

/** Pixel ranges of `spans`, which are in order. Each is visible, and those that touch are one. */
export function bars(spans: Span[], view: Span, width: number): Span[] {
  const merged: Span[] = [];
  for (const span of spans) {
    if (span.end <= view.start || span.start >= view.end) continue;
    const start = Math.max(0, Math.floor(share(span.start, view) * width));
    const end = Math.min(width, Math.max(start + 1, Math.round(share(span.end, view) * width)));
    const last = merged[merged.length - 1];
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else merged.push({ start, end });
  }
  return merged;
}

/** The view, `factor` times as long, with `anchor` staying where it is. */
export function zoomed(view: Span, factor: number, anchor: number, frames: number): Span {
  const length = Math.min(frames, Math.max(20, Math.round((view.end - view.start) * factor)));
  const wanted = Math.round(anchor - share(anchor, view) * length);
  const start = Math.max(0, Math.min(frames - length, wanted));
  return { start, end: start + length };
}

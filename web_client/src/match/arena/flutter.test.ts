import { expect, test } from "vitest";
import { COLUMNS, FRAMES, flutter, POINTS } from "./flutter";

test.each([0.6, 1.5])("a flag keeps its threads, flies, and loops in a wind of %f", (wind) => {
  const loop = flutter("left", wind);
  const at = (frame: number, i: number) => loop.subarray(4 * ((frame % FRAMES) * POINTS + i));
  const apart = (a: Float32Array, b: Float32Array) =>
    Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
  const frames = Array.from({ length: FRAMES }, (_, frame) => frame);
  const tip = COLUMNS - 1;
  const hems = frames.map((frame) =>
    frames.slice(0, tip).reduce((sum, i) => sum + apart(at(frame, i), at(frame, i + 1)), 0),
  );
  expect(Math.max(...hems)).toBeLessThan(1.1);
  expect(Math.min(...frames.map((frame) => at(frame, tip)[0]))).toBeGreaterThan(0.5);
  const steps = frames.map((frame) => apart(at(frame, tip), at(frame + 1, tip)));
  expect(Math.max(...steps.slice(0, -1))).toBeGreaterThan(Math.max(steps[FRAMES - 1], 0.01));
});

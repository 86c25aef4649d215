import { expect, test } from "vitest";
import { Playout } from "./playout";

const frame = (t: number) => ({ head: { t }, points: new Float32Array([t]) });

test("frames that come in bursts are shown at an even pace", () => {
  const playout = new Playout();
  const shown: number[] = [];
  for (let tick = 0; tick < 600; tick++) {
    if (tick % 6 === 0)
      for (const back of [4, 2, 0]) playout.receive(frame((tick + 4 - back) / 60));
    shown.push(playout.advance(1 / 60)?.points[0] ?? Number.NaN);
  }
  const steps = shown.slice(301).map((t, at) => 60 * (t - shown[300 + at]));
  expect(Math.min(...steps)).toBeGreaterThan(0.85);
  expect(Math.max(...steps)).toBeLessThan(1.15);
});

test("a new dance starts at once", () => {
  const playout = new Playout();
  for (const t of [50, 50.1, 0]) playout.receive(frame(t));
  expect(playout.advance(0.02)?.points[0]).toBe(0);
});

import { expect, test } from "vitest";
import { outlines } from "./scenery";

test("a ring of squares has an outer and an inner outline, which enclose its area", () => {
  const ring = [0, 1, 2, 3, 5, 6, 7, 8].map((at): [number, number] => [at % 3, Math.floor(at / 3)]);
  const areas = outlines(ring).map((loop) =>
    loop.reduce((sum, [x, z], at) => {
      const [nextX, nextZ] = loop[(at + 1) % loop.length];
      return sum + (x * nextZ - nextX * z) / 2;
    }, 0),
  );
  expect(areas.sort()).toEqual([-1, 9]);
});

import { Vector3 } from "three";
import { expect, test } from "vitest";
import { MoveEnds } from "./move-ends";

function moves(height: (t: number) => number) {
  const ends = new MoveEnds();
  return Array.from({ length: 120 }, (_, step) => step / 15).flatMap((t) => {
    const move = ends.step(t, [new Vector3(0, height(t), 0)]);
    return move ? [[t - move.beganS, t - move.endedS]] : [];
  });
}

test("a dip from 2 s to 4 s is told once, and trembling never", () => {
  const [dip, ...more] = moves((t) => (t > 2 && t < 4 ? 0.3 * Math.cos(Math.PI * t) : 0.3));
  expect(more).toEqual([]);
  expect(Math.abs(dip[0] - 2) + Math.abs(dip[1] - 4)).toBeLessThan(0.4);
  expect(moves((t) => 0.04 * Math.sin(40 * t))).toEqual([]);
});

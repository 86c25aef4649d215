import { Vector3 } from "three";
import { expect, test } from "vitest";
import { poseAt, staged, timing } from "./reel";

const HALF = [
  [0.2, 1.5],
  [0.2, 1.2],
  [0.2, 0.9],
  [0.1, 1],
  [0.1, 0.5],
  [0.1, 0.1],
  [0.1, 0],
];
const STANDING = [
  [0, 1.7],
  ...HALF.flatMap(([x, y]) => [
    [x, y],
    [-x, y],
  ]),
].map(([x, y]) => new Vector3(x, y, 0));

test("size, place and heading drop out", () => {
  const up = new Vector3(0, 1, 0);
  const other = STANDING.map((at) =>
    at.clone().multiplyScalar(2).applyAxisAngle(up, 2).addScalar(5),
  );
  const [[a], [b]] = [staged([STANDING]), staged([other])];
  for (const [at, point] of a.entries()) expect(point.distanceTo(b[at])).toBeLessThan(1e-9);
});

test("a parabola is followed between its steps", () => {
  const poses = [0, 1, 2, 3].map((t) => [new Vector3(t, t * t, 0)]);
  expect(poseAt(poses, 1.25)[0].y).toBeCloseTo(1.25 ** 2);
});

test("a hit follows its path, and without one keeps an even pace", () => {
  const path = Array.from({ length: 10 }, (_, at): [number, number] => [2 * at, at]);
  expect(timing(path, 30, 10)(4.5)).toBeCloseTo(9);
  expect(timing([], 28, 10)(3)).toBeCloseTo(9);
});

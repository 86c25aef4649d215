import { expect, test } from "vitest";
import type { Fixture } from "../../wire/messages";
import { treeOf } from "./tree";

const tie = (home: number, away: number, score: number[] | null, kicks: number[] | null = null) =>
  ({ stage: "knockout", home, away, score, shoot_out: kicks }) as Fixture;

test("byes and winners go on, and later rounds wait", () => {
  const groupMatch = { ...tie(1, 5, [9, 0]), stage: "table" } as Fixture;
  const fixtures = [groupMatch, tie(4, 5, [1, 1], [2, 4]), tie(1, 5, null), tie(2, 3, [0, 3])];
  const [first, semis, final] = treeOf([1, null, 4, 5, 2, null, 3, null], fixtures);
  expect(first.map(({ winner }) => winner)).toEqual([1, 5, 2, 3]);
  expect(semis.map(({ fixture }) => fixture)).toEqual(fixtures.slice(2));
  expect(final).toEqual([{ clubs: [undefined, 3] }]);
});

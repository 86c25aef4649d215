import { expect, test } from "vitest";
import { layOut } from "./layout";

function network(lengths: Record<string, number>, joins: number[][] = []) {
  const nodes = Object.entries(lengths).flatMap(([clip, length], lane) =>
    Array.from({ length }, (_, at) => ({ id: 1000 * lane + at, clip, start: at, stop: at + 1 })),
  );
  const edges = joins.map(([source, target], id) => ({
    id,
    source,
    target,
    blended: true,
    distance: 0,
  }));
  return { name: "body", threshold: 1, gap: 1, kept: 1, nodes, edges };
}

test("lanes that are joined are neighbours", () => {
  const { labels } = layOut(network({ a: 3, b: 3, c: 3 }, [[1, 2001]]), 3);
  expect(labels.map(({ clip }) => clip)).toEqual(["a", "c", "b"]);
});

test("a long clip wraps, and no two nodes come close", () => {
  const places = [...layOut(network({ long: 300, short: 5 }), 3).places.values()];
  const gaps = places.flatMap(([x, y], at) =>
    places.slice(0, at).map(([u, v]) => Math.hypot(900 * (x - u), 300 * (y - v))),
  );
  expect(Math.min(...gaps)).toBeGreaterThan(14);
  expect(places.flat().every((share) => share > 0 && share < 1)).toBe(true);
});

/** A rig in 3D: each camera as a pyramid, the usable volume in slices, and the world's axes. */

import { Vector3 } from "three";
import type { RigCamera, UsableVolume, VolumeState } from "../../../wire/messages";
import { COLOURS } from "../cloud";
import type { Scenery, Shape } from "../shapes";

type Cell = [number, number];

const LOOKS = { pass: COLOURS.filled, weak: COLOURS.gap, fail: "#ff8f85", none: COLOURS.middle };
const VOLUME = "#6fa8ff";
const AXES = { X: "#ff8f85", Y: COLOURS.filled, Z: COLOURS.left };
const PYRAMID = 0.055; // Its depth, as a share of the rig's width.

/** `streamed` tells that a marker system is connected, whose rig this may be. */
export function sceneryOf(state: VolumeState, streamed: boolean): Scenery | null {
  if (!state.calibrated) return null;
  const places = state.cameras.map(({ position }) => new Vector3(...(position ?? [])));
  const span = Math.max(...places.flatMap((a) => places.map((b) => a.distanceTo(b))));
  const empty = !state.sees && !streamed;
  const scenery: Scenery = { shapes: [], tags: [], bounds: [new Vector3()], span, empty };
  if (state.usable) scenery.shapes.push(...slices(state.usable));
  for (const [at, camera] of state.cameras.entries()) {
    const fit = state.report?.cameras.find(({ name }) => name === camera.name);
    const bumped = state.bumped.includes(camera.name);
    const colour = LOOKS[bumped ? "fail" : (fit?.verdict ?? "none")];
    const [place, foot] = [places[at], places[at].clone().setY(0)];
    if (state.has_floor) scenery.shapes.push({ lines: [[place, foot]], colour, alpha: 0.22 });
    scenery.shapes.push(...pyramid(camera, place, PYRAMID * span, colour));
    scenery.tags.push({ at: place, text: camera.name + (bumped ? " was bumped" : ""), colour });
    scenery.bounds.push(place, foot);
  }
  for (const [axis, [text, colour]] of state.has_floor ? Object.entries(AXES).entries() : []) {
    const end = new Vector3().setComponent(axis, PYRAMID * span);
    scenery.shapes.push({ lines: [[new Vector3(), end]], colour, alpha: 0.9 });
    if (text !== "Y") scenery.tags.push({ at: end, text, colour });
  }
  return scenery;
}

function pyramid({ corners }: RigCamera, place: Vector3, depth: number, colour: string): Shape[] {
  const ends = corners.map((corner) => place.clone().lerp(new Vector3(...corner), depth));
  return [
    { lines: [[...ends, ends[0]]], colour, alpha: 0.95, fill: 0.2 },
    { lines: ends.map((end) => [place, end]), colour, alpha: 0.7 },
  ];
}

/** Its outline at each height, as on a map of a hill. */
function slices({ cell_m, centres }: UsableVolume): Shape[] {
  const [x0, , z0] = centres[0] ?? [];
  const layers = new Map<number, Cell[]>();
  for (const [x, y, z] of centres) {
    if (!layers.has(y)) layers.set(y, []);
    layers.get(y)?.push([Math.round((x - x0) / cell_m), Math.round((z - z0) / cell_m)]);
  }
  return [...layers].map(([y, cells]) => ({
    lines: outlines(cells).map((loop) =>
      rounded(loop).map(([i, k]) => new Vector3(x0 + i * cell_m, y, z0 + k * cell_m)),
    ),
    colour: VOLUME,
    alpha: 0.2,
    fill: 0.022,
  }));
}

/** The closed loops of corners around these unit squares, which are given by their middles. */
export function outlines(cells: Cell[]): Cell[][] {
  const filled = new Set(cells.map(String));
  const onward = new Map<string, Cell[]>();
  for (const [i, k] of cells) {
    for (const [di, dk] of [
      [1, 0],
      [0, 1],
      [-1, 0],
      [0, -1],
    ]) {
      if (filled.has(`${[i + di, k + dk]}`)) continue;
      const from = `${[i + (di + dk) / 2, k + (dk - di) / 2]}`;
      onward.set(from, [...(onward.get(from) ?? []), [i + (di - dk) / 2, k + (dk + di) / 2]]);
    }
  }
  const loops: Cell[][] = [];
  for (const ways of onward.values()) {
    const loop: Cell[] = [];
    for (let at = ways.pop(); at; at = onward.get(`${at}`)?.pop()) loop.push(at);
    if (loop.length) loops.push(loop);
  }
  return loops;
}

/** Without the cubes' steps, and with its first point again at its end. */
function rounded(loop: Cell[]): Cell[] {
  const weights = [1, 2, 3, 2, 1];
  return [...loop, loop[0]].map((_, at) => {
    const mean = (axis: number) =>
      weights.reduce((sum, weight, n) => sum + weight * loop[(at + n) % loop.length][axis], 0) / 9;
    return [mean(0), mean(1)];
  });
}

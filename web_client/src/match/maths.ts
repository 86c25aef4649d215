/** Small functions that the moves and the stadium share. */

import { clamp } from "../stage/easing";

export const TURN = 2 * Math.PI;

export function mix(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

/** Eases from 0 at `from` to 1 at `to`, which may be the lesser. */
export function ramp(value: number, from: number, to: number): number {
  const u = clamp((value - from) / (to - from || 1e-9), 0, 1);
  return u * u * (3 - 2 * u);
}

/** 1 between `start` and `end`, but for a `fade` inside each of them. */
export function during(t: number, start: number, end: number, fade: number): number {
  return ramp(t, start, start + fade) * ramp(t, end, end - fade);
}

/** The same angle, from -pi to pi. */
export function wrapped(angle: number): number {
  return angle - TURN * Math.round(angle / TURN);
}

/** Straight lines through `values` at the rising `stations`, level beyond them. */
export function table(at: number, stations: number[], values: number[]): number {
  let i = 1;
  while (i < stations.length - 1 && at > stations[i]) i++;
  const share = clamp((at - stations[i - 1]) / (stations[i] - stations[i - 1]), 0, 1);
  return mix(values[i - 1], values[i], share);
}

/** The curve from `b` at 0 to `c` at 1. */
export function catmullRom(a: number, b: number, c: number, d: number, u: number): number {
  return b + 0.5 * u * (c - a + u * (2 * a - 5 * b + 4 * c - d + u * (3 * (b - c) + d - a)));
}

/** Numbers from 0 to 1 that are the same for every viewer. */
export function dice(seed: number | string): () => number {
  let state = 2166136261;
  for (const letter of `${seed}`) state = Math.imul(state ^ letter.charCodeAt(0), 16777619);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
}

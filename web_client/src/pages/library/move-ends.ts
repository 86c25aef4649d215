/** Tells when a move is over, since a performer stands too far from the keyboard to say so. */

import type { Vector3 } from "three";

/** Points that stay within this of where they were are still. It is wider than a camera's noise. */
const STILL_M = 0.12;
const SECONDS = { rest: 0.8, shortest: 0.4, longest: 6, lead: 0.4, tail: 0.2 };

export class MoveEnds {
  private anchor: Vector3[] = [];
  private began: number | null = null;
  private stirred = 0;

  /** If a move has just ended, or gone on for long: how many seconds ago it began and ended. */
  step(t: number, points: Vector3[]): { beganS: number; endedS: number } | null {
    const moved = this.anchor.some((was, at) => was.distanceTo(points[at]) > STILL_M);
    if (moved || !this.anchor.length) this.anchor = points;
    if (moved) [this.began, this.stirred] = [this.began ?? t, t];
    const { began, stirred } = this;
    if (began === null || (t - stirred < SECONDS.rest && t - began < SECONDS.longest)) return null;
    this.began = null;
    if (stirred - began < SECONDS.shortest) return null;
    return { beganS: t - began + SECONDS.lead, endedS: Math.max(0, t - stirred - SECONDS.tail) };
  }
}

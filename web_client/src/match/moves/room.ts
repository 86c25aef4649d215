/** Where a person is drawn: from the log's place to his cues, and out of other people's bodies. */

import { Vector3 } from "three";
import { ramp } from "../maths";
import type { Timeline } from "../timeline";
import { type Cue, type Cues, cuesUpTo } from "./cues";

/** How long before its event a cue starts to show. */
export const LOOK_AHEAD_S = 0.6;
/** Seconds after his cue at which a player on the ground stops sliding, and is up again. */
export const GROUNDED: Record<string, [number, number]> = {
  slide: [0.4, 1.2],
  dive: [0.3, 1.4],
  fall: [0.5, 2.3],
};
const CATCH_UP_S = 4;
/** Between the middles of two who are shoulder to shoulder. */
const ROOM_M = 0.62;
const NEAR_M = 2.5;
const BACK_S = 0.2;

const [lying, rising, gap, closing, aside, push] = Array.from({ length: 6 }, () => new Vector3());

export class Room {
  constructor(
    private readonly timeline: Timeline,
    private readonly cues: Cues,
  ) {}

  /** Null while he is off the pitch. It looks at no later row than his cues do. */
  place(person: number, t: number, out: Vector3): Vector3 | null {
    const bound = this.cued(person, t, out);
    if (bound === null) return null;
    push.setScalar(0);
    for (const other of this.timeline.near(person, t, NEAR_M)) {
      const theirs = this.cued(other, t, gap) ?? 0;
      gap.subVectors(out, gap);
      const before = this.timeline.place(person, t - BACK_S, closing);
      const beside = this.timeline.place(other, t - BACK_S, aside);
      if (!before || !beside) continue;
      closing
        .sub(beside)
        .negate()
        .add(this.timeline.place(person, t, aside) as Vector3);
      closing.sub(this.timeline.place(other, t, aside) as Vector3).divideScalar(BACK_S);
      giveWay((1 - bound) * (0.5 + 0.5 * theirs), Math.sign(person - other));
    }
    return out.add(push.clampLength(0, ROOM_M));
  }

  /** Sets `out` to where his cues need him, and returns how firmly, from 0 to 1. */
  private cued(person: number, t: number, out: Vector3): number | null {
    if (!this.timeline.place(person, t, out)) return null;
    const cues = this.cues.of(person);
    const upTo = cuesUpTo(cues, t - 0.01);
    const [last, next]: (Cue | undefined)[] = [cues[upTo - 1], cues[upTo]];
    let [coming, held] = [0, 0];
    if (next) coming = ramp(t, Math.max(next.t - LOOK_AHEAD_S, last?.t ?? -1), next.t);
    if (last) {
      const [still, up] = GROUNDED[last.move] ?? [0, 0];
      const kept = (1 - coming) * ramp(t - last.t, up ? up + CATCH_UP_S : 0.9, up);
      if (up && kept && t > last.t + still) {
        // The log may carry him on while he lies there, so he makes it up afterwards.
        const from = this.timeline.place(person, last.t + still, lying);
        const to = this.timeline.place(person, Math.min(t, last.t + up), rising);
        if (from && to) out.addScaledVector(from.sub(to).clampLength(0, 6), kept);
      }
      out.addScaledVector(last.shift, kept);
      held = ramp(t - last.t, up + 0.4, up);
    }
    if (next) out.addScaledVector(next.shift, coming);
    return Math.max(held, coming * coming);
  }
}

/** Add to `push` his `share` of what parts two who are `gap` apart. `way` settles a dead heat. */
function giveWay(share: number, way: number): void {
  const [speed, distance] = [closing.length(), gap.length()];
  const passing = ramp(speed, 0.4, 1.4);
  if (distance < ROOM_M) {
    if (distance > 1e-3) aside.copy(gap).divideScalar(distance);
    else aside.set(way, 0, 0);
    push.addScaledVector(aside, share * (1 - passing) * (ROOM_M - distance));
  }
  if (!passing) return;
  // Two who pass step aside. Pushed straight apart, they would change places with a jump.
  closing.divideScalar(speed);
  const across = gap.dot(aside.set(-closing.y, closing.x, 0));
  const wanted = ROOM_M * ramp(Math.abs(gap.dot(closing)), 0.9 + 0.15 * Math.min(speed, 8), 0.2);
  const short = Math.max(0, wanted - Math.abs(across));
  push.addScaledVector(aside, share * passing * short * (across < 0 ? -1 : 1));
}

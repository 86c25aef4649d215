/** What each player has to do, and when, read from the match's events. */

import { Vector3 } from "three";
import { clamp } from "../../stage/easing";
import { ramp, wrapped } from "../maths";
import { type MatchEvent, NOBODY, RATE, type Timeline } from "../timeline";

export const LEFT = 1;
const RIGHT = -1;

/** Where each move wants the ball: metres ahead of the player, and to the side that he uses. */
const BALL_AT = {
  kick: [0.42, 0.1],
  trap: [0.5, 0.1],
  chest: [0.2, 0],
  header: [0.3, 0],
  tackle: [0.78, 0.08],
  slide: [0.98, 0.05],
  throw: [0.25, 0],
  catch: [0.42, 0],
  dive: [0, 0],
  fall: [0, 0],
};
export type MoveName = keyof typeof BALL_AT;

export interface Cue {
  move: MoveName;
  /** When he meets the ball. */
  t: number;
  /** Where he meets it. */
  ball: Vector3;
  facing: number;
  side: number;
  /** From 0 for a tap to 1 for his hardest. */
  power: number;
  /** From his place in the log to where the move needs him. The log keeps him only near the ball. */
  shift: Vector3;
}

/** From the hips to the hands of a keeper at full stretch. */
export const STRETCH_M = 1.08;

/** How far a diving keeper's body lies from upright, to reach a ball at this height. */
export function diveRoll(height: number): number {
  return 1.62 - 1.05 * ramp(height, 0.1, 2.7);
}

export class Cues {
  private lists = new Map<number, Cue[]>();
  private read = "";

  constructor(private readonly timeline: Timeline) {}

  /** Catch up with a match that has grown. */
  refresh(): void {
    const { events, lastTick } = this.timeline;
    // A cue also needs the rows just after its event.
    const read = `${events.length} ${Math.min(lastTick, (events[events.length - 1]?.tick ?? 0) + RATE)}`;
    if (read === this.read) return;
    this.read = read;
    this.lists = new Map();
    for (const event of events) if (event.tick >= this.timeline.firstTick) this.note(event);
  }

  /** In order of time. */
  of(person: number): Cue[] {
    return this.lists.get(person) ?? [];
  }

  private note(event: MatchEvent): void {
    const { type, body, technique, player, other } = event;
    if (player === NOBODY) return;
    const t = event.tick / RATE;
    const ball = this.timeline.ball(t);
    const going = this.timeline.ball(t + 0.2).sub(ball);
    const coming = this.timeline.ball(t - 0.2).sub(ball);
    const high = ball.z > 1.55 ? "header" : "chest";

    if (type === "pass" || type === "shot") {
      const move = body === "head" ? "header" : body === "hands" ? "throw" : "kick";
      const power = type === "shot" ? 1 : ramp(going.length() / 0.2, 6, 26);
      this.add(player, move, t, ball, going, body === "left_foot" ? LEFT : RIGHT, power);
    } else if (type === "reception" || type === "deflection") {
      this.add(player, ball.z > 0.9 ? high : "trap", t, ball, coming);
    } else if (type === "tackle" || type === "foul") {
      const spot = type === "foul" ? this.timeline.place(other, t)?.setZ(0.11) : ball;
      const from = this.timeline.place(player, t - 0.2);
      if (!spot || !from) return;
      const move = technique === "sliding" ? "slide" : "tackle";
      this.add(player, move, t, spot.clone().setZ(0.11), spot.clone().sub(from));
      if (type === "foul") this.add(other, "fall", t, spot, this.velocity(other, t - 0.2));
    } else if (type === "dive") {
      const hands = new Vector3(event.endX, event.endY, event.endZ);
      if (Number.isFinite(hands.x))
        this.dive(player, t, Math.max(event.endTick / RATE, t + 0.2), hands);
    } else if (type === "catch" || type === "parry") {
      const cues = this.of(player);
      const last = cues[cues.length - 1];
      if (last?.move !== "dive" || t > last.t + 0.4) this.add(player, "catch", t, ball, coming);
      else this.dive(player, (cues.pop() as Cue).t - 0.4, t, ball);
    }
  }

  private dive(keeper: number, start: number, t: number, hands: Vector3): void {
    const from = this.timeline.place(keeper, start - 0.1);
    if (!from) return;
    const way = hands.clone().sub(from).setZ(0);
    const shot = this.timeline.ball(start - 0.1).sub(from);
    if (way.length() < 0.8) {
      this.add(keeper, "catch", t, hands, shot);
      return;
    }
    const side = Math.sign(shot.x * way.y - shot.y * way.x) || LEFT;
    const cue = this.add(keeper, "dive", t, hands, new Vector3(side * way.y, -side * way.x), side);
    cue?.shift.addScaledVector(way.normalize(), -STRETCH_M * Math.sin(diveRoll(hands.z)));
  }

  private add(
    person: number,
    move: MoveName,
    t: number,
    ball: Vector3,
    toward: Vector3,
    given?: number,
    power = 0.5,
  ): Cue | null {
    const place = this.timeline.place(person, t);
    if (!place) return null;
    let facing = Math.atan2(toward.y, toward.x);
    // At speed nobody can turn square to the ball.
    const velocity = this.velocity(person, t);
    const twist = wrapped(Math.atan2(velocity.y, velocity.x) - facing);
    const haste = ramp(velocity.length(), 1.5, 4);
    if (move === "trap" || move === "chest") facing += haste * twist;
    if (move === "kick") facing += haste * clamp(twist, -0.6, 0.6);

    const [cos, sin] = [Math.cos(facing), Math.sin(facing)];
    const shift = ball.clone().sub(place).setZ(0);
    const side = given ?? (shift.y * cos - shift.x * sin > 0.15 ? LEFT : RIGHT);
    const [ahead, aside] = BALL_AT[move];
    shift.x -= ahead * cos - side * aside * sin;
    shift.y -= ahead * sin + side * aside * cos;
    if (shift.length() > 2.5) return null; // The event is not where he is.

    const cue = { move, t, ball, facing, side, power, shift };
    const cues = this.of(person);
    // Of two things at one tick, such as a touch and its pass, the later is what is seen.
    while (cues.length && cues[cues.length - 1].t > t - 0.05) cues.pop();
    cues.push(cue);
    this.lists.set(person, cues);
    return cue;
  }

  private velocity(person: number, t: number): Vector3 {
    const [from, to] = [t - 0.1, t + 0.1].map((when) => this.timeline.place(person, when));
    return from && to ? to.sub(from).multiplyScalar(5) : new Vector3();
  }
}

/** How many of the cues are at or before `t`. */
export function cuesUpTo(cues: Cue[], t: number): number {
  let [low, high] = [0, cues.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (cues[middle].t <= t + 1e-6) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** What a camera operator makes of the play. He sees only what has happened, and guesses the rest. */

import { MathUtils, Vector3 } from "three";
import type { Timeline } from "../../../match/timeline";
import { trail } from "./curves";

const { clamp, smoothstep } = MathUtils;

export const GOAL_LINE = 52.5;
export const TOUCH_LINE = 34;
const PAN = { stepS: 0.8, leadS: 0.9, longestLeadM: 11 };
const ZOOM_STEP_S = 1.1;
const GLANCE_S = 0.3;
/** Anything faster is a ball that was put somewhere else. */
const FASTEST_M_S = 40;

function velocity(timeline: Timeline, t: number): Vector3 {
  const moved = timeline.ball(t).sub(timeline.ball(t - GLANCE_S));
  const known = timeline.state(t).inPlay && moved.length() < FASTEST_M_S * GLANCE_S;
  return moved.multiplyScalar(known ? 1 / GLANCE_S : 0).setZ(0);
}

/** Where on the grass the ball will be in `leadS`, if nobody touches it. */
function predictBall(timeline: Timeline, t: number, leadS: number): Vector3 {
  const way = velocity(timeline, t).multiplyScalar(leadS);
  // A fast ball is slowed by the air or met by a player, so its lead levels off.
  const ball = timeline
    .ball(t)
    .addScaledVector(way, 1 / Math.hypot(1, way.length() / PAN.longestLeadM));
  return ball.set(clamp(ball.x, -GOAL_LINE, GOAL_LINE), clamp(ball.y, -TOUCH_LINE, TOUCH_LINE), 0);
}

/** The point to aim at. A `slowness` above 1 pans more lazily. */
export function aim(timeline: Timeline, t: number, slowness = 1): Vector3 {
  const guess = (at: number) => predictBall(timeline, at, PAN.leadS * slowness);
  return trail(guess, PAN.stepS * slowness, t);
}

/** The metres of pitch to show across: more for a fast or high ball, and fewer in the box. */
export function span(timeline: Timeline, t: number): number {
  const wanted = (at: number) => {
    const ball = timeline.ball(at);
    const speed = Math.max(velocity(timeline, at).length(), velocity(timeline, at - 0.5).length());
    const fromGoal = Math.hypot(GOAL_LINE - Math.abs(ball.x), ball.y);
    const wide = smoothstep(Math.abs(ball.y), 18, 32) * smoothstep(Math.abs(ball.x), 30, 48);
    const metres = 35 + 6 * smoothstep(fromGoal, 12, 30) + 9 * wide;
    return new Vector3(metres + 9 * smoothstep(speed, 7, 22) + Math.min(ball.z, 6), 0, 0);
  };
  return trail(wanted, ZOOM_STEP_S, t).x;
}

/** A person's place without the sway of his steps, led so that he stays in the frame. */
export function track(timeline: Timeline, person: number, t: number): Vector3 {
  const place = (at: number) => timeline.place(person, at) ?? timeline.ball(at).setZ(0);
  const led = (at: number) => {
    const [now, way] = [place(at), place(at).sub(place(at - 0.25))];
    return way.length() < 4 ? now.addScaledVector(way, 2) : now;
  };
  return trail(led, 0.25, t);
}

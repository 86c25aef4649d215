/** A cue played out over the gait, so that foot, head or hands are at the ball at its moment. */

import { Vector3 } from "three";
import { clamp } from "../../stage/easing";
import { during, mix, ramp } from "../maths";
import { type Cue, type MoveName, STRETCH_M } from "./cues";
import { diveKeys, FALL, SLIDE } from "./falls";
import { adopt, between, type Keys, type Pose, poseAt } from "./keyframes";
import { BALL_RADIUS, SIDES, type Stance, turned } from "./stance";
import { CHEST, HEADER, PASS, SHOT, TACKLE, THROW, TRAP } from "./strikes";

/** Seconds from the moment: its start and end, and how long it takes to fade in and out. */
const SPANS: Record<MoveName, [number, number, number, number]> = {
  kick: [-0.34, 0.46, 0.18, 0.26],
  trap: [-0.26, 0.28, 0.22, 0.24],
  chest: [-0.35, 0.45, 0.25, 0.3],
  header: [-0.55, 0.65, 0.2, 0.3],
  tackle: [-0.34, 0.5, 0.24, 0.3],
  slide: [-0.45, 1.35, 0.2, 0.35],
  throw: [-0.6, 0.6, 0.25, 0.3],
  catch: [-0.5, 0.6, 0.35, 0.4],
  dive: [-0.5, 1.65, 0.18, 0.35],
  fall: [-0.05, 2.55, 0.18, 0.35],
};
const KEYS: Partial<Record<MoveName, Keys>> = {
  trap: TRAP,
  chest: CHEST,
  header: HEADER,
  tackle: TACKLE,
  slide: SLIDE,
  throw: THROW,
  fall: FALL,
};
/** The height of the ball that each part meets with no jump. */
const STANDING_M: Partial<Record<MoveName, number>> = { header: 1.66, chest: 1.3, catch: 1.85 };
const GRAVITY = 9.81;

const point = new Vector3();

/** How much of the cue shows at `t`. It leaves the moment of the one `before` it alone. */
export function weightOf(cue: Cue, before: Cue | undefined, t: number): number {
  const [start, end, fadeIn, fadeOut] = SPANS[cue.move];
  const from = Math.max(cue.t + start, before?.t ?? -1);
  const full = cue.move === "fall" ? from + fadeIn : Math.min(from + fadeIn, cue.t);
  return ramp(t, from, full) * ramp(t - cue.t, end, end - fadeOut);
}

/** `u` is the time from the cue's moment. */
export function act(stance: Stance, cue: Cue, u: number, weight: number): void {
  const { move, ball, side } = cue;
  const pose = keyPose(cue, u);
  const touch = during(u, -0.2, 0.2, 0.2);
  if (pose.leadFoot && move !== "dive" && move !== "fall") {
    const lift = Math.min(ball.z - BALL_RADIUS, 1) * during(u, -0.35, 0.45, 0.3);
    pose.leadFoot[2] += lift;
    if (pose.pelvis) pose.pelvis[1] -= 0.35 * lift;
  }
  adopt(stance, pose, side, weight);
  if (pose.leadFoot && move !== "dive" && move !== "fall")
    stance.feet[side > 0 ? 0 : 1].pinned = touch * weight;
  if (move === "kick") stance.hips.z -= 0.05 * touch * weight;

  const standing = STANDING_M[move];
  if (standing && ball.z > standing) leap(stance, Math.min(ball.z - standing, 0.9), u, weight);
  else if (standing) {
    const hands = move === "catch";
    const depth = clamp((hands ? 1.1 : standing) - ball.z, 0, 1) * weight * ramp(u, 0.5, 0.1);
    stance.hips.z -= (hands ? 0.45 : 1) * depth;
    if (hands) stance.pelvis.y += 0.9 * depth;
  }
  if (move === "catch") grasp(stance, ball, weight * ramp(u, 0.3, 0.05));
  if (move === "dive") grasp(stance, ball, weight * during(u, -0.2, 0.15, 0.15));
  if (move === "throw" && u > -1e-3) {
    const arm = [mix(ball.z > 1.6 ? 2.7 : 1, 1.1, ramp(u, 0, 0.4)), 0.15, -0.5, 0.25, 0.1];
    adopt(stance, { leadArm: arm, otherArm: arm }, side, weight);
    grasp(stance, ball, ramp(u, 0.12, 0));
  }
}

/** A hand to each side of a ball. */
export function grasp(stance: Stance, ball: Vector3, weight: number): void {
  const roll = stance.pelvis.x;
  for (const [i, arm] of stance.arms.entries()) {
    const half = SIDES[i] * (BALL_RADIUS + 0.015);
    turned(stance.heading, -0.06, half * Math.cos(roll), half * Math.sin(roll), point).add(ball);
    arm.reaching = mix(arm.reaching, 1, weight);
    if (weight) arm.wrist.lerp(point, weight / arm.reaching);
    arm.angles[4] *= 1 - 0.8 * weight;
  }
}

function keyPose({ move, power, ball }: Cue, u: number): Pose {
  if (move === "kick") return between(poseAt(PASS, u), poseAt(SHOT, u), power);
  const keys = move === "dive" ? diveKeys(ball.z, STRETCH_M) : KEYS[move];
  return keys ? poseAt(keys, u) : {};
}

/** A jump that peaks at the moment, with a crouch before and after it. */
function leap(stance: Stance, height: number, u: number, weight: number): void {
  const half = Math.sqrt((2 * height) / GRAVITY);
  const rise = Math.max(0, height - 0.5 * GRAVITY * u * u) * weight;
  const crouch = during(Math.abs(u), half - 0.02, half + 0.3, 0.14) * Math.min(0.16, height);
  stance.hips.z += rise - crouch * weight;
  const airborne = ramp(rise, 0, 0.15);
  const tucked = 0.25 * ramp(height, 0.1, 0.5);
  const feet = {
    leadFoot: [-0.3, -0.14, 0.14 + rise + tucked, 1.1],
    otherFoot: [-0.08, 0.13, 0.12 + rise + 0.3 * tucked, 0.7],
  };
  adopt(stance, feet, -1, airborne);
}

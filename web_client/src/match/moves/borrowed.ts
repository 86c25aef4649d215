/** Motion that comes from a person: a lab's captured clips, and a live performer's body. */

import { Quaternion, Vector3 } from "three";
import { clamp } from "../../stage/easing";
import type { CapturedMove } from "../../wire/messages";
import { mix, ramp } from "../maths";
import { type Performed, POSE_SIZE, POSED_JOINTS } from "../spells";
import { rotation, type Skeleton } from "./skeleton";

const LOOP_FADE_S = 0.5;
const TURN_STEP = Math.PI / 127;
const axis = new Vector3();
const [one, other, facing] = [new Quaternion(), new Quaternion(), new Quaternion()];

/** The model has Y up and faces +Z; the skeleton has z up and faces +x. */
function read(values: ArrayLike<number>, at: number, mirrored: boolean, out: Quaternion) {
  const flip = mirrored ? -1 : 1;
  return out
    .set(flip * values[at + 2], values[at], flip * values[at + 1], values[at + 3])
    .normalize();
}

export function lengthOf(move: CapturedMove): number {
  return (move.heights.length - 1) / move.rate;
}

/** Bring the skeleton `weight` of the way to the clip at `seconds`. */
export function play(
  skeleton: Skeleton,
  heading: number,
  move: CapturedMove,
  seconds: number,
  weight: number,
  mirrored = false,
): void {
  if (weight <= 0) return;
  const { names, ranks } = skeleton.joints;
  const frame = clamp(seconds * move.rate, 0, move.heights.length - 1.001);
  const [first, share] = [Math.floor(frame), frame % 1];
  for (const [j, name] of names.entries()) {
    if (ranks[j] > skeleton.level || /Eye|Hand./.test(name)) continue;
    const twin = name.replace(/Left|Right/, (side) => (side === "Left" ? "Right" : "Left"));
    const at = 4 * (first * names.length + (mirrored ? skeleton.index[twin] : j));
    read(move.rotations, at, mirrored, one);
    one.slerp(read(move.rotations, at + 4 * names.length, mirrored, other), share);
    if (!j) one.premultiply(rotation(0, 0, heading, facing));
    skeleton.local[j].slerp(one, weight);
  }
  const height = mix(move.heights[first], move.heights[first + 1], share);
  skeleton.at[0].z = mix(skeleton.at[0].z, height, weight);
}

/** Over and over, with its end faded into its start. */
export function loop(
  skeleton: Skeleton,
  heading: number,
  move: CapturedMove,
  t: number,
  weight: number,
): void {
  const fade = Math.min(LOOP_FADE_S, lengthOf(move) / 3);
  const period = lengthOf(move) - fade;
  const seconds = t % period;
  const late = weight * ramp(seconds, fade, 0);
  play(skeleton, heading, move, seconds, (weight - late) / (1 - late || 1));
  play(skeleton, heading, move, seconds + period, late);
}

function turnOf(pose: Int8Array, joint: number, out: Quaternion): Quaternion {
  const steps = axis.set(pose[3 * joint + 2], pose[3 * joint], pose[3 * joint + 1]).length();
  return out.setFromAxisAngle(axis.normalize(), steps * TURN_STEP);
}

/** Show a performer's body, and his legs by `legs`, since the player may run while he does not. */
export function perform(
  skeleton: Skeleton,
  heading: number,
  { from, to, share }: Performed,
  weight: number,
  legs: number,
): void {
  for (const [i, name] of POSED_JOINTS.entries()) {
    turnOf(from, i, one).slerp(turnOf(to, i, other), share);
    if (!i) one.premultiply(rotation(0, 0, heading, facing));
    skeleton.local[skeleton.index[name]].slerp(
      one,
      weight * (/Hips|Leg|Foot/.test(name) ? legs : 1),
    );
  }
  const height = 1 + mix(from[POSE_SIZE - 1], to[POSE_SIZE - 1], share) / 100;
  skeleton.at[0].z = mix(skeleton.at[0].z, clamp(height, 0.1, 1.8), weight * legs);
}

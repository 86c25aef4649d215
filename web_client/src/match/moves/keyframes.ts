/** Moves written as key poses, for a player who leads with his right side. */

import { Vector3 } from "three";
import { mix } from "../maths";
import type { Stance } from "./stance";

/** Places are in the player's own frame. See `Stance` for the rest. */
export interface Pose {
  hips?: number[];
  pelvis?: number[];
  chest?: number[];
  head?: number[];
  /** The ankle's x, y and z, and the foot's pitch and yaw. */
  leadFoot?: number[];
  otherFoot?: number[];
  leadArm?: number[];
  otherArm?: number[];
}

/** Each pose at its seconds from the move's moment. A part follows just the poses that name it. */
export type Keys = [number, Pose][];

const point = new Vector3();

/** The pose at `u`, on curves that never overshoot. */
export function poseAt(keys: Keys, u: number): Pose {
  const pose: Pose = {};
  for (const part of Object.keys(keys[0][1]) as (keyof Pose)[]) {
    const own = keys.filter(([, each]) => each[part]);
    let i = 0;
    while (i < own.length - 2 && u > own[i + 1][0]) i++;
    const around = [-1, 0, 1, 2].map((by) => own[Math.max(0, Math.min(own.length - 1, i + by))]);
    const times = around.map(([time]) => time);
    pose[part] = own[0][1][part]?.map((_, k) =>
      monotone(
        times,
        around.map(([, each]) => each[part]?.[k] ?? 0),
        u,
      ),
    );
  }
  return pose;
}

/** Bring the stance `weight` of the way to the pose, which is mirrored if `side` is the left. */
export function adopt(stance: Stance, pose: Pose, side: number, weight: number): void {
  const flip = -side;
  if (pose.hips) {
    const [x, y, z] = pose.hips;
    stance.hips.lerp(stance.toPitch(x, flip * y, z, point), weight);
  }
  for (const part of ["pelvis", "chest", "head"] as const) {
    const angles = pose[part];
    if (angles) stance[part].lerp(point.set(flip * angles[0], angles[1], flip * angles[2]), weight);
  }
  if (pose.head) stance.watching *= 1 - weight;
  for (const i of [0, 1]) {
    const leads = (i === 0) === side > 0;
    const [place, angles] = leads ? [pose.leadFoot, pose.leadArm] : [pose.otherFoot, pose.otherArm];
    const [foot, arm] = [stance.feet[i], stance.arms[i]];
    if (angles) arm.angles = arm.angles.map((angle, k) => mix(angle, angles[k], weight));
    if (angles) arm.reaching *= 1 - weight;
    if (!place) continue;
    const [x, y, z, pitch, yaw = 0] = place;
    foot.ankle.lerp(stance.toPitch(x, flip * y, z, point), weight);
    foot.pitch = mix(foot.pitch, pitch, weight);
    foot.yaw = mix(foot.yaw, stance.heading + flip * yaw, weight);
    foot.planted *= 1 - weight;
    foot.pinned *= 1 - weight;
  }
}

export function between(from: Pose, to: Pose, share: number): Pose {
  const pose: Pose = {};
  for (const part of Object.keys(from) as (keyof Pose)[])
    pose[part] = from[part]?.map((value, k) => mix(value, to[part]?.[k] ?? value, share));
  return pose;
}

/** Fritsch and Butland's cubic between the middle two of four keys. */
function monotone(times: number[], values: number[], at: number): number {
  const [before, slope, after] = [0, 1, 2].map(
    (i) => (values[i + 1] - values[i]) / (times[i + 1] - times[i]) || 0,
  );
  const tangent = (other: number) =>
    slope * other > 0 ? (2 * slope * other) / (slope + other) : 0;
  const span = times[2] - times[1];
  const u = span ? Math.max(0, Math.min(1, (at - times[1]) / span)) : 0;
  const bend = (1 - u) * tangent(before) - u * tangent(after);
  return mix(values[1], values[2], u * u * (3 - 2 * u)) + span * u * (1 - u) * bend;
}

/** A stretch of motion, made fit to stand in a row: one size, on the floor, facing the front. */

import { Vector3 } from "three";
import { JOINT, JOINTS } from "../../stage/mannequin";

const TRUNK_M = 0.5;
const LEG_M = 0.86;
const ANKLE_M = 0.075;
/** How far a figure may stray from its place. A longer way is shortened to this. */
const ROOM_M = 0.22;
const UP = new Vector3(0, 1, 0);

export type Pose = Vector3[];

const middle = (pose: Pose, at: number) => pose[at].clone().lerp(pose[at + 1], 0.5);

function quantile(values: number[], share: number): number {
  const known = values.filter(Number.isFinite).sort((a, b) => a - b);
  return known.length ? known[Math.floor(share * (known.length - 1))] : Number.NaN;
}

export function posesOf(numbers: ArrayLike<number>): Pose[] {
  return Array.from({ length: numbers.length / (3 * JOINTS) }, (_, step) =>
    Array.from({ length: JOINTS }, (_, at) =>
      new Vector3().fromArray(numbers, 3 * (step * JOINTS + at)),
    ),
  );
}

/** New poses. With `turn`, the first of them that shows somebody faces +Z. */
export function staged(poses: Pose[], turn = true): Pose[] {
  const bone = (a: number, b: number) =>
    quantile(
      poses.map((pose) => middle(pose, a).distanceTo(middle(pose, b))),
      0.5,
    );
  const leg = quantile(
    poses.map((pose) =>
      [0, 2].reduce((sum, at) => sum + pose[JOINT.hip + at].distanceTo(pose[JOINT.knee + at]), 0),
    ),
    0.5,
  );
  const trunk = bone(JOINT.arm, JOINT.hip);
  const scale = (TRUNK_M + LEG_M) / (trunk + leg) || TRUNK_M / trunk || 1;
  const first = poses.find((pose) => Number.isFinite(middle(pose, JOINT.arm).x));
  const left = first?.[JOINT.arm].clone().sub(first[JOINT.arm + 1]);
  const heading = turn && left ? Math.atan2(left.z, left.x) : 0;
  const made = poses.map((pose) =>
    pose.map((point) => point.clone().multiplyScalar(scale).applyAxisAngle(UP, heading)),
  );

  const lowest = made.map((pose) => Math.min(pose[JOINT.ankle].y, pose[JOINT.ankle + 1].y));
  const necks = made.map((pose) => middle(pose, JOINT.arm));
  let floor = quantile(lowest, 0.1) - ANKLE_M;
  if (Number.isNaN(floor))
    floor =
      quantile(
        necks.map(({ y }) => y),
        0.9,
      ) -
      TRUNK_M -
      LEG_M;
  const places = made.map((pose, at) => {
    const hips = middle(pose, JOINT.hip);
    return (Number.isNaN(hips.x) ? necks[at] : hips).setY(0);
  });
  const [x, z] = (["x", "z"] as const).map((axis) =>
    quantile(
      places.map((at) => at[axis]),
      0.5,
    ),
  );
  const centre = new Vector3(x, 0, z);
  const kept = Math.min(
    1,
    ROOM_M /
      quantile(
        places.map((at) => at.distanceTo(centre)),
        1,
      ),
  );
  return made.map((pose, at) => {
    const origin = places[at].lerp(centre, kept).setY(floor);
    return pose.map((point) => point.sub(origin));
  });
}

/** The pose between two steps, on a curve through its neighbours. */
export function poseAt(poses: Pose[], step: number): Pose {
  const within = (at: number) => Math.max(0, Math.min(poses.length - 1, at));
  const whole = Math.floor(within(step));
  const t = within(step) - whole;
  const [a, b, c, d] = [-1, 0, 1, 2].map((offset) => poses[within(whole + offset)]);
  const bend = (t * (1 - t)) / 2;
  return b.map((point, at) => {
    const straight = point.clone().lerp(c[at], t);
    const curved = straight
      .clone()
      .addScaledVector(point.clone().multiplyScalar(2).sub(a[at]).sub(c[at]), bend * (1 - t))
      .addScaledVector(c[at].clone().multiplyScalar(2).sub(point).sub(d[at]), bend * t);
    return [curved, straight].find(({ x }) => Number.isFinite(x)) ?? point;
  });
}

/** The step of a hit at each step of the query, from their warping path, or else evenly. */
export function timing(path: [number, number][], hitSteps: number, querySteps: number) {
  const matched = Array.from({ length: querySteps }, (): number[] => []);
  for (const [hit, query] of path) matched[query]?.push(hit);
  const mean = (values: number[]) => values.reduce((sum, each) => sum + each, 0) / values.length;
  const rough = matched.map((steps, at) =>
    steps.length ? mean(steps) : (at * (hitSteps - 1)) / Math.max(1, querySteps - 1),
  );
  // A path is a staircase, which would play in jerks.
  const steps = rough.map((_, at) => {
    const reach = Math.min(2, at, querySteps - 1 - at);
    return mean(rough.slice(at - reach, at + reach + 1));
  });
  return (step: number): number => {
    const whole = Math.max(0, Math.min(querySteps - 1, Math.floor(step)));
    return steps[whole] + (step - whole) * ((steps[whole + 1] ?? steps[whole]) - steps[whole]);
  };
}

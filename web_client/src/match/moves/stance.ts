/**
 * A pose as the moves write it: where the hips, feet and hands are, and a few angles.
 *
 * Places are on the pitch. A body faces its own +x, with +y to its left. Angles are radians, as
 * roll (to the right), pitch (forward) and yaw (to the left).
 */

import { Vector3 } from "three";

export const HIPS_M = 0.93;
export const ANKLE_M = 0.09;
export const LEG_M = 0.785;
export const BALL_RADIUS = 0.11;
/** The sign of y for the left and the right of a pair. */
export const SIDES = [1, -1];

export class Foot {
  readonly ankle = new Vector3();
  yaw = 0;
  /** Toes down. */
  pitch = 0;
  /** From 0 in the air to 1 while it bears weight. */
  planted = 0;
  /** How far it is held to `ankle` when a captured clip or a performer moves the leg. */
  pinned = 0;
}

export class Arm {
  /** Its swing forward, its lift to the side, its outward twist, the elbow, and the fist (0 to 1). */
  angles = [0, 0, 0, 0, 0];
  readonly wrist = new Vector3();
  /** How far it leaves its angles to put the wrist there. */
  reaching = 0;
}

export class Stance {
  /** The point of the ground that he is over. */
  readonly origin = new Vector3();
  heading = 0;
  speed = 0;
  readonly hips = new Vector3();
  /** From the heading; the chest from the pelvis; the head from the chest. */
  readonly pelvis = new Vector3();
  readonly chest = new Vector3();
  readonly head = new Vector3();
  /** How far the head turns to the ball. */
  watching = 1;
  readonly feet = [new Foot(), new Foot()];
  readonly arms = [new Arm(), new Arm()];

  /** A point of his own frame on the pitch. */
  toPitch(x: number, y: number, z: number, out = new Vector3()): Vector3 {
    return turned(this.heading, x, y, z, out).add(this.origin);
  }
}

export function turned(yaw: number, x: number, y: number, z: number, out = new Vector3()): Vector3 {
  const [cos, sin] = [Math.cos(yaw), Math.sin(yaw)];
  return out.set(x * cos - y * sin, x * sin + y * cos, z);
}

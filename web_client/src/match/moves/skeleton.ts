/** The human's joints on the pitch, posed from a stance. At rest it is a T that faces +x. */

import { Euler, Matrix4, Quaternion, Vector3 } from "three";
import { clamp } from "../../stage/easing";
import { FINE, MINOR } from "../../stage/rig/detail";
import { type Arm, type Foot, SIDES, type Stance, turned } from "./stance";

export interface Joints {
  names: string[];
  /** An earlier index, or -1. */
  parents: number[];
  rest: Vector3[];
  /** The lowest level of detail at which each moves. */
  ranks: number[];
}

const FINGERS = ["Index", "Middle", "Ring", "Pinky"];
const FIST = [1.3, 1.5, 0.9];
const euler = new Euler(0, 0, 0, "ZYX");
const basis = new Matrix4();
const [turn, spare, goal] = [new Quaternion(), new Quaternion(), new Quaternion()];
const [way, bend, hinge, along, third, pole, normal] = Array.from(
  { length: 7 },
  () => new Vector3(),
);

export function rotation(roll: number, pitch: number, yaw: number, out = turn): Quaternion {
  return out.setFromEuler(euler.set(roll, pitch, yaw));
}

export class Skeleton {
  readonly local: Quaternion[];
  readonly world: Quaternion[];
  readonly at: Vector3[];
  readonly index: Record<string, number>;
  /** Joints of a higher rank are left out. */
  level = FINE;
  private readonly offsets: Vector3[];

  constructor(readonly joints: Joints) {
    const { names, parents, rest } = joints;
    this.local = names.map(() => new Quaternion());
    this.world = names.map(() => new Quaternion());
    this.at = names.map(() => new Vector3());
    this.index = Object.fromEntries(names.map((name, j) => [name, j]));
    this.offsets = rest.map((point, j) => point.clone().sub(rest[parents[j]] ?? point));
  }

  pose(stance: Stance, ball: Vector3): void {
    const { index, local } = this;
    const { pelvis, chest, head } = stance;
    for (const each of local) each.identity();
    this.at[0].copy(stance.hips);
    rotation(pelvis.x, pelvis.y, stance.heading + pelvis.z, local[0]);
    for (const name of ["Spine", "Spine1", "Spine2"])
      rotation(chest.x / 3, chest.y / 3, chest.z / 3, local[index[name]]);
    for (const i of [0, 1]) this.swing(stance.arms[i], i);
    this.spread();

    way
      .subVectors(ball, this.at[index.Head])
      .applyQuaternion(spare.copy(this.world[index.Spine2]).invert());
    const bearing = Math.atan2(way.y, way.x);
    // He gives up on a ball that is behind him.
    const watching = stance.watching * clamp((2.7 - Math.abs(bearing)) / 0.9, 0, 1);
    const dip = clamp(Math.atan2(-way.z, Math.hypot(way.x, way.y) + 0.5), -0.6, 0.55);
    const pitch = head.y + watching * (dip - head.y);
    const yaw = head.z + watching * (clamp(bearing, -1.1, 1.1) - head.z);
    rotation(0.4 * head.x, 0.4 * pitch, 0.4 * yaw, local[index.Neck]);
    rotation(0.6 * head.x, 0.6 * pitch, 0.6 * yaw, local[index.Head]);

    for (const i of [0, 1]) {
      this.stand(stance.feet[i], i, 1);
      this.stretch(stance.arms[i], i);
    }
    this.spread();
  }

  /** Work out `at` and `world` from the hips' place and `local`. */
  spread(): void {
    this.world[0].copy(this.local[0]);
    for (let j = 1; j < this.local.length; j++)
      if (this.joints.ranks[j] <= this.level) this.place(j);
  }

  /** Bring a leg `weight` of the way to its foot. */
  stand(foot: Foot, i: number, weight: number): void {
    const side = i ? "Right" : "Left";
    const hip = this.index[`${side}UpLeg`];
    // The knee bends about the pelvis's own left, turned most of the way with the foot.
    hinge.set(0, 1, 0).applyQuaternion(this.world[0]);
    const upright = Math.hypot(hinge.x, hinge.y);
    hinge.lerp(turned(foot.yaw, 0, 1, 0, third), 0.6 * upright ** 4);
    pole.subVectors(foot.ankle, this.at[hip]).cross(hinge);
    this.reach(hip, foot.ankle, weight, 1);

    const roll = Math.asin(clamp(third.set(0, 1, 0).applyQuaternion(this.world[0]).z, -1, 1));
    rotation(roll * (1 - upright) * (1 - foot.planted), foot.pitch, foot.yaw);
    this.orient(hip + 2, turn, weight);
    if (this.level < MINOR) return;
    const flat = Math.max(0, foot.pitch) * clamp((0.26 - foot.ankle.z) / 0.06, 0, 1);
    this.local[hip + 3].slerp(rotation(0, -Math.min(flat, 1), 0), weight);
  }

  /** Bring an arm to its wrist, as far as it is reaching. */
  stretch({ wrist, reaching }: Arm, i: number): void {
    if (!reaching) return;
    pole.set(-0.1, SIDES[i], -0.7).applyQuaternion(this.world[this.index.Spine2]);
    this.reach(this.index[i ? "RightArm" : "LeftArm"], wrist, reaching, -1);
  }

  private swing({ angles }: Arm, i: number): void {
    const [forward, out, twist, elbow, fist] = angles;
    const { index, local } = this;
    const [side, sign] = [i ? "Right" : "Left", SIDES[i]];
    const shrug = 0.15 * (1 - Math.cos(forward) * Math.cos(out)) - 0.08;
    const shoulder = rotation(
      sign * shrug,
      0,
      -0.12 * sign * Math.sin(forward),
      local[index[`${side}Shoulder`]],
    );
    rotation(sign * (out - Math.PI / 2), -forward, 0, local[index[`${side}Arm`]])
      .multiply(rotation(0, -twist, 0))
      .premultiply(spare.copy(shoulder).invert());
    rotation(0, 0, -sign * elbow, local[index[`${side}ForeArm`]]);
    if (this.level < FINE) return;
    for (const [bone, angle] of FIST.entries()) {
      for (const finger of FINGERS)
        rotation(-sign * angle * fist, 0, 0, local[index[`${side}Hand${finger}${bone + 1}`]]);
      rotation(
        -0.35 * sign * fist,
        0.45 * fist,
        0.3 * sign * fist,
        local[index[`${side}HandThumb${bone + 1}`]],
      );
    }
  }

  /** Two bones from `root`, with their joint toward `pole`. At rest it bends toward `front` x. */
  private reach(root: number, target: Vector3, weight: number, front: number): void {
    const [upper, lower] = [this.offsets[root + 1].length(), this.offsets[root + 2].length()];
    way.subVectors(target, this.at[root]);
    const distance = clamp(way.length(), 0.12, upper + lower - 1e-3);
    way.normalize();
    bend.copy(pole).projectOnPlane(way).normalize();
    hinge.crossVectors(way, bend);
    const near = (upper * upper - lower * lower + distance * distance) / (2 * distance);
    const out = Math.sqrt(Math.max(upper * upper - near * near, 0));
    for (const [joint, ahead, aside] of [
      [root, near, out],
      [root + 1, distance - near, -out],
    ]) {
      along.copy(this.offsets[joint + 1]).normalize();
      frame(along, third.set(front, 0, 0).crossVectors(along, third).normalize(), spare).invert();
      along.copy(way).multiplyScalar(ahead).addScaledVector(bend, aside).normalize();
      frame(along, hinge, turn).multiply(spare);
      // Each bone is mixed in its parent's frame as that would be with the whole weight.
      if (joint === root) goal.copy(turn);
      else this.local[joint].slerp(spare.copy(goal).invert().multiply(turn), weight);
    }
    this.orient(root, goal, weight);
    this.place(root + 1);
  }

  private orient(j: number, world: Quaternion, weight: number): void {
    this.local[j].slerp(
      spare.copy(this.world[this.joints.parents[j]]).invert().multiply(world),
      weight,
    );
    this.place(j);
  }

  private place(j: number): void {
    const parent = this.joints.parents[j];
    this.world[j].multiplyQuaternions(this.world[parent], this.local[j]);
    this.at[j].copy(this.offsets[j]).applyQuaternion(this.world[parent]).add(this.at[parent]);
  }
}

function frame(x: Vector3, y: Vector3, out: Quaternion): Quaternion {
  return out.setFromRotationMatrix(basis.makeBasis(x, y, normal.crossVectors(x, y)));
}

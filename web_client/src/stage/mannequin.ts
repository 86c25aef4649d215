/** A solid body, like an artist's wooden one, hung on the fifteen main joints of any person. */

import {
  type BufferGeometry,
  Color,
  Group,
  LatheGeometry,
  type Material,
  Matrix4,
  Mesh,
  MeshStandardMaterial,
  SphereGeometry,
  Vector2,
  Vector3,
} from "three";

/** The order of the joints, as in `motion/human/places.py`. The right one follows the left. */
export const JOINT = { head: 0, arm: 1, elbow: 3, wrist: 5, hip: 7, knee: 9, ankle: 11, toes: 13 };
export const JOINTS = 15;

/** A bone of length 1 along Y, from its radii in metres at even steps. */
function turned(...radii: number[]): BufferGeometry {
  const outline = radii.map((radius, at) => new Vector2(radius, at / (radii.length - 1)));
  return new LatheGeometry(outline, 12);
}

const BALL = new SphereGeometry(1, 14, 10);
const UPPER_ARM = turned(0.05, 0.055, 0.05, 0.042, 0.036);
const FOREARM = turned(0.036, 0.044, 0.04, 0.032, 0.026);
const THIGH = turned(0.078, 0.085, 0.078, 0.065, 0.053);
const SHIN = turned(0.05, 0.061, 0.054, 0.04, 0.034);
const NECK = turned(0.05, 0.04, 0.042);
const CHEST = turned(0, 0.1, 0.118, 0.13, 0.143, 0.155, 0.164, 0.168, 0.163, 0.135, 0);
const [X, Y] = [new Vector3(1, 0, 0), new Vector3(0, 1, 0)];

export class Mannequin {
  readonly root = new Group();
  private readonly skin = new MeshStandardMaterial({ roughness: 0.62 });
  private readonly joint = new MeshStandardMaterial({ roughness: 0.5 });
  private readonly eye = new MeshStandardMaterial({ color: "#141625", roughness: 0.3 });
  private readonly parts: Mesh[] = [];
  private used = 0;

  constructor(colour: string) {
    this.skin.color.set(colour).multiplyScalar(0.78);
    this.joint.color.copy(this.skin.color).lerp(new Color("#1b1f30"), 0.55);
  }

  /** `points` are in metres, of a person about 1.7 m tall. A part with a NaN end is left out. */
  pose(points: readonly Vector3[]): void {
    this.used = 0;
    const middle = (at: number) => points[at].clone().lerp(points[at + 1], 0.5);
    const leftward = (at: number) => points[at].clone().sub(points[at + 1]);
    const neck = middle(JOINT.arm);
    const seated = Number.isNaN(middle(JOINT.hip).x);
    const hips = seated ? neck.clone().addScaledVector(Y, -0.5) : middle(JOINT.hip);
    const shoulders = leftward(JOINT.arm);
    const waist = seated ? shoulders : leftward(JOINT.hip);
    const spine = neck.clone().sub(hips);
    const along = (share: number) => hips.clone().addScaledVector(spine, share);

    this.bone(CHEST, along(0.36), along(1.12), shoulders, 0.7);
    this.ball(along(0.34), [0.108, 0.1, 0.085], this.joint, spine, waist);
    this.ball(along(0.09), [0.15, 0.125, 0.108], this.skin, spine, waist);
    this.head(neck, spine, points[JOINT.head], shoulders);
    for (const side of [0, 1]) {
      const at = (joint: number) => points[joint + side];
      this.limb([at(JOINT.arm), at(JOINT.elbow), at(JOINT.wrist)], UPPER_ARM, FOREARM, 0.041);
      this.limb([at(JOINT.hip), at(JOINT.knee), at(JOINT.ankle)], THIGH, SHIN, 0.056);
      const reach = at(JOINT.wrist).clone().sub(at(JOINT.elbow)).setLength(0.065);
      this.ball(at(JOINT.wrist).clone().add(reach), [0.028, 0.068, 0.042], this.skin, reach, waist);
      const step = at(JOINT.toes).clone().sub(at(JOINT.ankle));
      if (step.length() < 0.02) step.crossVectors(waist, Y);
      const sole = at(JOINT.ankle).clone().addScaledVector(step.normalize(), 0.055);
      sole.y -= 0.018;
      this.ball(sole, [0.047, 0.118, 0.04], this.skin, step.addScaledVector(Y, 0.2), waist);
    }
  }

  dispose(): void {
    for (const material of [this.skin, this.joint, this.eye]) material.dispose();
  }

  /** Sources place the head anywhere from the jaw to the crown, so only its way is taken. */
  private head(neck: Vector3, spine: Vector3, head: Vector3, left: Vector3): void {
    const up = head.clone().sub(neck).normalize().add(spine.clone().normalize()).normalize();
    const centre = neck.clone().addScaledVector(up, 0.215);
    const ahead = new Vector3().crossVectors(left, up).normalize();
    const across = new Vector3().crossVectors(up, ahead);
    this.bone(NECK, neck, centre);
    this.ball(centre, [0.094, 0.118, 0.104], this.skin, up, left);
    for (const side of [-0.036, 0.036]) {
      const eye = centre.clone().addScaledVector(ahead, 0.091).addScaledVector(across, side);
      this.ball(eye, [0.012, 0.018, 0.01], this.eye, up, left);
    }
  }

  private limb(ends: Vector3[], upper: BufferGeometry, lower: BufferGeometry, size: number): void {
    this.bone(upper, ends[0], ends[1]);
    this.bone(lower, ends[1], ends[2]);
    for (const [at, share] of [1.42, 1, 0.72].entries()) {
      const radius = share * size;
      this.ball(ends[at], [radius, radius, radius], at ? this.joint : this.skin);
    }
  }

  private bone(shape: BufferGeometry, from: Vector3, to: Vector3, left = X, depth = 1): void {
    const span = to.clone().sub(from);
    this.place(shape, this.skin, from, [1, span.length(), depth], span, left);
  }

  private ball(at: Vector3, size: number[], material: Material, up = Y, left = X): void {
    this.place(BALL, material, at, size, up, left);
  }

  /** Each pose places the same parts in the same order. */
  private place(
    shape: BufferGeometry,
    material: Material,
    at: Vector3,
    size: number[],
    up: Vector3,
    left: Vector3,
  ): void {
    if (this.used === this.parts.length) {
      const made = new Mesh(shape, material);
      Object.assign(made, { castShadow: true, matrixAutoUpdate: false });
      this.parts.push(made);
      this.root.add(made);
    }
    const part = this.parts[this.used++];
    const y = up.clone().normalize();
    const z = new Vector3().crossVectors(left, y);
    if (z.lengthSq() < 1e-9) z.set(0, 0, 1);
    const x = new Vector3().crossVectors(y, z.normalize());
    part.matrix.copy(
      new Matrix4()
        .makeBasis(x, y, z)
        .scale(new Vector3(...size))
        .setPosition(at),
    );
    part.matrixWorldNeedsUpdate = true;
    part.visible = part.matrix.elements.every(Number.isFinite);
  }
}

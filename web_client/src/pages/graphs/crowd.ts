/** Any number of solid figures in a few draw calls: mannequins for people, else beads and rods. */

import {
  type BufferGeometry,
  Color,
  CylinderGeometry,
  Group,
  InstancedMesh,
  Matrix4,
  type Mesh,
  MeshLambertMaterial,
  type MeshStandardMaterial,
  Quaternion,
  SphereGeometry,
  Vector3,
} from "three";
import { JOINT, JOINTS, Mannequin } from "../../stage/mannequin";
import type { GraphBody } from "../../wire/messages";

const LEG_M = 0.84;
const BEAD = new SphereGeometry(1, 14, 10);
const ROD = new CylinderGeometry(0.72, 1, 1, 10, 1, true);
const UP = new Vector3(0, 1, 0);
const both = (role: string, x: number, y: number, z = 0): [string, Vector3][] => [
  [`left${role}`, new Vector3(x, y, z)],
  [`right${role}`, new Vector3(-x, y, z)],
];
/** The mannequin's joints in its order, and then the trunk's, in a T-pose. */
const T_POSE: [string, Vector3][] = [
  ["head", new Vector3(0, 1.6, 0)],
  ...both("UpperArm", 0.18, 1.4),
  ...both("LowerArm", 0.46, 1.4),
  ...both("Hand", 0.72, 1.4),
  ...both("UpperLeg", 0.09, 0.92),
  ...both("LowerLeg", 0.09, 0.5),
  ...both("Foot", 0.09, 0.08),
  ...both("Toes", 0.09, 0.02, 0.2),
  ["hips", new Vector3(0, 0.95, 0)],
  ["chest", new Vector3(0, 1.1, 0)],
  ["neck", new Vector3(0, 1.4, 0)],
];
const NEEDED = T_POSE.slice(0, JOINT.toes).map(([role]) => role);

/** One mannequin takes each dancer's pose in turn, and its parts are copied. */
const model = new Mannequin("#fff");
model.pose(T_POSE.map(([, point]) => point));
/** Each part has the colour of the joint that it is nearest to. */
const PARTS = (model.root.children as Mesh<BufferGeometry, MeshStandardMaterial>[]).map((part) => {
  const origin = new Vector3().setFromMatrixPosition(part.matrix);
  const gaps = T_POSE.map(([, point]) => point.distanceTo(origin));
  return { part, role: T_POSE[gaps.indexOf(Math.min(...gaps))][0] };
});

/** Copies of one shape, as many as a frame turns out to need. */
class Batch {
  private mesh: InstancedMesh;

  constructor(
    private readonly root: Group,
    private readonly geometry: BufferGeometry,
  ) {
    this.mesh = this.make(256, new MeshLambertMaterial());
  }

  clear(): void {
    this.mesh.count = 0;
  }

  add(matrix: Matrix4, colour: Color): void {
    const full = this.mesh;
    if (full.count === full.instanceMatrix.count) {
      this.mesh = this.make(2 * full.count, full.material);
      this.mesh.instanceMatrix.array.set(full.instanceMatrix.array);
      this.mesh.instanceColor?.array.set(full.instanceColor?.array ?? []);
      this.mesh.count = full.count;
      full.removeFromParent().dispose();
    }
    const { mesh } = this;
    mesh.setColorAt(mesh.count, colour);
    mesh.setMatrixAt(mesh.count++, matrix);
    for (const each of [mesh.instanceMatrix, mesh.instanceColor]) if (each) each.needsUpdate = true;
  }

  private make(room: number, material: InstancedMesh["material"]): InstancedMesh {
    const mesh = new InstancedMesh(this.geometry, material, room);
    mesh.setColorAt(0, new Color());
    this.root.add(Object.assign(mesh, { count: 0, castShadow: true, frustumCulled: false }));
    return mesh;
  }
}

export class Crowd {
  readonly root = new Group();
  private readonly batches = new Map<BufferGeometry, Batch>();
  private readonly matrix = new Matrix4();

  clear(): void {
    for (const batch of this.batches.values()) batch.clear();
  }

  /** `bare` shows every joint, as for picking. A missing point is NaN. */
  add(body: GraphBody, points: Vector3[], colourOf: (point: number) => Color, bare: boolean): void {
    if (!bare && NEEDED.every((role) => role in body.roles)) {
      this.person(body, points, colourOf);
      return;
    }
    const radii: number[] = points.map(() => (body.markers ? 0.024 : 0.007));
    for (const [from, to] of body.links) {
      const radius = Math.min(0.028, 0.2 * points[from].distanceTo(points[to]));
      if (!(radius > 0)) continue;
      this.limb(points[from], points[to], (body.markers ? 0.4 : 0.6) * radius, colourOf(to));
      for (const end of [from, to]) radii[end] = Math.max(radii[end], radius);
    }
    for (const at of body.names.keys()) this.ball(points[at], radii[at], colourOf(at));
  }

  ball({ x, y, z }: Vector3, radius: number, colour: Color): void {
    if (Number.isNaN(x)) return;
    this.matrix.makeScale(radius, radius, radius).setPosition(x, y, z);
    this.place(BEAD, colour);
  }

  /** It narrows from `radius` at `from`. */
  limb(from: Vector3, to: Vector3, radius: number, colour: Color): void {
    const size = new Vector3(radius, from.distanceTo(to), radius);
    const turn = new Quaternion().setFromUnitVectors(UP, to.clone().sub(from).normalize());
    this.matrix.compose(from.clone().lerp(to, 0.5), turn, size);
    this.place(ROD, colour);
  }

  private person(body: GraphBody, points: Vector3[], colourOf: (point: number) => Color): void {
    const { roles, links } = body;
    const [hip, knee, ankle] = ["UpperLeg", "LowerLeg", "Foot"].map(
      (part) => points[roles[`left${part}`]],
    );
    const size = (knee.distanceTo(hip) + knee.distanceTo(ankle)) / LEG_M;
    // A foot without a toe joint points at its tip.
    const toes = (foot: number) => links.find(([from]) => from === foot)?.[1] ?? foot;
    const joints = T_POSE.slice(0, JOINTS).map(
      ([role]) => roles[role] ?? toes(roles[role.replace("Toes", "Foot")]),
    );
    model.pose(joints.map((joint) => points[joint].clone().divideScalar(size)));
    for (const { part, role } of PARTS) {
      if (!part.visible) continue;
      this.matrix.makeScale(size, size, size).multiply(part.matrix);
      this.place(part.geometry, colourOf(roles[role] ?? roles.head).multiply(part.material.color));
    }
  }

  private place(shape: BufferGeometry, colour: Color): void {
    const batch = this.batches.get(shape) ?? new Batch(this.root, shape);
    this.batches.set(shape, batch);
    batch.add(this.matrix, colour);
  }
}

/** Solid figures from bare points: a wooden mannequin for a person, and beads and rods otherwise. */

import {
  type BufferGeometry,
  Color,
  CylinderGeometry,
  Group,
  InstancedMesh,
  Matrix4,
  MeshLambertMaterial,
  SphereGeometry,
  Vector3,
} from "three";
import type { GraphBody } from "../../wire/messages";

const TAPER = 0.72;
const LEG_M = 0.84;
const SIDES = ["left", "right"];
const LIMBS = ["UpperLeg", "LowerLeg", "Foot", "UpperArm", "LowerArm", "Hand"];
const NEEDED = ["hips", "head", ...SIDES.flatMap((side) => LIMBS.map((limb) => side + limb))];
/** From a joint to a joint, and the radius at the first, for legs of `LEG_M`. */
const BONES: [string, string, number][] = [
  ["UpperLeg", "LowerLeg", 0.078],
  ["LowerLeg", "Foot", 0.056],
  ["UpperArm", "LowerArm", 0.05],
  ["LowerArm", "Hand", 0.038],
];
const [ACROSS, UP] = [new Vector3(1, 0, 0), new Vector3(0, 1, 0)];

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

export class Mannequins {
  readonly root = new Group();
  private readonly balls = new Batch(this.root, new SphereGeometry(1, 18, 12));
  private readonly limbs = new Batch(this.root, new CylinderGeometry(TAPER, 1, 1, 14, 1, true));
  private readonly matrix = new Matrix4();

  clear(): void {
    this.balls.clear();
    this.limbs.clear();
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
    this.balls.add(this.matrix.makeScale(radius, radius, radius).setPosition(x, y, z), colour);
  }

  /** It narrows from `radius` at `from`. */
  limb(from: Vector3, to: Vector3, radius: number, colour: Color): void {
    const along = to.clone().sub(from);
    const middle = from.clone().lerp(to, 0.5);
    this.place(this.limbs, middle, along, ACROSS, [radius, along.length(), radius], colour);
  }

  private person(body: GraphBody, points: Vector3[], colourOf: (point: number) => Color): void {
    const { roles, links } = body;
    const at = (role: string) => points[roles[role]];
    const tint = (role: string) => colourOf(roles[role] ?? roles.head);
    const line = (from: Vector3, to: Vector3) => to.clone().sub(from);
    const middle = (part: string) =>
      at(`left${part}`)
        .clone()
        .lerp(at(`right${part}`), 0.5);
    const across = (part: string) => line(at(`right${part}`), at(`left${part}`));
    const knee = at("leftLowerLeg");
    const size = (knee.distanceTo(at("leftUpperLeg")) + knee.distanceTo(at("leftFoot"))) / LEG_M;
    const oval = (centre: Vector3, up: Vector3, side: Vector3, radii: number[], colour: Color) =>
      this.place(this.balls, centre, up, side, radii, colour);

    const [seat, collar] = [middle("UpperLeg"), middle("UpperArm")];
    const [thighs, shoulders] = [across("UpperLeg"), across("UpperArm")];
    const [spine, trunk] = [line(seat, collar), seat.distanceTo(collar)];
    // The waist bends with the spine, wherever along it this skeleton has its joints.
    const waist = seat.clone().lerp(collar, 0.4);
    const bend = line(waist, at("chest") ?? at("spine") ?? waist).projectOnPlane(spine);
    waist.addScaledVector(bend, 0.4);
    const hips = [thighs.length() / 2 + 0.068 * size, 0.26 * trunk, 0.11 * size];
    oval(seat.clone().lerp(waist, 0.2), line(seat, waist), thighs, hips, tint("hips"));
    const between = thighs.clone().normalize().add(shoulders.clone().normalize());
    oval(waist, spine, between, [0.118 * size, 0.32 * trunk, 0.094 * size], tint("spine"));
    const ribs = [Math.max(0.47 * shoulders.length(), 0.14 * size), 0.42 * trunk, 0.108 * size];
    oval(waist.clone().lerp(collar, 0.58), line(waist, collar), shoulders, ribs, tint("chest"));
    const crown = line(collar, at("head")).normalize().add(spine.clone().normalize()).normalize();
    const head = at("head")
      .clone()
      .addScaledVector(crown, 0.075 * size);
    this.limb(collar, head, 0.05 * size, tint("neck"));
    oval(head, crown, shoulders, [0.088 * size, 0.114 * size, 0.1 * size], tint("head"));

    for (const side of SIDES) {
      this.limb(collar, at(`${side}UpperArm`), 0.066 * size, tint("chest"));
      for (const [from, to, radius] of BONES) {
        this.ball(at(side + from), radius * size, tint(side + from));
        this.limb(at(side + from), at(side + to), radius * size, tint(side + from));
      }
      const [wrist, ankle] = [at(`${side}Hand`), at(`${side}Foot`)];
      const reach = line(at(`${side}LowerArm`), at(`${side}MiddleProximal`) ?? wrist).normalize();
      const palm = [0.028, 0.07, 0.04].map((radius) => radius * size);
      const hand = wrist.clone().addScaledVector(reach, 0.045 * size);
      oval(hand, reach, shoulders, palm, tint(`${side}Hand`));
      const toe = points[links.find(([from]) => from === roles[`${side}Foot`])?.[1] ?? -1] ?? ankle;
      const tip = line(ankle, toe)
        .setLength(0.16 * size)
        .add(ankle);
      this.ball(ankle, 0.048 * size, tint(`${side}Foot`));
      this.limb(ankle, tip, 0.048 * size, tint(`${side}Foot`));
      this.ball(tip, TAPER * 0.048 * size, tint(`${side}Foot`));
    }
  }

  private place(
    batch: Batch,
    centre: Vector3,
    up: Vector3,
    side: Vector3,
    [wide, tall, deep]: number[],
    colour: Color,
  ): void {
    if (!(up.lengthSq() > 0)) return;
    const y = up.clone().normalize();
    const z = side.clone().cross(y);
    if (z.lengthSq() < 1e-8) z.crossVectors(UP, y);
    const x = y.clone().cross(z.normalize());
    this.matrix.makeBasis(x.multiplyScalar(wide), y.multiplyScalar(tall), z.multiplyScalar(deep));
    batch.add(this.matrix.setPosition(centre), colour);
  }
}

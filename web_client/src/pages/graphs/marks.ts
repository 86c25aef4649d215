/** What lies on the floor: a grid, the balance circles, and the path or the target. */

import {
  CircleGeometry,
  Group,
  InstancedMesh,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  PlaneGeometry,
  RingGeometry,
  ShaderMaterial,
  Vector2,
  Vector3,
} from "three";
import type { GraphPoise } from "../../wire/messages";

export type Path = [number, number][];

const MOST_MARKS = 1500;
const DOT = { apart: 0.13, radius: 0.03 };
const TARGET_M = 0.3;

const GRID_VERTEX = /* glsl */ `
  varying vec2 ground;
  void main() {
    vec4 world = modelMatrix * vec4(position, 1.0);
    ground = world.xz;
    gl_Position = projectionMatrix * viewMatrix * world;
  }`;
const GRID_FRAGMENT = /* glsl */ `
  uniform vec3 lit;
  varying vec2 ground;
  void main() {
    vec2 lines = abs(fract(ground - 0.5) - 0.5) / fwidth(ground);
    float near = 1.0 - smoothstep(0.0, lit.z, distance(ground, lit.xy));
    float line = 1.0 - min(min(lines.x, lines.y), 1.0);
    gl_FragColor = vec4(0.62, 0.66, 0.9, near * (0.17 * near + 0.16 * line));
  }`;

export class Marks {
  readonly root = new Group();
  /** The x and z of the grid's middle, and its radius. */
  private readonly patch = new Vector3();
  private readonly grid = new Mesh(
    new PlaneGeometry(2, 2).rotateX(-Math.PI / 2),
    new ShaderMaterial({
      uniforms: { lit: { value: this.patch } },
      vertexShader: GRID_VERTEX,
      fragmentShader: GRID_FRAGMENT,
      transparent: true,
      depthWrite: false,
    }),
  );
  private readonly limits = this.layer(new CircleGeometry(1, 48), "#8c2144", 0.6);
  private readonly leans = this.layer(new CircleGeometry(1, 32), "#ff4d4d", 0.95);
  private readonly dots = this.layer(new CircleGeometry(1, 12), "#ffc27d", 0.9);
  private readonly target = this.layer(new RingGeometry(0.88, 1, 48), "#ffc27d", 0.9);

  constructor() {
    this.grid.renderOrder = -2;
    this.root.add(this.grid);
  }

  centre({ x, z }: Vector3, radius: number): void {
    this.patch.set(x, z, radius);
    this.grid.position.set(x, 0, z);
    this.grid.scale.setScalar(radius);
  }

  /** The limit is broken where the red circle reaches the rim of the dark one. */
  balance(poises: GraphPoise[], limit: number | null | undefined): void {
    const shown = limit == null ? [] : poises;
    lay(
      this.limits,
      shown.map(({ x, z }) => [x, z, limit ?? 0]),
    );
    lay(
      this.leans,
      shown.map(({ x, z, imbalance }) => [x, z, Math.max(imbalance, 0.015)]),
    );
  }

  lead(path: Path): void {
    const corners = path.map((point) => new Vector2(...point));
    const round =
      corners.length > 1 && corners[0].distanceTo(corners[corners.length - 1]) < TARGET_M;
    const [dots, ends] = [corners.slice(0, 1), round ? [] : path.slice(-1)];
    for (const corner of corners) {
      for (let last = dots[0]; last.distanceTo(corner) > DOT.apart; last = dots[0]) {
        dots.unshift(corner.clone().sub(last).setLength(DOT.apart).add(last));
        if (dots.length >= MOST_MARKS) break;
      }
    }
    lay(
      this.dots,
      dots.map(({ x, y }) => [x, y, DOT.radius]),
    );
    lay(
      this.target,
      ends.map(([x, z]) => [x, z, TARGET_M]),
    );
  }

  private layer(shape: CircleGeometry | RingGeometry, color: string, opacity: number) {
    const look = { color, opacity, transparent: true, depthWrite: false, toneMapped: false };
    const mesh = new InstancedMesh(
      shape.rotateX(-Math.PI / 2),
      new MeshBasicMaterial(look),
      MOST_MARKS,
    );
    const renderOrder = this.root.children.length;
    this.root.add(Object.assign(mesh, { count: 0, frustumCulled: false, renderOrder }));
    return mesh;
  }
}

/** Each circle is x, z and a radius. */
function lay(mesh: InstancedMesh, circles: number[][]): void {
  if (!mesh.count && !circles.length) return;
  mesh.count = 0;
  for (const [x, z, radius] of circles.slice(0, MOST_MARKS)) {
    mesh.setMatrixAt(mesh.count++, new Matrix4().makeScale(radius, 1, radius).setPosition(x, 0, z));
  }
  mesh.instanceMatrix.needsUpdate = true;
}

/** The goals, and nets that give where the ball strikes them. */

import {
  DoubleSide,
  Float32BufferAttribute,
  Group,
  Mesh,
  MeshStandardMaterial,
  PlaneGeometry,
  Vector3,
  Vector4,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { clamp } from "../../stage/easing";
import { ramp } from "../maths";
import { RATE, type Timeline } from "../timeline";
import type { Air } from "./climate";
import { bar } from "./stands";

const [LINE, POST, BAR, DEPTH] = [52.5, 3.72, 2.5, 2];
const MESH_M = 0.125;
const SWINGS_S = 3;

const VERTEX = `
attribute float slack;
uniform vec4 blow;
uniform vec3 push;
varying vec2 vUv;
void main() {
  vUv = uv;
  float gap = distance(position, blow.xyz), age = blow.w;
  // A pocket around the ball, and a ripple that runs out from it.
  float pocket = exp(-gap * gap / 1.1) * sin(min(age * 9.0, 3.1416 + (age - 0.349) * 8.0)) * exp(-3.2 * age) * 1.65;
  float front = age * 7.0 - gap;
  float ripple = front > 0.0 ? 0.3 * sin(front * 2.2) * exp(-1.6 * age - 0.3 * gap) : 0.0;
  float breeze = 0.025 * sin(time * 1.885 + position.y * 1.3 + position.x);
  vec3 moved = position + slack * (push * (pocket + ripple) + normal * breeze - vec3(0.0, 0.0, 0.16 * abs(normal.z)));
  put(moved);
}`;

const FRAGMENT = `
varying vec2 vUv;
void main() {
  vec2 pixel = fwidth(vUv) + 1e-4, gap = abs(fract(vUv) - 0.5);
  vec2 cord = clamp((min(gap + 0.5 * pixel, 0.045) - max(gap - 0.5 * pixel, -0.045)) / pixel, 0.0, 1.0);
  cord = mix(cord, vec2(0.11), smoothstep(0.3, 0.8, pixel));
  show(vec3(0.86, 0.88, 0.9), cord.x + cord.y - cord.x * cord.y);
}`;

export class Goals {
  readonly root = new Group();
  /** Where the ball struck, and the seconds since. */
  private readonly blow = new Vector4();
  private readonly push = new Vector3();

  constructor(air: Air) {
    const uniforms = { blow: { value: this.blow }, push: { value: this.push } };
    const netting = air.material(VERTEX, FRAGMENT, {
      uniforms,
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
    });
    const both = (make: typeof frame) => mergeGeometries([make(), make().rotateZ(Math.PI)]);
    const posts = new Mesh(
      both(frame),
      new MeshStandardMaterial({ vertexColors: true, roughness: 0.35, emissive: "#333" }),
    );
    posts.castShadow = true;
    this.root.add(posts, new Mesh(both(net), netting));
  }

  /** Shake the net if it has just been struck, and carry `ball` into its pocket. */
  show(timeline: Timeline, t: number, ball: Vector3): void {
    this.push.setScalar(0);
    const shots = timeline
      .eventsBetween(t - SWINGS_S - 3, t)
      .filter(({ type, outcome }) => type === "goal" || outcome === "goal");
    const last = shots.pop();
    if (!last) return;
    const [before, at] = [new Vector3(), new Vector3()];
    for (let tick = last.endTick; tick < last.endTick + RATE && tick / RATE <= t; tick++) {
      timeline.ball(tick / RATE, at);
      const [deep, wide] = [Math.abs(at.x) > LINE + DEPTH - 0.25, Math.abs(at.y) > POST - 0.15];
      if (!deep && !(wide && Math.abs(at.x) > LINE + 0.5)) continue;
      const age = t - tick / RATE;
      const speed =
        timeline.ball(tick / RATE - 0.2, before).distanceTo(timeline.ball(tick / RATE - 0.1)) *
        RATE;
      this.blow.set(at.x, at.y, Math.max(at.z, 0.5), age);
      this.push.set(deep ? Math.sign(at.x) : 0, wide ? Math.sign(at.y) : 0, 0);
      this.push.setLength(clamp(speed / 30, 0.2, 0.75) * ramp(age, SWINGS_S, SWINGS_S - 1));
      if (age < 0.349)
        ball.addScaledVector(this.push, 1.3 * Math.sin(9 * age) * Math.exp(-3.2 * age));
      return;
    }
  }
}

function frame() {
  const at = (back: number, y: number, z: number) => new Vector3(LINE + back, y, z);
  const sides = [POST, -POST].flatMap((y) => [
    bar(at(0, y, 0), at(0, y, BAR + 0.06), 0.06, "#fff", 12),
    bar(at(0, y, 0.02), at(DEPTH, y, 0.02), 0.025, "#ddd"),
    bar(at(DEPTH + 0.8, 1.08 * y, 0), at(DEPTH + 0.8, 1.08 * y, BAR + 0.4), 0.022, "#9aa3b5", 8),
    bar(at(DEPTH + 0.8, 1.08 * y, BAR + 0.38), at(DEPTH, y, BAR), 0.008, "#ddd"),
  ]);
  const crossbar = bar(at(0, -POST, BAR), at(0, POST, BAR), 0.06, "#fff", 12);
  return mergeGeometries([
    ...sides,
    crossbar,
    bar(at(DEPTH, -POST, 0.02), at(DEPTH, POST, 0.02), 0.025, "#ddd"),
  ]);
}

function net() {
  const sheet = (width: number, height: number) => {
    const plane = new PlaneGeometry(width, height, Math.round(5 * width), Math.round(5 * height));
    const { uv } = plane.attributes;
    for (let i = 0; i < uv.count; i++)
      uv.setXY(i, (uv.getX(i) * width) / MESH_M, (uv.getY(i) * height) / MESH_M);
    return plane;
  };
  const middle = LINE + DEPTH / 2;
  const whole = mergeGeometries([
    sheet(2 * POST, BAR)
      .rotateX(Math.PI / 2)
      .rotateZ(Math.PI / 2)
      .translate(LINE + DEPTH, 0, BAR / 2),
    sheet(DEPTH, 2 * POST).translate(middle, 0, BAR),
    ...[1, -1].map((side) =>
      sheet(DEPTH, BAR)
        .rotateX((-side * Math.PI) / 2)
        .translate(middle, side * POST, BAR / 2),
    ),
  ]);
  const { position } = whole.attributes;
  // It is tied to the frame, to the ground, and at its two upper corners.
  const slack = Array.from({ length: position.count }, (_, i) => {
    const [back, y, z] = [position.getX(i) - LINE, position.getY(i), position.getZ(i)];
    const corner = Math.hypot(back - DEPTH, Math.abs(y) - POST, z - BAR);
    return ramp(back, 0, 0.8) * ramp(z, -0.05, 0.35) * ramp(corner, 0, 1);
  });
  return whole.setAttribute("slack", new Float32BufferAttribute(slack, 1));
}

/** The ball, which spins as it travels. */

import {
  Color,
  IcosahedronGeometry,
  Mesh,
  MeshStandardMaterial,
  Quaternion,
  SphereGeometry,
  Vector3,
} from "three";
import { BALL_RADIUS } from "../moves/stance";
import { RATE, type Timeline } from "../timeline";

/** From afar it is drawn larger than life, to at least this radius in pixels, so that it can be followed. */
const LEAST_PX = 3.2;
/** Its turn is summed from the start of a stretch of this many rows. Nobody sees the jump between two. */
const STRETCH = 100;
const [from, to, axis, step] = [new Vector3(), new Vector3(), new Vector3(), new Quaternion()];

const PANELS = `
#include <color_fragment>
vec3 way = normalize(vWay);
float first = -1.0, second = -1.0;
for (int i = 0; i < 12; i++) {
  float near = dot(way, corners[i]);
  second = max(second, min(first, near));
  first = max(first, near);
}
float blur = fwidth(first - second) + 0.004;
float pentagon = smoothstep(0.29 - blur, 0.29 + blur, first - second);
float seam = smoothstep(0.008 + blur, 0.0, first - second);
diffuseColor.rgb = mix(diffuseColor.rgb * (1.0 - 0.35 * seam), vec3(0.012, 0.016, 0.04), pentagon);`;

export class Ball {
  readonly mesh: Mesh;

  constructor(private readonly timeline: Timeline) {
    const color = new Color(timeline.header.weather === "snow" ? "#ff7a1a" : "#ffffff");
    const material = new MeshStandardMaterial({
      color,
      roughness: 0.4,
      emissive: color,
      emissiveIntensity: 0.12,
    });
    const points = new IcosahedronGeometry().attributes.position;
    const all = Array.from({ length: points.count }, (_, i) =>
      new Vector3().fromBufferAttribute(points, i),
    );
    const corners = all.filter(
      (point, i) => all.findIndex((each) => each.distanceTo(point) < 0.01) === i,
    );
    material.onBeforeCompile = (shader) => {
      shader.uniforms.corners = { value: corners };
      shader.vertexShader = shader.vertexShader.replace(
        "void main() {",
        "varying vec3 vWay;\nvoid main() {\nvWay = position;",
      );
      shader.fragmentShader = `varying vec3 vWay;\nuniform vec3 corners[12];\n${shader.fragmentShader.replace("#include <color_fragment>", PANELS)}`;
    };
    this.mesh = new Mesh(new SphereGeometry(BALL_RADIUS, 24, 16), material);
    this.mesh.castShadow = true;
  }

  show(t: number, place: Vector3, pixelsPerMetre: number): void {
    const { mesh, timeline } = this;
    const scale = Math.min(2.2, Math.max(1, LEAST_PX / (BALL_RADIUS * pixelsPerMetre)));
    mesh.scale.setScalar(scale);
    mesh.position.copy(place).setZ(Math.max(place.z, scale * BALL_RADIUS));
    mesh.quaternion.identity();
    for (let tick = Math.floor((t * RATE) / STRETCH) * STRETCH; tick < t * RATE; tick++) {
      timeline.ball(Math.min(t, (tick + 1) / RATE), to).sub(timeline.ball(tick / RATE, from));
      const grip = from.z > 0.3 ? 0.12 : 0.7;
      axis.set(-to.y, to.x, 0);
      const angle = (grip * axis.length()) / BALL_RADIUS;
      if (angle) mesh.quaternion.premultiply(step.setFromAxisAngle(axis.normalize(), angle));
    }
  }
}

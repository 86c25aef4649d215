/** The soft dark under each player and the ball, with the faint shadows of the other floodlights. */

import type { Vector3 } from "three";
import { Cards } from "./cards";
import type { Air } from "./climate";

const MOST = 48;

export class Shades {
  readonly mesh: Cards;

  constructor(air: Air) {
    const material = air.material(
      `attribute vec4 caster;
      varying vec4 vAt;
      void main() {
        vAt = vec4(position.xy * 4.4, caster.zw);
        put(vec3(caster.xy + vAt.xy * caster.w, 0.0));
        vHaze = 0.0;
      }`,
      `varying vec4 vAt;
      void main() {
        vec2 p = abs(vAt.xy), turned = vec2(dot(p, vec2(0.78, 0.62)), dot(p, vec2(-0.62, 0.78)));
        float under = exp(-dot(p, p) / 0.16);
        float spokes = exp(-turned.y * turned.y / 0.04) * smoothstep(2.1, 0.3, turned.x) * step(0.9, vAt.w);
        show(vec3(0.0), (0.36 * under + 0.11 * spokes) / (1.0 + 0.5 * vAt.z));
      }`,
      {
        transparent: true,
        depthWrite: false,
        polygonOffset: true,
        polygonOffsetFactor: -2,
        polygonOffsetUnits: -4,
      },
    );
    this.mesh = new Cards(material, { caster: [Array(4 * MOST).fill(0), 4] });
    this.mesh.renderOrder = -1;
  }

  show(hips: Vector3[], ball: Vector3): void {
    const { caster } = this.mesh.geometry.attributes;
    // Each is its x and y, how high it floats, and its size.
    const casters = hips.map(({ x, y, z }) => [x, y, Math.max(z - 0.95, 0), 1]);
    casters.push([ball.x, ball.y, 0.4 * ball.z - 0.8, 0.4 + 0.04 * ball.z]);
    for (const [i, [x, y, height, size]] of casters.entries())
      for (let corner = 0; corner < 4; corner++) caster.setXYZW(4 * i + corner, x, y, height, size);
    caster.needsUpdate = true;
    this.mesh.thin(casters.length / MOST);
  }
}

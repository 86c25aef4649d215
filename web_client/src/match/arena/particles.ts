/** Rain, snow, and the paper that the fans throw for a goal. Each speck's place is a function of time. */

import { Color, DoubleSide, type Vector3 } from "three";
import { dice } from "../maths";
import type { Team } from "../timeline";
import { Cards } from "./cards";
import type { Air } from "./climate";

const seeds = (count: number): Record<string, [number[], number]> => ({
  seed: [Array.from({ length: 4 * count }, dice("specks")), 4],
});
const BLENDED = { transparent: true, depthWrite: false, side: DoubleSide };

/** It falls in three boxes ahead of the camera, so that it is densest where each speck shows. */
export function makeDownfall(air: Air, snow: boolean): Cards {
  const material = air.material(
    `attribute vec4 seed;
    varying vec3 vAt;
    void main() {
      float box = seed.w < 0.12 ? 12.0 : seed.w < 0.5 ? 36.0 : 80.0;
      vec3 fall = SNOW ? vec3(0.4, 0.2, -1.2) : vec3(2.0, 1.0, -11.0), size = box * vec3(1.0, 1.0, 0.6);
      vec3 middle = cameraPosition + 0.5 * box * (vec4(0.0, 0.0, -1.0, 0.0) * viewMatrix).xyz;
      vec3 low = middle - 0.5 * size;
      low.z = max(low.z, 0.0);
      vec3 at = low + mod(seed.xyz * size + fall * time - low, size);
      if (SNOW) at.xy += 0.3 * sin(time * vec2(1.2566, 0.9425) + 90.0 * seed.wx);
      vec3 toward = cameraPosition - at;
      float pixel = length(toward) / focal, real = SNOW ? 0.035 : 0.007, width = max(real, (SNOW ? 2.6 : 1.3) * pixel);
      vec3 down = normalize(fall), right = normalize(cross(toward, down));
      vec3 along = SNOW ? width * normalize(cross(right, toward)) : 0.5 * down;
      put(at + right * width * position.x + along * position.y);
      vec2 edge = abs(at.xy - middle.xy) / box;
      vAt = vec3(2.0 * position.xy, pow(real / width, 0.45) * smoothstep(0.5, 0.4, max(edge.x, edge.y)) * smoothstep(1.0, 3.0, length(toward)));
    }`,
    `varying vec3 vAt;
    void main() { show(vec3(0.85, 0.9, 1.0), (SNOW ? 1.0 : 0.5) * vAt.z * smoothstep(1.0, 0.35, length(vAt.xy))); }`,
    { ...BLENDED, defines: { SNOW: `${snow}` } },
  );
  return new Cards(material, seeds(14000));
}

/** `party` is the seconds since the goal, the side that scored it, and the end of the pitch, 1 or -1. */
export function makeConfetti(air: Air, teams: Team[], party: Vector3): Cards {
  const colours = teams.flatMap(({ kit }) => [new Color(kit.shirt), new Color(kit.trim)]);
  const material = air.material(
    `attribute vec4 seed;
    uniform vec3 party, colours[4];
    varying vec3 vColour;
    void main() {
      float age = max(party.x - 0.6 - 2.0 * seed.w, 0.0), thrown = 1.0 - exp(-1.3 * age);
      float around = (seed.x - 0.5) * 2.7, spin = age * (4.0 + 5.0 * seed.y) + 50.0 * seed.z;
      vec2 way = vec2(party.z * cos(around), sin(around));
      vec2 from = way * min(60.0 / abs(way.x), 40.0 / abs(way.y));
      vec3 at = vec3(from - way * (13.0 * seed.y * thrown + 0.35 * age), 1.5 + (4.0 + 13.0 * seed.z) * thrown - 1.05 * age);
      at.xy += 0.35 * sin(vec2(0.4, 0.31) * spin);
      vec3 one = vec3(cos(spin), sin(spin), 0.0), two = vec3(-one.y * cos(0.7 * spin), one.x * cos(0.7 * spin), sin(0.7 * spin));
      float size = 0.11 * step(0.001, age) * smoothstep(0.0, 0.3, at.z) * smoothstep(2.0, 5.0, distance(at, cameraPosition));
      put(at + size * (one * position.x + 0.7 * two * position.y));
      vColour = colours[2 * int(party.y) + int(fract(seed.x * 91.0) + 0.4)] * (0.8 + 0.4 * sin(spin));
    }`,
    "varying vec3 vColour; void main() { show(vColour, 1.0); }",
    { side: DoubleSide, uniforms: { party: { value: party }, colours: { value: colours } } },
  );
  return new Cards(material, seeds(7000));
}

/** The pitch. Its lines are worked out for each pixel, so they are sharp from any distance. */

import {
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  Mesh,
  MeshLambertMaterial,
  PlaneGeometry,
  RepeatWrapping,
} from "three";
import { dice } from "../maths";
import type { Weather } from "../timeline";

const NOISE_PX = 256;

const TURF = `
uniform float snow, wet;
varying vec2 vAt;

float box(vec2 p, vec2 reach) {
  vec2 d = abs(p) - reach;
  return max(d.x, d.y);
}
// How much of this pixel a line covers, that is 'gap' away along 'across'.
float line(float gap, vec2 across, vec2 dx, vec2 dy) {
  float pixel = 1.2 * length(vec2(dot(across, dx), dot(across, dy))) + 0.012;
  return saturate((min(gap + 0.5 * pixel, 0.065) - max(gap - 0.5 * pixel, -0.065)) / pixel);
}
float frame(vec2 p, vec2 reach, vec2 dx, vec2 dy) {
  vec2 d = abs(p) - reach;
  return max(line(d.x, vec2(1, 0), dx, dy) * step(d.y, 0.065), line(d.y, vec2(0, 1), dx, dy) * step(d.x, 0.065));
}
float ring(vec2 p, float radius, vec2 dx, vec2 dy) {
  return line(length(p) - radius, normalize(p), dx, dy);
}
float markings(vec2 at) {
  vec2 p = abs(at), dx = dFdx(at) * sign(at), dy = dFdy(at) * sign(at);
  float inside = step(box(p, vec2(52.5, 34.0)), 0.0);
  vec2 spot = p - vec2(41.5, 0.0);
  float inner = frame(p - vec2(52.5, 0.0), vec2(16.5, 20.16), dx, dy)
    + frame(p - vec2(52.5, 0.0), vec2(5.5, 9.16), dx, dy)
    + line(p.x, vec2(1, 0), dx, dy) + ring(p, 9.15, dx, dy) + ring(p, 0.065, dx, dy)
    + ring(spot, 9.15, dx, dy) * step(p.x, 36.0) + ring(spot, 0.06, dx, dy)
    + ring(p - vec2(52.5, 34.0), 1.0, dx, dy);
  return saturate(frame(p, vec2(52.5, 34.0), dx, dy) + inner * inside);
}
float mown(float along) {
  float wave = abs(fract(along + 0.25) - 0.5) - 0.25, blur = fwidth(along) + 0.006;
  return clamp(wave / blur, -1.0, 1.0);
}`;

const PAINT = `
vec4 fine = texture2D(map, vAt * 0.31) - 0.5;
float tufts = texture2D(map, vAt * 0.043).g - 0.5, patches = texture2D(map, vAt * 0.0013).b - 0.5;
float mottle = texture2D(map, vAt * 0.008).a - 0.5;
float stripes = mown(vAt.x / 11.0) + 0.3 * mown(vAt.y / 10.08 + 0.25);
vec3 turf = mix(vec3(0.068, 0.185, 0.046), vec3(0.115, 0.262, 0.064), 0.5 + 0.36 * stripes);
turf *= 1.0 + 0.5 * fine.r + 0.2 * tufts + 0.09 * mottle + 0.14 * patches;
turf.r *= 1.0 + 0.3 * fine.g + 0.2 * patches;
vec2 goalmouth = (abs(vAt) - vec2(50.6, 0.0)) / vec2(2.6, 4.2);
float worn = exp(-dot(goalmouth, goalmouth)) + 0.6 * exp(-0.8 * distance(abs(vAt), vec2(41.3, 0.0)));
turf = mix(turf, vec3(0.24, 0.23, 0.1), saturate(worn * (0.42 + 0.7 * mottle + 0.7 * tufts + 0.5 * fine.b)));
turf *= mix(vec3(1.0), vec3(0.85, 0.92, 1.0), wet);
float beyond = box(vAt, vec2(52.5, 34.0));
float lying = snow * saturate(0.24 + 0.08 * patches + 0.06 * mottle + 0.12 * tufts + 0.4 * fine.b - 0.035 * stripes + 0.3 * max(beyond - 0.6, 0.0) - 0.25 * worn);
turf = mix(turf, vec3(0.66, 0.72, 0.8), lying);
turf = mix(turf, vec3(0.78, 0.8, 0.78) * (1.0 + 0.3 * fine.r), 0.95 * markings(vAt));
turf = mix(turf, vec3(0.05, 0.065, 0.1) * (1.0 + 0.3 * fine.r), (1.0 - lying) * smoothstep(4.9, 5.0, beyond));
// The floodlights are aimed at the middle.
diffuseColor.rgb = turf * (1.24 - 0.24 * dot(vAt / vec2(72.0, 54.0), vAt / vec2(72.0, 54.0)));`;

export function makeGrass(weather: Weather): Mesh {
  const roll = dice("grass");
  const bytes = new Uint8Array(4 * NOISE_PX ** 2).map(() => 256 * roll());
  const map = Object.assign(new DataTexture(bytes, NOISE_PX, NOISE_PX), {
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    magFilter: LinearFilter,
    minFilter: LinearMipmapLinearFilter,
    generateMipmaps: true,
    anisotropy: 4,
    needsUpdate: true,
  });
  const material = new MeshLambertMaterial({ map });
  material.onBeforeCompile = (shader) => {
    shader.uniforms.snow = { value: Number(weather === "snow") };
    shader.uniforms.wet = { value: Number(weather === "rain") };
    shader.vertexShader = shader.vertexShader.replace(
      "void main() {",
      "varying vec2 vAt;\nvoid main() {\nvAt = position.xy;",
    );
    shader.fragmentShader = shader.fragmentShader
      .replace("void main() {", `${TURF}\nvoid main() {`)
      .replace("#include <map_fragment>", PAINT);
  };
  return Object.assign(new Mesh(new PlaneGeometry(126, 86, 8, 6), material), {
    receiveShadow: true,
  });
}

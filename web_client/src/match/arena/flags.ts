/** Corner flags, the fans' flags, and banners on the stands, in one mesh. */

import {
  type BufferGeometry,
  DataTexture,
  DoubleSide,
  Float32BufferAttribute,
  FloatType,
  Mesh,
  PlaneGeometry,
  RGBAFormat,
  Vector3,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { fill, legible, type Pen, painted, write } from "../canvas";
import { dice } from "../maths";
import type { Team } from "../timeline";
import { behind, ROOF, ROW_M, STATIONS, sideOfFans, TIERS } from "./bowl";
import type { Air } from "./climate";
import { COLUMNS, FRAMES, flutter, HEIGHTS, LOOP_S, POINTS, ROWS } from "./flutter";

/** Each team has a row of these in the picture, and the last row is plain colours. */
const [DESIGNS, CELL_PX] = [4, 256];
const [BANNER, PLAIN] = [3, 2];
const UP = new Vector3(0, 0, 1);

const VERTEX = `
attribute vec4 cloth; // Its point of the sheet, its loop's first row, its width, its phase.
attribute vec4 pivot; // The hands that wave it, and whose they are: 0, 1, or -1 for nobody's.
uniform highp sampler2D loops;
varying vec2 vUv;
varying float vLight;
void main() {
  vUv = uv;
  float beat = time * 6.2832, pace = cloth.z < 1.0 ? 2.0 : 1.0;
  float frame = fract(pace * time / ${LOOP_S}.0 + cloth.w) * ${FRAMES}.0;
  ivec2 cell = ivec2(cloth.xy);
  vec4 point = mix(
    texelFetch(loops, cell + ivec2(0, int(frame) % ${FRAMES}), 0),
    texelFetch(loops, cell + ivec2(0, (int(frame) + 1) % ${FRAMES}), 0), fract(frame));
  vec3 up = vec3(0.0, 0.0, 1.0);
  vec3 at = position + cloth.z * (point.x * cross(up, normal) + point.y * normal + point.z * up);
  if (pivot.w >= 0.0) {
    float mood = pivot.w > 0.5 ? cheer.y : cheer.x;
    float swing = (0.3 + 0.3 * mood) * sin(beat * 0.35 + cloth.w);
    vec3 arm = at - pivot.xyz;
    at = pivot.xyz + arm * cos(swing) + cross(normal, arm) * sin(swing) + normal * dot(normal, arm) * (1.0 - cos(swing));
  }
  // A fan lowers a flag that would fill the picture.
  if (pivot.w >= 0.0) at = mix(pivot.xyz, at, smoothstep(11.0, 15.0, distance(pivot.xyz, cameraPosition)));
  vLight = cloth.z > 0.0 ? clamp(0.72 + 0.55 * point.w, 0.35, 1.05) : 0.72;
  put(at);
}`;

const FRAGMENT = `
uniform sampler2D map;
varying vec2 vUv;
varying float vLight;
void main() { show(texture2D(map, vUv).rgb * vLight, 1.0); }`;

interface Cloth {
  /** Its top left corner, and the way to its top right. */
  corner: Vector3;
  across: Vector3;
  height: number;
  /** Row and column of the picture. */
  design: [number, number];
  held: "left" | "top" | "stiff";
  hands?: Vector3;
}

export function makeFlags(air: Air, teams: Team[]): Mesh {
  const roll = dice("flags");
  const cloths: Cloth[] = [];
  const flag = (
    foot: Vector3,
    pole: number,
    across: Vector3,
    design: [number, number],
    waved: boolean,
  ) => {
    const [corner, hands] = [foot.clone().addScaledVector(UP, pole), waved ? foot : undefined];
    const stick = across.clone().setLength(waved || pole > 2 ? 0.06 : 0.035);
    cloths.push({
      corner,
      across,
      height: HEIGHTS.left * across.length(),
      design,
      held: "left",
      hands,
    });
    for (const way of waved ? [stick] : [stick, stick.clone().cross(UP)])
      cloths.push({
        corner: corner.clone().addScaledVector(way, -0.5),
        across: way,
        height: pole,
        design: [PLAIN, 1],
        held: "stiff",
        hands,
      });
  };
  for (const x of [-52.5, 52.5])
    for (const y of [-34, 34])
      flag(new Vector3(x, y, 0), 1.6, new Vector3(0.42, 0.26, 0), [PLAIN, 0], false);

  const [lower, upper] = TIERS;
  for (const [i, station] of STATIONS.slice(0, -1).entries()) {
    const side = sideOfFans(station);
    const along = new Vector3(station.outY, -station.outX, 0);
    const bay = behind(STATIONS[i + 1], 0, 0).distanceTo(behind(station, 0, 0));
    if (station.aisle)
      flag(
        behind(station, ROOF.front + 1, ROOF.height + 1),
        5,
        new Vector3(3, 1.8, 0),
        [i % 2, i % 3],
        false,
      );
    if (bay < 5) continue;
    for (let count = Math.abs(station.outX) > 0.5 ? 4 : 1; count > 0; count--) {
      const row = 2 + roll() * (lower.rows - 6);
      const foot = behind(station, lower.back + row * ROW_M, lower.height + row * lower.rise + 1.2);
      const across = along.clone().multiplyScalar(1.8 + 1.2 * roll());
      flag(
        foot.addScaledVector(along, roll() * bay),
        3.2,
        across,
        [side, Math.floor(3 * roll())],
        true,
      );
    }
    const [back, top, height] =
      i % 2 ? [-0.25, 2.1, 1.5] : [upper.back - 0.9, upper.height - 1.05, 2.2];
    const corner = behind(station, back, top).addScaledVector(along, 1.5 + 2 * roll());
    cloths.push({
      corner,
      across: along.clone().multiplyScalar(height / HEIGHTS.top),
      height,
      design: [side, BANNER],
      held: "top",
    });
  }
  const points = new Float32Array(8 * FRAMES * POINTS);
  points.set(flutter("left", air.climate.wind));
  points.set(flutter("top", air.climate.wind), points.length / 2);
  const loops = new DataTexture(points, POINTS, 2 * FRAMES, RGBAFormat, FloatType);
  loops.needsUpdate = true;
  const uniforms = {
    map: { value: painted(DESIGNS * CELL_PX * 2, 3 * CELL_PX, (pen) => paint(pen, teams)) },
    loops: { value: loops },
  };
  const material = air.material(VERTEX, FRAGMENT, { uniforms, side: DoubleSide });
  const mesh = new Mesh(mergeGeometries(cloths.map(sew)), material);
  mesh.frustumCulled = false;
  return mesh;
}

function sew({ corner, across, height, design, held, hands }: Cloth): BufferGeometry {
  const stiff = held === "stiff";
  const sheet = stiff ? new PlaneGeometry() : new PlaneGeometry(1, 1, COLUMNS - 1, ROWS - 1);
  const { position, normal, uv } = sheet.attributes;
  const [width, facing] = [across.length(), across.clone().cross(UP).normalize()];
  const phase = hands ? hands.x + hands.y : corner.x + corner.y;
  const [cloth, pivot]: number[][] = [[], []];
  for (let i = 0; i < position.count; i++) {
    const [u, v] = [uv.getX(i), 1 - uv.getY(i)];
    // Cloth is moved from its corner by the shader.
    const at = corner.clone();
    if (stiff) at.addScaledVector(across, u).addScaledVector(UP, -v * height);
    position.setXYZ(i, ...at.toArray());
    normal.setXYZ(i, ...facing.toArray());
    uv.setXY(i, (design[1] + 0.02 + 0.96 * u) / DESIGNS, 1 - (design[0] + 0.02 + 0.96 * v) / 3);
    cloth.push(i, held === "top" ? FRAMES : 0, stiff ? 0 : width, phase);
    pivot.push(...(hands ? [...hands.toArray(), sideOfFans(hands)] : [0, 0, 0, -1]));
  }
  return sheet
    .setAttribute("cloth", new Float32BufferAttribute(cloth, 4))
    .setAttribute("pivot", new Float32BufferAttribute(pivot, 4));
}

function paint(pen: Pen, teams: Team[]): void {
  const [w, h] = [2 * CELL_PX, CELL_PX];
  for (const [side, { name, kit }] of teams.entries()) {
    const [y, second] = [side * h, legible(kit.trim, kit.shirt)];
    fill(pen, kit.shirt, 0, y, DESIGNS * w, h);
    fill(pen, second, 0, y + h / 3, w, h / 3);
    for (let k = 0; k < 12; k++)
      if ((k + (k >> 2)) % 2)
        fill(pen, second, w + ((k % 4) * w) / 4, y + ((k >> 2) * h) / 3, w / 4, h / 3);
    const initials = name.split(" ").map((word) => [...word][0]);
    write(pen, initials.join("").slice(0, 3), second, 2.5 * w, y + h / 2, 170, 0.8 * w);
    for (const edge of [0.08, 0.86]) fill(pen, second, 3 * w, y + edge * h, w, 0.06 * h);
    write(pen, name.toUpperCase(), second, 3.5 * w, y + h / 2, 120, 0.88 * w);
  }
  fill(pen, "#ffd21f", 0, 2 * h, w, h);
  fill(pen, "#ff5a1f", 0, 2 * h, w / 2, h / 2);
  fill(pen, "#ff5a1f", w / 2, 2.5 * h, w / 2, h / 2);
  fill(pen, "#f4f4f0", w, 2 * h, 3 * w, h);
}

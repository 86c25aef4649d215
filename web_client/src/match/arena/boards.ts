/** The lit boards around the pitch and along the upper tier, which flash for a goal. */

import { BufferGeometry, Float32BufferAttribute, Mesh } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { fill, legible, painted, write } from "../canvas";
import type { Team } from "../timeline";
import { swept } from "./bowl";
import type { Air } from "./climate";

/** A little beyond where the match stops a ball that has gone out. */
const BOARDS = { x: 56.8, y: 38.3, height: 0.95 };
const [WIDTH_PX, ROW_PX] = [2048, 64];
/** The length of the picture on a board. */
const REPEAT_M = 32;

export function makeBoards(air: Air, teams: Team[]): Mesh {
  const map = painted(WIDTH_PX, 4 * ROW_PX, (pen) => {
    const panel = (row: number, column: number, text: string, ground: string, ink: string) => {
      fill(pen, ground, 512 * column, ROW_PX * row, 512, ROW_PX);
      write(
        pen,
        text.toUpperCase(),
        legible(ink, ground),
        512 * column + 256,
        ROW_PX * (row + 0.5),
        42,
        460,
      );
    };
    for (const [side, { name, kit }] of teams.entries()) {
      panel(0, 2 * side, name, kit.shirt, kit.trim);
      panel(
        0,
        2 * side + 1,
        side ? "Match day" : "Bunraku",
        side ? "#f2c069" : "#141a33",
        side ? "#141a33" : "#f2c069",
      );
      for (const column of [0, 1])
        panel(
          1,
          2 * side + column,
          column ? "Bunraku" : name,
          "#0d1226",
          column ? "#7f8fc4" : "#f4f4f0",
        );
      for (const column of [0, 1, 2, 3]) {
        if (column % 2) panel(2 + side, column, name, kit.shirt, kit.trim);
        else
          panel(2 + side, column, "Goal!  Goal!  Goal!", legible(kit.trim, kit.shirt), kit.shirt);
      }
    }
  });
  const material = air.material(
    `varying vec3 vUv;
    varying float vLit;
    void main() {
      vUv = vec3(uv, step(5.0, position.z));
      vLit = color.r;
      put(position);
    }`,
    `uniform sampler2D map;
    varying vec3 vUv;
    varying float vLit;
    void main() {
      bool goal = max(cheer.x, cheer.y) > 0.8;
      float row = goal ? 2.0 + step(cheer.x, cheer.y) : vUv.z;
      float shift = goal ? time * 0.15 : 0.25 * (floor(time / 15.0) + smoothstep(0.93, 1.0, fract(time / 15.0)));
      vec3 picture = texture2D(map, vec2(vUv.x / ${REPEAT_M}.0 + shift, (3.04 - row + 0.92 * vUv.y) / 4.0)).rgb;
      show(mix(vec3(0.035, 0.043, 0.065) * (1.3 - 0.6 * vUv.y) * (0.7 + 0.3 * step(0.03, fract(vUv.x / 1.6))), 0.92 * picture, vLit), 1.0);
    }`,
    { uniforms: { map: { value: map } }, vertexColors: true },
  );
  const ribbon = swept([
    [
      [17.1, 12.6, "#fff"],
      [17.1, 13.75, "#fff"],
    ],
  ]);
  return new Mesh(mergeGeometries([ribbon, ...pitchSide()]), material);
}

/** Four boards, each with its lit face and a dark, sloping back. */
function pitchSide(): BufferGeometry[] {
  const { x, y, height } = BOARDS;
  return [0, 1, 2, 3].flatMap((quarter) => {
    const [away, half] = quarter % 2 ? [x, y - 3] : [y, x - 3];
    const face = (edges: number[][], lit: number) =>
      new BufferGeometry()
        .setIndex([0, 1, 3, 0, 3, 2])
        .setAttribute(
          "position",
          new Float32BufferAttribute(
            edges.flatMap(([back, z]) => [-half, away + back, z, half, away + back, z]),
            3,
          ),
        )
        .setAttribute("color", new Float32BufferAttribute(Array(12).fill(lit), 3))
        .setAttribute("uv", new Float32BufferAttribute([-half, 0, half, 0, -half, 1, half, 1], 2))
        .rotateZ((quarter * Math.PI) / 2);
    return [
      face(
        [
          [0, 0],
          [0.12, height],
        ],
        1,
      ),
      face(
        [
          [0.12, height],
          [0.6, 0],
        ],
        0,
      ),
    ];
  });
}

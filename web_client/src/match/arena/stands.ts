/** The concrete, the boxes, the roof and its lamps. Their light is painted on. */

import {
  AdditiveBlending,
  type BufferGeometry,
  Color,
  CylinderGeometry,
  Float32BufferAttribute,
  Group,
  Mesh,
  MeshBasicMaterial,
  Quaternion,
  Vector3,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { behind, type Edge, ROOF, ROW_M, STATIONS, swept, TIERS } from "./bowl";
import { Cards } from "./cards";
import type { Air } from "./climate";

const UP = new Vector3(0, 1, 0);
const LAMP_GAP_M = 4.2;

export function makeStands(air: Air): Group {
  const steel = new Mesh(
    mergeGeometries([shell(), ...trusses()]),
    new MeshBasicMaterial({ vertexColors: true }),
  );
  return new Group().add(steel, boxes(air), lamps(air));
}

function shell(): BufferGeometry {
  const strips: [Edge, Edge][] = [];
  const shade = (colour: string, light: number) =>
    `#${new Color(colour).multiplyScalar(light).getHexString()}`;
  for (const { back, height, rows, rise } of TIERS) {
    for (let row = 0; row < rows; row++) {
      const [from, z] = [back + row * ROW_M, height + row * rise];
      const light = 1 - z / 34;
      const [tread, riser] = [shade("#697184", light), shade("#363d52", light)];
      strips.push(
        [
          [from, z - rise, riser],
          [from, z, riser],
        ],
        [
          [from, z, tread],
          [from + ROW_M, z, tread],
        ],
      );
    }
  }
  const { front, back, height } = ROOF;
  strips.push(
    [
      [0, 0, "#121726"],
      [0, 1.3, "#232b44"],
    ],
    [
      [0, 1.3, "#8790a4"],
      [0.4, 1.3, "#8790a4"],
    ],
    [
      [32.8, 23.6, "#1b2134"],
      [32.8, height - 1.5, "#0b0e18"],
    ],
    [
      [back, height - 2, "#10141f"],
      [front, height, "#39435e"],
    ],
    [
      [front, height - 0.5, "#4b5570"],
      [front, height + 0.9, "#2a3248"],
    ],
    [
      [front, height + 0.9, "#aab3cc"],
      [front + 9, height + 2.2, "#79829f"],
    ],
    [
      [front + 9, height + 2.2, "#79829f"],
      [back, height - 1, "#3a4260"],
    ],
    [
      [back, height - 1, "#262d45"],
      [back - 2, 0, "#0e1220"],
    ],
  );
  const geometry = swept(strips);
  geometry.computeVertexNormals();
  return geometry;
}

/** A girder under the roof at each aisle, and a rib over it. */
function trusses(): BufferGeometry[] {
  return STATIONS.slice(1)
    .filter(({ aisle }) => aisle)
    .flatMap((station) => {
      const knot = (i: number) => {
        const share = i / 8;
        return behind(
          station,
          ROOF.front + share * 23.5,
          ROOF.height - 2 * share - (i % 2) * (0.6 + 2.2 * share),
        );
      };
      const pairs = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => [i, i + 1]);
      const { front, back, height } = ROOF;
      const ridge = behind(station, front + 9, height + 2.3);
      const eaves = [behind(station, front, height + 1), behind(station, back, height - 0.9)];
      return [
        ...[...pairs, [1, 7]].map(([from, to]) => bar(knot(from), knot(to), 0.1, "#5a6582")),
        ...eaves.map((end) => bar(ridge, end, 0.28, "#2b3350")),
      ];
    });
}

export function bar(
  from: Vector3,
  to: Vector3,
  radius: number,
  colour: string,
  sides = 4,
): BufferGeometry {
  const way = to.clone().sub(from);
  const geometry = new CylinderGeometry(radius, radius, way.length(), sides, 1, sides < 8)
    .applyQuaternion(new Quaternion().setFromUnitVectors(UP, way.clone().normalize()))
    .translate(...from.clone().lerp(to, 0.5).toArray());
  const colours = Array.from({ length: geometry.attributes.position.count }, () =>
    new Color(colour).toArray(),
  );
  return geometry.setAttribute("color", new Float32BufferAttribute(colours.flat(), 3));
}

/** The lit windows between the tiers. */
function boxes(air: Air): Mesh {
  const material = air.material(
    "varying vec2 vUv; void main() { vUv = uv; put(position); }",
    `varying vec2 vUv;
    void main() {
      float room = floor(vUv.x / 4.8), pane = abs(fract(vUv.x / 1.6) - 0.5);
      float glass = smoothstep(0.47, 0.47 - fwidth(vUv.x), pane) * step(0.34, vUv.y) * step(vUv.y, 0.9);
      vec3 lamp = mix(vec3(1.0, 0.62, 0.28), vec3(0.9, 0.8, 0.62), hash(vec2(room, 1.0)));
      lamp *= (0.1 + 0.6 * hash(vec2(room, 2.0))) * (0.15 + vUv.y * vUv.y);
      show(mix(vec3(0.012, 0.016, 0.03), lamp, glass), 1.0);
    }`,
  );
  return new Mesh(
    swept([
      [
        [17.4, 9, "#000"],
        [17.4, 12.7, "#000"],
      ],
    ]),
    material,
  );
}

/** Along the roof's edge, each with its glare. */
function lamps(air: Air): Mesh {
  const places = STATIONS.slice(1).flatMap((station, i) => {
    const [from, to] = [STATIONS[i], station].map((each) =>
      behind(each, ROOF.front - 0.4, ROOF.height - 0.2),
    );
    const count = Math.round(from.distanceTo(to) / LAMP_GAP_M);
    return Array.from({ length: count }, (_, k) =>
      from
        .clone()
        .lerp(to, (k + 0.5) / count)
        .toArray(),
    );
  });
  const material = air.material(
    `attribute vec3 place;
    varying vec2 vAt;
    void main() {
      vAt = 2.0 * position.xy;
      vec3 toward = normalize(cameraPosition - place);
      float size = 11.0 * smoothstep(0.25, 0.0, toward.z) * smoothstep(15.0, 30.0, distance(cameraPosition, place));
      put(place + 3.0 * toward + size * (vec4(position, 0.0) * viewMatrix).xyz);
      vHaze = 0.0;
    }`,
    `varying vec2 vAt;
    void main() {
      float r = length(vAt), fade = max(1.0 - r, 0.0);
      float rays = exp(-70.0 * abs(vAt.y)) + 0.5 * exp(-90.0 * abs(vAt.x));
      show(vec3(0.9, 0.95, 1.0), smoothstep(0.1, 0.06, r) + fade * fade * (0.035 / (r + 0.03) + 0.35 * rays));
    }`,
    { transparent: true, depthWrite: false, blending: AdditiveBlending },
  );
  return new Cards(material, { place: [places.flat(), 3] });
}

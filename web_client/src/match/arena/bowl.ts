/** The plan of the stands: a rounded rectangle, and two tiers of rows that rise away from it. */

import { BufferGeometry, Color, Float32BufferAttribute, Vector3 } from "three";

/** The middle of each corner's arc, and the radius of the stands' front. */
const CORNER = { x: 50, y: 30, radius: 11 };
const ARC_STEPS = 8;
const BAYS = { side: 8, end: 5 };

export interface Tier {
  /** Metres behind the stands' front, and above the pitch, of its first row. */
  back: number;
  height: number;
  rows: number;
  rise: number;
}

export const ROW_M = 0.85;
export const TIERS: Tier[] = [
  { back: 0.4, height: 1.1, rows: 20, rise: 0.42 },
  { back: 17.5, height: 13.6, rows: 18, rise: 0.6 },
];
export const ROOF = { front: 9, back: 35, height: 30 };

/** A place on the stands' front, and the way back from there. */
export interface Station {
  x: number;
  y: number;
  outX: number;
  outY: number;
  /** Whether steps lead up from it. */
  aisle: boolean;
}

/** Clockwise from above, so that text runs from left to right for those on the pitch. The last is the first. */
export const STATIONS: Station[] = (() => {
  const stations: Station[] = [];
  const signs = [
    [1, 1],
    [1, -1],
    [-1, -1],
    [-1, 1],
  ];
  for (const [corner, [sx, sy]] of signs.entries()) {
    const [nx, ny] = signs[(corner + 1) % 4];
    const bays = corner % 2 ? BAYS.side : BAYS.end;
    for (let step = 0; step < ARC_STEPS + bays; step++) {
      const angle = (Math.PI / 2) * (1 - corner - Math.min(step / ARC_STEPS, 1));
      const along = Math.max(step - ARC_STEPS, 0) / bays;
      const [outX, outY] = [Math.cos(angle), Math.sin(angle)];
      const x = CORNER.x * (sx + along * (nx - sx)) + CORNER.radius * outX;
      const y = CORNER.y * (sy + along * (ny - sy)) + CORNER.radius * outY;
      stations.push({ x, y, outX, outY, aisle: step >= ARC_STEPS || step % 4 === 0 });
    }
  }
  return [...stations, stations[0]];
})();

export function behind({ x, y, outX, outY }: Station, back: number, height: number): Vector3 {
  return new Vector3(x + back * outX, y + back * outY, height);
}

/** The away fans have the end at +x. */
export function sideOfFans({ x, y }: { x: number; y: number }): number {
  return Number(x > 52 && Math.abs(y) < 0.62 * x + 4);
}

/** Metres back, metres up, and the colour there. */
export type Edge = [number, number, string];

/**
 * Strips around the whole bowl, each between two edges. A strip faces the pitch if its second edge
 * is the higher, and the sky if it is the further back. Its u counts metres, and its v goes to 1.
 */
export function swept(strips: [Edge, Edge][]): BufferGeometry {
  const [positions, colours, uvs, faces]: number[][] = [[], [], [], []];
  for (const strip of strips) {
    let metres = 0;
    for (const [i, station] of STATIONS.entries()) {
      const first = positions.length / 3;
      if (i)
        metres += behind(station, strip[0][0], 0).distanceTo(
          behind(STATIONS[i - 1], strip[0][0], 0),
        );
      for (const [v, [back, height, colour]] of strip.entries()) {
        positions.push(...behind(station, back, height).toArray());
        colours.push(...new Color(colour).toArray());
        uvs.push(metres, v);
      }
      if (i) faces.push(first - 2, first, first + 1, first - 2, first + 1, first - 1);
    }
  }
  return new BufferGeometry()
    .setIndex(faces)
    .setAttribute("position", new Float32BufferAttribute(positions, 3))
    .setAttribute("color", new Float32BufferAttribute(colours, 3))
    .setAttribute("uv", new Float32BufferAttribute(uvs, 2));
}

/** What is drawn in the room besides a cloud. */

import type { Vector3 } from "three";

/** Lines in the world. With `fill`, which is an opacity, what they enclose is tinted. */
export interface Shape {
  lines: Vector3[][];
  colour: string;
  alpha: number;
  fill?: number;
}

/** What stands in the room besides the cloud. The view holds all `bounds`, `span` metres across. */
export interface Scenery {
  shapes: Shape[];
  tags: { at: Vector3; text: string; colour: string }[];
  bounds: Vector3[];
  span: number;
  /** The stream is of some other room, so it is not drawn. */
  empty: boolean;
}

export type Spot = { x: number; y: number } | null;

export function paintScenery(
  pen: CanvasRenderingContext2D,
  { shapes, tags }: Scenery,
  project: (point: Vector3) => Spot,
): void {
  pen.save();
  Object.assign(pen, { lineWidth: 1.2, lineJoin: "round", textAlign: "center" });
  for (const { lines, colour, alpha, fill } of shapes) {
    pen.beginPath();
    for (const spots of lines.map((line) => line.map(project))) {
      for (const [at, spot] of spots.entries()) {
        if (spot) pen[spots[at - 1] ? "lineTo" : "moveTo"](spot.x, spot.y);
      }
    }
    Object.assign(pen, { strokeStyle: colour, fillStyle: colour, globalAlpha: fill ?? 0 });
    if (fill) pen.fill();
    pen.globalAlpha = alpha;
    pen.stroke();
  }
  Object.assign(pen, { font: '600 11px "Inter Variable", sans-serif', globalAlpha: 1 });
  Object.assign(pen, { strokeStyle: "#121522", lineWidth: 3 });
  for (const { at, text, colour } of tags) {
    const spot = project(at);
    if (!spot) continue;
    pen.fillStyle = colour;
    pen.strokeText(text, spot.x, spot.y - 10);
    pen.fillText(text, spot.x, spot.y - 10);
  }
  pen.restore();
}

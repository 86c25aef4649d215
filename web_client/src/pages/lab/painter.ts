/** Draws a cloud through a 3D camera onto a 2D canvas, where lines and names stay crisp. */

import { type PerspectiveCamera, Vector3 } from "three";
import { type Cloud, COLOURS, markerColour, splitName } from "./cloud";
import { paintScenery, type Scenery, type Spot } from "./shapes";

export interface Layers {
  names: boolean;
  sticks: boolean;
  trails: boolean;
}

const GRID = { cell: 0.5, reach: 5 };
const JUMP_M = 0.7; // A trail ends at such a step, as where a replay starts again.
const REACH_PX = 14;
const NAME = { height: 11, offset: 8 };

export class Painter {
  private spots: Spot[] = [];
  private dotSize = 1;
  private readonly scratch = new Vector3();

  constructor(
    private readonly pen: CanvasRenderingContext2D,
    private readonly camera: PerspectiveCamera,
  ) {}

  /** The point that was last drawn nearest to this pixel, if any is near. */
  pointAt(x: number, y: number): number | null {
    const away = this.spots.map((spot) => (spot ? Math.hypot(spot.x - x, spot.y - y) : Infinity));
    const least = Math.min(...away);
    return least <= REACH_PX ? away.indexOf(least) : null;
  }

  /** Clear the canvas, and draw the floor around `centre`, or else the scenery on its own floor. */
  paintRoom(centre: Vector3, scenery: Scenery | null): void {
    const { pen } = this;
    pen.clearRect(0, 0, pen.canvas.clientWidth, pen.canvas.clientHeight);
    pen.lineCap = "round";
    this.dotSize = scenery ? 0.5 : 1;
    if (!scenery) {
      this.floor(centre, GRID);
      return;
    }
    const cell = scenery.span > 20 ? Math.ceil(scenery.span / 20) : scenery.span > 3 ? 1 : 0.25;
    this.floor(new Vector3(), { cell, reach: Math.ceil((0.75 * scenery.span) / cell) });
    paintScenery(pen, scenery, (point) => this.project(this.scratch.copy(point)));
  }

  paint(cloud: Cloud | null, layers: Layers, marked: (number | null)[]): void {
    this.spots = [];
    if (!cloud) return;
    const { names, points, past, links } = cloud;
    this.spots = Array.from({ length: points.length / 3 }, (_, at) => this.spot(points, at));
    const colours = names.map(markerColour);
    for (const [at, colour] of colours.entries()) {
      if (!layers.trails && !marked.includes(at)) continue;
      let from = this.spots[at];
      for (const [age, earlier] of past.entries()) {
        const later = past[age - 1] ?? points;
        const step = [0, 1, 2].map((axis) => later[3 * at + axis] - earlier[3 * at + axis]);
        if (Math.hypot(...step) > JUMP_M) break;
        const to = this.spot(earlier, at);
        this.line(from, to, colour, 0.45 * (1 - age / past.length), 1);
        from = to;
      }
    }
    for (const [a, b] of layers.sticks ? links : []) {
      const colour = colours[a] === colours[b] ? colours[a] : COLOURS.middle;
      this.line(this.spots[a], this.spots[b], colour, 0.1, 6);
      this.line(this.spots[a], this.spots[b], colour, 0.7, 1.4);
    }
    for (const [at, spot] of this.spots.entries()) {
      const filled = at < names.length && cloud.isFilled(at);
      const colour = filled ? COLOURS.filled : (colours[at] ?? COLOURS.unused);
      if (spot) this.dot(spot, colour, filled, marked.includes(at));
    }
    const wanted = [...marked.filter((at) => at !== null), ...(layers.names ? names.keys() : [])];
    this.write(new Set(wanted), names, colours);
  }

  private project(point: Vector3): Spot {
    const { x, y, z } = point.project(this.camera);
    const { clientWidth, clientHeight } = this.pen.canvas;
    if (!(Math.abs(z) < 1)) return null; // Missing, or behind the camera.
    return { x: ((1 + x) * clientWidth) / 2, y: ((1 - y) * clientHeight) / 2 };
  }

  private spot(points: Float32Array, at: number): Spot {
    return this.project(this.scratch.fromArray(points, 3 * at));
  }

  private line(from: Spot, to: Spot, colour: string, alpha: number, width: number): void {
    if (!from || !to || alpha <= 0) return;
    Object.assign(this.pen, { strokeStyle: colour, globalAlpha: alpha, lineWidth: width });
    this.pen.beginPath();
    this.pen.moveTo(from.x, from.y);
    this.pen.lineTo(to.x, to.y);
    this.pen.stroke();
  }

  private dot({ x, y }: NonNullable<Spot>, colour: string, hollow: boolean, ringed: boolean) {
    const { pen } = this;
    const circle = (radius: number, alpha: number, way: "fill" | "stroke") => {
      pen.globalAlpha = alpha;
      pen.beginPath();
      pen.arc(x, y, radius * this.dotSize, 0, 2 * Math.PI);
      pen[way]();
    };
    Object.assign(pen, { fillStyle: colour, strokeStyle: colour, lineWidth: 1.6 });
    circle(6.5, 0.16, "fill");
    circle(3.2, 1, hollow ? "stroke" : "fill");
    pen.strokeStyle = COLOURS.gap;
    if (ringed) circle(9, 1, "stroke");
  }

  /** A name that would cover an earlier one is left out. */
  private write(wanted: Set<number>, names: string[], colours: string[]): void {
    const { pen } = this;
    Object.assign(pen, { strokeStyle: "#121522", lineWidth: 2.5, lineJoin: "round" });
    const taken = this.tag(names);
    Object.assign(pen, { font: '500 10px "Inter Variable", sans-serif', globalAlpha: 0.9 });
    for (const at of wanted) {
      const [spot, name] = [this.spots[at], splitName(names[at] ?? "unlabeled").own];
      if (!spot) continue;
      const { width } = pen.measureText(name);
      const sides = [spot.x + NAME.offset, spot.x - NAME.offset - width];
      if (spot.x < pen.canvas.clientWidth / 2) sides.reverse();
      const left = sides.find((x) =>
        taken.every(
          (box) => Math.abs(box.y - spot.y) > NAME.height || x > box.right || x + width < box.left,
        ),
      );
      if (left === undefined) continue;
      taken.push({ left: left - 2, right: left + width + 2, y: spot.y });
      pen.fillStyle = colours[at] ?? COLOURS.unused;
      pen.strokeText(name, left, spot.y + 3.5);
      pen.fillText(name, left, spot.y + 3.5);
    }
  }

  /** Each subject's name once, over its highest marker. Returns the room that they take. */
  private tag(names: string[]): { left: number; right: number; y: number }[] {
    const { pen } = this;
    const tops = new Map<string, NonNullable<Spot>>();
    for (const [at, name] of names.entries()) {
      const [{ subject }, spot] = [splitName(name), this.spots[at]];
      if (subject && spot && spot.y < (tops.get(subject)?.y ?? Infinity)) tops.set(subject, spot);
    }
    Object.assign(pen, { font: '650 13px "Inter Variable", sans-serif', globalAlpha: 1 });
    pen.fillStyle = COLOURS.gap;
    return [...tops].map(([subject, { x, y }]) => {
      const half = pen.measureText(subject).width / 2;
      pen.strokeText(subject, x - half, y - 14);
      pen.fillText(subject, x - half, y - 14);
      return { left: x - half, right: x + half, y: y - 18 };
    });
  }

  /** A grid that stays with the room, and fades away from the performer. */
  private floor(centre: Vector3, { cell, reach }: typeof GRID): void {
    const [column, row] = [Math.round(centre.x / cell), Math.round(centre.z / cell)];
    const corner = (i: number, k: number) => this.project(this.scratch.set(i * cell, 0, k * cell));
    for (let i = column - reach; i <= column + reach; i++) {
      for (let k = row - reach; k <= row + reach; k++) {
        for (const [di, dk] of [
          [1, 0],
          [0, 1],
        ]) {
          const away = Math.hypot(i + di / 2 - centre.x / cell, k + dk / 2 - centre.z / cell);
          this.line(corner(i, k), corner(i + di, k + dk), "#a9c1ff", 0.24 * (1 - away / reach), 1);
        }
      }
    }
  }
}

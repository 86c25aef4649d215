/** One group's graph on a canvas: where things are in pixels, and how they are painted. */

import type { GraphEdge, GraphNetwork } from "../../wire/messages";
import type { Layout, Place } from "./layout";

/** The drawing is `zoom` times the canvas, and is moved by `x` and `y` pixels. */
export interface View {
  zoom: number;
  x: number;
  y: number;
}

export const MARGIN = { left: 86, right: 12, top: 34, bottom: 10 };
const REACH_PX = 6;

export class Drawing {
  private readonly radius: number;
  private readonly size: number[];
  private readonly edges: Map<number, GraphEdge>;

  constructor(
    private readonly network: GraphNetwork,
    private readonly layout: Layout,
    private readonly dragged: Record<string, Place>,
    private readonly colour: string,
    private readonly view: View,
    [width, height]: number[],
  ) {
    const { left, right, top, bottom } = MARGIN;
    this.size = [view.zoom * (width - left - right), view.zoom * (height - top - bottom)];
    const room = Math.min(this.size[0] / layout.columns, this.size[1] / layout.rows);
    this.radius = Math.min(7, Math.max(1.2, 0.32 * room));
    this.edges = new Map(network.edges.map((edge) => [edge.id, edge]));
  }

  pixel(node: number): Place {
    const [x, y] = this.dragged[node] ?? this.layout.places.get(node) ?? [-9, -9];
    const { view, size } = this;
    return [MARGIN.left + view.x + x * size[0], MARGIN.top + view.y + y * size[1]];
  }

  place(x: number, y: number): Place {
    const shares = [x - MARGIN.left - this.view.x, y - MARGIN.top - this.view.y];
    return shares.map((px, axis) => Math.min(1, Math.max(0, px / this.size[axis]))) as Place;
  }

  /** The node under a pixel, or else the edge. */
  find(x: number, y: number): { kind: "node" | "edge"; id: number } | null {
    const gap = ([u, v]: Place) => Math.hypot(u - x, v - y);
    let [found, least] = [null as ReturnType<Drawing["find"]>, this.radius + REACH_PX / 2];
    for (const { id } of this.network.nodes) {
      if (gap(this.pixel(id)) < least) [found, least] = [{ kind: "node", id }, gap(this.pixel(id))];
    }
    if (found) return found;
    least = REACH_PX;
    for (const edge of this.network.edges) {
      const [a, bend, b] = this.curve(edge);
      const stride = 4 / (4 + Math.hypot(b[0] - a[0], b[1] - a[1]));
      for (let t = 0; t <= 1; t += stride) {
        const along = (k: number) => (1 - t) ** 2 * a[k] + 2 * t * (1 - t) * bend[k] + t * t * b[k];
        const own = gap([along(0), along(1)]);
        if (own < least) [found, least] = [{ kind: "edge", id: edge.id }, own];
      }
    }
    return found;
  }

  paintAll(pen: CanvasRenderingContext2D): void {
    const { nodes, edges } = this.network;
    const blends = edges.filter(({ blended }) => blended);
    const faint = Math.min(0.5, Math.max(0.05, (2.6 * this.view.zoom) / Math.sqrt(blends.length)));
    for (const edge of blends) this.stroke(pen, edge, this.colour, 1, faint);
    for (const edge of edges) if (!edge.blended) this.stroke(pen, edge, this.colour, 1.5, 0.6);
    for (const { id } of nodes) {
      this.dot(pen, id, 1, "#0d101b");
      this.dot(pen, id, 0, this.colour);
    }
    Object.assign(pen, { fillStyle: "#969db6", textAlign: "right", textBaseline: "middle" });
    pen.font = '11px "Inter Variable", sans-serif';
    let above = Number.NEGATIVE_INFINITY;
    for (const { clip, y } of this.layout.labels) {
      const [name, top] = [
        clip.replace(/\.\w+( |$)/, "$1").replace(" mirrored", " ⇄"),
        y * this.size[1],
      ];
      if (top - above < 11) continue;
      const text = name.length > 11 ? `…${name.slice(-10)}` : name;
      pen.fillText(text, MARGIN.left + this.view.x - 6, MARGIN.top + this.view.y + top);
      above = top;
    }
  }

  /** A node with its ways out, or an edge with its two ends. */
  paintLit(pen: CanvasRenderingContext2D, node?: number | null, edge?: number | null): void {
    const taken = this.edges.get(edge ?? -1);
    for (const way of this.network.edges) {
      if (way.source === node) this.stroke(pen, way, this.colour, 1.5, 0.85);
    }
    if (taken) this.stroke(pen, taken, "#fff", 2.5, 1);
    if (taken) this.dot(pen, taken.source, 0, "#fff");
    const lit = node ?? taken?.target;
    if (lit === undefined) return;
    this.dot(pen, lit, 11, `${this.colour}30`);
    this.dot(pen, lit, 6, `${this.colour}80`);
    this.dot(pen, lit, 2, "#fff");
  }

  /** An edge bows to its left, so that the way there and the way back are apart. */
  private curve({ source, target, blended }: GraphEdge): Place[] {
    const [a, b] = [this.pixel(source), this.pixel(target)];
    const [dx, dy] = [b[0] - a[0], b[1] - a[1]];
    const bow = blended ? Math.min(0.45, 55 / (Math.hypot(dx, dy) || 1)) : 0;
    const loop = source === target ? 5 * this.radius : 0;
    return [a, [a[0] + dx / 2 + bow * dy, a[1] + dy / 2 - bow * dx - loop], b];
  }

  private stroke(
    pen: CanvasRenderingContext2D,
    edge: GraphEdge,
    strokeStyle: string,
    lineWidth: number,
    globalAlpha: number,
  ): void {
    const [a, bend, b] = this.curve(edge);
    const wraps = !edge.blended && b[0] < a[0] && lineWidth < 2;
    Object.assign(pen, { strokeStyle, lineWidth, globalAlpha: wraps ? 0.15 : globalAlpha });
    pen.beginPath();
    pen.moveTo(...a);
    pen.quadraticCurveTo(...bend, ...b);
    pen.stroke();
    pen.globalAlpha = 1;
  }

  private dot(pen: CanvasRenderingContext2D, node: number, more: number, colour: string): void {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.arc(...this.pixel(node), this.radius + more, 0, 2 * Math.PI);
    pen.fill();
  }
}

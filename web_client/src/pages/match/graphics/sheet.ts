/** The clear sheet over the picture, on which names, intentions and the minimap are drawn. */

import { Vector3 } from "three";
import type { Arena } from "../../../match/arena/arena";
import type { Timeline } from "../../../match/timeline";
import { inkOn } from "../story/names";

export const NAVY = "#0d1226";

export interface Sheet {
  pen: CanvasRenderingContext2D;
  /** In CSS pixels, as is all that is drawn. `em` is the size of the graphics' text. */
  width: number;
  height: number;
  em: number;
  arena: Arena;
  timeline: Timeline;
  /** The time of the match that the picture shows. */
  time: number;
  /** The labels so far. */
  taken: DOMRect[];
}

export interface Standing {
  person: number;
  side: number;
  place: Vector3;
}

/** Those nearest the ball first, so that their labels win. */
export function onPitch({ timeline, time }: Sheet): Standing[] {
  const ball = timeline.ball(time);
  const everyone = timeline.header.shirts.flatMap(([side], person) => {
    const place = timeline.place(person, time);
    return place ? [{ person, side, place }] : [];
  });
  return everyone.sort((a, b) => a.place.distanceTo(ball) - b.place.distanceTo(ball));
}

/** Begin a path through places on the pitch. It breaks where it passes behind the camera. */
export function trace({ pen, arena }: Sheet, places: Vector3[]): void {
  pen.beginPath();
  let joined = false;
  for (const point of places.map((place) => arena.project(place))) {
    if (point) pen[joined ? "lineTo" : "moveTo"](point.x, point.y);
    joined = !!point;
  }
}

export function ring({ x, y }: Vector3, radius: number): Vector3[] {
  const turns = Array.from({ length: 25 }, (_, k) => (k * Math.PI) / 12);
  return turns.map((a) => new Vector3(x + radius * Math.cos(a), y + radius * Math.sin(a), 0));
}

/** A label centred `down` ems below a place, unless it would cover an earlier one. */
export function tag(
  sheet: Sheet,
  place: Vector3,
  text: string,
  colour: string,
  down: number,
  size = 0.7,
): void {
  const { pen, em, arena } = sheet;
  const point = arena.project(place);
  if (!point) return;
  const letters = Math.max(9, size * em);
  pen.font = `600 ${letters}px "Inter Variable", sans-serif`;
  const [width, height] = [Math.min(pen.measureText(text).width, 14 * letters), 1.5 * letters];
  const y = point.y + down * em;
  const box = new DOMRect(
    point.x - width / 2 - 0.4 * letters,
    y - height / 2,
    width + 0.8 * letters,
    height,
  );
  const covers = ({ left, right, top, bottom }: DOMRect) =>
    box.left < right && box.right > left && box.top < bottom && box.bottom > top;
  if (sheet.taken.some(covers)) return;
  sheet.taken.push(box);
  pen.fillStyle = colour;
  pen.fillRect(box.x, box.y, box.width, box.height);
  pen.fillStyle = inkOn(colour);
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.fillText(text, point.x, y + 0.05 * letters, width);
}

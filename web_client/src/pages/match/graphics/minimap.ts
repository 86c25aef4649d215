/** The whole pitch from above, as the main camera has it: +x to the right. */

import { GOAL_LINE, TOUCH_LINE } from "../director/operator";
import { colourOf, inkOn } from "../story/names";
import { onPitch, type Sheet } from "./sheet";

const box = (x: number, depth: number, half: number) =>
  `M${x} ${-half}h${depth}v${2 * half}h${-depth}`;
/** An SVG path, in metres from the centre spot. */
export const MARKINGS = [
  "M-52.5-34h105v68h-105zM0-34v68M9.15 0a9.15 9.15 0 1 0 0 .01",
  ...[-1, 1].flatMap((end) => [
    box(end * GOAL_LINE, -end * 16.5, 20.16),
    box(end * GOAL_LINE, -end * 5.5, 9.16),
    box(end * GOAL_LINE, end * 1.6, 3.66),
    `M${end * 36} ${-end * 7.3}a9.15 9.15 0 0 0 0 ${end * 14.6}`,
  ]),
].join("");

export function drawMinimap(sheet: Sheet): void {
  const { pen, width, height, em, timeline, time } = sheet;
  const scale = (11 * em) / (2 * GOAL_LINE);
  const [halfX, halfY] = [GOAL_LINE + 3, TOUCH_LINE + 3];
  const dot = (x: number, y: number, radius: number, fill: string) => {
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    [pen.fillStyle, pen.strokeStyle] = [fill, `${inkOn(fill)}b0`];
    pen.fill();
    pen.stroke();
  };
  pen.save();
  pen.translate(width - 1.4 * em - halfX * scale, height - 1.4 * em - halfY * scale);
  pen.scale(scale, -scale);
  pen.fillStyle = "rgba(10, 16, 30, 0.62)";
  pen.fillRect(-halfX, -halfY, 2 * halfX, 2 * halfY);
  [pen.strokeStyle, pen.lineWidth] = ["rgba(255, 255, 255, 0.38)", 0.55];
  pen.stroke(new Path2D(MARKINGS));
  for (const { person, side, place } of onPitch(sheet)) {
    const part = timeline.player(person).position === "keeper" ? "keeper" : "shirt";
    dot(place.x, place.y, 1.9, colourOf(timeline.header.teams[side], part));
  }
  const ball = timeline.ball(time);
  dot(ball.x, ball.y, 1.4 + 0.1 * Math.min(ball.z, 10), "#ffffff");
  pen.restore();
}

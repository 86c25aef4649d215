/** All that is drawn over each picture. */

import { Vector3 } from "three";
import { RATE } from "../../../match/timeline";
import type { Picture } from "../director/director";
import { TOUCH_LINE } from "../director/operator";
import type { OffsideLines } from "../director/replays";
import { colourOf, surname } from "../story/names";
import type { Settings } from "../viewing";
import { drawIntentions } from "./intentions";
import { drawMinimap } from "./minimap";
import { NAVY, onPitch, type Sheet, tag, trace } from "./sheet";

const GOLD = "#ffc27d";
const WITHIN_REACH_M = 2.5;

/** Always the player on the ball and those whom people play, and on request everyone. */
function drawNames(sheet: Sheet, all: boolean): void {
  const { timeline, time, arena } = sheet;
  const ball = timeline.ball(time);
  const touches = timeline.eventsBetween(time - 20, time);
  const last = touches
    .filter(({ type }) => ["pass", "shot", "reception", "catch"].includes(type))
    .pop();
  for (const { person, side, place } of onPitch(sheet)) {
    const { shirt } = timeline.player(person);
    const performer = timeline.spells.name(person, time * RATE);
    const carries = last?.player === person && place.distanceTo(ball) < WITHIN_REACH_M;
    const head = (all || performer || carries) && arena.headOf(person);
    if (!head) continue;
    const colour = performer ? GOLD : all ? colourOf(timeline.header.teams[side]) : NAVY;
    tag(sheet, head, performer ?? `${shirt}  ${surname(timeline, person)}`, colour, -1.1);
  }
}

function drawOffside(sheet: Sheet, { defender, attacker, drawn }: OffsideLines): void {
  const { pen, em } = sheet;
  const line = (x: number) => [-1, 2 * drawn - 1].map((y) => new Vector3(x, y * TOUCH_LINE, 0));
  pen.fillStyle = "rgba(255, 70, 70, 0.22)";
  trace(sheet, [...line(defender), ...line(attacker).reverse()]);
  pen.fill();
  pen.lineWidth = 0.16 * em;
  for (const [x, colour] of [
    [defender, "#5cc8ff"],
    [attacker, "#ff5050"],
  ] as const) {
    pen.strokeStyle = colour;
    trace(sheet, line(x));
    pen.stroke();
  }
}

/** Slanted bands in the teams' colours, which cover the whole picture when `u` is 0. */
function drawWipe({ pen, width, height, em, timeline }: Sheet, u: number): void {
  const [home, away] = timeline.header.teams.map((team) => colourOf(team));
  pen.save();
  pen.translate(width / 2 + 1.5 * width * u * (0.35 + 0.65 * u * u), height / 2);
  pen.transform(1, 0, -0.3, 1, 0, 0);
  const half = 0.5 * width + 0.16 * height;
  for (const [colour, from, to] of [
    [home, -1.22, 0],
    [away, 0, 1.22],
    [GOLD, -1.07, 1.07],
    [NAVY, -1.05, 1.05],
  ] as const) {
    pen.fillStyle = colour;
    pen.fillRect(from * half, -height / 2, (to - from) * half, height);
  }
  pen.font = `800 ${4 * em}px "Inter Variable", sans-serif`;
  [pen.fillStyle, pen.textAlign, pen.textBaseline] = [GOLD, "center", "middle"];
  pen.fillText("BUNRAKU", 0, 0);
  pen.restore();
}

export function drawOverlay(sheet: Sheet, picture: Picture, wishes: Settings): void {
  if (picture.kind === "play") {
    if (wishes.intentions) drawIntentions(sheet);
    drawNames(sheet, wishes.names);
    if (wishes.minimap) drawMinimap(sheet);
  }
  if (picture.offside) drawOffside(sheet, picture.offside);
  if (picture.wipe !== undefined) drawWipe(sheet, picture.wipe);
}

/** What each tier of agents intends, drawn on the pitch: the team, its lines, and its players. */

import { Vector3 } from "three";
import { capital } from "../../../ui/words";
import { attacks } from "../director/cameras";
import { colourOf } from "../story/names";
import { NAVY, onPitch, ring, type Sheet, type Standing, tag, trace } from "./sheet";

export const LINES = ["Defence", "Midfield", "Attack"];
const LINE_OF: Record<string, number> = {
  centre_back: 0,
  full_back: 0,
  midfielder: 1,
  winger: 1,
  forward: 2,
};
/** The way that an intention points, in metres forward and to the left. */
const WAYS: Record<string, [number, number]> = {
  build_up: [9, 0],
  attack_left: [13, 13],
  attack_centre: [17, 0],
  attack_right: [13, -13],
  counter: [26, 0],
  retreat: [-14, 0],
  push_up: [4, 0],
  run_behind: [6, 0],
  press: [3, 0],
  drop: [-4, 0],
};
/** Most players do this most of the time, and labels on them all would hide the rest. */
const UNREMARKABLE = ["none", "keep_shape", "guard_goal"];

export const inWords = (intention: string) => capital(intention.replace(/_/g, " "));

function arrow(sheet: Sheet, from: Vector3, way: Vector3, width: number): void {
  const along = way.clone().normalize();
  const neck = Math.max(0, way.length() - 2.2 * width);
  const outline = [
    [0, 0.3],
    [neck, 0.5],
    [neck, 1.2],
    [way.length(), 0],
    [neck, -1.2],
    [neck, -0.5],
    [0, -0.3],
  ];
  const corner = ([ahead, left]: number[]) =>
    new Vector3(-along.y, along.x, 0)
      .multiplyScalar(left * width)
      .addScaledVector(along, ahead)
      .add(from);
  trace(sheet, outline.map(corner));
  sheet.pen.fill();
}

function drawTeam(sheet: Sheet, side: number, players: Standing[]): void {
  const { pen, timeline, time } = sheet;
  const [state, colour] = [timeline.state(time), colourOf(timeline.header.teams[side])];
  const wayOf = (intention: string) =>
    WAYS[intention] &&
    new Vector3(...WAYS[intention], 0).multiplyScalar(attacks(timeline, side, time));

  const strategy = state.strategies[side] !== "press" && wayOf(state.strategies[side]);
  pen.fillStyle = `${colour}70`;
  if (strategy && state.strategies[side] !== "retreat")
    arrow(sheet, timeline.ball(time).setZ(0), strategy, 2.2);

  for (const [line, goal] of state.lineGoals[side].entries()) {
    const places = players
      .filter(({ person }) => LINE_OF[timeline.player(person).position] === line)
      .map(({ place }) => place)
      .sort((a, b) => a.y - b.y);
    if (!places.length) continue;
    [pen.strokeStyle, pen.fillStyle, pen.lineWidth] = [
      `${colour}f0`,
      `${colour}c0`,
      0.18 * sheet.em,
    ];
    trace(sheet, places);
    pen.stroke();
    const way = wayOf(goal);
    for (const place of places) {
      trace(sheet, ring(place, 0.8));
      pen.stroke();
      if (way)
        arrow(sheet, way.clone().setLength(0.9).add(place), way.clone().multiplyScalar(0.7), 0.45);
    }
    const middle = (places.length - 1) >> 1;
    const between = places[middle].clone().lerp(places[middle + 1] ?? places[middle], 0.5);
    tag(
      sheet,
      between,
      `${LINES[line]}: ${inWords(goal).toLowerCase()}`,
      colour,
      places.length > 1 ? 0 : 2.2,
    );
  }
}

export function drawIntentions(sheet: Sheet): void {
  const everyone = onPitch(sheet);
  // Lines mean nothing while they mingle for a set piece.
  for (const side of sheet.timeline.state(sheet.time).inPlay ? [0, 1] : [])
    drawTeam(
      sheet,
      side,
      everyone.filter((each) => each.side === side),
    );
  const { roles = [], behaviours = [] } = sheet.timeline.state(sheet.time);
  for (const { person, place } of everyone) {
    const [role, behaviour = "none"] = [roles[person], behaviours[person]];
    if (UNREMARKABLE.includes(behaviour)) continue;
    const does = role.startsWith(behaviour) ? "" : ` · ${inWords(behaviour).toLowerCase()}`;
    tag(sheet, place, inWords(role) + does, NAVY, 1, 0.6);
  }
}

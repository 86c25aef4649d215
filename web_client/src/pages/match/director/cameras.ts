/** The cameras that stand round the pitch. Each gives its shot for any time of the match. */

import { MathUtils, Vector3 } from "three";
import type { Shot } from "../../../match/arena/arena";
import { NOBODY, type Timeline } from "../../../match/timeline";
import { bezier } from "./curves";
import { aim, GOAL_LINE, span, TOUCH_LINE, track } from "./operator";

const { clamp, smoothstep, lerp, radToDeg } = MathUtils;

/** A shot whose zoom is the metres that a wide screen shows from top to bottom, at its target. */
export interface Framing {
  position: Vector3;
  target: Vector3;
  height: number;
}

const WIDE = 16 / 9;
const OPENING_S = 6;
const PENALTY_SPOT = GOAL_LINE - 11;
/** Cameras at pitch level stay inside the boards. */
const RUN_OFF_M = 2.5;

export function toShot({ position, target, height }: Framing, zoom: number, aspect: number): Shot {
  // A narrow screen gives up a part of the width, or its players would be specks.
  const shown = (height / zoom) * Math.max(1, WIDE / aspect) ** 0.6;
  const fov = 2 * radToDeg(Math.atan(shown / 2 / position.distanceTo(target)));
  return { position, target, fov: Math.min(fov, 80) };
}

export function insideBoards(place: Vector3): Vector3 {
  const [x, y] = [GOAL_LINE + RUN_OFF_M, TOUCH_LINE + RUN_OFF_M];
  return place.set(clamp(place.x, -x, x), clamp(place.y, -y, y), place.z);
}

/** 1 if that side attacks +x at `t`, and else -1. A shoot-out is at +x. */
export function attacks(timeline: Timeline, side: number, t: number): number {
  const { period } = timeline.state(t);
  return period === 5 || (period + side) % 2 ? 1 : -1;
}

function main(timeline: Timeline, t: number): Framing {
  const [target, width] = [aim(timeline, t), span(timeline, t)];
  // It leans toward the goal that is near, and wastes no picture on what is beyond the lines.
  const along = Math.abs(target.x) + 3 * smoothstep(Math.abs(target.x), 22, 36);
  const limit = GOAL_LINE - 0.15 * width;
  target.x = Math.sign(target.x) * (along - 3 * Math.log1p(Math.exp((along - limit) / 3)));
  // A ball on the far side sits high in the picture, which then shows players and not seats.
  target.y = -1.5 + 0.64 * target.y - 0.0036 * target.y ** 2;
  const position = new Vector3(0.3 * target.x, -58, 24);
  // The near touchline is seen more steeply, and needs more room.
  return { position, target, height: (width / WIDE) * (1 - 0.003 * target.y) };
}

/** The main camera, which first flies in over the stadium. */
function opening(timeline: Timeline, t: number): Framing {
  const home = main(timeline, t);
  if (t >= OPENING_S) return home;
  const u = smoothstep(t, -1, OPENING_S);
  const flight = [new Vector3(-48, -30, 9), new Vector3(-36, -44, 20), new Vector3(-14, -54, 22)];
  return {
    position: bezier([...flight, home.position], u),
    target: new Vector3(0, 0, 7).lerp(home.target, u),
    height: lerp(48, home.height, u),
  };
}

/** Behind the taker, from when the ball is on the spot until just after the kick. */
function penalty(timeline: Timeline, t: number): Framing | null {
  const taken = timeline.eventsBetween(t - 1.8, t).find(({ type }) => type === "penalty");
  const { x, y } = taken ?? timeline.ball(t);
  const onSpot = Math.hypot(Math.abs(x) - PENALTY_SPOT, y) < 0.15;
  if (!taken && (!onSpot || timeline.state(t).inPlay)) return null;
  const position = new Vector3(Math.sign(x) * (PENALTY_SPOT - 20), -2.5, 7);
  return { position, target: new Vector3(Math.sign(x) * (PENALTY_SPOT + 4), 0, 0.7), height: 8.5 };
}

function tactical(timeline: Timeline, t: number): Framing {
  const { x, y } = aim(timeline, t, 2);
  const target = new Vector3(0.42 * x, 0.15 * y - 4, 0);
  return { position: new Vector3(target.x, -44, 62), target, height: 58 };
}

function touchline(timeline: Timeline, t: number): Framing {
  const target = aim(timeline, t, 0.6).setZ(1);
  const position = new Vector3(0.8 * aim(timeline, t, 2).x, -TOUCH_LINE - 7, 4.5);
  return { position, target, height: 0.3 * span(timeline, t) };
}

function behindGoal(timeline: Timeline, t: number): Framing {
  const target = aim(timeline, t);
  const position = new Vector3(GOAL_LINE + 13, 0.15 * target.y, 15);
  return { position, target, height: 0.55 * span(timeline, t) };
}

/** It flies behind a player, or else behind the ball, and looks the way that he attacks. */
function player(timeline: Timeline, t: number, person = NOBODY): Framing {
  const at = person === NOBODY ? aim(timeline, t, 0.55) : track(timeline, person, t);
  const way = attacks(timeline, timeline.header.shirts[person]?.[0] ?? 0, t);
  const position = new Vector3(clamp(at.x - 14 * way, -62, 62), 0.92 * at.y, 7.5);
  return { position, target: at.add(new Vector3(5 * way, 0, 0.5)), height: 15 };
}

/** A long lens at eye level, in front of where he was heading at `since`. */
export function closeUp(timeline: Timeline, t: number, person: number, since: number): Framing {
  const at = track(timeline, person, t);
  const [from, before] = [since, since - 0.3].map((then) => timeline.place(person, then) ?? at);
  // If he stands still, the lens is toward the centre, which puts the crowd behind him.
  const out = from
    .clone()
    .sub(before)
    .addScaledVector(from, -1 / 200)
    .add(new Vector3(0, -0.02, 0));
  const inward = Math.sign(from.x * out.y - from.y * out.x);
  out.setLength(10).applyAxisAngle(new Vector3(0, 0, 1), inward * (0.3 + 0.04 * (t - since)));
  out.add(at);
  // A scorer runs to the crowd, and is met by a camera at the boards.
  const party = timeline.eventsBetween(since - 3, since).find(({ type }) => type === "celebration");
  if (party) out.set(party.endX - Math.sign(party.endX) * 0.8 * (t - since), party.endY * 1.3, 0);
  const position = insideBoards(out.setZ(1.5));
  return { position, target: at.setZ(1), height: lerp(4.2, 3.2, smoothstep(t - since, 0, 6)) };
}

export const CAMERAS = {
  director: {
    title: "Director",
    note: "Cuts, close-ups and replays",
    frame: (timeline: Timeline, t: number) => penalty(timeline, t) ?? opening(timeline, t),
  },
  main: { title: "Main", note: "From the gantry, without cuts", frame: main },
  tactical: { title: "Tactical", note: "High, with both teams' shapes", frame: tactical },
  touchline: { title: "Touchline", note: "Low, on a rail", frame: touchline },
  goal: { title: "Behind the goal", note: "Down the length of the pitch", frame: behindGoal },
  player: { title: "Player", note: "Behind the ball, or your player", frame: player },
};

export type CameraName = keyof typeof CAMERAS;

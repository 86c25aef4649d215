/** Replays. Each camera path is laid out from where its goal, foul or offside happened. */

import { MathUtils, Vector3 } from "three";
import { type MatchEvent, RATE, type Timeline } from "../../../match/timeline";
import { attacks, type Framing, insideBoards } from "./cameras";
import { bezier } from "./curves";
import { GOAL_LINE, TOUCH_LINE, track } from "./operator";

const { clamp, lerp, smoothstep } = MathUtils;
const UP = new Vector3(0, 0, 1);
/** The control points of a crane's path, in metres behind the ball and above the pitch. */
const CRANE = [
  [22, 8.5],
  [21, 8],
  [15, 5],
  [11, 3.8],
];

export interface Replay {
  /** On the air, in seconds. */
  length: number;
  /** What is shown `s` seconds into it. */
  at(s: number): { time: number; framing: Framing; offside?: OffsideLines };
}

/** The x of the second-last defender and of the attacker, as the pass is played. */
export interface OffsideLines {
  defender: number;
  attacker: number;
  /** How far they have been drawn, from 0 to 1. */
  drawn: number;
}

const placeOf = ({ x, y }: MatchEvent) => new Vector3(x, y, 0);

function lastBefore(timeline: Timeline, event: MatchEvent, wanted: (e: MatchEvent) => boolean) {
  const t = event.tick / RATE;
  return timeline
    .eventsBetween(t - 12, t)
    .filter(wanted)
    .pop();
}

/** The ball itself, steadied. A replay may look ahead, since all of it has happened. */
function steadyBall(timeline: Timeline, time: number, reachS: number): Vector3 {
  const [sum, taps] = [new Vector3(), 12];
  for (let k = -taps; k <= taps; k++) {
    const weight = (1 + Math.cos((Math.PI * k) / taps)) / (2 * taps);
    sum.addScaledVector(timeline.ball(time + (reachS * k) / taps), weight);
  }
  return sum;
}

/** A crane follows the move from behind, and comes down over the shoulder of the one who shoots. */
function buildUp(timeline: Timeline, shot: MatchEvent, endS: number): Replay {
  const [struck, spot] = [shot.tick / RATE, placeOf(shot)];
  let from = struck - 1.5;
  while (from > struck - 5 && timeline.state(from - 0.5).inPlay) from -= 0.5;
  const goal = new Vector3(GOAL_LINE * Math.sign(timeline.ball(endS).x), 0, 1);
  const onward = (place: Vector3) => goal.clone().sub(place).setZ(0).normalize();
  const aside = onward(spot)
    .cross(UP)
    .multiplyScalar(goal.x * spot.y > 0 ? 3 : -3);
  const path = CRANE.map(([behind, height], k) => {
    const ball = steadyBall(timeline, lerp(from, struck, Math.min(k / 2.5, 1)), 0.5);
    // From the wing it stays upfield of the ball, or the goal would be seen edge-on.
    const way = onward(ball).lerp(onward(new Vector3()), 0.4).normalize();
    return insideBoards(ball.addScaledVector(way, -behind).add(aside).setZ(height));
  });
  const [to, rate] = [endS + 1.1, 0.8];
  return {
    length: (to - from) / rate,
    at(s) {
      const time = from + s * rate;
      const near = smoothstep(time, struck - 2, struck + 0.3);
      const target = steadyBall(timeline, time, 1.1)
        .setZ(0.8)
        .lerp(goal, lerp(0.06, 0.3, near));
      const position = bezier(path, smoothstep(time, from - 1.5, to));
      const lens = lerp(0.56, 0.36, smoothstep(time, from + 1, to));
      const height = Math.min(lens * position.distanceTo(target), 16);
      return { time, framing: { position, target, height } };
    },
  };
}

/** Slow motion from beside the far post, swinging in behind the net as the ball arrives. */
function finish(timeline: Timeline, shot: MatchEvent, endS: number): Replay {
  const [struck, spot] = [shot.tick / RATE, placeOf(shot)];
  const [end, wing] = [Math.sign(timeline.ball(endS).x), spot.y > 0 ? -1 : 1];
  const post = (behind: number, y: number, z: number) =>
    new Vector3(end * (GOAL_LINE + behind), wing * y, z);
  const path = [post(1, 12, 3.4), post(2, 11, 2.6), post(2.6, 9.5, 1.7), post(2.2, 8, 1.6)];
  const [from, to, rate] = [Math.max(struck - 1, endS - 3), endS + 0.7, 0.38];
  return {
    length: (to - from) / rate,
    at(s) {
      const time = from + s * rate;
      const position = bezier(path, smoothstep(time, from, to));
      const target = steadyBall(timeline, time, 0.5);
      target.z = 0.6 + 0.35 * target.z;
      target.lerp(
        new Vector3(end * (GOAL_LINE - 3), 0, 1.1),
        0.55 * smoothstep(time, struck, endS + 0.3),
      );
      return {
        time,
        framing: { position, target, height: lerp(4.8, 6, smoothstep(time, struck - 0.3, endS)) },
      };
    },
  };
}

/** A low arc round the two players that is side-on to the challenge as it lands, and slowest then. */
function challenge(timeline: Timeline, foul: MatchEvent): Replay {
  const moment = foul.tick / RATE;
  const pair = (time: number) =>
    track(timeline, foul.other, time).lerp(track(timeline, foul.player, time), 0.4);
  const spot = pair(moment);
  const approach = track(timeline, foul.other, moment - 0.3).sub(
    track(timeline, foul.player, moment - 0.3),
  );
  const side = approach
    .add(new Vector3(1e-3, 0, 0))
    .cross(UP)
    .normalize();
  if (side.dot(spot) > 0) side.negate();
  const round = (turn: number, radius: number, z: number) =>
    side.clone().applyAxisAngle(UP, turn).multiplyScalar(radius).setZ(z);
  const path = [round(-0.8, 12, 3.4), round(-0.25, 9, 1.4), round(0.2, 7, 1), round(0.7, 7, 1.8)];
  const length = 6.5;
  return {
    length,
    at(s) {
      const u = s / length - 0.58;
      const time = moment + 2 * u + 6.5 * u ** 3;
      const target = pair(time).setZ(0.85);
      const position = insideBoards(
        bezier(path, s / length)
          .add(target)
          .setZ(bezier(path, s / length).z),
      );
      return { time, framing: { position, target, height: lerp(6.5, 3.6, smoothstep(s, 0, 3.6)) } };
    },
  };
}

/** A rail camera draws level with the last defender, and the picture stops as the pass is played. */
function offsideLine(timeline: Timeline, call: MatchEvent): Replay {
  const touch = ({ type, side }: MatchEvent) =>
    ["pass", "shot"].includes(type) && side === call.side;
  const played = (lastBefore(timeline, call, touch) ?? call).tick / RATE;
  const way = attacks(timeline, call.side, played);
  const depths = timeline.header.shirts
    .flatMap(([side], person) => (side === call.side ? [] : (timeline.place(person, played) ?? [])))
    .map(({ x }) => way * x)
    .sort((a, b) => b - a);
  const defender = way * Math.max(depths[1] ?? 0, way * timeline.ball(played).x, 0);
  const runner = timeline.place(call.player, played) ?? placeOf(call);
  const rail = (behind: number, z: number) =>
    new Vector3(defender - way * behind, -TOUCH_LINE - 12, z);
  const path = [rail(22, 12), rail(12, 13), rail(0, 16), rail(0, 16)];
  const level = new Vector3(defender, 0.95 * runner.y, 0.5);
  const [runUp, held, after] = [2.5, 3.2, clamp(call.tick / RATE - played + 0.4, 1, 3)];
  return {
    length: runUp + held + after,
    at(s) {
      const time = played + 0.8 * Math.min(s - runUp, 0) + Math.max(s - runUp - held, 0);
      const close = smoothstep(s, runUp - 0.6, runUp + 1.4);
      const target = timeline
        .ball(played)
        .setZ(0)
        .lerp(level, lerp(0.5, 1, close));
      target.lerp(placeOf(call), 0.7 * smoothstep(s, runUp + held, runUp + held + after));
      const framing = {
        position: bezier(path, s / (runUp + 0.8)),
        target,
        height: lerp(27, 12, close),
      };
      const drawn = s < runUp + held ? smoothstep(s, runUp, runUp + 0.8) : 0;
      return {
        time,
        framing,
        offside: drawn ? { defender, attacker: runner.x, drawn } : undefined,
      };
    },
  };
}

/** Those of a goal, a foul, an offside or a shot, in the order in which they are shown. */
export function replaysOf(timeline: Timeline, event: MatchEvent): Replay[] {
  if (event.type === "foul") return [challenge(timeline, event)];
  if (event.type === "offside") return [offsideLine(timeline, event)];
  if (event.type === "shot") {
    const replay = event.outcome === "goal" ? finish : buildUp;
    return [replay(timeline, event, event.endTick / RATE)];
  }
  const kick =
    lastBefore(timeline, event, ({ type, outcome }) => type === "shot" && outcome === "goal") ??
    lastBefore(timeline, event, ({ type }) => ["pass", "deflection"].includes(type)) ??
    event;
  return [buildUp, finish].map((replay) => replay(timeline, kick, event.tick / RATE));
}

/** The running order of a stoppage: a close-up of whom it is about, and then its replays. */

import { type MatchEvent, NOBODY, RATE, type Timeline } from "../../../match/timeline";
import { TOUCH_LINE } from "./operator";
import { type Replay, replaysOf } from "./replays";

const LONGEST_S = 180;
/** By the cause: when the close-up begins and ends, in seconds after play stopped. */
const CLOSE_UPS: Record<string, [number, number]> = {
  goal: [1.8, 9],
  foul: [1.6, 4.5],
  offside: [1.4, 3.6],
  shot: [1.5, 4],
  yellow: [1, 4.5],
  red: [1, 4.5],
};
const FILLER_S = { after: 3, earliest: 8, length: 4.5 };
/** What is kept of a wait that is skipped, at each end. */
const KEPT_S = { start: 2.5, end: 3 };

export interface Stoppage {
  since: number;
  cause?: MatchEvent;
  closeUp?: { person: number; from: number; to: number };
  replays: (Replay & { from: number })[];
  /** When all that has been shown. */
  done: number;
}

/** What follows if play stops at `since`. It needs nothing later than that. */
function stoppageFrom(timeline: Timeline, since: number): Stoppage {
  const recent = timeline.eventsBetween(since - 6, since + 0.1).reverse();
  const stops = ({ type, tick }: MatchEvent) =>
    ["goal", "offside", "foul"].includes(type) && tick / RATE > since - (type === "foul" ? 4 : 0.3);
  const kick = recent.find(({ type }) => type === "shot" || type === "pass");
  const cause =
    recent.find(({ type }) => type === "goal") ??
    recent.find(stops) ??
    (kick?.type === "shot" && kick.outcome !== "blocked" ? kick : undefined);
  const booked = recent.find(({ type }) => type === "yellow" || type === "red");
  const subject = cause?.type === "goal" ? cause : (booked ?? cause);
  if (!subject) return { since, replays: [], done: since };

  const [from, to] = CLOSE_UPS[subject.type].map((after) => since + after);
  let done = to;
  const replays = (cause ? replaysOf(timeline, cause) : []).map((replay) => {
    done += replay.length;
    return { ...replay, from: done - replay.length };
  });
  const closeUp = subject.player === NOBODY ? undefined : { person: subject.player, from, to };
  return { since, cause, closeUp, replays, done };
}

/** A look at whoever stands over the ball, to fill a long wait. A throw-in has no time for it. */
export function filler(timeline: Timeline, { since, done }: Stoppage): Stoppage["closeUp"] {
  if (Math.abs(timeline.ball(since).y) > TOUCH_LINE || !since) return undefined;
  const from = Math.max(done + FILLER_S.after, since + FILLER_S.earliest);
  const ball = timeline.ball(from);
  const gaps = timeline.header.shirts.map(
    (_, person) => timeline.place(person, from)?.distanceTo(ball) ?? Number.POSITIVE_INFINITY,
  );
  return { person: gaps.indexOf(Math.min(...gaps)), from, to: from + FILLER_S.length };
}

/** Null while the ball is in play. */
export function stoppageAt(timeline: Timeline, t: number): Stoppage | null {
  const { inPlay, period } = timeline.state(t);
  if (inPlay) return null;
  let tick = Math.floor(t * RATE + 1e-6);
  for (const first = Math.max(0, tick - LONGEST_S * RATE); tick > first; tick--) {
    const before = timeline.state((tick - 1) / RATE);
    if (before.period !== period) return { since: tick / RATE, replays: [], done: tick / RATE };
    if (before.inPlay) break;
  }
  return stoppageFrom(timeline, tick / RATE);
}

/** `t`, or just before the restart if there is nothing to see until then. */
export function skipTo(timeline: Timeline, t: number): number {
  const stoppage = stoppageAt(timeline, t);
  if (!stoppage || t < stoppage.done + (stoppage.done > stoppage.since ? 0.4 : KEPT_S.start))
    return t;
  const { period } = timeline.state(t);
  const waiting = (at: number) =>
    !timeline.state(at).inPlay && timeline.state(at).period === period;
  let restart = t;
  while (restart < timeline.end && waiting(restart)) restart += 1 / RATE;
  return restart < timeline.end && restart - t > 2 * KEPT_S.end ? restart - KEPT_S.end : t;
}

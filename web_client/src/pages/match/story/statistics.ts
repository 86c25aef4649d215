/** What a match adds up to so far. The counts are those of `bunraku match summary`. */

import { type MatchEvent, RATE, type Timeline } from "../../../match/timeline";
import { GOAL_LINE } from "../director/operator";
import { SHOOT_OUT } from "./clock";

const TOUCHES = ["pass", "shot", "reception", "catch"];

export interface Statistic {
  title: string;
  /** Home's and away's. */
  values: number[];
  unit?: string;
}

export function shotDistance({ x, y }: MatchEvent): number {
  return Math.hypot(GOAL_LINE - Math.abs(x), y);
}

/** The events up to `t`, without kicks that are still under way, and without a shoot-out. */
export function settled(timeline: Timeline, t: number): MatchEvent[] {
  const landed = ({ type, outcome, endTick }: MatchEvent) =>
    !["pass", "shot"].includes(type) || (outcome !== "none" && endTick / RATE <= t);
  return timeline
    .eventsBetween(0, t)
    .filter((event) => landed(event) && timeline.state(event.tick / RATE).period !== SHOOT_OUT);
}

/** The kicks of each side in a shoot-out so far, true for a goal. */
export function shootOut(timeline: Timeline, t: number): boolean[][] | null {
  if (timeline.state(t).period !== SHOOT_OUT) return null;
  const kicks = timeline.eventsBetween(0, t).filter(({ type, tick, endTick, outcome }) => {
    const taken = type === "shot" && outcome !== "none" && endTick / RATE <= t;
    return taken && timeline.state(tick / RATE).period === SHOOT_OUT;
  });
  return [0, 1].map((side) =>
    kicks.filter((kick) => kick.side === side).map(({ outcome }) => outcome === "goal"),
  );
}

/** Each second of play counts for the side that touched the ball last. */
function possession(timeline: Timeline, events: MatchEvent[], t: number): number[] {
  const touches = events.filter(({ type }) => TOUCHES.includes(type));
  const seconds = [0, 0];
  for (let at = 0, next = 0; at <= t; at++) {
    while (next < touches.length && touches[next].tick <= at * RATE) next++;
    if (next && timeline.state(at).inPlay) seconds[touches[next - 1].side]++;
  }
  const home =
    seconds[0] + seconds[1] ? Math.round((100 * seconds[0]) / (seconds[0] + seconds[1])) : 50;
  return [home, 100 - home];
}

export function statistics(timeline: Timeline, t: number): Statistic[] {
  const events = settled(timeline, t);
  const count = (type: string, ...outcomes: string[]) => {
    const found = events.filter(
      (e) => e.type === type && (!outcomes.length || outcomes.includes(e.outcome)),
    );
    return [0, 1].map((side) => found.filter((event) => event.side === side).length);
  };
  const passes = count("pass");
  const accuracy = count("pass", "complete").map((n, side) =>
    Math.round((100 * n) / (passes[side] || 1)),
  );
  return [
    { title: "Possession", values: possession(timeline, events, t), unit: "%" },
    { title: "Shots", values: count("shot") },
    { title: "On target", values: count("shot", "goal", "saved") },
    { title: "Passes", values: passes },
    { title: "Pass accuracy", values: accuracy, unit: "%" },
    { title: "Corners", values: count("corner") },
    { title: "Fouls", values: count("foul") },
    { title: "Offsides", values: count("offside") },
    { title: "Yellow cards", values: count("yellow") },
    { title: "Red cards", values: count("red") },
  ];
}

/** The moments of a match that are worth going back to. */

import { type MatchEvent, RATE, type Timeline } from "../../../match/timeline";
import { stoppageAt } from "../director/stoppages";
import { scorer, surname } from "./names";
import { shotDistance } from "./statistics";

const LEAD_S = 8;
const NEAR_M = 17;

export interface Highlight {
  kind: "goal" | "chance" | "red" | "penalty";
  title: string;
  who: string;
  side: number;
  /** When it happens, and the stretch that shows it with its replays. */
  at: number;
  from: number;
  to: number;
}

function describe(timeline: Timeline, event: MatchEvent): [Highlight["kind"], string] | null {
  const { type, outcome, tick } = event;
  if (type === "goal") return ["goal", `Goal, ${timeline.score(tick / RATE).join("–")}`];
  if (type === "red") return ["red", "Red card"];
  if (type !== "shot" || outcome === "none") return null;
  const isPenalty = timeline
    .eventsBetween(tick / RATE - 0.2, tick / RATE)
    .some((each) => each.type === "penalty");
  if (outcome === "goal")
    return timeline.state(tick / RATE).period === 5 ? ["penalty", "Penalty scored"] : null;
  if (isPenalty) return ["penalty", outcome === "saved" ? "Penalty saved" : "Penalty missed"];
  if (outcome === "post") return ["chance", "Off the woodwork"];
  return outcome === "saved" && shotDistance(event) < NEAR_M ? ["chance", "Saved"] : null;
}

/** In order, and only those that are settled by `until`. */
export function highlights(timeline: Timeline, until: number): Highlight[] {
  return timeline.eventsBetween(0, until).flatMap((event) => {
    const found = event.endTick / RATE <= until && describe(timeline, event);
    if (!found) return [];
    const [kind, title] = found;
    const [at, ended] = [event.tick / RATE, event.endTick / RATE];
    const stoppage = stoppageAt(timeline, ended + 0.1) ?? stoppageAt(timeline, ended + 1.5);
    const from = Math.max(
      0,
      (kind === "red" ? (stoppage?.since ?? at) : at) - (kind === "penalty" ? 3 : LEAD_S),
    );
    const to = Math.max(ended + 3, (stoppage?.done ?? 0) + 0.35);
    const who = kind === "goal" ? scorer(timeline, event) : surname(timeline, event.player);
    return [{ kind, title, who, side: event.side, at, from, to }];
  });
}

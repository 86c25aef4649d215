/** Time as a scoreboard has it. */

import { RATE, type Timeline } from "../../../match/timeline";

export const SHOOT_OUT = 5;
/** The minute at which each period starts, from the first. */
const STARTS = [0, 45, 90, 105, 120, 120];

export interface MatchClock {
  period: number;
  /** Seconds since the period began. */
  played: number;
}

export function clockAt(timeline: Timeline, t: number): MatchClock {
  const { period } = timeline.state(t);
  let [low, high] = [0, Math.floor(t * RATE + 1e-6)];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (timeline.state(middle / RATE).period < period) low = middle + 1;
    else high = middle;
  }
  return { period, played: Math.max(0, t - low / RATE) };
}

/** "45:00" and "+1:07", or "12:30" and nothing. */
export function clockFace({ period, played }: MatchClock): [string, string] {
  if (period === SHOOT_OUT) return ["PENS", ""];
  const face = (s: number) => `${Math.floor(s / 60)}:${`${Math.floor(s % 60)}`.padStart(2, "0")}`;
  const [now, end] = [60 * STARTS[period - 1] + played, 60 * STARTS[period]];
  return [face(Math.min(now, end)).padStart(5, "0"), now < end ? "" : `+${face(now - end)}`];
}

/** "1′" for the first minute, and "45+2′" in added time. */
export function minuteAt(timeline: Timeline, t: number): string {
  const { period, played } = clockAt(timeline, t);
  if (period === SHOOT_OUT) return "Pens";
  const [minute, end] = [STARTS[period - 1] + Math.floor(played / 60) + 1, STARTS[period]];
  return minute <= end ? `${minute}′` : `${end}+${minute - end}′`;
}

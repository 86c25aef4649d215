/** The match in words. A line is said once what it tells has happened, and the same for everyone. */

import { type MatchEvent, NOBODY, RATE, type Timeline } from "../../../match/timeline";
import { GOAL_LINE } from "../director/operator";
import { SHOOT_OUT } from "./clock";
import { surname } from "./names";
import { shotDistance } from "./statistics";

export interface Remark {
  event: MatchEvent;
  /** When it is said, in seconds. */
  at: number;
  text: string;
}

interface Cast {
  timeline: Timeline;
  event: MatchEvent;
  t: number;
  who: string;
  other: string;
  team: string;
}

/** Ways to say one thing. None means that it is not worth a line. */
type Wording = (cast: Cast) => string[];

function goal({ timeline, event, t, who, other, team }: Cast): string[] {
  const [score, { teams }] = [timeline.score(t), timeline.header];
  const lead = score[event.side] - score[1 - event.side];
  const stands = `${teams[0].name} ${score[0]}, ${teams[1].name} ${score[1]}.`;
  if (event.outcome === "own_goal")
    return [`Own goal! It goes in off ${who || "a defender"}. ${stands}`];
  const shot = timeline
    .eventsBetween(t - 6, t)
    .filter(({ type }) => type === "shot")
    .pop();
  const metres = shot ? Math.round(shotDistance(shot)) : 0;
  const how =
    shot?.body === "head"
      ? ["heads it in", "rises and nods it home"]
      : shot?.technique === "volley"
        ? ["volleys it in", "meets it first time"]
        : metres > 18
          ? [`scores from ${metres} metres`, `lets fly from ${metres} metres`]
          : ["finds the net", "tucks it away", "beats the keeper"];
  const means =
    { 0: `${team} are level`, 1: `${team} lead` }[lead] ??
    (lead < 0 ? `${team} pull one back` : `${team} pull away`);
  return how.map(
    (verb) => `Goal! ${who} ${verb}${other && `, set up by ${other}`}, and ${means}. ${stands}`,
  );
}

function shot({ timeline, event, t, who, other }: Cast): string[] {
  const metres = Math.round(shotDistance(event));
  const effort =
    event.body === "head" ? "header" : event.technique === "volley" ? "volley" : "shot";
  const keeper = other || "the keeper";
  if (event.outcome === "goal")
    return timeline.state(t).period === SHOOT_OUT ? [`${who} scores.`] : [];
  if (event.outcome === "post") return [`${who} hits the woodwork from ${metres} metres!`];
  if (event.outcome === "blocked")
    return [
      `${who}'s ${effort} is blocked by ${other}.`,
      `${other} gets in the way of ${who}'s ${effort}.`,
    ];
  if (event.outcome === "saved")
    return [
      `${who} tries from ${metres} metres, and ${keeper} saves.`,
      `A ${effort} from ${who}, kept out by ${keeper}.`,
    ];
  const miss =
    event.endZ > 2.44 && Math.abs(event.endY) < 4.5
      ? "over the bar"
      : Math.abs(event.endY) < 5.5
        ? "just wide"
        : "wide";
  return [
    `${who}'s ${effort} from ${metres} metres goes ${miss}.`,
    `A chance for ${who}, but it is ${miss}.`,
  ];
}

function pass({ event, who, other }: Cast): string[] {
  const complete = event.outcome === "complete";
  if (event.technique === "cross")
    return complete
      ? [`${who} crosses and finds ${other}.`, `${who} picks out ${other} with a cross.`]
      : other
        ? [`${who} swings it in, but ${other} is there first.`]
        : [];
  if (complete && event.technique === "through")
    return [`${who} slips ${other} through.`, `${other} runs on to a ball from ${who}.`];
  const switched = complete && Math.abs(event.endY - event.y) > 35;
  return switched
    ? [`${who} switches play to ${other}.`, `A long diagonal from ${who} finds ${other}.`]
    : [];
}

function kickOff({ timeline, t, team }: Cast): string[] {
  const { period } = timeline.state(t);
  const opens = t < 30 || timeline.state(t - 20).period !== period;
  const sky =
    { dry: "", rain: " in the rain", snow: " in the snow" }[timeline.header.weather] ?? "";
  const what = [`the match${sky}`, "the second half", "extra time", "the last period"][period - 1];
  return opens ? [`${team} kick off ${what}.`] : [];
}

function periodEnd({ timeline, t }: Cast): string[] {
  const [[home, away], { teams, cup }] = [timeline.score(t), timeline.header];
  const level = cup && home === away;
  const what = [
    "Half-time",
    level ? "Extra time is to come" : "Full time",
    "Half-time in extra time",
    level ? "It goes to penalties" : "Full time",
  ][timeline.state(t).period - 1];
  return [
    what
      ? `${what}: ${teams[0].name} ${home}, ${teams[1].name} ${away}.`
      : "The shoot-out is over.",
  ];
}

const WORDINGS: Record<string, Wording> = {
  goal,
  shot,
  pass,
  kick_off: kickOff,
  period_end: periodEnd,
  foul: ({ event, who, other }) =>
    event.technique === "sliding"
      ? [`${who} slides in and brings down ${other}.`, `A late slide from ${who} catches ${other}.`]
      : [
          `${who} fouls ${other}.`,
          `${other} is tripped by ${who}.`,
          `${who} is too strong on ${other}: a foul.`,
        ],
  tackle: ({ event, who, other }) =>
    event.outcome === "won" && (event.technique === "sliding" || Math.abs(event.x) > GOAL_LINE - 18)
      ? [
          `${who} takes it off ${other}.`,
          `A well-timed tackle by ${who} stops ${other}.`,
          `${other} is dispossessed by ${who}.`,
          `Good defending from ${who}.`,
          `${who} gets a foot in, and ${other} loses it.`,
        ]
      : [],
  advantage: () => ["The referee plays the advantage."],
  yellow: ({ who }) => [`${who} is booked.`, `A yellow card for ${who}.`],
  red: ({ event, who }) => [
    `${event.outcome === "second_yellow" ? "A second yellow" : "A red card"}: ${who} is sent off!`,
  ],
  offside: ({ who }) => [`The flag is up against ${who}.`, `${who} went too early: offside.`],
  corner: ({ who, team }) => [`${who} takes a corner for ${team}.`],
  penalty: ({ who, team }) => [`Penalty for ${team}. ${who} steps up.`],
  injury: ({ who }) => [`${who} is hurt.`],
  substitution: ({ who, other, team }) => [`A change for ${team}: ${other} replaces ${who}.`],
  tactics: ({ team }) => [`New instructions from the ${team} bench.`],
};

/** All that has been said by `until`, in order. */
export function commentary(timeline: Timeline, until: number): Remark[] {
  const remarks = timeline.eventsBetween(0, until).flatMap((event) => {
    const isKick = event.type === "pass" || event.type === "shot";
    const at = (isKick ? event.endTick : event.tick) / RATE;
    if (!WORDINGS[event.type] || at > until || (isKick && event.outcome === "none")) return [];
    const [who, other] = [event.player, event.other].map((person) => surname(timeline, person));
    const team = event.side === NOBODY ? "" : timeline.header.teams[event.side].name;
    const ways = WORDINGS[event.type]({ timeline, event, t: event.tick / RATE, who, other, team });
    return ways.length ? [{ event, at, text: ways[event.tick % ways.length] }] : [];
  });
  return remarks.sort((a, b) => a.at - b.at);
}

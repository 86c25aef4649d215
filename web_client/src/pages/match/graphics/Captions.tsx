/** The captions that come and go: the teams, a scorer, a card, a change, and the result. */

import { type MatchEvent, NOBODY, RATE, type Timeline } from "../../../match/timeline";
import { clockAt, minuteAt } from "../story/clock";
import { colourOf, inkOn, scorer } from "../story/names";
import { shootOut } from "../story/statistics";
import type { Viewing } from "../viewing";
import { inWords, LINES } from "./intentions";

/** By event: the heading, and from when until when it shows, in seconds after it. */
const THIRDS: Record<string, [string, number, number]> = {
  goal: ["Goal", 2, 8.5],
  red: ["Red card", 0.5, 4.2],
  yellow: ["Yellow card", 0.5, 4.2],
  offside: ["Offside", 1, 3.3],
  foul: ["Foul", 1.6, 4.2],
  substitution: ["Substitution", 0, 6],
};
const PERIODS = ["Kick-off", "Second half", "Extra time", "Extra time, second half", "Penalties"];
const BOARD_S = 5;

function kitStyle(timeline: Timeline, side: number) {
  const colour = colourOf(timeline.header.teams[side]);
  return { "--kit": colour, "--ink": inkOn(colour) };
}

function LowerThird({ timeline, event }: { timeline: Timeline; event: MatchEvent }) {
  const { type, side, player, other, outcome, tick } = event;
  const named = timeline.player(type === "substitution" ? other : player);
  const second = other !== NOBODY && timeline.player(other).name;
  const detail =
    second &&
    {
      goal: `Assist: ${second}`,
      foul: `On ${second}`,
      substitution: `For ${timeline.player(player).name}`,
    }[type];
  return (
    <div class={`lower-third ${type}`} style={kitStyle(timeline, side)}>
      <strong>
        {["red", "yellow"].includes(type) && <i class={`booking ${type}`} />}
        {outcome === "own_goal" ? "Own goal" : THIRDS[type][0]}
      </strong>
      <b>{named.shirt}</b>
      <div>
        <h3>{named.name}</h3>
        <p>
          {[timeline.header.teams[side].name, minuteAt(timeline, tick / RATE), detail]
            .filter(Boolean)
            .join("  ·  ")}
        </p>
      </div>
    </div>
  );
}

function Board({ timeline, t, title }: { timeline: Timeline; t: number; title: string }) {
  const goals = timeline.eventsBetween(0, t).filter(({ type }) => type === "goal");
  const kicks = shootOut(timeline, t)?.map((taken) => taken.filter(Boolean).length);
  return (
    <div class="board">
      <strong>{kicks?.some(Boolean) ? `${title} · ${kicks.join("–")} on penalties` : title}</strong>
      <b>{t < BOARD_S ? "v" : timeline.score(t).join(" – ")}</b>
      {timeline.header.teams.map(({ name }, side) => (
        <section key={side} style={kitStyle(timeline, side)}>
          <h3>{name}</h3>
          <p>
            {goals
              .filter((goal) => goal.side === side)
              .map((goal) => `${scorer(timeline, goal)} ${minuteAt(timeline, goal.tick / RATE)}`)
              .join(", ")}
          </p>
        </section>
      ))}
    </div>
  );
}

export function Captions({ viewing }: { viewing: Viewing }) {
  const { timeline, t } = viewing;
  const { period, played } = clockAt(timeline, t);
  if (viewing.finished) {
    const whole = timeline.eventsBetween(t - 1, t + 1).some(({ type }) => type === "period_end");
    return <Board timeline={timeline} t={t + 1} title={whole ? "Full time" : "Ended early"} />;
  }
  if (played < BOARD_S) return <Board timeline={timeline} t={t} title={PERIODS[period - 1]} />;
  const recent = timeline.eventsBetween(t - 10, t).filter(({ player }) => player !== NOBODY);
  const [event] = Object.entries(THIRDS).flatMap(([type, [, from, to]]) =>
    recent.filter(
      (each) => each.type === type && t >= each.tick / RATE + from && t < each.tick / RATE + to,
    ),
  );
  return event ? <LowerThird key={event} timeline={timeline} event={event} /> : null;
}

/** The upper tiers in words, since a line may be out of the picture. */
export function Plans({ viewing: { timeline, t } }: { viewing: Viewing }) {
  const { strategies, groups, lineGoals } = timeline.state(t);
  return (
    <div class="plans">
      {timeline.header.teams.map(({ name }, side) => (
        <dl key={side} style={kitStyle(timeline, side)} aria-label={`What ${name} intend`}>
          {[
            ["Team", strategies[side]],
            ...LINES.map((line, k) => [line, lineGoals[side][k]]),
            ["Group", groups[side]],
          ].map(([tier, intention]) => (
            <div key={tier}>
              <dt>{tier}</dt>
              <dd>{intention === "none" ? "–" : inWords(intention)}</dd>
            </div>
          ))}
        </dl>
      ))}
    </div>
  );
}

/** The statistics, the shot map and the line-ups, as they stand at the viewer's time. */

import { RATE } from "../../../match/timeline";
import { useStore } from "../../../ui/store";
import { attacks } from "../director/cameras";
import { MARKINGS } from "../graphics/minimap";
import { minuteAt } from "../story/clock";
import { surname } from "../story/names";
import { settled, statistics } from "../story/statistics";
import type { Viewing } from "../viewing";
import { kitOf, RUN_UP_S } from "./Story";

/** Home shoots to the right in every period. */
function ShotMap({ viewing }: { viewing: Viewing }) {
  const { timeline, t } = viewing;
  const shots = settled(timeline, t).filter(({ type }) => type === "shot");
  shots.sort((a, b) => Number(a.outcome === "goal") - Number(b.outcome === "goal"));
  return (
    <figure class="shot-map" aria-label="Shot map">
      <svg viewBox="-56 -36 112 72" aria-hidden="true">
        <path d={MARKINGS} />
      </svg>
      {shots.map((shot) => {
        const { x, y, side, tick, outcome, player } = shot;
        const turned = attacks(timeline, 0, tick / RATE);
        const label = `${minuteAt(timeline, tick / RATE)} ${surname(timeline, player)}: ${outcome}`;
        const place = { left: `${50 + (turned * x) / 1.12}%`, top: `${50 - (turned * y) / 0.72}%` };
        return (
          <button
            key={shot}
            type="button"
            class={outcome}
            title={label}
            aria-label={label}
            style={{ ...place, ...kitOf(viewing, side) }}
            onClick={() => viewing.show(tick / RATE - RUN_UP_S)}
          />
        );
      })}
    </figure>
  );
}

function LineUp({ viewing, side }: { viewing: Viewing; side: number }) {
  const { timeline, t } = viewing;
  const events = timeline.eventsBetween(0, t);
  const changes = events.filter(({ type }) => type === "substitution");
  const cameOn = (person: number) => person < 22 || changes.some(({ other }) => other === person);
  const people = timeline.header.shirts.flatMap(([own], person) =>
    own === side && cameOn(person) ? [person] : [],
  );
  return (
    <ol style={kitOf(viewing, side)} aria-label={timeline.header.teams[side].name}>
      {people.map((person) => (
        <li key={person} class={timeline.place(person, t) ? "" : "off"}>
          <b>{timeline.player(person).shirt}</b>
          <span class="name">{timeline.player(person).name}</span>
          {events
            .filter(
              ({ type, player, outcome }) =>
                player === person &&
                outcome !== "own_goal" &&
                ["goal", "yellow", "red"].includes(type),
            )
            .map((event) => (
              <i key={event} class={`booking ${event.type}`} title={event.type} />
            ))}
        </li>
      ))}
    </ol>
  );
}

export function Numbers({ viewing }: { viewing: Viewing }) {
  useStore(viewing.beat);
  const { timeline, t } = viewing;
  return (
    <div class="numbers">
      <header>
        {timeline.header.teams.map(({ name }, side) => (
          <h3 key={side} class="name" style={kitOf(viewing, side)}>
            {name}
          </h3>
        ))}
      </header>
      <ShotMap viewing={viewing} />
      <p class="caption">Large: a goal. Filled: saved. Hollow: off target or blocked.</p>
      <dl>
        {statistics(timeline, t).map(({ title, values, unit = "" }) => (
          <div key={title}>
            <dt>{title}</dt>
            {values.map((value, side) => (
              <dd
                key={side}
                style={{
                  ...kitOf(viewing, side),
                  "--share": `${(100 * value) / (values[0] + values[1] || 1)}%`,
                }}
              >
                {value}
                {unit}
              </dd>
            ))}
          </div>
        ))}
      </dl>
      <div class="line-ups">
        <LineUp viewing={viewing} side={0} />
        <LineUp viewing={viewing} side={1} />
      </div>
    </div>
  );
}

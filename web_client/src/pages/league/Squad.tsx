/** A club's players and their skills, in colour classes. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { CoachGuide, Skills, SquadMember } from "../../wire/messages";
import { CLASSES, Skill, spoken } from "./parts";

interface Props {
  squad: SquadMember[];
  guide: CoachGuide;
  /** A first column, for the coach. */
  role?(member: SquadMember): ComponentChildren;
}

export function absence({ absence }: SquadMember): string {
  if (!absence) return "";
  return `${absence.reason} for ${absence.matches} ${absence.matches > 1 ? "matches" : "match"}`;
}

export function Squad({ squad, guide, role }: Props) {
  const [order, setOrder] = useState<keyof Skills | null>(null);
  const names = guide.skills.map(({ name }) => name as keyof Skills);
  const rows = [...squad];
  if (order) rows.sort((a, b) => b.player.skills[order] - a.player.skills[order]);
  const help = guide.skills.find(({ name }) => name === order)?.help;
  return (
    <section class="panel" aria-label="Squad">
      <header>
        <h2>Squad</h2>
        <span class="help" aria-live="polite">
          {order
            ? `${spoken(order)}: ${help}`
            : "Choose a skill to sort by it and see what it does."}
        </span>
      </header>
      <div class="sideways">
        <table class="squad">
          <thead>
            <tr>
              <th class="whose">Player</th>
              {role && <th>Role</th>}
              <th title="His skills, weighed for his position">Overall</th>
              {names.map((name, at) => (
                <th key={name} aria-sort={name === order ? "descending" : undefined}>
                  <button
                    type="button"
                    title={guide.skills[at].help}
                    onClick={() => setOrder(name === order ? null : name)}
                  >
                    {spoken(name)}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((member) => {
              const { player, untrained, yellow_cards: yellows } = member;
              return (
                <tr key={player.shirt}>
                  <th scope="row" class="whose">
                    <span class="shirt">{player.shirt}</span>
                    {player.name}
                    <small>
                      {spoken(`${player.position}`)}
                      {yellows > 0 && ` · ${yellows} yellow`}
                      {member.absence && <em> · {absence(member)}</em>}
                    </small>
                  </th>
                  {role && <td>{role(member)}</td>}
                  <td>
                    <Skill value={member.strength} />
                  </td>
                  {names.map((name) => (
                    <td key={name}>
                      <Skill
                        value={player.skills[name]}
                        gain={player.skills[name] - untrained[name]}
                      />
                    </td>
                  ))}
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
      <p class="help legend">
        {Object.entries(CLASSES).map(([name, from]) => (
          <b key={name} class={`skill ${name}`}>
            {spoken(name)} {from}+
          </b>
        ))}
        50 is a top league's average. A line under a skill marks a gain from training.
      </p>
    </section>
  );
}

/** A season or a cup: tables, the knockout, fixtures and scorers. */

import { useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { Link } from "../../ui/router";
import type { Competition, Fixture, League, LeagueStandings, Standing } from "../../wire/messages";
import { broadcastOf } from "./api";
import { Bracket } from "./Bracket";
import { ClubLink, dueTime, spoken } from "./parts";

interface Props {
  league: League;
  competition: Competition;
  standings: LeagueStandings;
  mine?: number;
}

const roundsOf = (fixtures: Fixture[]) =>
  [...new Set(fixtures.map(({ round }) => round))].map((round) =>
    fixtures.filter((each) => each.round === round),
  );

export function Season({ league, competition, standings, mine }: Props) {
  const { table, fixtures, scorers } = standings;
  const rounds = roundsOf(fixtures.filter(({ stage }) => stage !== "knockout"));
  const through = competition.rules.kind === "groups" ? competition.rules.advance : 1;
  const done = fixtures.filter(({ score }) => score).length;
  return (
    <>
      {competition.bracket.length > 0 && (
        <Bracket league={league} bracket={competition.bracket} fixtures={fixtures} />
      )}
      <div class="columns">
        {table.length > 0 && (
          <div class="stack">
            {[...new Set(table.map(({ group }) => group))].map((group) => (
              <section class="panel" key={group}>
                <h2>{group ? `Group ${group}` : "Table"}</h2>
                <Table
                  {...{ league, through, mine }}
                  rows={table.filter((r) => r.group === group)}
                />
              </section>
            ))}
          </div>
        )}
        <div class="stack">
          {rounds.length > 0 && <Rounds key={done} league={league} rounds={rounds} />}
          <section class="panel" aria-label="Scorers">
            <h2>Scorers</h2>
            {!scorers.length && <p class="help">Nobody has scored yet.</p>}
            <ol class="scorers">
              {scorers.map(({ player, club, goals }) => (
                <li key={`${club} ${player}`}>
                  <span>{player}</span>
                  <ClubLink league={league} id={club} />
                  <b>{goals}</b>
                </li>
              ))}
            </ol>
          </section>
        </div>
      </div>
    </>
  );
}

const COLUMNS: [string, string, (row: Standing) => string | number, string?][] = [
  ["P", "Played", (row) => row.played],
  ["W", "Won", (row) => row.won, "wide"],
  ["D", "Drawn", (row) => row.drawn, "wide"],
  ["L", "Lost", (row) => row.lost, "wide"],
  ["Goals", "For and against", (row) => `${row.goals_for}:${row.goals_against}`],
  ["Pts", "Points", (row) => row.points, "points"],
];

function Table(props: { league: League; rows: Standing[]; through: number; mine?: number }) {
  const { league, rows, through, mine } = props;
  return (
    <table class="standings">
      <thead>
        <tr>
          <th aria-label="Position" />
          <th class="whose">Club</th>
          {COLUMNS.map(([short, title, , kind]) => (
            <th key={short} class={kind} title={title}>
              {short}
            </th>
          ))}
          <th class="wide">Form</th>
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.club} class={row.club === mine ? "mine" : undefined}>
            <td class={row.played && row.position <= through ? "through" : undefined}>
              {row.position}
            </td>
            <th scope="row" class="whose">
              <ClubLink league={league} id={row.club} />
              <small>
                {[
                  league.clubs.find(({ id }) => id === row.club)?.coach,
                  row.played && row.behind_on && `Behind on ${spoken(row.behind_on).toLowerCase()}`,
                ]
                  .filter(Boolean)
                  .join(" · ")}
              </small>
            </th>
            {COLUMNS.map(([short, , cell, kind]) => (
              <td key={short} class={kind}>
                {cell(row)}
              </td>
            ))}
            <td class="wide form">
              {[...row.form].map((letter, at) => (
                <i key={at} class={letter}>
                  {letter}
                </i>
              ))}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** It opens on the newest round that has a result. */
function Rounds({ league, rounds }: { league: League; rounds: Fixture[][] }) {
  const newest = rounds.map((each) => each.some(({ score }) => score)).lastIndexOf(true);
  const [at, show] = useState(Math.max(newest, 0));
  const turn = (by: number) => show((at + by + rounds.length) % rounds.length);
  const [first] = rounds[at];
  return (
    <section class="panel rounds" aria-label="Fixtures">
      <header>
        <h2 aria-live="polite">{first.title}</h2>
        <span class="help">{first.score ? `of ${rounds.length}` : `due ${dueTime(first)}`}</span>
        <Button icon="left" label="Previous round" look="quiet" onClick={() => turn(-1)} />
        <Button icon="left" label="Next round" look="quiet" onClick={() => turn(1)} />
      </header>
      <Matches league={league} fixtures={rounds[at]} />
    </section>
  );
}

function Matches({ league, fixtures }: { league: League; fixtures: Fixture[] }) {
  return (
    <ul class="fixtures">
      {fixtures.map((fixture) => (
        <li key={fixture.id}>
          <ClubLink league={league} id={fixture.home} />
          <Result fixture={fixture} />
          <ClubLink league={league} id={fixture.away} />
        </li>
      ))}
    </ul>
  );
}

function Result({ fixture }: { fixture: Fixture }) {
  const { score, status, shoot_out: kicks, extra_time: extra } = fixture;
  if (!score) return <span class="result">v</span>;
  if (status !== "played")
    return (
      <span class="result">
        {score.join("–")} <small>forfeit</small>
      </span>
    );
  return (
    <Link class="result" href={broadcastOf(fixture)}>
      <Icon name="play" />
      <span class="unseen">{`Watch ${fixture.home_team} against ${fixture.away_team}, `}</span>
      {score.join("–")}
      {extra && <small>{kicks ? `${kicks.join("–")} on penalties` : "extra time"}</small>}
    </Link>
  );
}

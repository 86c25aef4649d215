/** A knockout, from its first round to the final. */

import { Icon } from "../../ui/Icon";
import { Link } from "../../ui/router";
import type { Fixture, League } from "../../wire/messages";
import { broadcastOf } from "./api";
import { ClubLink, dueTime } from "./parts";
import { type Tie, treeOf } from "./tree";

const LAST_ROUNDS = ["Final", "Semi-finals", "Quarter-finals"];

function Outcome({ fixture }: { fixture: Fixture }) {
  const { status, shoot_out: kicks, extra_time: extra } = fixture;
  if (status !== "played") return <small>{fixture.score ? "Forfeit" : dueTime(fixture)}</small>;
  return (
    <Link class="result" href={broadcastOf(fixture)}>
      <Icon name="play" />
      Watch
      <span class="unseen">{` ${fixture.home_team} against ${fixture.away_team}`}</span>
      {extra && (kicks ? " · penalties" : " · extra time")}
    </Link>
  );
}

function Card({ league, tie: { clubs, fixture, winner } }: { league: League; tie: Tie }) {
  return (
    <div class="card">
      {clubs.map((club, k) => {
        if (club === null) return null;
        const side = club === fixture?.home ? 0 : 1;
        return (
          <p key={k} class={winner && winner !== club ? "out" : undefined}>
            {club ? (
              <ClubLink league={league} id={club} />
            ) : (
              <span class="help">To be decided</span>
            )}
            <b>{fixture?.score?.[side]}</b>
            {fixture?.shoot_out && <small>({fixture.shoot_out[side]})</small>}
          </p>
        );
      })}
      {fixture ? <Outcome fixture={fixture} /> : clubs.includes(null) && <small>Bye</small>}
    </div>
  );
}

export function Bracket(props: {
  league: League;
  bracket: (number | null)[];
  fixtures: Fixture[];
}) {
  const rounds = treeOf(props.bracket, props.fixtures);
  return (
    <section class="panel bracket" aria-label="Knockout">
      {rounds.map((ties, at) => (
        <div key={ties.length}>
          <h2>{LAST_ROUNDS[rounds.length - 1 - at] ?? `Round of ${2 * ties.length}`}</h2>
          <ol>
            {ties.map((tie, k) => (
              <li key={k}>
                <Card league={props.league} tie={tie} />
              </li>
            ))}
          </ol>
        </div>
      ))}
    </section>
  );
}

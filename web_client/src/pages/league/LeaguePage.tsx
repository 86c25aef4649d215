/** The League page. See docs/reference/league-page.md. */

import { useEffect } from "preact/hooks";
import { dropTaker, watchOnly } from "../../desk/state";
import { Link } from "../../ui/router";
import { useStore } from "../../ui/store";
import type { Competition, LeagueNews, LeagueStandings } from "../../wire/messages";
import { anybody, coach } from "./api";
import { Club } from "./Club";
import { Coach } from "./Coach";
import { Leagues } from "./Leagues";
import { OwnerButtons, takeStatistics } from "./owning";
import { Next } from "./parts";
import { Season } from "./Season";
import { addressOf, changes, coachAddress, secret, useBeat, useFetched, usePlace } from "./state";
import "./league.css";
import "./season.css";
import "./bracket.css";
import "./squad.css";
import "./coach.css";

const POLL_MS = 3000;
const ALL = "/league?all";
const DROP_HINT = "A PLAYERS.csv makes a league, or brings a league's squads up to date.";

export default function LeaguePage() {
  const place = usePlace();
  const owning = !useStore(watchOnly);
  const key = useStore(secret) || undefined;
  const beat = useBeat(POLL_MS) + useStore(changes);
  const { value: guide } = useFetched("guide", anybody.guide);
  // Whose club it is never changes, so this is asked once. The coach's view asks again.
  const held = useFetched(key, coach.desk);
  const mine = held.value?.sheet;
  const news = useFetched(place.coaching ? mine?.league : place.league, anybody.news, [beat]);
  const { league, sample } = news.value ?? {};
  const desk = useFetched(place.coaching && league ? key : undefined, coach.desk, [
    league?.revision,
  ]);
  const competition = league?.competitions.find(
    ({ id }) => id === (place.competition ?? league.current),
  );
  const inSeason = !place.coaching && !place.club;
  const standings = useFetched(inSeason ? competition?.id : undefined, anybody.standings, [
    league?.revision,
  ]);

  useEffect(() => {
    if (!owning) return;
    const take = (files: File[]) => takeStatistics(files, sample ? undefined : league);
    dropTaker.set(Object.assign(take, { hint: DROP_HINT }));
    return () => dropTaker.set(null);
  }, [owning, league?.id, sample]);

  function view() {
    if (!place.coaching && !place.league)
      return <Leagues owning={owning} skip={!location.search} beat={beat} />;
    if (place.coaching && !key)
      return <Next text="Open your whole private link to coach a club." />;
    const trouble =
      news.trouble ?? (place.coaching ? (held.trouble ?? desk.trouble) : standings.trouble);
    if (key && desk.value && guide) return <Coach secret={key} desk={desk.value} guide={guide} />;
    if (league && place.club && guide)
      return <Club {...{ league, guide, owning }} id={place.club} />;
    if (!news.value || !competition || !standings.value)
      return (
        <Next
          text={league && !competition ? "Choose a competition." : "Fetching the league…"}
          trouble={trouble}
        />
      );
    return (
      <>
        <Next text={nextStep(news.value, competition, standings.value, owning)} trouble={trouble} />
        <Season
          league={news.value.league}
          competition={competition}
          standings={standings.value}
          mine={mine?.club.id}
        />
      </>
    );
  }

  const current = (is: boolean) => (is ? "page" : undefined);
  return (
    <div class="league">
      <div class="stack">
        {(place.league || place.coaching) && (
          <header>
            <h1>{league?.name}</h1>
            <nav aria-label="League">
              {league?.competitions.map(({ id, name }) => (
                <Link
                  key={id}
                  href={addressOf({ league: league.id, competition: id })}
                  aria-current={current(inSeason && id === competition?.id)}
                >
                  {name}
                </Link>
              ))}
              {key && mine && (
                <Link href={coachAddress(key)} aria-current={current(place.coaching)}>
                  My club: {mine.club.name}
                </Link>
              )}
              <Link href={ALL}>{sample && owning ? "Start your own" : "All leagues"}</Link>
            </nav>
            {owning && news.value && <OwnerButtons news={news.value} />}
          </header>
        )}
        {view()}
      </div>
    </div>
  );
}

function nextStep(
  news: LeagueNews,
  { champion, name }: Competition,
  standings: LeagueStandings,
  owning: boolean,
): string {
  if (news.playing) return "Matches are being played. The first after an install takes a minute.";
  const winner = news.league.clubs.find(({ id }) => id === champion);
  if (winner) return `${winner.name} won ${name}. Choose any score to watch that match.`;
  if (standings.fixtures.some(({ status }) => status === "played"))
    return "Choose a score to watch that match, or a club to see its squad.";
  return owning
    ? "Choose a club to coach it or to invite a coach, and play the first round now or wait until it is due."
    : "No match has been played yet. Choose a club to see its squad.";
}

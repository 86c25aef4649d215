/** The database's leagues, to choose from. */

import { useEffect, useState } from "preact/hooks";
import { Link } from "../../ui/router";
import { anybody, owner } from "./api";
import { NewLeague } from "./owning";
import { Next } from "./parts";
import { addressOf, go, useFetched } from "./state";

/** A show that has no league gets a sample, as soon as its owner looks. */
async function listOrSample() {
  const listed = await anybody.list("");
  return listed.leagues.length ? listed : owner.sample().catch(() => listed);
}

/** With `skip`, an only league opens by itself. */
export function Leagues({ owning, skip, beat }: { owning: boolean; skip: boolean; beat: number }) {
  const [search, setSearch] = useState("");
  const { value, trouble } = useFetched(
    "all",
    () => (skip && owning && !search ? listOrSample() : anybody.list(search)),
    [search, beat],
  );
  const only = skip && !search && value?.leagues.length === 1 && value.leagues[0].id;
  useEffect(() => void (only && go({ league: only })), [only]);
  if (!value || only) return <Next text="Looking for leagues…" trouble={trouble} />;

  const empty = !search && !value.leagues.length;
  const begin = owning
    ? "Start a league with one button, or drop a PLAYERS.csv on this page."
    : "There is no league yet. The show's owner can start one here.";
  return (
    <div class="stack lobby">
      <Next text={empty ? begin : "Choose a league."} trouble={trouble} />
      {!empty && (
        <section class="panel stack">
          <input
            type="search"
            aria-label="Find a league"
            placeholder="Find a league"
            value={search}
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
          {value.leagues.map(({ id, name, clubs, coaches }) => (
            <Link key={id} href={addressOf({ league: id })}>
              <h2>{name}</h2>
              <span class="help">{`${clubs} clubs, ${coaches} with a coach`}</span>
            </Link>
          ))}
          {!value.leagues.length && <p class="help">No league has that in its name.</p>}
        </section>
      )}
      {owning && <NewLeague first={empty} />}
    </div>
  );
}

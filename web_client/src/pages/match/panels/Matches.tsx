/** What else there is to watch, a new live match, and the keys. */

import { useEffect, useState } from "preact/hooks";
import { watchOnly } from "../../../desk/state";
import { Button } from "../../../ui/Button";
import { Link, navigate } from "../../../ui/router";
import { useStore } from "../../../ui/store";
import { attempt } from "../../../ui/Toasts";
import { capital } from "../../../ui/words";
import { call, query } from "../../../wire/api";
import type { MatchChoices, OnAir } from "../../../wire/messages";
import { KEYS } from "../actions";
import { EXHIBITION, LIVE_ADDRESS } from "../logs";

const MOST_LISTED = 12;
const WEATHERS = { dry: "Dry", rain: "Rain", snow: "Snow" };

function Choice({
  name,
  options,
  first,
}: {
  name: string;
  options: Record<string, string>;
  first: number;
}) {
  return (
    <label>
      <span class="caption">{capital(name)}</span>
      <select name={name}>
        {Object.entries(options).map(([key, title], k) => (
          <option
            key={key}
            value={key}
            ref={(option) => {
              if (option) option.defaultSelected = k === first;
            }}
          >
            {title}
          </option>
        ))}
      </select>
    </label>
  );
}

function KickOff({ teams, busy }: { teams: MatchChoices["teams"]; busy: boolean }) {
  async function onSubmit(event: SubmitEvent) {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const [home, away, weather, kind] = ["home", "away", "weather", "kind"].map((name) =>
      form.get(name),
    );
    const choice = { home, away, weather, cup: kind === "cup", replace: true };
    if (await attempt("No match was started", call("POST", "match", choice)))
      void navigate(LIVE_ADDRESS);
  }
  return (
    <form onSubmit={onSubmit}>
      <h3>A new live match</h3>
      <Choice name="home" options={teams} first={0} />
      <Choice name="away" options={teams} first={1} />
      <Choice name="weather" options={WEATHERS} first={0} />
      <Choice name="kind" options={{ league: "League", cup: "Cup tie" }} first={0} />
      <Button look="primary">Kick off</Button>
      {busy && (
        <Button
          title="End the live match, and keep its log"
          onClick={() => attempt("The match goes on", call("DELETE", "match"))}
        >
          End live
        </Button>
      )}
    </form>
  );
}

export function Matches({ onAir, onFiles }: { onAir: OnAir | null; onFiles(files: File[]): void }) {
  const watching = useStore(watchOnly);
  const [choices, setChoices] = useState<MatchChoices | null>(null);
  useEffect(() => {
    if (!watching) call<MatchChoices>("GET", "match").then(setChoices, () => setChoices(null));
  }, [watching, onAir?.state]);
  const logs = [
    ...new Set(
      [onAir?.featured ?? [], choices?.kept.slice(0, MOST_LISTED) ?? [], EXHIBITION].flat(),
    ),
  ];
  return (
    <div class="matches">
      {choices && <KickOff teams={choices.teams} busy={onAir?.state === "live"} />}
      <h3>On demand</h3>
      {logs.map((log) => (
        <Link key={log} class="name file" href={`/match${query({ log })}`}>
          {log === EXHIBITION
            ? "The exhibition match"
            : decodeURIComponent(log.replace(/^.*\/|\.match$/g, ""))}
        </Link>
      ))}
      <label class="button plain">
        Open a log, or drop one
        <input
          class="spoken"
          type="file"
          multiple
          accept=".match,.intentions"
          onChange={({ currentTarget }) => onFiles(Array.from(currentTarget.files ?? []))}
        />
      </label>
      <h3>Keys</h3>
      <dl>
        {KEYS.map(([keys, does]) => (
          <div key={keys}>
            <dt>{keys}</dt>
            <dd>{does}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

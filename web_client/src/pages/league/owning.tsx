/** What only the owner does: making leagues, drawing competitions and playing rounds. */

import { useRef, useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { ask } from "../../ui/Question";
import { attempt, tell } from "../../ui/Toasts";
import type { League, LeagueMade, LeagueNews } from "../../wire/messages";
import { type Kind, owner } from "./api";
import { changed, go } from "./state";

const KINDS: Record<string, Kind> = { Groups: "groups", Knockout: "knockout", Season: "league" };
const [UPDATE, NEW] = ["Update its squads", "Make a new league"];

async function open(text: string, making: Promise<LeagueMade>): Promise<void> {
  tell({ text, progress: 1 }, open);
  const made = await attempt("That did not work", making, open);
  if (!made) return;
  tell({ text: ["The league is ready.", ...made.warnings].join(" ") }, open);
  await go({ league: made.league });
  changed();
}

export async function takeStatistics([file]: File[], league?: League): Promise<void> {
  if (!file) return;
  const text = `Is it this week's statistics for ${league?.name}? Results, coaches and orders would stay.`;
  const answer = league ? await ask(file.name, text, [UPDATE, NEW]) : NEW;
  if (!answer) return;
  await open(
    `Reading ${file.name}…`,
    owner.statistics(file, answer === NEW ? undefined : league?.id),
  );
}

export function NewLeague({ first }: { first: boolean }) {
  const picker = useRef<HTMLInputElement>(null);
  const [name, setName] = useState("Bunraku League");
  const [busy, setBusy] = useState(false);

  async function start(event: Event) {
    event.preventDefault();
    setBusy(true);
    await open("Drawing the fixtures…", owner.start(name));
    setBusy(false);
  }

  return (
    <form class="panel founding" onSubmit={start}>
      <span class="emblem">
        <Icon name="plus" />
      </span>
      <h2>{first ? "Run a season" : "Another league"}</h2>
      <p class="help">
        Every result is a full match that you can watch, and every club can have a coach.
      </p>
      <input
        required
        maxLength={80}
        aria-label="League's name"
        value={name}
        onInput={(event) => setName(event.currentTarget.value)}
      />
      <Button look="primary" disabled={busy}>
        Start with the built-in teams
      </Button>
      <Button look="quiet" icon="upload" onClick={() => picker.current?.click()}>
        Or from a PLAYERS.csv
      </Button>
      <input
        hidden
        type="file"
        accept=".csv"
        ref={picker}
        onChange={({ currentTarget }) => {
          void takeStatistics(Array.from(currentTarget.files ?? []));
          currentTarget.value = "";
        }}
      />
    </form>
  );
}

export function OwnerButtons({ news: { league, playing } }: { news: LeagueNews }) {
  const [asked, setAsked] = useState(false);
  const running = league.competitions.filter(({ champion }) => champion === null);

  async function play() {
    setAsked(true);
    await attempt("The round was not played", owner.play(league.id));
    setAsked(false);
    changed();
  }

  async function draw() {
    const inSeason = running.some(({ rules }) => rules.kind === "league");
    const answers = Object.keys(KINDS).slice(0, inSeason ? -1 : undefined);
    const text =
      "A cup is a knockout, or groups that lead to one. A new season can follow the last.";
    const answer = await ask("What shall be drawn?", text, answers);
    const drawn =
      answer && (await attempt("Nothing was drawn", owner.draw(league.id, KINDS[answer])));
    if (!drawn) return;
    await go({ league: league.id, competition: drawn.league.competitions.pop()?.id });
    changed();
  }

  return (
    <>
      <Button icon="plus" look={running.length ? "plain" : "primary"} onClick={draw}>
        Season or cup
      </Button>
      {running.length > 0 && (
        <Button icon="play" look="primary" disabled={asked || playing} onClick={play}>
          {asked || playing ? "Playing…" : "Play the next round"}
        </Button>
      )}
    </>
  );
}

/** Small things that several views show. */

import { Link } from "../../ui/router";
import { capital } from "../../ui/words";
import type { ClubRow, Fixture, League } from "../../wire/messages";
import { addressOf } from "./state";

export const spoken = (word: string) => capital(word.replace(/_/g, " "));

export function dueTime({ due }: Fixture): string {
  const parts = { weekday: "short", day: "numeric", month: "short" } as const;
  return new Date(1000 * due).toLocaleString([], { ...parts, hour: "numeric", minute: "2-digit" });
}

export function Crest({ club }: { club?: ClubRow }) {
  return <i class="crest" style={{ "--shirt": club?.kit.shirt, "--trim": club?.kit.trim }} />;
}

export function ClubLink({ league, id }: { league: League; id: number }) {
  const club = league.clubs.find((each) => each.id === id);
  return (
    <Link class="club" href={addressOf({ league: league.id, club: id })}>
      <Crest club={club} />
      <span>{club?.name}</span>
    </Link>
  );
}

/** Each colour class, and the skill at which it begins. */
export const CLASSES = { weak: 1, modest: 35, average: 45, good: 56, excellent: 70 };

export function Skill({ value, gain = 0 }: { value: number; gain?: number }) {
  const shown = Math.round(value);
  const [name] = Object.entries(CLASSES)
    .filter(([, from]) => shown >= from)
    .pop() ?? ["weak"];
  const title = capital(name) + (gain > 0 ? `, with ${gain} from training` : "");
  return (
    <b class={`skill ${name}${gain > 0 ? " trained" : ""}`} title={title}>
      {shown}
    </b>
  );
}

/** The one line that says what to do next. */
export function Next({ text, trouble }: { text: string; trouble?: string }) {
  return (
    <p class={trouble ? "next trouble" : "next"} role="status">
      {trouble ? capital(trouble) : text}
    </p>
  );
}

/** A club as anybody sees it. The owner invites its coach here. */

import { useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { ask } from "../../ui/Question";
import { navigate } from "../../ui/router";
import { attempt, tell } from "../../ui/Toasts";
import { listLinks } from "../../wire/api";
import type { ClubRow, CoachGuide, League } from "../../wire/messages";
import { anybody, owner } from "./api";
import { Crest, dueTime, Next } from "./parts";
import { Squad } from "./Squad";
import { changed, coachAddress, useFetched } from "./state";

interface Props {
  league: League;
  id: number;
  guide: CoachGuide;
  owning: boolean;
}

export function Club({ league, id, guide, owning }: Props) {
  const { value: sheet, trouble } = useFetched(id, anybody.club, [league.revision]);
  if (!sheet) return <Next text="Fetching the squad…" trouble={trouble} />;
  const { club, next_fixture: next } = sheet;
  const vacant = owning
    ? "Name a coach to get this club's private link."
    : "To coach this club, ask the league's owner for its private link.";
  return (
    <>
      <Next text={club.coach ? `This club has a coach: ${club.coach}.` : vacant} />
      <section class="panel banner">
        <Crest club={club} />
        <div>
          <h2>{club.name}</h2>
          {next && (
            <p class="help">{`${next.title}: ${next.home_team} v ${next.away_team}, due ${dueTime(next)}`}</p>
          )}
        </div>
        {owning && <Invitation key={id} club={club} />}
      </section>
      <Squad squad={sheet.squad} guide={guide} />
    </>
  );
}

function Invitation({ club }: { club: ClubRow }) {
  const [name, setName] = useState("");
  const [link, setLink] = useState<{ path: string; url: string; local: boolean } | null>(null);

  async function invite(event: Event) {
    event.preventDefault();
    const shared = (await listLinks().catch(() => null))?.view?.url;
    const made = await attempt("No link was made", owner.invite(club.id, name));
    if (!made) return;
    const path = coachAddress(made.secret);
    setLink({ path, url: new URL(path, shared ?? location.href).href, local: !shared });
    changed();
  }

  async function release() {
    const text = `The link of ${club.coach} stops working. The club's orders stay.`;
    if (!(await ask(`Free ${club.name}?`, text, ["Free the club"]))) return;
    await attempt("The club was not freed", owner.release(club.id));
    changed();
  }

  async function copy(url: string) {
    await navigator.clipboard.writeText(url);
    tell({ text: "The private link is copied." });
  }

  if (link)
    return (
      <div class="invitation">
        <input
          readOnly
          aria-label="Private link"
          value={link.url}
          onFocus={(event) => event.currentTarget.select()}
        />
        <Button onClick={() => attempt("It was not copied", copy(link.url))}>Copy</Button>
        <Button look="primary" onClick={() => navigate(link.path)}>
          Coach it myself
        </Button>
        <p class="help">
          Send it to the coach alone. It is shown only now.
          {link.local && " Other devices can open it only if the server runs with --lan."}
        </p>
      </div>
    );
  if (club.coach) return <Button onClick={release}>Free the club</Button>;
  return (
    <form class="invitation" onSubmit={invite}>
      <input
        required
        maxLength={80}
        aria-label="Coach's name"
        placeholder="Coach's name"
        value={name}
        onInput={(event) => setName(event.currentTarget.value)}
      />
      <Button look="primary">Make a private link</Button>
    </form>
  );
}

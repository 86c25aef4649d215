/** A coach's own club. Every change is tried on the odds at once, and counts once it is saved. */

import { useEffect } from "preact/hooks";
import { Button } from "../../ui/Button";
import { Store, useStore } from "../../ui/store";
import { attempt } from "../../ui/Toasts";
import type {
  CoachDesk,
  CoachGuide,
  Odds,
  Orders,
  Preview,
  SquadMember,
} from "../../wire/messages";
import { coach } from "./api";
import { Pitch } from "./Pitch";
import { Duties, Rules, Tactics, Training } from "./Plans";
import { dueTime, Next } from "./parts";
import { Squad } from "./Squad";
import { changed, useFetched } from "./state";

/** It outlasts a look at the table or at a match. */
const draft = new Store<{ secret: string; orders: Orders; saved?: boolean } | null>(null);
window.addEventListener("beforeunload", (event) => {
  if (draft.value && !draft.value.saved) event.preventDefault();
});

export function Coach({
  secret,
  desk,
  guide,
}: {
  secret: string;
  desk: CoachDesk;
  guide: CoachGuide;
}) {
  const kept = useStore(draft);
  const mine = kept?.secret === secret ? kept : null;
  const unsaved = mine !== null && !mine.saved;
  const orders = mine?.orders ?? desk.preview.orders;
  const tried = useFetched(secret, () => coach.preview(secret, orders), [orders, desk]);
  const preview = tried.value ?? desk.preview;
  useEffect(() => {
    if (draft.value?.saved) draft.set(null);
  }, [desk]);

  async function save() {
    if (!(await attempt("The orders were not saved", coach.save(secret, orders)))) return;
    if (draft.value?.orders === orders) draft.set({ secret, orders, saved: true });
    changed();
  }

  const onChange = (next: Orders) => draft.set({ secret, orders: next });
  const editing = { guide, sheet: desk.sheet, orders, onChange };
  const { eleven = [], bench = [] } = preview.line_up ?? {};

  function role({ player: { shirt, name }, absence }: SquadMember) {
    if (absence) return "Out";
    if (eleven.includes(shirt)) return <b>Starts</b>;
    const seated = orders.bench.includes(shirt);
    const seats = seated ? orders.bench.filter((each) => each !== shirt) : [...orders.bench, shirt];
    return (
      <label title="A tick keeps him a seat on the bench. The best of the rest get the others.">
        <input
          type="checkbox"
          aria-label={`Keep a seat for ${name}`}
          checked={seated}
          disabled={seats.length > guide.seats}
          onChange={() => onChange({ ...orders, bench: seats })}
        />
        {bench.includes(shirt) ? "Bench" : "Left out"}
      </label>
    );
  }

  const advice = unsaved
    ? "The odds show your changes. Save them to make them count."
    : preview.line_up
      ? "Your orders stand for the next match. Change anything to see what it does to the odds."
      : "Fewer than eleven of your players are fit, so the next match would be forfeited.";
  return (
    <>
      <Next text={advice} />
      <section class="panel outlook" aria-label="Odds">
        <Outlook preview={preview} before={unsaved ? desk.preview.odds : null} />
        <div class="row">
          {unsaved && (
            <Button look="quiet" onClick={() => draft.set(null)}>
              Discard
            </Button>
          )}
          <Button
            look={unsaved ? "primary" : "plain"}
            icon="check"
            disabled={!unsaved}
            onClick={save}
          >
            {unsaved ? "Save orders" : "Saved"}
          </Button>
        </div>
        {tried.trouble && <Next text="" trouble={tried.trouble} />}
      </section>
      <div class="columns coaching">
        <Pitch {...editing} shown={eleven} />
        <div class="stack">
          <Tactics {...editing} />
          <Training {...editing} />
          <Duties {...editing} />
          <Rules {...editing} />
        </div>
      </div>
      <Squad squad={desk.sheet.squad} guide={guide} role={role} />
    </>
  );
}

function Outlook({ preview, before }: { preview: Preview; before: Odds | null }) {
  const { fixture, odds, club } = preview;
  if (!fixture) return <p>No match is drawn for your club. Your orders stand for the next one.</p>;
  const [us, them] =
    fixture.home === club ? (["home", "away"] as const) : (["away", "home"] as const);
  const shares = { Win: us, Draw: "draw", Lose: them } as const;
  const gain = odds && before ? 100 * (odds[us] - before[us]) : 0;
  return (
    <>
      <div>
        <h2>{`${fixture.home_team} v ${fixture.away_team}`}</h2>
        <p class="help">{`${fixture.title}, due ${dueTime(fixture)}`}</p>
      </div>
      {odds && (
        <div class="chances" aria-live="polite">
          <div class="odds">
            {Object.entries(shares).map(([word, side]) => (
              <b key={word} class={word} style={{ flexGrow: odds[side] }}>
                {word} {Math.round(100 * odds[side])}%
              </b>
            ))}
          </div>
          <p class="help">
            {`Expected goals ${odds.home_goals.toFixed(1)}–${odds.away_goals.toFixed(1)}. `}
            {Math.abs(gain) >= 0.05 &&
              `A win is ${Math.abs(gain).toFixed(1)} points ${gain > 0 ? "more" : "less"} likely than as saved.`}
          </p>
        </div>
      )}
    </>
  );
}

/** What the show does when a performer makes a template's move. */

import { useState } from "preact/hooks";
import { useMoods } from "../../desk/moods";
import { useStore } from "../../ui/store";
import { useShowState } from "../../ui/use-show";
import { capital } from "../../ui/words";
import type { Binding, Performer } from "../../wire/messages";
import { library } from "./api";
import { isPerformed, RATE, takeName } from "./names";
import { change, news } from "./shelf";
import { current, result } from "./state";

type Deed = Omit<Binding, "template">;

const PLAIN: Partial<Record<Binding["action"], string>> = {
  "next-character": "Next character",
  recentre: "Recentre",
  record: "Start or stop recording",
  "record-start": "Start recording",
  "record-stop": "Stop recording",
};

function words({ action, name, start_s }: Deed): string {
  if (action === "character") return `Switch to ${name}`;
  if (action === "mood") return name === "neutral" ? "Clear the expression" : `Show ${name}`;
  if (action !== "play") return PLAIN[action] ?? capital(action);
  return `Play ${takeName(name ?? "")}${start_s ? ` from ${start_s.toFixed(1)} s` : ""}`;
}

const keyOf = ({ action, name, start_s, end_s }: Deed) => [action, name, start_s, end_s].join();

export function ActionChoice({ template, performer }: { template: string; performer: Performer }) {
  const bindings = useStore(news)?.bindings[performer.id] ?? [];
  const [found, rank] = [useStore(result), useStore(current)];
  const { cast, performers } = useShowState().scene;
  const [pending, setPending] = useState<string | null>(null);
  const bound = bindings.find((each) => each.template === template);
  const clips = [found?.query, found?.hits[rank]].flatMap((each) => each?.stretch ?? []);
  const groups: Record<string, Deed[]> = {
    "Play the query or the chosen hit": clips
      .filter(({ file }) => !isPerformed(file))
      .map(({ file, start, end }) => ({
        action: "play",
        name: file,
        start_s: +(start / RATE).toFixed(2),
        end_s: +(end / RATE).toFixed(2),
      })),
    Character: cast.map(({ name }) => ({ action: "character", name })),
    Expression: [...useMoods().emotions, "neutral"].map((name) => ({ action: "mood", name })),
    Show: Object.keys(PLAIN).map((action) => ({ action: action as Binding["action"] })),
  };
  const deeds = Object.values(groups).flat();
  const value = bound ? keyOf(bound) : "";

  async function bind(key: string) {
    const deed = deeds.find((each) => keyOf(each) === key);
    const others = (news.value?.bindings[performer.id] ?? []).filter(
      (each) => each.template !== template,
    );
    setPending(key);
    const all = deed ? [...others, { template, belief: bound?.belief, ...deed }] : others;
    await change("The action was not set", library.bind(performer.id, all));
    setPending(null);
  }

  return (
    <select
      class={bound ? "bound" : undefined}
      aria-label={`Action of ${template}`}
      aria-busy={pending !== null}
      value={pending ?? value}
      onChange={({ currentTarget }) => bind(currentTarget.value)}
    >
      <option value="">No action{performers.length > 1 && ` for ${performer.name}`}</option>
      {bound && !deeds.some((each) => keyOf(each) === value) && (
        <option value={value}>{words(bound)}</option>
      )}
      {Object.entries(groups).map(([label, group]) => (
        <optgroup key={label} label={label}>
          {group.map((deed) => (
            <option key={keyOf(deed)} value={keyOf(deed)}>
              {words(deed)}
            </option>
          ))}
        </optgroup>
      ))}
    </select>
  );
}

/** What counts in a search. */

import { Button } from "../../ui/Button";
import { useShortcuts } from "../../ui/shortcuts";
import { useStore } from "../../ui/store";
import { capital, counted } from "../../ui/words";
import { options, reopen } from "./state";

const TOLERANCES = [0, 1, 2, 3, 5];

export function Options({ groups }: { groups: string[] }) {
  const now = useStore(options);
  const set = (change: Partial<typeof now>) => {
    options.set({ ...now, ...change });
    reopen();
  };
  const toggle = (group: string) =>
    set({ features: groups.filter((each) => now.features.includes(each) !== (each === group)) });
  useShortcuts(({ key }) => key === "m" && set({ mirror: !now.mirror }));
  return (
    <div class="search-options">
      <fieldset class="segments" aria-label="Features that count">
        <Button
          look="quiet"
          title="All that the query shows"
          pressed={!now.features.length}
          onClick={() => set({ features: [] })}
        >
          Auto
        </Button>
        {groups.map((group) => (
          <Button
            key={group}
            look="quiet"
            title={`Compare the ${group} body's features`}
            pressed={now.features.includes(group)}
            onClick={() => toggle(group)}
          >
            {capital(group)}
          </Button>
        ))}
      </fieldset>
      <select
        aria-label="Tolerance"
        title="How many features may be wrong at a time"
        value={now.tolerance ?? ""}
        onChange={({ currentTarget: { value } }) =>
          set({ tolerance: value ? Number(value) : null })
        }
      >
        <option value="">Any likeness</option>
        {TOLERANCES.map((faults) => (
          <option key={faults} value={faults}>
            {faults ? `Up to ${counted(faults, "fault")}` : "Exact"}
          </option>
        ))}
      </select>
      <Button
        icon="flip"
        look={now.mirror ? "plain" : "quiet"}
        shortcut="M"
        pressed={now.mirror}
        onClick={() => set({ mirror: !now.mirror })}
      >
        Mirrored
      </Button>
    </div>
  );
}

/** Step 6: the limits, where to go, who is on the floor, and who is live. */

import { Button } from "../../ui/Button";
import { Choice } from "../../ui/fields";
import { navigate } from "../../ui/router";
import { Slider } from "../../ui/Slider";
import { useShortcuts } from "../../ui/shortcuts";
import { useStore } from "../../ui/store";
import { tell } from "../../ui/Toasts";
import { useShowState } from "../../ui/use-show";
import { counted } from "../../ui/words";
import { type GraphPlay, MOST_ACTS } from "../../wire/messages";
import { Dial, type StepProps, Switch } from "./fields";
import type { Path } from "./marks";
import { drawing, load, sendToStage, steer } from "./state";

const LIMITS = [
  { key: "twist", label: "Rotation", usual: 60, max: 120, step: 1, shown: (n: number) => `${n}°` },
  {
    key: "balance",
    label: "Balance",
    usual: 0.25,
    max: 0.6,
    step: 0.01,
    shown: (n: number) => `${Math.round(100 * n)} cm`,
  },
] as const;
const CHOICES = [
  ["ahead", "Looking ahead"],
  ["weighted", "Weighted"],
  ["random", "At random"],
];
const RING: Path = Array.from({ length: 25 }, (_, at) => [
  2.5 * Math.sin((at * Math.PI) / 12),
  2.5 * Math.cos((at * Math.PI) / 12),
]);

async function stage(): Promise<void> {
  const names = await sendToStage();
  if (!names) return;
  const offer = { label: "Go to the stage", accept: () => navigate("/") };
  tell({ text: `Saved, and on stage: ${names.join(" and ")}.`, offer });
  await load();
}

export function TogetherStep({ sheet }: StepProps) {
  const { play, networks, bodies } = sheet;
  const { performers } = useShowState().scene;
  const [couple, sketching] = [sheet.couples || play.couple, useStore(drawing)];
  useShortcuts(({ key }) => {
    if (key.toLowerCase() === "d") drawing.set(!drawing.value);
    if (key === "Escape") drawing.set(false);
  });
  const groups = networks.length > 1 ? networks.map(({ name }) => name) : [];
  const parts = bodies[0].markers ? [] : couple ? ["leader", "follower"] : groups;
  return (
    <>
      {LIMITS.map(({ key, label, usual, max, step, shown }) => (
        <div key={key} class={play[key] == null ? "off" : ""}>
          <Switch
            label={label}
            on={play[key] != null}
            onChange={(on) => steer({ [key]: on ? usual : null })}
          >
            <output>{play[key] == null ? "free" : shown(play[key])}</output>
          </Switch>
          <Slider
            label={`${label} limit`}
            value={play[key] ?? usual}
            {...{ max, step }}
            onChange={(to) => steer({ [key]: to })}
          />
        </div>
      ))}
      <div class="row">
        <Button shortcut="D" pressed={sketching} onClick={() => drawing.set(!sketching)}>
          Draw a path
        </Button>
        <Button onClick={() => steer({ path: RING })}>Ring</Button>
        <Button disabled={!play.path.length} onClick={() => steer({ path: [] })}>
          Free
        </Button>
      </div>
      {!sheet.couples && (
        <Switch
          label="As a couple"
          on={play.couple}
          onChange={(on) => steer({ couple: on, live: null })}
        />
      )}
      <Dial
        label="On the floor"
        shown={counted(play.acts, couple ? "couple" : "dancer")}
        value={play.acts}
        max={MOST_ACTS}
        step={1}
        onChange={(acts) => steer({ acts: Math.max(acts, 1) })}
      />
      <div class="row spread bottom">
        <Choice
          label="Choose the way"
          value={play.choice}
          options={CHOICES}
          onChange={(choice) => steer({ choice: choice as GraphPlay["choice"] })}
        />
        <Button
          icon="cycle"
          label={`Another seed than ${play.seed}`}
          onClick={() => steer({ seed: play.seed + 1 })}
        />
      </div>
      {parts.length > 0 && (
        <Choice
          label="A live performer"
          value={play.live == null ? "" : `${play.performer} ${play.live}`}
          options={[
            ["", "None"],
            ...performers.flatMap(({ id, name }) =>
              parts.map((part) => [`${id} ${part}`, `${name} takes the ${part}`]),
            ),
          ]}
          onChange={(chosen) => {
            const [performer, ...part] = chosen.split(" ");
            void steer({ performer: +performer, live: part.join(" ") || null });
          }}
        />
      )}
      <Button look="primary" title="This also saves the project" onClick={stage}>
        Send to the stage
      </Button>
    </>
  );
}

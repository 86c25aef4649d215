/** Step 4: how near two poses must be to be joined, and nodes that are cut by hand. */

import { useEffect, useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { useShortcuts } from "../../ui/shortcuts";
import { useStore } from "../../ui/store";
import { ClipChoice, Dial, Entry, GroupChoice, type StepProps, Switch } from "./fields";
import { playhead } from "./players";
import { clipName, configure, configureGroup, groupNumber } from "./state";

const THRESHOLD_CM = { step: 0.1, most: 30 };

export function GenerateStep({ sheet }: StepProps) {
  const [number, clip] = [useStore(groupNumber), useStore(clipName)];
  const [start, setStart] = useState<number | null>(null);
  useEffect(() => setStart(null), [clip]);
  const { settings, rate } = sheet;
  const [group, network] = [settings.groups[number], sheet.networks[number]];
  const given = group.threshold ?? settings.threshold;
  const centimetres = 100 * (network?.threshold ?? given ?? 0);
  const gap = network?.gap ?? group.gap ?? settings.gap ?? 0;

  function cut() {
    const frame = Math.round(playhead.value * rate);
    setStart(start === null ? frame : null);
    if (start === null) return;
    const span = { start: Math.min(start, frame), stop: Math.max(start, frame) };
    void configure(({ cuts }) => ({ cuts: [...cuts, { clip, ...span }] }));
  }
  useShortcuts(({ key }) => key.toLowerCase() === "x" && cut());

  const automatic = () =>
    configure(({ groups }) => ({
      threshold: null,
      groups: groups.map((each, at) => (at === number ? { ...each, threshold: null } : each)),
    }));
  return (
    <>
      <GroupChoice sheet={sheet} />
      <Dial
        label="Threshold"
        shown={centimetres ? `${centimetres.toFixed(1)} cm${given ? "" : ", automatic"}` : ""}
        value={centimetres}
        max={Math.max(THRESHOLD_CM.most, Math.ceil(centimetres))}
        step={THRESHOLD_CM.step}
        onChange={(to) =>
          configureGroup(number, { threshold: Math.max(to, THRESHOLD_CM.step) / 100 })
        }
      />
      {!!given && <Button onClick={automatic}>Choose it for me</Button>}
      <Dial
        label="Gap"
        shown={gap ? `${gap} frames` : ""}
        value={gap}
        max={Math.max(gap, Math.round(2 * rate))}
        step={1}
        onChange={(to) => configureGroup(number, { gap: Math.max(to, 2) })}
      />
      <Switch
        label="Add mirror images"
        on={settings.mirror}
        onChange={(mirror) =>
          configure(({ cuts }) => ({
            mirror,
            cuts: cuts.filter((each) => sheet.clips.some(({ files }) => files[0] === each.clip)),
          }))
        }
      />
      <ClipChoice sheet={sheet} />
      <Button shortcut="X" pressed={start !== null} onClick={cut}>
        {start === null ? "Start a node here" : `End the node from ${start} here`}
      </Button>
      <div class="items">
        {settings.cuts.map((each, at) => (
          <Entry
            key={`${each.clip} ${each.start} ${each.group}`}
            name={each.clip}
            note={`${each.start} to ${each.stop}`}
            onRemove={() =>
              configure(({ cuts }) => ({ cuts: cuts.filter((_, other) => other !== at) }))
            }
          />
        ))}
      </div>
    </>
  );
}

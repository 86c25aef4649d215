/** The small controls that the steps share. */

import type { ComponentChildren } from "preact";
import { Button } from "../../ui/Button";
import { Choice } from "../../ui/fields";
import { Slider } from "../../ui/Slider";
import { useStore } from "../../ui/store";
import type { GraphSheet } from "../../wire/messages";
import { clipName, groupNumber } from "./state";

export interface StepProps {
  sheet: GraphSheet;
}

interface SwitchProps {
  label: string;
  on: boolean;
  onChange(on: boolean): void;
  children?: ComponentChildren;
}

export function Switch({ label, on, onChange, children }: SwitchProps) {
  return (
    <label class="tick">
      <input
        type="checkbox"
        aria-label={label}
        checked={on}
        onClick={(event) => {
          event.preventDefault(); // It is ticked once the server has agreed.
          onChange(!on);
        }}
      />
      <span>{label}</span>
      {children}
    </label>
  );
}

type DialProps = Parameters<typeof Slider>[0] & { shown: string };

export function Dial({ shown, ...slider }: DialProps) {
  return (
    <div>
      <p class="tick">
        <span>{slider.label}</span>
        <output>{shown}</output>
      </p>
      <Slider {...slider} />
    </div>
  );
}

interface EntryProps {
  name: string;
  note?: string;
  colour?: string;
  onRemove?(): void;
}

export function Entry({ name, note, colour, onRemove }: EntryProps) {
  return (
    <div class="item">
      <span class="name file" style={{ color: colour }} title={name}>
        {name}
      </span>
      <span class="caption">{note}</span>
      {onRemove && <Button icon="close" label={`Remove ${name}`} look="quiet" onClick={onRemove} />}
    </div>
  );
}

export function ClipChoice({ sheet }: StepProps) {
  const options = sheet.clips.map(({ name }) => [name]);
  const onChange = (name: string) => clipName.set(name);
  return <Choice label="Clip" value={useStore(clipName)} {...{ options, onChange }} />;
}

export function GroupChoice({ sheet }: StepProps) {
  const options = sheet.settings.groups.map(({ name }, number) => [`${number}`, name]);
  const [value, onChange] = [`${useStore(groupNumber)}`, (to: string) => groupNumber.set(+to)];
  return options.length > 1 ? <Choice label="Group" {...{ value, options, onChange }} /> : null;
}

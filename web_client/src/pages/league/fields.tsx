/** Settings that explain themselves in place. */

import type { CoachSetting, SquadMember } from "../../wire/messages";
import type { Settings } from "./api";
import { spoken } from "./parts";

type Value = Settings[string];
export type Option = [Value, string];

export const wordsOf = ({ choices }: CoachSetting): Option[] =>
  choices.map((word) => [word, spoken(word)]);

export const shirtsOf = (squad: SquadMember[]): Option[] =>
  squad.map(({ player }) => [player.shirt, `${player.shirt} ${player.name}`]);

interface Props {
  setting: CoachSetting;
  value: Value;
  onChange(value: Value): void;
}

/** A few words, side by side. */
export function Dial({ setting, value, onChange }: Props) {
  return (
    <fieldset class="order">
      <legend>{spoken(setting.name)}</legend>
      <div class="segments">
        {wordsOf(setting).map(([word, text]) => (
          <label key={word} class={word === value ? "chosen" : undefined}>
            <input
              type="radio"
              name={setting.name}
              checked={word === value}
              onChange={() => onChange(word)}
            />
            {text}
          </label>
        ))}
      </div>
      <p class="help">{setting.help}</p>
    </fieldset>
  );
}

export function Pick({ setting, value, onChange, options }: Props & { options: Option[] }) {
  return (
    <label class="order">
      <span>{spoken(setting.name)}</span>
      <select
        value={options.findIndex(([each]) => each === (value ?? null))}
        onChange={(event) => onChange(options[event.currentTarget.selectedIndex][0])}
      >
        {options.map(([each, text], at) => (
          <option key={each} value={at}>
            {text}
          </option>
        ))}
      </select>
      <span class="help">{setting.help}</span>
    </label>
  );
}

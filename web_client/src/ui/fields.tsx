/** Small labelled fields. */

import type { ComponentChildren } from "preact";

interface FormProps {
  onSubmit(): void;
  children: ComponentChildren;
}

export function Form({ onSubmit, children }: FormProps) {
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      {children}
    </form>
  );
}

interface Props {
  label: string;
  value: string;
  onChange(value: string): void;
}

export function TextField({ label, value, onChange, offers }: Props & { offers?: string[] }) {
  return (
    <label>
      <span class="caption">{label}</span>
      <input
        required
        spellcheck={false}
        list={offers && label}
        value={value}
        onInput={({ currentTarget }) => onChange(currentTarget.value)}
      />
      {offers && (
        <datalist id={label}>
          {offers.map((offer) => (
            <option key={offer} value={offer} />
          ))}
        </datalist>
      )}
    </label>
  );
}

export function Choice({ label, value, onChange, options }: Props & { options: string[][] }) {
  return (
    <label>
      <span class="caption">{label}</span>
      <select value={value} onChange={({ currentTarget }) => onChange(currentTarget.value)}>
        {options.map(([key, text = key]) => (
          <option key={key} value={key}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

interface NumberProps {
  label: string;
  value?: number;
  least: number;
  whole?: boolean;
  required?: boolean;
  /** Undefined while the field holds no such number. */
  onChange(value?: number): void;
}

export function NumberField({ label, value, least, whole, required, onChange }: NumberProps) {
  return (
    <label>
      <span class="caption">{label}</span>
      <input
        type="number"
        required={required}
        min={least}
        step={whole ? 1 : "any"}
        defaultValue={value}
        onInput={({ currentTarget: { valueAsNumber } }) =>
          onChange(valueAsNumber >= least ? valueAsNumber : undefined)
        }
      />
    </label>
  );
}

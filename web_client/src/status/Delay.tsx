/** Where a frame's time goes: one bar for the whole way, and a row for each stage. */

import type { DelayStage, Spread } from "../wire/messages";
import { milliseconds, STAGES } from "./words";

export function Delay({ whole, stages }: { whole: Spread; stages: Record<string, Spread> }) {
  const rows = Object.entries(stages).map(([key, spread]) => ({
    ...STAGES[key as DelayStage],
    ...spread,
  }));
  const sum = rows.reduce((total, row) => total + row.median_ms, 0) || 1;
  return (
    <>
      <p class="delay-whole">
        <span>
          <strong>{milliseconds(whole.median_ms)}</strong> ms delay
        </span>
        <span>99 % within {milliseconds(whole.p99_ms)} ms</span>
      </p>
      <div class="delay-bar" aria-hidden="true">
        {rows.map(({ name, colour, median_ms }) => (
          <span
            key={name}
            title={name}
            style={{ flexGrow: (100 * median_ms) / sum, background: colour }}
          />
        ))}
      </div>
      <table class="delay-stages" aria-label="Delay by stage, in milliseconds">
        <thead>
          <tr>
            <th scope="col">Stage</th>
            <th scope="col">Median</th>
            <th scope="col">99 %</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ name, colour, about, median_ms, p99_ms }) => (
            <tr key={name} title={about}>
              <th scope="row">
                <i style={{ background: colour }} />
                {name}
              </th>
              <td>{milliseconds(median_ms)}</td>
              <td>{milliseconds(p99_ms)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

/** A number, and its last minute as a line that rises from zero. */

const [SECONDS, WIDTH, HEIGHT, MARGIN] = [60, 118, 26, 3];

interface Props {
  name: string;
  value: string;
  unit?: string;
  /** One for each second, the oldest first. Null leaves a gap. */
  values: (number | null)[];
  /** The least that the top stands for, so that a trifle looks like one. */
  least: number;
  colour?: string;
}

export function Trend({ name, value, unit, values, least, colour = "var(--dim)" }: Props) {
  const top = Math.max(least, ...values.map((one) => 1.15 * (one ?? 0)));
  const runs: [number, number][][] = [[]];
  values.forEach((one, at) => {
    const x = (WIDTH * (SECONDS - values.length + at)) / (SECONDS - 1);
    if (one === null) runs.push([]);
    else runs[runs.length - 1].push([x, HEIGHT - 1 - ((HEIGHT - MARGIN) * one) / top]);
  });
  const drawn = runs.filter((run) => run.length);
  const line = (run: number[][]) => `M${run.join("L")}h0`;
  const area = (run: number[][]) => `${line(run)}V${HEIGHT}H${run[0][0]}z`;
  const [last] = runs[runs.length - 1].slice(-1);
  return (
    <div class="trend" title={`${name}, over the last minute`}>
      <span class="caption">{name}</span>
      <span class="trend-value">
        {value} <small>{unit}</small>
      </span>
      <svg
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        preserveAspectRatio="none"
        style={{ color: colour }}
        aria-hidden="true"
      >
        <path class="trend-floor" d={`M0,${HEIGHT - 1}H${WIDTH}`} />
        <path class="trend-area" d={drawn.map(area).join("")} />
        <path class="trend-line" d={drawn.map(line).join("")} />
        {last && <path class="trend-now" d={line([last])} />}
      </svg>
    </div>
  );
}

import { useEffect, useState } from "preact/hooks";
import type { Show } from "../../wire/show";
import { LOW_PERCENT, watchConfidence } from "./confidence";

interface Props {
  show: Show;
  performer: number;
  /** Whether the performer is live and drives a character. */
  active: boolean;
}

export function ConfidenceBar({ show, performer, active }: Props) {
  const [latest, setLatest] = useState(0);
  useEffect(() => watchConfidence(show, performer, setLatest), [show, performer]);

  const percent = active ? latest : 0;
  return (
    <div class="confidence" title="How near the performer is to the taught poses">
      <span class="caption">Confidence</span>
      <span class="caption amount">{active ? `${percent}%` : "–"}</span>
      <meter aria-label="Confidence" min={0} max={100} value={percent} />
      <span class="track">
        <span
          class={percent < LOW_PERCENT ? "fill low" : "fill"}
          style={{ width: `${percent}%` }}
        />
      </span>
    </div>
  );
}

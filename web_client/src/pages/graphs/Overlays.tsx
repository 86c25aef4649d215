/** What floats over the room: a reel's transport, and a dance's figures. */

import { Button } from "../../ui/Button";
import { useStore } from "../../ui/store";
import { clock } from "../../ui/words";
import type { GraphReel } from "../../wire/messages";
import type { StepProps } from "./fields";
import { beat, paused, playhead, reelSeconds } from "./players";

export function Transport({ head, rate }: { head: GraphReel; rate: number }) {
  const [frame, still] = [Math.round(useStore(playhead) * rate), useStore(paused)];
  const last = Math.round(reelSeconds(head) * rate);
  return (
    <div class="panel reel">
      <Button
        icon={still ? "play" : "pause"}
        label={still ? "Play" : "Pause"}
        shortcut="Space"
        onClick={() => paused.set(!still)}
      />
      <input
        type="range"
        aria-label="Frame"
        max={last}
        value={frame}
        style={{ "--share": `${(100 * frame) / (last || 1)}%` }}
        onInput={({ currentTarget }) => {
          paused.set(true);
          playhead.set(currentTarget.valueAsNumber / rate);
        }}
      />
      <span class="caption">
        Frame {frame} of {last}
      </span>
    </div>
  );
}

export function Figures({ sheet }: StepProps) {
  const now = useStore(beat);
  if (!now) return null;
  const [{ twist, imbalance }] = now.poises;
  const figures = {
    Danced: clock(now.t),
    Rotation: `${twist.toFixed(0)}°`,
    "Off balance": `${(100 * imbalance).toFixed(0)} cm`,
    ...(sheet.play.acts > 1 && { Collisions: now.collisions }),
  };
  const softened = now.softened.map((name) => (name === "twist" ? "rotation" : name)).join(" and ");
  return (
    <>
      <dl class="panel figures">
        {Object.entries(figures).map(([name, value]) => (
          <div key={name}>
            <dt class="caption">{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {(now.advice || softened) && (
        <p class="panel state waiting">{now.advice || `Softened here: ${softened}`}</p>
      )}
    </>
  );
}

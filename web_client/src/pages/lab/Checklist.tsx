/** The ten steps. One is open, with its controls. */

import type { ComponentType } from "preact";
import { Icon } from "../../ui/Icon";
import { useStore } from "../../ui/store";
import { Cameras, Simulate } from "./cameras/CameraSteps";
import { Export, Import } from "./ExportSteps";
import { stream } from "./live";
import type { Reel } from "./reel";
import { Calibrate, MarkerSet, Quality } from "./SubjectSteps";
import { openStep, reel } from "./state";
import type { Step } from "./steps";
import { Clean, Crop, Label } from "./TakeSteps";

function onTake(Controls: ComponentType<{ open: Reel }>): ComponentType {
  return () => {
    const open = useStore(reel);
    return open ? <Controls open={open} /> : <p>Open a take from the day's list.</p>;
  };
}

const Record = () => (
  <p>
    Name the take in the day's list and press Record. Start and end in the T-pose. Files from
    elsewhere can be dropped on this page.
  </p>
);

const CONTROLS: ComponentType[] = [
  Cameras,
  MarkerSet,
  Calibrate,
  Quality,
  Record,
  onTake(Crop),
  onTake(Label),
  onTake(Clean),
  Export,
  onTake(Import),
];

export function Checklist({ steps, next }: { steps: Step[]; next: number }) {
  const open = useStore(openStep) ?? next;
  const newcomer = useStore(stream)?.source === "demo";
  return (
    <ol class="checklist" aria-label="Steps">
      {steps.map(({ title, done }, at) => {
        const Controls = CONTROLS[at];
        return (
          <li
            key={title}
            class={done ? "done" : ""}
            aria-current={at === next ? "step" : undefined}
          >
            <button
              type="button"
              aria-expanded={at === open}
              onClick={() => openStep.set(at === next ? null : at)}
            >
              <span class="number" title={done ? "Done" : undefined}>
                {done ? <Icon name="check" /> : at + 1}
              </span>
              {title}
            </button>
            {at === open && (
              // Once its controls are used, a step stays open though it is done.
              <div class="controls" onFocusIn={() => at > 6 && openStep.set(at)}>
                <Controls />
              </div>
            )}
            {at === 0 && at !== open && newcomer && (
              <div class="offer">
                <Simulate />
              </div>
            )}
          </li>
        );
      })}
    </ol>
  );
}

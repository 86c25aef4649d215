/** The controls of the steps that change the open take. */

import { Button } from "../../ui/Button";
import { Form, NumberField } from "../../ui/fields";
import { useStore } from "../../ui/store";
import { counted } from "../../ui/words";
import type { Reel } from "./reel";
import { busy, chosen, edit, faults, selected, settings } from "./state";
import { mark } from "./Transport";

export function Crop({ open }: { open: Reel }) {
  const [range, waiting] = [useStore(selected), !!useStore(busy)];
  const { frames } = open.sheet;
  return (
    <>
      <p>Shift-drag on the timeline to select what to keep. Labeling sets stray points aside.</p>
      <div class="row halves">
        <Button shortcut="I" onClick={() => mark("start", frames)}>
          Start here
        </Button>
        <Button shortcut="O" onClick={() => mark("end", frames)}>
          End here
        </Button>
      </div>
      <Button
        disabled={waiting || !range}
        onClick={() => edit("Cropping", { kind: "crop", ...range })}
      >
        {range ? `Crop to frames ${range.start} to ${range.end - 1}` : "Crop"}
      </Button>
      {!open.sheet.names.length && <LabelButton />}
    </>
  );
}

function LabelButton() {
  const [subjects, waiting] = [useStore(chosen), !!useStore(busy)];
  return (
    <Button
      look="primary"
      disabled={waiting || !subjects.length}
      onClick={() => edit("Labeling", { kind: "label", subjects })}
    >
      {subjects.length ? `Label as ${subjects.join(" and ")}` : "Tick a subject first"}
    </Button>
  );
}

export function Label() {
  return (
    <>
      <LabelButton />
      <p>Click a point or a row to rename it, or to swap it with another.</p>
    </>
  );
}

export function Clean({ open }: { open: Reel }) {
  const [found, { longestS, cutoffHz }] = [useStore(faults), useStore(settings)];
  const idle = !!useStore(busy) || !open.sheet.names.length;
  const all = found?.map(({ kind }) => kind) ?? [];
  const kinds = [...new Set(all)].map((kind) =>
    counted(all.filter((each) => each === kind).length, kind),
  );
  return (
    <>
      <Button disabled={idle || !kinds.length} onClick={() => edit("Mending", { kind: "repair" })}>
        {kinds.length
          ? `Mend ${kinds.join(", ")}`
          : found
            ? "No faults found"
            : "Looking for faults…"}
      </Button>
      <Form onSubmit={() => edit("Filling", { kind: "fill", longest_s: longestS })}>
        <div class="row halves">
          <Setting label="Gaps up to, seconds" name="longestS" />
          <Button look={open.sheet.gaps ? "primary" : "plain"} disabled={idle || !open.sheet.gaps}>
            Fill
          </Button>
        </div>
      </Form>
      <Form onSubmit={() => edit("Smoothing", { kind: "smooth", cutoff_hz: cutoffHz })}>
        <div class="row halves">
          <Setting label="Cut-off, Hz" name="cutoffHz" />
          <Button disabled={idle}>Smooth</Button>
        </div>
      </Form>
      <p>To fill a longer gap, click it on the timeline.</p>
    </>
  );
}

function Setting({ label, name }: { label: string; name: "longestS" | "cutoffHz" }) {
  const now = useStore(settings);
  const change = (value?: number) => value && settings.set({ ...now, [name]: value });
  return <NumberField label={label} value={now[name]} least={0.01} required onChange={change} />;
}

/** Motion graphs in six steps, from clips to a floor of dancers. */

import { useEffect } from "preact/hooks";
import { dropTaker, watchOnly } from "../../desk/state";
import { linkNotice } from "../../stage/StageView";
import { Notice } from "../../ui/Notice";
import { digitOf, onTabbedButton, useShortcuts } from "../../ui/shortcuts";
import { useStore } from "../../ui/store";
import { attempt } from "../../ui/Toasts";
import { useShowState } from "../../ui/use-show";
import { WATCH_ONLY } from "../../wire/api";
import type { GraphSheet } from "../../wire/messages";
import { graphs } from "./api";
import { BodyStep } from "./BodyStep";
import { Chart } from "./Chart";
import { EditStep } from "./EditStep";
import { ClipChoice, type StepProps } from "./fields";
import { GenerateStep } from "./GenerateStep";
import { Matrix } from "./Matrix";
import { OpenStep, SaveBar } from "./OpenStep";
import { Figures, Transport } from "./Overlays";
import { beat, paused, playhead, reel, watchDance } from "./players";
import { Room } from "./Room";
import * as state from "./state";
import { STEP } from "./state";
import { TogetherStep } from "./TogetherStep";
import "../lab/lab.css";
import "../lab/room.css";
import "./graphs.css";

const DROP_HINT = "Clips or marker takes join the graph: AMC files with their ASF. A .graph opens.";
const STEPS = [
  { title: "Open", Controls: OpenStep },
  { title: "Play", Controls: ClipChoice },
  { title: "Skeleton and groups", Controls: BodyStep },
  { title: "Generate", Controls: GenerateStep },
  { title: "Edit", Controls: EditStep },
  { title: "Play together", Controls: TogetherStep },
];

function advice(sheet: GraphSheet, step: number): string {
  const opened =
    sheet.pairable && !sheet.couples
      ? "These clips come in twos. If they were danced together, tick “These are couples”."
      : "Your graph is playing. Go through the steps, or press 6 to steer it.";
  return [
    sheet.built_in
      ? "Drop BVH, AMC or marker files here, or press 6 to steer this dancer."
      : opened,
    "Watch each clip as it was captured. Then go on to step 3.",
    sheet.couples
      ? "Partners who were captured together move as one. Go on to step 4."
      : sheet.bodies[0].markers
        ? "Click markers, then make them a group, an edge, a centroid or floor contacts."
        : "Click a joint and make a group: it and all below it get a graph of their own.",
    "Raise the threshold for more transitions, or lower it for smoother ones.",
    "Click a node or an edge to play it. Drag it, or delete it.",
    `Click the floor to send ${sheet.play.acts > 1 ? "the first of them" : "them"} there, or draw a path.`,
  ][step];
}

export default function GraphsPage() {
  const [sheet, watching, show] = [useStore(state.sheet), useStore(watchOnly), useShowState()];
  const trouble = watching ? WATCH_ONLY : linkNotice(show);
  useEffect(() => void (trouble || state.load()), [trouble]);
  useEffect(() => {
    dropTaker.set(Object.assign(state.addFiles, { folders: true, hint: DROP_HINT }));
    return () => dropTaker.set(null);
  }, []);
  if (sheet && !watching) return <Workshop sheet={sheet} trouble={trouble} />;
  return (
    <div class="lab unopened">
      <Notice text={trouble ?? "Building a graph of the built-in moves…"} quiet={!trouble} />
    </div>
  );
}

function Workshop({ sheet, trouble }: StepProps & { trouble?: string | null }) {
  const [now, doing, playing] = [useStore(state.step), useStore(state.busy), useStore(reel)];
  const [group, sketching] = [useStore(state.groupNumber), useStore(state.drawing)];
  useWhatPlays(sheet, now);
  useKeys();
  useEffect(() => {
    state.drawing.set(false);
    paused.set(now === STEP.body); // Joints are hard to pick while they move.
  }, [now]);
  const told = sketching
    ? "Drag over the floor. End where you began, and they go round and round."
    : sheet.problem
      ? "There is no graph yet. See why below."
      : advice(sheet, now);
  return (
    <div class="lab graphs">
      <ol class="checklist">
        {STEPS.map(({ title, Controls }, at) => (
          <li key={title} aria-current={at === now ? "step" : undefined}>
            <button type="button" aria-expanded={at === now} onClick={() => state.step.set(at)}>
              <span class="number">{at + 1}</span>
              {title}
            </button>
            {at === now && (
              <div class="controls">
                <Controls sheet={sheet} />
              </div>
            )}
          </li>
        ))}
      </ol>
      <SaveBar sheet={sheet} />
      <div class="room">
        <Room />
        <Advice
          doing={trouble ? null : doing}
          told={trouble || told}
          empty={!playing && !sheet.problem && !trouble}
        />
        {playing ? <Transport head={playing.head} rate={sheet.rate} /> : <Figures sheet={sheet} />}
      </div>
      <div class="charts">
        {now === STEP.generate && sheet.networks[group] && (
          <Matrix sheet={sheet} network={sheet.networks[group]} />
        )}
        {sheet.networks.map(({ name }, number) => (
          <Chart key={name} sheet={sheet} number={number} />
        ))}
        {sheet.problem && <Notice text={sheet.problem} />}
      </div>
    </div>
  );
}

/** It alone follows the beat, so that the rest of the page is not drawn again for each one. */
function Advice({ doing, told, empty }: { doing: string | null; told: string; empty: boolean }) {
  const dancing = !!useStore(beat);
  const waiting = doing || (empty && !dancing && "Working out the first steps");
  return (
    <p class={waiting ? "advice busy" : "advice"} role="status">
      {waiting ? `${waiting}…` : told}
    </p>
  );
}

/** The dance in the first and the last step, and between them a clip, a node or an edge. */
function useWhatPlays(sheet: GraphSheet, step: number): void {
  const [clip, chosen] = [useStore(state.clipName), useStore(state.piece)];
  const dances = !sheet.problem && (step === STEP.open || step === STEP.together);
  const piece = step === STEP.edit ? chosen : null;
  useEffect(() => (dances ? watchDance() : undefined), [dances]);
  useEffect(() => {
    let wanted = !dances;
    if (dances) reel.set(null);
    else {
      const asked = piece ? graphs.piece(piece) : graphs.clip(clip);
      // A reel that is no longer wanted may be of something that has just been deleted.
      const found = asked.catch((error) => (wanted ? Promise.reject(error) : undefined));
      void attempt("It cannot be played", found).then((got) => {
        if (!wanted || !got) return;
        reel.set(got);
        if (!piece) return;
        playhead.set(0);
        paused.set(false);
      });
    }
    return () => {
      wanted = false;
    };
  }, [dances, piece, clip, sheet.revision]);
}

function useKeys(): void {
  useShortcuts((event) => {
    const [digit, key, sheet] = [
      Number(digitOf(event)),
      event.key.toLowerCase(),
      state.sheet.value,
    ];
    if (STEPS[digit - 1]) state.step.set(digit - 1);
    if (key === "z" && sheet?.can_undo) void state.travel("undo");
    if (key === "y" && sheet?.can_redo) void state.travel("redo");
    if (["delete", "backspace"].includes(key) && state.step.value === STEP.edit)
      state.deletePiece();
    if (key === " " && reel.value && !onTabbedButton(event)) {
      event.preventDefault();
      paused.set(!paused.value);
    }
  });
}

/** The open take: its annotations and features, the chosen stretch, and its self-similarity. */

import { useEffect, useRef, useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { isShortcut, onTabbedButton, useShortcuts } from "../../ui/shortcuts";
import { useStore } from "../../ui/store";
import { capital } from "../../ui/words";
import type { LibraryCatalogue } from "../../wire/messages";
import { library } from "./api";
import { RATE, seconds, takeName, times } from "./names";
import { Options } from "./Options";
import { SimilarityMatrix } from "./pictures";
import { type OpenTake, playhead, playing, select, selected } from "./state";
import { Track, type View } from "./Track";

const NUDGE_STEPS = 3;

export function Timeline({ open, held }: { open: OpenTake; held: LibraryCatalogue }) {
  const [chosen, plays] = [useStore(selected), useStore(playing)];
  const { file, end: steps } = open.whole;
  const [view, setView] = useState<View>({ start: 0, end: steps });
  const look = (middle: number, wanted: number) => {
    const length = Math.round(Math.max(Math.min(2 * RATE, steps), Math.min(steps, wanted)));
    const start = Math.round(Math.max(0, Math.min(steps - length, middle - length / 2)));
    setView({ start, end: start + length });
  };
  const zoom = (factor: number) =>
    chosen && look((chosen.start + chosen.end) / 2, factor * (view.end - view.start));
  useEffect(() => {
    if (chosen && (chosen.end <= view.start || chosen.start >= view.end)) zoom(1);
  }, [chosen]);
  useNudges();
  useShortcuts((event) => {
    const { key } = event;
    if (key === " " && !onTabbedButton(event)) {
      event.preventDefault();
      playing.set(!plays);
    }
    if (key === "+" || key === "=" || key === "-") zoom(key === "-" ? 2 : 0.5);
    if (key === "w") select(0, steps);
    if (key === "n" && chosen) {
      const spans = [...open.spans].sort((a, b) => a.start - b.start);
      const next = spans.find(({ start }) => start > chosen.start) ?? spans[0];
      if (next) select(next.start, next.end);
    }
  });
  return (
    <section class="take-view" aria-label="Timeline">
      <header>
        <Button
          icon={plays ? "pause" : "play"}
          label={plays ? "Pause" : "Play"}
          shortcut="Space"
          onClick={() => playing.set(!plays)}
        />
        <div class="heading">
          <span class="name file">{takeName(file)}</span>
          <span class="caption">{chosen && `${times(chosen)} of ${seconds(steps)} s`}</span>
        </div>
        <Options groups={Object.keys(held.groups)} />
        <fieldset class="zoom" aria-label="Zoom">
          <Button look="quiet" label="Zoom in" title="Zoom in (+)" onClick={() => zoom(0.5)}>
            +
          </Button>
          <Button
            look="quiet"
            label="Zoom out"
            title="Zoom out (-)"
            disabled={view.end - view.start === steps}
            onClick={() => zoom(2)}
          >
            −
          </Button>
        </fieldset>
      </header>
      <div class="lanes caption">
        <span />
        <span>Moves</span>
        {Object.keys(held.groups).map((group) => (
          <span key={group}>{capital(group)}</span>
        ))}
      </div>
      <Track {...{ open, held, view, look }} />
      <Similarity file={file} view={view} />
    </section>
  );
}

/** Arrows may be held down, which `useShortcuts` does not allow. */
function useNudges(): void {
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const way = { ArrowLeft: -1, ArrowRight: 1, ",": -1, ".": 1 }[event.key];
      if (!way || !selected.value || !isShortcut(event)) return;
      event.preventDefault();
      const { start, end } = selected.value;
      if (event.key.length === 1) {
        playing.set(false);
        playhead.set(Math.max(0, Math.min(end - start - 1, Math.round(playhead.value) + way)));
      } else if (event.shiftKey) select(start, end + way * NUDGE_STEPS);
      else {
        const shift = Math.max(-start, way * NUDGE_STEPS);
        select(start + shift, end + shift);
      }
    };
    window.addEventListener("keydown", onKey);
    return () => window.removeEventListener("keydown", onKey);
  }, []);
}

function Similarity({ file, view }: { file: string; view: View }) {
  const [distances, setDistances] = useState<Float32Array | null>(null);
  const chosen = useStore(selected);
  const turn = useRef(0);
  useEffect(() => {
    const mine = ++turn.current;
    const timer = setTimeout(async () => {
      const loaded = await library.similarity({ file, ...view }).catch(() => null);
      if (mine === turn.current) setDistances(loaded);
    }, 120);
    return () => clearTimeout(timer);
  }, [file, view.start, view.end]);
  const percent = (steps: number) => `${(100 * steps) / (view.end - view.start)}%`;
  const [from, size] = chosen
    ? [percent(chosen.start - view.start), percent(chosen.end - chosen.start)]
    : [];
  return (
    <figure
      class="similarity"
      title="Each moment against each other. A bright diagonal is a move that comes again."
    >
      <figcaption class="caption">Self-similarity</figcaption>
      <div>
        {distances && <SimilarityMatrix distances={distances} />}
        <span style={{ left: from, bottom: from, width: size, height: size }} />
      </div>
    </figure>
  );
}

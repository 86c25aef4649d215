/** The day's folder: recording into it, its takes, and the show's subjects. */

import { useEffect, useRef, useState } from "preact/hooks";
import { useSelected } from "../../desk/state";
import { Button } from "../../ui/Button";
import { Choice, Form, TextField } from "../../ui/fields";
import { isShortcut } from "../../ui/shortcuts";
import { useStore } from "../../ui/store";
import { attempt } from "../../ui/Toasts";
import { useShowState } from "../../ui/use-show";
import { clock } from "../../ui/words";
import type { LabDay } from "../../wire/messages";
import { lab } from "./api";
import { pickFiles } from "./cameras/volume";
import {
  busy,
  choose,
  chosen,
  edit,
  loadDay,
  openStep,
  openTake,
  reel,
  showStream,
  stem,
} from "./state";

export function DayList({ today }: { today: LabDay }) {
  const [open, subjects, waiting] = [useStore(reel), useStore(chosen), !!useStore(busy)];
  const toggle = (name: string) =>
    choose(
      subjects.includes(name) ? subjects.filter((each) => each !== name) : [...subjects, name],
    );
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const [box, entry] = [list.current, list.current?.querySelector("[aria-pressed=true]")];
    if (!box || !entry) return;
    // Only the list scrolls: on a phone scrollIntoView would move the page too.
    const below = entry.getBoundingClientRect().bottom - box.getBoundingClientRect().bottom;
    box.scrollTop += Math.max(0, below);
  }, [open?.sheet.name, today.takes.length]);
  function changeDay(name: string) {
    showStream();
    void loadDay(name);
  }
  return (
    <section class="day" aria-label="The day">
      <Recorder />
      <Choice
        label="Day"
        value={today.day}
        options={today.days.map((each) => [each])}
        onChange={changeDay}
      />
      <div class="day-takes" ref={list}>
        <button type="button" class="entry" aria-pressed={!open} onClick={showStream}>
          <span class="name">Live stream</span>
        </button>
        {today.takes.map(({ name, timecode, percent_labeled: percent, exported }) => (
          <button
            key={name}
            type="button"
            class="entry"
            title={name}
            disabled={waiting}
            aria-pressed={open?.sheet.name === name}
            onClick={() => openTake(today.day, name).then(() => openStep.set(null))}
          >
            <span class="name file">{stem(name)}</span>
            <span class="caption">
              {[timecode, percent !== null && `${percent.toFixed(1)} %`, exported && "exported"]
                .filter(Boolean)
                .join(" · ")}
            </span>
          </button>
        ))}
      </div>
      <Button icon="upload" look="quiet" disabled={waiting} onClick={pickFiles}>
        Add files
      </Button>
      {today.subjects.length > 0 && (
        <fieldset>
          <legend class="caption">Subjects</legend>
          {today.subjects.map((name) => (
            <label key={name} class="tick">
              <input
                type="checkbox"
                checked={subjects.includes(name)}
                onChange={() => toggle(name)}
              />
              <span class="name file">{name}</span>
              {subjects.length > 1 && subjects[0] === name && (
                <span class="caption" title="The first one ticked drives the characters.">
                  leads
                </span>
              )}
            </label>
          ))}
        </fieldset>
      )}
    </section>
  );
}

function Recorder() {
  const performer = useSelected()?.id ?? 0;
  const recording = useShowState().status?.recording;
  const [name, setName] = useState("Take 1");

  async function toggle() {
    if (!recording) {
      if (await attempt("Nothing is recorded", lab.record({ name, performer }))) showStream();
      return;
    }
    const kept = await attempt("The take was not kept", lab.stop());
    if (!kept?.day) return;
    setName(name.replace(/\d+$/, (count) => String(+count + 1).padStart(count.length, "0")));
    await loadDay(kept.day);
    // It is reviewed at once, while the performer is there for another try.
    const [sheet, subjects] = [await openTake(kept.day, kept.name), chosen.value];
    openStep.set(null);
    if (sheet && !sheet.names.length && subjects.length) {
      await edit("Labeling", { kind: "label", subjects });
    }
  }
  const latest = useRef(toggle);
  latest.current = toggle;
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      if (event.key.toLowerCase() !== "r" || !isShortcut(event) || event.repeat) return;
      event.stopPropagation(); // On other pages it records a take with no name.
      void latest.current();
    };
    window.addEventListener("keydown", onKey, true);
    return () => window.removeEventListener("keydown", onKey, true);
  }, []);
  return (
    <div class={recording ? "recorder on" : "recorder"}>
      <Form onSubmit={toggle}>
        <TextField label="Next take" value={name} onChange={setName} />
        <Button shortcut="R">{recording ? `Stop ${clock(recording.seconds)}` : "Record"}</Button>
      </Form>
    </div>
  );
}

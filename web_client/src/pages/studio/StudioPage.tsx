/** Guided teaching: pick a character, then copy its poses one by one. */

import { useEffect, useRef } from "preact/hooks";
import { putOnStage, selection, useSelected, watchOnly } from "../../desk/state";
import { linkNotice } from "../../stage/StageView";
import { address, guardLeaving, navigate } from "../../ui/router";
import { useStore } from "../../ui/store";
import { tell } from "../../ui/Toasts";
import { useShowState } from "../../ui/use-show";
import { capital } from "../../ui/words";
import { WATCH_ONLY } from "../../wire/api";
import type { CastMember, Performer } from "../../wire/messages";
import { CharacterPicker } from "./CharacterPicker";
import { LessonView } from "./LessonView";
import { closeLesson, openLesson, unsaved, useLesson } from "./lesson";
import "./picker.css";
import "./lesson.css";
import "./cue.css";
import "./slots.css";

export default function StudioPage() {
  const state = useShowState();
  const performer = useSelected();
  const watching = useStore(watchOnly);
  const message = useLesson(!watching);
  const lesson = message?.type === "studio" ? message : null;
  const asked = new URLSearchParams(useStore(address).split("?")[1]).get("character");
  async function open(character: number) {
    if (!performer) return;
    const member = state.scene.cast.find(({ id }) => id === character);
    if (member && member.kind !== "puppet") offerStage(member, performer);
    else await openLesson({ performer: performer.id, character, fresh: false });
  }

  // While a lesson is open its character cannot perform, so it ends with the visit.
  useEffect(() => guardLeaving(closeLesson), []);
  useEffect(() => void (lesson && selection.set(lesson.performer)), [lesson?.performer]);
  const ready = message !== null && performer !== undefined;
  useEffect(() => {
    if (asked === null || !ready) return;
    const opening = lesson?.character === Number(asked) ? undefined : open(Number(asked));
    void Promise.resolve(opening).then(() => navigate("/studio"));
  }, [asked, ready]);
  useUnloadWarning(unsaved(message));

  // Saved under a new name, the lesson may name its character before the scene has it.
  const known = useRef<CastMember | undefined>(undefined);
  const member = state.scene.cast.find(({ id }) => id === lesson?.character) ?? known.current;
  known.current = lesson ? member : undefined;
  if (lesson && member) return <LessonView key={member.shape} lesson={lesson} member={member} />;
  const trouble = watching ? WATCH_ONLY : linkNotice(state);
  if (trouble || !ready || asked !== null) {
    return (
      <div class="picker unopened">
        <p class={trouble ? "notice" : "notice quiet"}>{trouble ?? "Opening the Studio…"}</p>
      </div>
    );
  }
  return (
    <CharacterPicker
      cast={state.scene.cast}
      performer={performer.id}
      onPick={({ id }) => open(id)}
    />
  );
}

function offerStage({ id, name }: CastMember, performer: Performer): void {
  const accept = async () => (await putOnStage(performer, [id])) && navigate("/");
  const text = `${capital(name)} needs no teaching.`;
  tell({ text, offer: { label: "Put it on stage", accept } });
}

function useUnloadWarning(wanted: boolean): void {
  useEffect(() => {
    if (!wanted) return;
    const warn = (event: Event) => event.preventDefault();
    window.addEventListener("beforeunload", warn);
    return () => window.removeEventListener("beforeunload", warn);
  }, [wanted]);
}

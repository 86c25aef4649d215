import { cameraAdvice, lacksCamera } from "../../desk/sources";
import { needsTeaching, studioAddress } from "../../desk/state";
import { capital } from "../../ui/words";
import { WATCH_ONLY } from "../../wire/api";
import type { Performer } from "../../wire/messages";
import type { ShowState } from "../../wire/show";

const CHOPPY_HZ = 10;

export interface Step {
  text: string;
  /** Whether the show cannot go on without it. */
  urgent?: boolean;
  link?: { label: string; href: string };
}

interface Situation {
  performer: Performer | undefined;
  watchOnly: boolean;
  lessonOpen: boolean;
  /** Whether their poses have for a while been unlike any that were taught. */
  straying: boolean;
}

/** The one line that says what to do now. */
export function nextStep({ link, scene, status }: ShowState, situation: Situation): Step {
  const { performer, watchOnly, lessonOpen, straying } = situation;
  const urgent = true;
  if (link === "connecting") return { text: "Connecting to the server…" };
  if (link === "lost") {
    return { text: "Check that Bunraku is still running. This page rejoins by itself." };
  }
  if (link === "incompatible") return { text: "Reload the page to get the server's version." };
  if (watchOnly) return { text: WATCH_ONLY };
  if (!performer) return { text: "Nobody is performing. Add a performer under Settings.", urgent };
  if (lessonOpen) {
    const link = { label: "Back to the Studio", href: "/studio" };
    return { text: "A lesson is open, and holds its character.", urgent, link };
  }

  const source = status?.performers.find(({ id }) => id === performer.id);
  if (lacksCamera(source)) return { text: cameraAdvice(performer), urgent };
  if (source?.message) return { text: capital(source.message), urgent };
  if (source && source.state !== "live")
    return { text: `Waiting for ${performer.source}.`, urgent };

  const driven = scene.cast.filter(({ id }) => performer.characters.includes(id));
  if (!scene.cast.length) return { text: "Drop a model on this page to make it a character." };
  if (!driven.length) return { text: `Pick a character for ${performer.name} to drive.`, urgent };
  if (driven.every(needsTeaching)) {
    const [{ id, name }] = driven;
    const link = { label: "Teach it in the Studio", href: studioAddress(id) };
    return { text: `${capital(name)} does not know your moves yet.`, urgent, link };
  }
  if (status?.recording) return { text: "Recording. Press R to stop and keep the take." };
  if (performer.take) return { text: "Pick another character to cast this take again." };
  const puppet = driven.find(({ kind }) => kind === "puppet");
  if (straying && puppet && performer.tracking) {
    const link = { label: "Teach it in the Studio", href: studioAddress(puppet.id) };
    const human = scene.cast.find(({ kind }) => kind === "humanoid");
    const instead = human ? `, or pick ${capital(human.name)}` : "";
    const text = `${capital(puppet.name)} does not know these poses. Relax and press C${instead}.`;
    return { text, link };
  }
  if (performer.tracking && source && source.rate < CHOPPY_HZ) {
    return { text: "Tracking is slow. Add light, close other programs, or track fewer parts." };
  }
  if (scene.performers.length > 1) {
    return { text: "Pick a performer, then the character that they drive." };
  }
  if (performer.source === "demo") {
    return { text: "Pick a character to see it up close, or use your camera and take over." };
  }
  return { text: "You are on. R records, C recentres, and N brings the next character." };
}

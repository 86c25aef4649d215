/** Files that become characters or takes. */

import { navigate } from "../ui/router";
import { attempt, tell } from "../ui/Toasts";
import { theShow } from "../ui/use-show";
import { capital } from "../ui/words";
import { fetchScene, type Likeness, sendFile } from "../wire/api";
import type { Dropped } from "../wire/messages";
import { namedOnce, pick } from "./folders";
import { askForBody, askForFace, isPortrait } from "./portrait";
import {
  changePerformer,
  needsTeaching,
  putOnStage,
  selection,
  studioAddress,
  takesAdded,
} from "./state";

/** One after another, since reading a model keeps the server busy. */
export async function addFiles(files: File[]): Promise<void> {
  for (const file of files) {
    const likeness = isPortrait(file) ? await askForBody(file) : {};
    const dropped = likeness && (await send(file, likeness));
    if (!dropped) continue;
    if (dropped.character === null) takesAdded.set(takesAdded.value + 1);
    tell(await welcome(dropped), file);
    if (dropped.warnings.length) tell({ text: dropped.warnings.join(" "), trouble: true });
  }
}

export function pickFiles(): void {
  pick(addFiles);
}

/** Undefined if nothing was added, once the user has been told so. */
async function send(file: File, likeness: Likeness): Promise<Dropped | undefined> {
  const onProgress = (progress: number) =>
    tell({ text: `${progress < 1 ? "Sending" : "Reading"} ${file.name}…`, progress }, file);
  onProgress(0);
  const sending = namedOnce(file, sendFile(file, likeness, onProgress));
  const dropped = await attempt(`${file.name} was not added`, sending, file);
  if (!dropped?.faces.length) return dropped;
  tell({ text: `${file.name} has several faces.` }, file);
  const face = await askForFace(file, dropped.faces);
  return face === null ? undefined : send(file, { ...likeness, face });
}

async function welcome({ name, character }: Dropped) {
  // The socket may not have told of the newcomer yet.
  const scene = await fetchScene().catch(() => theShow().state.scene);
  const performer =
    scene.performers.find(({ id }) => id === selection.value) ?? scene.performers[0];
  if (character === null) {
    const accept = () => changePerformer(performer, { take: name });
    return { text: `${name} is among the takes.`, offer: { label: "Play it", accept } };
  }
  const offer = scene.cast.some((member) => member.id === character && needsTeaching(member))
    ? { label: "Teach it", accept: () => navigate(studioAddress(character)) }
    : { label: "Put it on stage", accept: () => putOnStage(performer, [character]) };
  return { text: `${capital(name)} has joined the cast.`, offer };
}

/** The library's files: adding them, and keeping the page level with the server. */

import { pathOf } from "../../desk/folders";
import type { DropTaker } from "../../desk/state";
import { Store } from "../../ui/store";
import { attempt, tell } from "../../ui/Toasts";
import { counted } from "../../ui/words";
import type { LibraryNews } from "../../wire/messages";
import { library } from "./api";
import { baseName, isPerformed } from "./names";
import { catalogue, openTake, reopen, result, selected, take } from "./state";

const NEWS_EVERY_MS = 600;
const AT_ONCE = 3;
const KINDS = /\.(amc|asf|bvh|c3d|trc|csv|tsv|mcap|mp4|mov|m4v|webm|mkv|avi)$/i;

export const news = new Store<LibraryNews | null>(null);
export const sending = new Store<{ done: number; count: number } | null>(null);
/** Why there is no catalogue, or empty. */
export const unread = new Store("");

let known = -1;
/** A file that was added alone is opened as soon as it is indexed. */
let awaited = "";
let uploads = Promise.resolve();

/** Make a change, or tell the user why not. Returns whether it was made. */
export async function change(failure: string, work: Promise<LibraryNews>): Promise<boolean> {
  const answer = await attempt(failure, work);
  if (answer) news.set(answer);
  return !!answer;
}

/** Returns the function that stops it. */
export function followNews(): () => void {
  let following = true;
  known = -1;
  void (async () => {
    for (let ask = library.refresh; following; ask = library.news) {
      const answer = await ask().catch(() => null);
      if (answer) news.set(answer);
      if (answer && answer.revision !== known) await loadCatalogue(answer.revision);
      await new Promise((resume) => setTimeout(resume, NEWS_EVERY_MS));
    }
  })();
  return () => {
    following = false;
  };
}

async function loadCatalogue(revision: number): Promise<void> {
  const before = catalogue.value;
  const loaded = await library.catalogue().catch((error: Error) => unread.set(error.message));
  known = revision;
  if (!loaded) return;
  unread.set("");
  catalogue.set(loaded);
  const { takes, templates } = loaded;
  const open = take.value?.whole.file;
  const stays = open && (open in takes || isPerformed(open));
  const next = awaited in takes ? awaited : stays ? "" : Object.keys(takes)[0];
  if (next) {
    if (next === awaited) awaited = "";
    await openTake(next, takes[next]);
  } else if (!stays) {
    for (const store of [take, selected, result]) store.set(null);
  } else if (
    JSON.stringify([takes, templates]) !== JSON.stringify([before?.takes, before?.templates])
  ) {
    reopen();
  }
}

async function send(given: File[]): Promise<void> {
  const shown = given.filter((file) => !/(^|\/)\./.test(pathOf(file)));
  const files = shown.filter(({ name }) => KINDS.test(name));
  const others = shown.filter(({ name }) => !KINDS.test(name)).map(({ name }) => name);
  if (others.length) {
    const names = `${others.slice(0, 3).join(", ")}${others.length > 3 ? " and more" : ""}`;
    const text = `Passed over ${counted(others.length, "file")} with no motion or video: ${names}.`;
    tell({ text, trouble: !files.length });
  }
  const [queue, count] = [files.values(), files.length];
  let done = 0;
  sending.set({ done, count });
  const sender = async () => {
    for (const file of queue) {
      const path = pathOf(file);
      const kept = await attempt(`${baseName(path)} was not added`, library.send(path, file));
      if (kept && count === 1) awaited = kept;
      sending.set({ done: ++done, count });
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, sender));
  await change("The files were not indexed", library.refresh());
  known = -1;
  sending.set(null);
}

export const addTakes: DropTaker = Object.assign(
  (files: File[]) => {
    uploads = uploads.then(() => send(files));
    return uploads;
  },
  {
    folders: true,
    hint: "A folder, motion files or a video join the library. An AMC needs its ASF.",
  },
);

/** What the parts of the page share, and the changes that they ask the server for. */

import { namedOnce, pathOf } from "../../desk/folders";
import { Store } from "../../ui/store";
import { attempt, tell } from "../../ui/Toasts";
import type {
  GraphGroup,
  GraphPiece,
  GraphPlay,
  GraphSettings,
  GraphSheet,
} from "../../wire/messages";
import { graphs } from "./api";

export const STEP = { open: 0, play: 1, body: 2, generate: 3, edit: 4, together: 5 };
/** What is taken from a folder, which may hold other things too. */
const MOTION = /\.(bvh|amc|asf|c3d|trc|csv|tsv|mcap)$/i;
const COLOURS = ["#62d5ff", "#ffc27d", "#8ff0a4", "#c2a3ff", "#ff8fc7", "#ffe066"];

export const sheet = new Store<GraphSheet | null>(null);
export const step = new Store(STEP.open);
export const busy = new Store<string | null>(null);
/** The name of the clip that steps 2 to 4 play, and the number of the group that they work on. */
export const clipName = new Store("");
export const groupNumber = new Store(0);
/** Names of joints or markers, in the order in which they were picked. */
export const picks = new Store<string[]>([]);
export const piece = new Store<GraphPiece | null>(null);
export const drawing = new Store(false);

export const groupColour = (number: number) => COLOURS[number % COLOURS.length];

let queue: Promise<unknown> = Promise.resolve();

/** Work waits its turn, so that each change starts from what the one before it left. */
function inTurn<T>(doing: string | null, failure: string, work: (now: GraphSheet) => Promise<T>) {
  const done = queue.then(async () => {
    busy.set(doing);
    const result = await attempt(failure, work(sheet.value as GraphSheet), failure);
    busy.set(null);
    return result;
  });
  queue = done;
  return done;
}

export function change(
  doing: string | null,
  failure: string,
  work: (now: GraphSheet) => Promise<GraphSheet>,
): Promise<GraphSheet | undefined> {
  return inTurn(doing, failure, async (now) => adopt(await work(now)));
}

function adopt(next: GraphSheet): GraphSheet {
  if (next.warnings.length) tell({ text: next.warnings.join(" "), trouble: true });
  if (!next.clips.some(({ name }) => name === clipName.value)) clipName.set(next.clips[0].name);
  if (groupNumber.value >= next.settings.groups.length) groupNumber.set(0);
  picks.set(picks.value.filter((name) => next.bodies[0].names.includes(name)));
  const chosen = piece.value;
  const network = next.networks.find(({ name }) => name === chosen?.group);
  const among = chosen?.kind === "node" ? network?.nodes : network?.edges;
  if (!among?.some(({ id }) => id === chosen?.id)) piece.set(null);
  sheet.set(next);
  return next;
}

export const load = () => change(null, "The graphs did not open", graphs.sheet);

export const travel = (way: "undo" | "redo") =>
  change("Generating", "Nothing was changed", () => graphs.step(way));

export function configure(edit: (settings: GraphSettings) => Partial<GraphSettings>) {
  return change("Generating", "That was not changed", ({ settings }) =>
    graphs.configure({ ...settings, ...edit(settings) }),
  );
}

export function configureGroup(number: number, edit: Partial<GraphGroup>) {
  return configure(({ groups }) => ({
    groups: groups.map((group, at) => (at === number ? { ...group, ...edit } : group)),
  }));
}

export function steer(edit: Partial<GraphPlay>) {
  const afresh = ["acts", "couple", "live", "seed", "choice"].some((key) => key in edit);
  return inTurn(afresh ? "Planning" : null, "That cannot be played", async (now) => {
    sheet.set({ ...now, unsaved: true, play: await graphs.steer({ ...now.play, ...edit }) });
  });
}

export const sendToStage = () => inTurn("Sending it", "It did not reach the stage", graphs.stage);

export function deletePiece(): void {
  const chosen = piece.value;
  if (chosen) void change("Pruning", "It was not deleted", () => graphs.delete(chosen));
}

export function togglePick(name: string): void {
  const others = picks.value.filter((each) => each !== name);
  picks.set(others.length < picks.value.length ? others : [...others, name]);
}

export async function addFiles(dropped: File[]): Promise<void> {
  const files = dropped.filter((file) => !file.webkitRelativePath || MOTION.test(file.name));
  if (dropped.length && !files.length) tell({ text: "The folder has no motion.", trouble: true });
  // Skeletons and projects come first, as clips are read with the one and join the other.
  const rank = ({ name }: File) => (/\.(asf|graph)$/i.test(name) ? 0 : 1);
  const sorted = [...files].sort((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name));
  const clips: string[] = [];
  for (const [at, file] of sorted.entries()) {
    const doing = `Reading ${file.name}, ${at + 1} of ${files.length}`;
    const twin = sorted.some((other) => other !== file && other.name === file.name);
    const name = twin ? pathOf(file).replace(/\//g, " ") : file.name;
    const arrival = await inTurn(doing, `${file.name} was not added`, () =>
      namedOnce(file, graphs.send(file, name)),
    );
    if (arrival?.clip) clips.push(arrival.clip);
    if (arrival?.warnings.length) tell({ text: arrival.warnings.join(" "), trouble: true }, files);
    if (arrival && files.length === 1 && /\.asf$/i.test(file.name)) {
      tell({ text: "Now drop its AMC files." });
    }
  }
  await load();
  step.set(STEP.open);
  if (!clips.length) return;
  const add = (fresh: boolean) =>
    change("Generating", "The clips were not added", (now) => {
      const kept = fresh ? [] : now.clips.flatMap((clip) => clip.files);
      const couples = now.couples && !fresh && clips.length % 2 === 0;
      return graphs.choose({ files: [...new Set([...kept, ...clips])], couples, fresh });
    });
  const fresh = !!sheet.value?.built_in;
  const added = await add(fresh);
  if (fresh || !added) return;
  const offer = { label: "Start a new project instead", accept: () => add(true) };
  tell({ text: `Added to ${added.name}.`, offer });
}

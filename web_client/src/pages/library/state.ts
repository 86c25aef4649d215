/** The open take, the stretch that is chosen in it, and that stretch's hits. */

import { Store } from "../../ui/store";
import { attempt } from "../../ui/Toasts";
import type * as wire from "../../wire/messages";
import { library } from "./api";
import { RATE, same } from "./names";
import { leftOut, usualScope } from "./places";
import { type Pose, posesOf, staged, timing } from "./reel";

const HITS = 20;
/** A take of one kind of move is searched for as a whole if it is no longer than `first`. */
const STEPS = { first: 15 * RATE, longest: 60 * RATE };

export interface OpenTake {
  whole: wire.LibraryStretch;
  features: Uint8Array;
  spans: wire.LibrarySpan[];
}
export interface Played {
  stretch: wire.LibraryStretch;
  poses: Pose[];
}
export interface Found extends Played {
  stretch: wire.LibraryHit;
  stepAt(queryStep: number): number;
}
type Options = Pick<wire.LibrarySearch, "features" | "tolerance" | "mirror">;

export const catalogue = new Store<wire.LibraryCatalogue | null>(null);
export const take = new Store<OpenTake | null>(null);
export const selected = new Store<wire.LibraryStretch | null>(null);
export const options = new Store<Options>({ features: [], tolerance: null, mirror: false });
/** Where the user has chosen to search, or empty. */
export const scope = new Store("");
export const result = new Store<{ query: Played; hits: Found[]; ms: number } | null>(null);
export const searching = new Store(false);
/** The rank, from 0, of the hit that keys act on. */
export const current = new Store(0);
export const playing = new Store(!matchMedia("(prefers-reduced-motion: reduce)").matches);
/** Steps into the query. */
export const playhead = new Store(0);
/** The stretches that the next template is learnt from. */
export const examples = new Store<wire.LibraryStretch[]>([]);

let opening = 0;
let searchIsDue = false;

export async function openTake(file: string, steps: number, part?: wire.LibraryStretch) {
  const [turn, whole] = [++opening, { file, start: 0, end: steps }];
  const loading = Promise.all([library.features(whole), library.spans(file, options.value.mirror)]);
  const loaded = await attempt("The take was not opened", loading);
  if (!loaded || turn !== opening) return;
  const [features, spans] = loaded;
  take.set({ whole, features, spans });
  const oneMove = steps <= STEPS.first && spans.every(({ name }) => name === spans[0].name);
  if (part) select(part.start, part.end);
  else if (oneMove || !spans.length) select(0, STEPS.first);
  else select(spans[0].start, spans[0].end);
}

/** For when the takes, the templates or the options have changed. */
export function reopen(): void {
  const [open, part] = [take.value?.whole, selected.value ?? undefined];
  if (open) void openTake(open.file, catalogue.value?.takes[open.file] ?? open.end, part);
}

export function select(from: number, to: number): void {
  if (!take.value) return;
  const { file, end: steps } = take.value.whole;
  const start = Math.max(0, Math.min(steps - 1, Math.round(from)));
  const end = Math.max(start + 1, Math.min(steps, Math.round(to), start + STEPS.longest));
  selected.set({ file, start, end });
  void search();
}

/** One search is under way at a time, and the newest wish follows it. */
async function search(): Promise<void> {
  searchIsDue = true;
  if (searching.value) return;
  searching.set(true);
  while (searchIsDue && selected.value) {
    searchIsDue = false;
    const found = await attempt("Nothing was searched", find(selected.value), "search");
    if (searchIsDue) continue;
    current.set(0);
    playhead.set(0);
    result.set(found ?? null);
  }
  searching.set(false);
}

async function find(query: wire.LibraryStretch) {
  const files = Object.keys(catalogue.value?.takes ?? {});
  const without = leftOut(usualScope(scope.value, files, query.file), files);
  const answer = await library.search({ query, without, top: HITS, ...options.value });
  if (searchIsDue) return undefined;
  const load = async (stretch: wire.LibraryStretch) =>
    staged(posesOf(await library.joints(stretch)));
  const [poses, ...others] = await Promise.all([answer.query, ...answer.hits].map(load));
  const hits = answer.hits.map((stretch, at) => ({
    stretch,
    poses: others[at],
    stepAt: timing(stretch.path, others[at].length, poses.length),
  }));
  return { query: { stretch: answer.query, poses }, hits, ms: answer.ms };
}

export function toggleExample({ file, start, end }: wire.LibraryStretch): void {
  const stretch = { file, start, end };
  const others = examples.value.filter((each) => !same(each, stretch));
  examples.set(others.length < examples.value.length ? others : [...others, stretch]);
}

/** What the Stage and the Studio share. */

import { Store, useStore } from "../ui/store";
import { attempt } from "../ui/Toasts";
import { useShowState } from "../ui/use-show";
import { performers } from "../wire/api";
import type { CastMember, Performer, PerformerChange } from "../wire/messages";

export type PanelName = "Settings" | "Takes" | "Share" | "Face" | "Status";

export interface DropTaker {
  (files: File[]): Promise<void>;
  /** What becomes of the files. */
  hint?: string;
  /** Whether it takes folders too. */
  folders?: boolean;
}

export const openPanel = new Store<PanelName | null>(null);
/** The id of the performer whom the controls act on. */
export const selection = new Store<number | null>(null);
export const watchOnly = new Store(false);
/** Counts the files added to the takes, so that their list is fetched anew. */
export const takesAdded = new Store(0);
/** Set by a page that has its own use for dropped files. */
export const dropTaker = new Store<DropTaker | null>(null);

export function useSelected(): Performer | undefined {
  const { scene } = useShowState();
  const selected = useStore(selection);
  return scene.performers.find(({ id }) => id === selected) ?? scene.performers[0];
}

export function changePerformer({ id }: Performer, change: PerformerChange) {
  return attempt("That was not changed", performers.change(id, change));
}

export function putOnStage({ id }: Performer, characters: number[]) {
  return attempt("The character was not changed", performers.cast(id, { characters }));
}

/** Only a puppet has lessons. Every other kind of character follows a performer as it comes. */
export function needsTeaching({ kind, taught }: CastMember): boolean {
  return kind === "puppet" && !taught;
}

export function studioAddress(character: number): string {
  return `/studio?character=${character}`;
}

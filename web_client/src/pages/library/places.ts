/** The library's top folders, and which of them a search looks in. */

import { OWN_FOLDER } from "./names";

export const BUILT_IN = `${OWN_FOLDER}Built-in moves`;
export const [ALL, MINE] = ["all", "mine"];

function placeOf(file: string): string {
  const folders = file.split("/").slice(0, -1);
  return folders.slice(0, file.startsWith(OWN_FOLDER) ? 3 : 1).join("/");
}

export function byPlace(files: string[]): Map<string, string[]> {
  const places = new Map(files.map((file): [string, string[]] => [placeOf(file), []]));
  for (const file of files) places.get(placeOf(file))?.push(file);
  return places;
}

/** Unless another is `chosen`, the built-in moves step back once there are other takes to find. */
export function usualScope(chosen: string, files: string[], open: string): string {
  if ([ALL, MINE, ...byPlace(files).keys()].includes(chosen)) return chosen;
  const own = files.some((file) => file !== open && placeOf(file) !== BUILT_IN);
  return own && placeOf(open) !== BUILT_IN ? MINE : ALL;
}

export function leftOut(scope: string, files: string[]): string[] {
  if (scope === ALL || scope === MINE) return scope === MINE ? [BUILT_IN] : [];
  const others = [...byPlace(files)].filter(([place]) => place !== scope);
  // Loose files lie in the folder that holds the others, so they are named one by one.
  return others.flatMap(([place, its]) => (`${place}/` === OWN_FOLDER ? its : place));
}

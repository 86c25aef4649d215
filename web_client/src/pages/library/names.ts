/** What takes, stretches and templates are called and coloured on the page. */

import type { LibraryStretch } from "../../wire/messages";

/** Steps a second, as in the catalogue. */
export const RATE = 15;
export const OWN_FOLDER = "library/files/";
export const QUERY_COLOUR = "#ffc27d";
export const HIT_COLOUR = "#9db8f0";
const TEMPLATE_COLOURS = [
  "#62d5ff",
  "#ff8fc7",
  "#8ff0a4",
  "#c2a3ff",
  "#ffd166",
  "#ff9d76",
  "#6fe3d2",
];

export const templateColour = (at: number) => TEMPLATE_COLOURS[at % TEMPLATE_COLOURS.length];
export const isPerformed = (file: string) => file.startsWith("live:");
export const baseName = (file: string) => file.slice(file.lastIndexOf("/") + 1);
export const folderOf = (file: string) => file.slice(0, file.lastIndexOf("/"));
export const seconds = (steps: number) => (steps / RATE).toFixed(1);
export const times = ({ start, end }: LibraryStretch) => `${seconds(start)} to ${seconds(end)} s`;

export function takeName(file: string): string {
  return isPerformed(file) ? `Your move ${file.slice(5)}` : baseName(file).replace(/\.\w+$/, "");
}

export function folderName(folder: string): string {
  if (folder === "takes") return "The show's takes";
  return folder.replace(OWN_FOLDER, "").replace(/^library\/files$/, "Added files");
}

export function same(a: LibraryStretch, b: LibraryStretch): boolean {
  return a.file === b.file && a.start === b.start && a.end === b.end;
}

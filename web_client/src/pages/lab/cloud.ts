/** Points to draw, wherever they come from. */

export interface Cloud {
  /** Of the first points. The rest are unlabeled. */
  names: string[];
  links: [number, number][];
  /** x, y and z of each point in metres, NaN where missing. */
  points: Float32Array;
  /** Earlier frames, the newest first. */
  past: Float32Array[];
  isFilled(marker: number): boolean;
}

export const TRAIL = { seconds: 0.4, steps: 12 };
export const COLOURS = {
  left: "#62d5ff",
  right: "#ff8fc7",
  middle: "#e9ebf4",
  unused: "#969db6",
  filled: "#74e0a7",
  gap: "#ffc27d",
  fault: "#e5484d",
};

/** Of `SUBJECT:MARKER`. The subject may be empty. */
export function splitName(name: string): { subject: string; own: string } {
  const colon = name.lastIndexOf(":");
  return { subject: name.slice(0, Math.max(colon, 0)), own: name.slice(colon + 1) };
}

/** The marker that a typed name stands for: in any letter case, and of the same subject as `own`. */
export function meant(typed: string, names: string[], own = ""): string {
  const forms = [typed, `${splitName(own).subject}:${typed}`].map((each) => each.toLowerCase());
  if (names.includes(typed)) return typed;
  return names.find((name) => forms.includes(name.toLowerCase())) ?? typed;
}

/** By the side of the body that the name tells. */
export function markerColour(name: string): string {
  const { own } = splitName(name);
  if (/^(L[A-Z_0-9]|[Ll]eft|l_)|(_[Ll]|left)$/.test(own)) return COLOURS.left;
  return /^(R[A-Z_0-9]|[Rr]ight|r_)|(_[Rr]|right)$/.test(own) ? COLOURS.right : COLOURS.middle;
}

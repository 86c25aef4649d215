import { type MatchEvent, NOBODY, type Team, type Timeline } from "../../../match/timeline";

/** Without the initial: "Marsh" for "K. Marsh". */
export function surname(timeline: Timeline, person: number): string {
  if (person === NOBODY) return "";
  const { name, shirt } = timeline.player(person);
  return name.replace(/^(\p{L}\.\s*)+(?=\S)/u, "") || `No. ${shirt}`;
}

export function scorer(timeline: Timeline, goal: MatchEvent): string {
  const name = surname(timeline, goal.player);
  return goal.outcome === "own_goal" ? `${name} (own goal)`.trim() : name;
}

/** Three letters for each team, and not the same three. */
export function shortNames(teams: Pick<Team, "name">[]): string[] {
  const cut = (text: string) => Array.from(text.replace(/\s/g, "")).slice(0, 3).join("");
  const words = teams.map(({ name }) => name.toUpperCase().split(/\s+/));
  const plain = words.map((all) => cut(all.find((word) => word.length > 3) ?? all.join("")));
  if (plain[0] !== plain[1]) return plain;
  return words.map((all, side) => cut(plain[side].slice(0, 2) + all[all.length - 1]));
}

/** A kit's colour, if it is one: a dropped log may hold any text. */
export function colourOf({ kit }: { kit: Record<string, string> }, part = "shirt"): string {
  return /^#[0-9a-f]{6}$/i.test(kit[part]) ? kit[part] : "#cccccc";
}

/** Black or white, whichever reads on that colour. */
export function inkOn(colour: string): string {
  const [r, g, b] = [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
  return 0.3 * r + 0.59 * g + 0.11 * b > 145 ? "#10131f" : "#ffffff";
}

/** Who wears what, so that the two teams, their keepers and the referee can be told apart. */

import type { Kit, Team } from "./timeline";

/** Between two sRGB colours, each channel from 0 to 1. Nearer ones look alike from the stands. */
const LEAST_GAP = 0.35;
const SPARES = ["#f4f4f0", "#1a1c22", "#f0c419", "#e0407f", "#35c4b5", "#f07a1a", "#7a4fd8"];

/** The away team changes its shirts if they clash, and then each keeper. */
export function withoutClashes([home, away]: Team[]): Team[] {
  const shirt = unlike([home.kit.shirt], away.kit.shirt, away.kit.trim, away.kit.shorts);
  const change = shirt === away.kit.shirt ? {} : { shirt, socks: shirt, trim: away.kit.shirt };
  const first = unlike([home.kit.shirt, shirt], home.kit.keeper);
  const second = unlike([home.kit.shirt, shirt], away.kit.keeper);
  return [
    { ...home, kit: { ...home.kit, keeper: first } },
    { ...away, kit: { ...away.kit, ...change, keeper: second } },
  ];
}

export function refereeKit(teams: Team[]): Kit {
  const [black, worn] = [SPARES[1], teams.flatMap(({ kit }) => [kit.shirt, kit.keeper])];
  const shirt = unlike(worn, black, "#d8f03a");
  return {
    shirt,
    shorts: black,
    socks: black,
    trim: shirt === black ? "#d8f03a" : black,
    keeper: shirt,
  };
}

function unlike(worn: string[], ...wishes: string[]): string {
  const channel = (colour: string, at: number) =>
    Number.parseInt(colour.slice(at, at + 2), 16) / 255;
  const gap = (a: string, b: string) =>
    Math.hypot(...[1, 3, 5].map((at) => channel(a, at) - channel(b, at)));
  const free = (colour: string) => worn.every((other) => gap(colour, other) >= LEAST_GAP);
  return [...wishes, ...SPARES].find(free) ?? wishes[0];
}

/** Which colour each dancer wears, and what is drawn on one whose groups are being built. */

import { Color, Vector3 } from "three";
import type { GraphSettings, GraphSheet } from "../../wire/messages";
import type { Crowd } from "./crowd";
import type { Shown } from "./players";
import { groupColour } from "./state";

const [WHITE, CONTACT] = [new Color("#ffffff"), new Color("#35e07a")];
const FOLLOWER = new Color("#ff8fc7");
/** Cool and warm by turns, so that partners differ. */
const CROWD = ["#8d9bf0", "#f2c078", "#6fcfbd", "#f08f7d", "#b7a0ee", "#efd9c0"].map(
  (colour) => new Color(colour),
);
const ARROW_M = 0.45;

/** Returns each dancer's points. */
export function dress(
  figures: Crowd,
  { bodies, points }: Shown,
  { settings, play, couples }: GraphSheet,
  picks: string[] | null,
): Vector3[][] {
  const groups = settings.groups.map((_, number) => new Color(groupColour(number)));
  const dancers: Vector3[][] = [];
  figures.clear();
  for (let first = 0; first < points.length; first += 3 * dancers[dancers.length - 1].length) {
    const [number, body] = [dancers.length, bodies[dancers.length % bodies.length]];
    const own = body.groups.map((_, at) => new Vector3().fromArray(points, first + 3 * at));
    const plain =
      number === 1 && (couples || play.couple) ? FOLLOWER : CROWD[number % CROWD.length];
    const colourOf = (point: number) => {
      const lead = settings.contacts.includes(body.names[point])
        ? CONTACT
        : groups[body.groups[point]];
      return ((!number && lead) || plain).clone();
    };
    figures.add(body, own, colourOf, !!picks && !number);
    dancers.push(own);
  }
  if (picks)
    annotate(figures, (name) => dancers[0][bodies[0].names.indexOf(name)], picks, settings);
  return dancers;
}

function annotate(
  figures: Crowd,
  find: (name: string) => Vector3 | undefined,
  picks: string[],
  { groups }: GraphSettings,
): void {
  for (const point of picks.map(find)) if (point) figures.ball(point, 0.04, WHITE);
  for (const [number, { heading, up }] of groups.entries()) {
    for (const [from, to] of [heading, up].map((pair) => pair?.map(find) ?? [])) {
      if (!from || !to) continue;
      const tip = to.clone().sub(from).setLength(ARROW_M).add(to);
      figures.limb(from, tip, 0.008, WHITE);
      figures.ball(tip, 0.022, new Color(groupColour(number)));
    }
  }
}

/** A knockout as a tree, from its draw and the ties that have been played. */

import type { Fixture } from "../../wire/messages";

export interface Tie {
  /** Null for a bye, and undefined while it is not known who will be here. */
  clubs: (number | null | undefined)[];
  fixture?: Fixture;
  winner?: number;
}

function winnerOf({ score, shoot_out: kicks, home, away }: Fixture): number | undefined {
  const goals = kicks ?? score;
  return goals ? (goals[0] > goals[1] ? home : away) : undefined;
}

/** Round by round, to the final. Neighbours in `bracket` meet first. */
export function treeOf(bracket: (number | null)[], fixtures: Fixture[]): Tie[][] {
  const knockout = fixtures.filter(({ stage }) => stage === "knockout");
  const rounds: Tie[][] = [];
  for (let places: Tie["clubs"] = bracket; places.length > 1; ) {
    const ties = Array.from({ length: places.length / 2 }, (_, k): Tie => {
      const clubs = places.slice(2 * k, 2 * k + 2);
      if (clubs.includes(null)) return { clubs, winner: clubs[0] ?? clubs[1] ?? undefined };
      const fixture = knockout.find(
        ({ home, away }) => clubs.includes(home) && clubs.includes(away),
      );
      return { clubs, fixture, winner: fixture && winnerOf(fixture) };
    });
    rounds.push(ties);
    places = ties.map(({ winner }) => winner);
  }
  return rounds;
}

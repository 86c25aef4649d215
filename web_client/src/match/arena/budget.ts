/** What a weak graphics card gives up, after the pixels that the stage's `Quality` takes first. */

import type { Quality } from "../../stage/quality";

export interface Budget {
  pixelRatio: number;
  /** The side of the shadow map, or 0 for just the soft shade under each player. */
  shadowTexels: number;
  /** The share of the fans, the raindrops and the snowflakes that is drawn. */
  specks: number;
  /** Players have the detail of ones that are this much as tall on screen. */
  detail: number;
}

const TIERS = [
  { shadowTexels: 2048, specks: 1, detail: 1 },
  { shadowTexels: 1024, specks: 1, detail: 0.7 },
  { shadowTexels: 0, specks: 0.55, detail: 0.45 },
];

export function budgetOf(quality: Quality, deviceRatio: number): Budget {
  // On a screen of the highest ratio, every step that it has taken shows.
  const share = quality.pixelRatio(2) / 2;
  return {
    pixelRatio: quality.pixelRatio(deviceRatio),
    ...TIERS[share > 0.7 ? 0 : share > 0.45 ? 1 : 2],
  };
}

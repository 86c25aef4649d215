/** Performers' recent poses, kept by the match's time so that they go with the picture. */

import type { PerformedBodies } from "../../../wire/messages";

/** Enough for the replays of a goal. */
const KEPT_S = 90;
const STALE_S = 1;

interface Pose {
  side: number;
  shirt: number;
  values: Int16Array;
}

export class Bodies {
  private readonly moments: { t: number; poses: Pose[] }[] = [];

  add({ t, bodies }: PerformedBodies): void {
    const poses = bodies.map(({ side, shirt, values }) => {
      const bytes = Uint8Array.from(atob(values), (letter) => letter.charCodeAt(0));
      return { side, shirt, values: new Int16Array(bytes.buffer) };
    });
    this.moments.push({ t, poses });
    while (this.moments[0].t < t - KEPT_S) this.moments.shift();
  }

  at(t: number): Pose[] {
    let k = this.moments.length - 1;
    while (k >= 0 && this.moments[k].t > t) k--;
    return k >= 0 && this.moments[k].t > t - STALE_S ? this.moments[k].poses : [];
  }
}

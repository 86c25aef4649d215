/** Where a performer, a keyboard or a gamepad takes over a player of the live match. */

import type { Arena } from "../../../match/arena/arena";
import type { OnAir } from "../../../wire/messages";
import type { LiveMatch } from "../live/live";
import type { Viewing } from "../viewing";

export interface PlayProps {
  /** Null without WebGL. */
  arena: Arena | null;
  live: LiveMatch;
  onAir: OnAir;
  /** See its `beforeDraw`, `followed` and `keysTaken`. */
  viewing: Viewing;
}

/** Mounted for every viewer of a live match, and seen under the side panel's Play tab. */
export function PlayPanel(_: PlayProps) {
  return null;
}

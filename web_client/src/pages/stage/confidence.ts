/** How near a performer is to the taught poses, as the mean over their characters. */

import { useEffect, useState } from "preact/hooks";
import type { Show } from "../../wire/show";

export const LOW_PERCENT = 35;
/** Any faster, and the number cannot be read. */
const REFRESH_MS = 125;
const MEMORY_MS = 4000;

/** Calls `tell` with the newest percentage, at a steady pace. Returns the function that stops. */
export function watchConfidence(show: Show, performer: number, tell: (percent: number) => void) {
  let confidence = 0;
  const stop = show.onFrame(({ characters }) => {
    const own = characters.filter((pose) => pose.performer === performer);
    if (own.length) confidence = own.reduce((sum, pose) => sum + pose.confidence, 0) / own.length;
  });
  const timer = setInterval(() => tell(Math.round(100 * confidence)), REFRESH_MS);
  return () => {
    stop();
    clearInterval(timer);
  };
}

/** Whether it has been low for some seconds. It starts afresh when `situation` changes. */
export function useStraying(show: Show, performer: number | undefined, situation: string): boolean {
  const [straying, setStraying] = useState(false);
  useEffect(() => {
    setStraying(false);
    if (performer === undefined) return;
    let lately = 100;
    return watchConfidence(show, performer, (percent) => {
      lately += ((percent - lately) * REFRESH_MS) / MEMORY_MS;
      // With room between the two limits, the advice does not flicker.
      setStraying((was) => lately < LOW_PERCENT + (was ? 15 : 0));
    });
  }, [show, performer, situation]);
  return straying;
}

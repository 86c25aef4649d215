/** Changes to a line-up. `shown` is who would play now, by slot. */

import type { Orders, PitchPlace } from "../../wire/messages";

/** Put a player in a slot. If he had another, the two change places. With null the slot is open. */
export function fielded(
  orders: Orders,
  shown: number[],
  slot: number,
  shirt: number | null,
): Orders {
  const eleven = orders.eleven.map((each) =>
    each === shirt || each === shown[slot] ? null : each,
  );
  const from = shirt === null ? -1 : shown.indexOf(shirt);
  if (from >= 0) eleven[from] = shown[slot];
  eleven[slot] = shirt;
  return { ...orders, eleven, bench: orders.bench.filter((each) => !eleven.includes(each)) };
}

/** Chosen players keep a slot of their kind, where the new formation has one. The rest are open. */
export function reshaped(eleven: Orders["eleven"], from: PitchPlace[], to: PitchPlace[]) {
  const left = from.map((place, slot) => ({ ...place, shirt: eleven[slot] }));
  return to.map(({ position }) => {
    const at = left.findIndex((each) => each.position === position);
    return at < 0 ? null : left.splice(at, 1)[0].shirt;
  });
}

/** Who plays whom, and with what body, row by row. See docs/reference/match-log.md. */

const LIMBS = ["Shoulder", "Arm", "ForeArm", "Hand", "UpLeg", "Leg", "Foot"];
export const POSED_JOINTS = [
  ...["Hips", "Spine", "Spine1", "Spine2", "Neck", "Head"],
  ...["Left", "Right"].flatMap((side) => LIMBS.map((limb) => side + limb)),
];
export const POSE_SIZE = 3 * POSED_JOINTS.length + 1;
/** A body takes over from the player's own moves, and gives way to them, in so many rows. */
const FADE_ROWS = 3;

export interface Spell {
  player: number;
  name: string;
  tick: number;
  ticks: number;
  /** If they play by body: each of a pose's numbers in turn, as differences from row to row. */
  steps: ArrayLike<number> | null;
}

/** A body `share` of the way from one pose to the next, of which `weight` shows. */
export interface Performed {
  from: Int8Array;
  to: Int8Array;
  share: number;
  weight: number;
}

export class Spells {
  /** By player, and then by row. */
  private readonly names: string[][] = [];
  private readonly poses: Int8Array[][] = [];

  add({ player, name, tick, ticks, steps }: Spell): void {
    this.names[player] ??= [];
    this.poses[player] ??= [];
    const all = new Int8Array(steps ? ticks * POSE_SIZE : 0);
    for (let row = 0, at = 0; row < ticks; row++) {
      this.names[player][tick + row] = name;
      if (!steps) continue;
      for (let k = 0; k < POSE_SIZE; k++, at++)
        all[at] = (row ? all[at - POSE_SIZE] : 0) + steps[k * ticks + row];
      this.poses[player][tick + row] = all.subarray(at - POSE_SIZE, at);
    }
  }

  /** Whoever has taken the player over. `row` need not be whole, here and below. */
  name(player: number, row: number): string | undefined {
    return this.names[player]?.[Math.floor(row)];
  }

  /** It needs no row but the next, so a live match shows what its log will. */
  body(player: number, row: number): Performed | null {
    const poses = this.poses[player];
    if (!poses) return null;
    const [whole, share] = [Math.floor(row), row % 1];
    let [from, shown]: [Int8Array | undefined, number] = [undefined, 0];
    for (let back = FADE_ROWS; back >= 0; back--) {
      const pose = poses[whole - back];
      from = pose ?? from;
      if (pose) shown += back === FADE_ROWS ? 1 - share : back ? 1 : share;
    }
    if (!from) return null;
    return {
      from,
      to: (poses[whole] && poses[whole + 1]) ?? from,
      share,
      weight: shown / FADE_ROWS,
    };
  }
}

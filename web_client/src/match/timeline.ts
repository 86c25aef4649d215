/**
 * A match as rows and events, whole or still growing, to be sampled at any time.
 *
 * Places are in pitch coordinates, as in docs/reference/match-log.md: metres from the centre spot, x along
 * the 105 m side, z up. Row `tick` is at `tick / RATE` seconds. Words are the log's, in lower case.
 */

import { Vector3 } from "three";
import { catmullRom } from "./maths";
import { Spells } from "./spells";
import { withoutClashes } from "./strips";

export const RATE = 10;
export const NOBODY = -1;
/** Stands for the referee wherever a person is asked for. Players are places in `shirts`. */
export const REFEREE = -2;

export type Weather = "dry" | "rain" | "snow";
export type Kit = Record<"shirt" | "shorts" | "socks" | "trim" | "keeper", string>;

export interface Player {
  name: string;
  shirt: number;
  position: string;
}

export interface Team {
  name: string;
  kit: Kit;
  eleven: Player[];
  bench: Player[];
}

export interface MatchHeader {
  seed: number;
  weather: Weather;
  cup: boolean;
  /** Home and away. */
  teams: Team[];
  /** The side and shirt number of each player. A live match may push more. */
  shirts: [number, number][];
}

/** As `EVENT` in sim/record.py. A place that is not known is NaN. */
export interface MatchEvent {
  tick: number;
  endTick: number;
  type: string;
  outcome: string;
  body: string;
  technique: string;
  side: number;
  player: number;
  other: number;
  x: number;
  y: number;
  z: number;
  endX: number;
  endY: number;
  endZ: number;
}

/** All that seldom changes. Intentions are by side, by side and line, or by player. */
export interface MatchState {
  period: number;
  inPlay: boolean;
  strategies: string[];
  lineGoals: string[][];
  groups: string[];
  roles?: string[];
  behaviours?: string[];
}

export interface Row {
  /** x, y, z */
  ball: ArrayLike<number>;
  /** x, y */
  referee: ArrayLike<number>;
  /** x and y of each of `shirts` in turn; NaN or left out while off the pitch. */
  players: ArrayLike<number>;
  /** Rows may share one object. */
  state: MatchState;
}

/** Two full squads. */
const MOST_PLAYERS = 46;
const FIRST_PLAYER = 5;
const WIDTH = FIRST_PLAYER + 2 * MOST_PLAYERS;
/** A longer step in one row is a cut, such as a change of ends, and is not smoothed over. */
const CUT_M = { person: 2, ball: 5 };

const columnOf = (person: number) => (person === REFEREE ? 3 : FIRST_PLAYER + 2 * person);

export class Timeline {
  /** With the kits that are worn, which are not the teams' own where those clash. */
  readonly header: MatchHeader;
  /** In order of `tick`. A live match may fill in an event's end and outcome later, in place. */
  readonly events: MatchEvent[] = [];
  readonly spells = new Spells();
  private readonly states: MatchState[] = [];
  private places = new Float32Array(0);

  /** `firstTick` is that of the first row, for a viewer who comes late. */
  constructor(
    header: MatchHeader,
    readonly firstTick = 0,
  ) {
    this.header = { ...header, teams: withoutClashes(header.teams) };
  }

  /** One less than `firstTick` while there are no rows. */
  get lastTick(): number {
    return this.firstTick + this.states.length - 1;
  }

  /** The time of the first row, in seconds. */
  get start(): number {
    return this.firstTick / RATE;
  }

  get end(): number {
    return Math.max(this.firstTick, this.lastTick) / RATE;
  }

  reserve(rows: number): void {
    if (rows * WIDTH <= this.places.length) return;
    const larger = new Float32Array(rows * WIDTH).fill(Number.NaN);
    larger.set(this.places);
    this.places = larger;
  }

  addRow({ ball, referee, players, state }: Row): void {
    const rows = this.states.length;
    if (rows * WIDTH >= this.places.length) this.reserve(2 * rows + 600);
    const row = this.places.subarray(rows * WIDTH, (rows + 1) * WIDTH);
    row.set(ball);
    row.set(referee, 3);
    row.set(players, FIRST_PLAYER);
    this.states.push(state);
  }

  /** Events may be from before `firstTick`, such as the goals that a late viewer missed. */
  addEvent(event: MatchEvent): void {
    this.events.splice(this.eventsBefore(event.tick + 1), 0, event);
  }

  player(person: number): Player {
    const [side, shirt] = this.header.shirts[person];
    const { eleven, bench } = this.header.teams[side];
    const found = [...eleven, ...bench].find((each) => each.shirt === shirt);
    return found ?? { name: "", shirt, position: "" };
  }

  /** Times outside the rows give the nearest row, here and below. There must be one. */
  state(t: number): MatchState {
    return this.states[Math.floor(this.rowAt(t))];
  }

  /** The events from `from` up to and including `to`, in seconds. */
  eventsBetween(from: number, to: number): MatchEvent[] {
    const [first, last] = [from * RATE - 1e-6, to * RATE + 1e-6];
    return this.events.slice(this.eventsBefore(first), this.eventsBefore(last));
  }

  /** Home's and away's goals up to `t`. */
  score(t: number): [number, number] {
    const goals = this.eventsBetween(0, t).filter(({ type }) => type === "goal");
    const home = goals.filter(({ side }) => side === 0).length;
    return [home, goals.length - home];
  }

  /** The ball's centre. It turns sharply where it is kicked, so rows are joined by lines. */
  ball(t: number, out = new Vector3()): Vector3 {
    const row = this.rowAt(t);
    const from = Math.floor(row);
    const p = this.places;
    const a = from * WIDTH;
    if (row - from < 1e-5) return out.fromArray(p, a);
    const b = a + WIDTH;
    const [x, y, z] = [p[b] - p[a], p[b + 1] - p[a + 1], p[b + 2] - p[a + 2]];
    const u = Math.hypot(x, y, z) < CUT_M.ball ? row - from : 0;
    return out.set(p[a] + u * x, p[a + 1] + u * y, p[a + 2] + u * z);
  }

  /** A player's or the referee's place, on a smooth curve with z = 0; null while off the pitch. */
  place(person: number, t: number, out = new Vector3()): Vector3 | null {
    const row = this.rowAt(t);
    const from = Math.floor(row);
    const p = this.places;
    const b = from * WIDTH + columnOf(person);
    if (!Number.isFinite(p[b])) return null;
    if (row - from < 1e-5) return out.set(p[b], p[b + 1], 0);
    const beside = (at: number, step: number) =>
      (p[at + step] - p[at]) ** 2 + (p[at + step + 1] - p[at + 1]) ** 2 < CUT_M.person ** 2
        ? at + step
        : at;
    const [a, c] = [beside(b, -WIDTH), beside(b, WIDTH)];
    const d = c === b ? c : beside(c, WIDTH);
    const u = row - from;
    const along = (k: number) => catmullRom(p[a + k], p[b + k], p[c + k], p[d + k], u);
    return out.set(along(0), along(1), 0);
  }

  /** The others who are within so many metres of someone, in the row at `t`. */
  near(person: number, t: number, metres: number): number[] {
    const { places } = this;
    const row = Math.floor(this.rowAt(t)) * WIDTH;
    const own = row + columnOf(person);
    const found = [];
    for (let k = -1; k < this.header.shirts.length; k++) {
      const other = k < 0 ? REFEREE : k;
      const at = row + columnOf(other);
      const x = places[at] - places[own];
      const y = places[at + 1] - places[own + 1];
      if (x * x + y * y < metres * metres && other !== person) found.push(other);
    }
    return found;
  }

  private rowAt(t: number): number {
    const row = t * RATE - this.firstTick + 1e-7;
    return Math.max(0, Math.min(row, this.states.length - 1));
  }

  private eventsBefore(tick: number): number {
    let [low, high] = [0, this.events.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.events[middle].tick < tick) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

/**
 * One person's way over the pitch: his place, his heading and the phase of his gait, row by row.
 *
 * Heading and phase depend on all that went before, so they are worked out once from the first row
 * and kept. That is what lets any time be drawn, in any order, with the same result.
 */

import { Vector3 } from "three";
import { clamp } from "../../stage/easing";
import { catmullRom, dice, mix, ramp, table, wrapped } from "../maths";
import { RATE, REFEREE, type Timeline } from "../timeline";
import { type Cue, type Cues, cuesUpTo, LEFT } from "./cues";
import { GROUNDED, LOOK_AHEAD_S, Room } from "./room";

const [X, Y, HEADING, PHASE, WIDTH] = [0, 1, 2, 3, 4];
const CUT_M = 2.5;
/** Cycles of two steps a second, by metres a second. */
const CADENCE = {
  speeds: [0, 0.6, 1.4, 2.4, 4, 6, 8.5],
  rates: [0.7, 0.8, 1.05, 1.35, 1.48, 1.75, 2.1],
};
const FOOTWORK = ["kick", "trap", "tackle"];

const [spot, other, ball] = [new Vector3(), new Vector3(), new Vector3()];

export class Track {
  private rows = new Float32Array(0);
  private count = 0;
  /** The rows that more of a live match can no longer change. */
  private settled = 0;
  private knownTick = -1;
  private readonly keeper: boolean;
  private readonly room: Room;

  constructor(
    private readonly timeline: Timeline,
    private readonly cues: Cues,
    private readonly person: number,
  ) {
    this.keeper = person !== REFEREE && timeline.player(person).position === "keeper";
    this.room = new Room(timeline, cues);
  }

  /** Work out the rows that a pose at `t` needs. */
  prepare(t: number): void {
    const { timeline } = this;
    if (timeline.lastTick !== this.knownTick) this.count = this.settled;
    this.knownTick = timeline.lastTick;
    const wanted = Math.ceil((Math.max(t, timeline.start) + 2.5) * RATE) - timeline.firstTick;
    if (wanted * WIDTH > this.rows.length) {
      const larger = new Float32Array((wanted + 3000) * WIDTH);
      larger.set(this.rows);
      this.rows = larger;
    }
    const cues = this.cues.of(this.person);
    while (this.count < wanted) this.addRow(cues);
    const certain = timeline.lastTick - timeline.firstTick - 2 * RATE;
    this.settled = clamp(certain, 0, this.count);
  }

  place(t: number, out = new Vector3()): Vector3 {
    return out.set(this.sample(t, X), this.sample(t, Y), 0);
  }

  velocity(t: number, out = new Vector3()): Vector3 {
    this.place(t + 0.15, out)
      .sub(this.place(t - 0.15, other))
      .divideScalar(0.3);
    return out.length() > 14 ? out.setScalar(0) : out;
  }

  /** Not wrapped, so that two headings can be mixed. */
  heading(t: number): number {
    return this.sample(t, HEADING);
  }

  /** Whole at the left foot's mid-stance. It always rises. */
  phase(t: number): number {
    const row = this.rowAt(t);
    const at = Math.floor(row) * WIDTH + PHASE;
    return mix(this.rows[at], this.rows[at + WIDTH], row % 1);
  }

  /** When the gait is at `phase`, which it is near to at `t`. */
  timeOf(phase: number, t: number): number {
    const of = (row: number) => this.rows[row * WIDTH + PHASE];
    let row = Math.floor(this.rowAt(t));
    while (row > 0 && of(row) > phase) row--;
    while (row < this.count - 2 && of(row + 1) < phase) row++;
    return this.timeline.start + (row + (phase - of(row)) / (of(row + 1) - of(row))) / RATE;
  }

  private rowAt(t: number): number {
    return clamp(t * RATE - this.timeline.firstTick + 1e-7, 0, this.count - 3);
  }

  private sample(t: number, column: number): number {
    const { rows } = this;
    const row = this.rowAt(t);
    const beside = (at: number, step: number) =>
      Math.abs(rows[at + step] - rows[at]) + Math.abs(rows[at + step + Y] - rows[at + Y]) < CUT_M
        ? at + step
        : at;
    const b = Math.floor(row) * WIDTH;
    const [a, c] = [beside(b, -WIDTH), beside(b, WIDTH)];
    const d = c === b ? c : beside(c, WIDTH);
    return catmullRom(
      rows[a + column],
      rows[b + column],
      rows[c + column],
      rows[d + column],
      row % 1,
    );
  }

  private addRow(cues: Cue[]): void {
    const { rows, timeline } = this;
    const at = this.count * WIDTH;
    const t = timeline.start + this.count++ / RATE;
    const was = at ? at - WIDTH : at;
    if (!at) rows.set([0, 0, 0, dice(this.person)()]);
    const upTo = cuesUpTo(cues, t - 0.01);
    const [last, next] = [cues[upTo - 1], cues[upTo]];

    if (t > timeline.end + 0.01 && was) {
      // The feet of a live match have to aim for places that are not known yet.
      const step = (axis: number) => clamp(rows[was + axis] - rows[was - WIDTH + axis], -0.9, 0.9);
      spot.set(rows[was + X] + step(X), rows[was + Y] + step(Y), 0);
    } else if (!this.room.place(this.person, t, spot)) spot.set(0, -99, 0);
    const [dx, dy] = [spot.x - rows[was + X], spot.y - rows[was + Y]];
    const distance = Math.sqrt(dx * dx + dy * dy);
    const cut = !at || distance > CUT_M;
    const [speed, course] = [cut ? 0 : distance * RATE, Math.atan2(dy, dx)];

    const heading = rows[was + HEADING];
    let turn = wrapped(this.wantedHeading(t, speed, course) - heading);
    if (!cut) turn = clamp(0.4 * turn, -0.5, 0.5);
    if (last && t < last.t + (GROUNDED[last.move]?.[1] ?? 0.25)) turn = 0;
    const rowsLeft = next ? Math.round((next.t - t) * RATE) + 1 : Infinity;
    const cued = rowsLeft <= LOOK_AHEAD_S * RATE;
    if (cued) turn = wrapped(next.facing - heading) / Math.max(1, rowsLeft - 2);

    const askew = Math.abs(wrapped(course - heading));
    const quick = Math.max(
      ramp(askew, 0.5, 1.3) * ramp(speed, 0.2, 1.2),
      ramp(Math.abs(turn), 0.1, 0.4),
    );
    let stride = (table(speed, CADENCE.speeds, CADENCE.rates) + 0.55 * quick) / RATE;
    if (cued && FOOTWORK.includes(next.move)) {
      // He shortens or quickens his steps so as to be on the other foot when he meets the ball.
      const usual = stride * rowsLeft;
      const gap = (next.side === LEFT ? 0.5 : 0) - rows[was + PHASE];
      const cycles = gap + Math.max(Math.round(usual - gap), Math.ceil(0.3 * usual - gap));
      stride = Math.min(cycles / rowsLeft, 0.32);
    }
    rows[at + X] = spot.x;
    rows[at + Y] = spot.y;
    rows[at + HEADING] = heading + turn;
    rows[at + PHASE] = rows[was + PHASE] + stride;
  }

  /** He watches the ball until he has to run. */
  private wantedHeading(t: number, speed: number, course: number): number {
    this.timeline.ball(t, ball).sub(spot);
    const near = ball.x * ball.x + ball.y * ball.y < 1;
    if (near && !this.timeline.state(t).inPlay) ball.set(-0.3 * spot.x, -spot.y, 0);
    const watching = Math.atan2(ball.y, ball.x);
    const off = wrapped(watching - course);
    const most = this.keeper ? 3.2 : 1;
    return (
      course +
      off *
        mix(
          ramp(speed, most + 0.9, most - 0.5),
          1,
          0.2 * ramp(Math.abs(off), 2.6, 1) * ramp(speed, 4.5, 2),
        )
    );
  }
}

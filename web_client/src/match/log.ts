/** Reads a `.match` file, as in docs/reference/match-log.md. */

import { inflateSync } from "three/addons/libs/fflate.module.js";
import { POSE_SIZE, type Spell } from "./spells";
import { type MatchEvent, type MatchHeader, type MatchState, Timeline } from "./timeline";

const VERSION = 1;
const MOST_ROWS = 4 * 36000;
const DAMAGED = "The match's file is damaged or cut off. Copy it again, or simulate it again.";

type Columns = Record<string, Int32Array>;

interface Header extends MatchHeader {
  rows: number;
  spacing: { ticks: number; grid_m: number };
  words: Record<string, string[]>;
  spells?: (Omit<Spell, "steps"> & { body: boolean })[];
}

interface Unpacked {
  header: Header;
  columns: Columns;
}

/** Throws an Error that is fit to show. `intentions` is the log's side file, if it has one. */
export function readMatch(log: Uint8Array, intentions?: Uint8Array): Timeline {
  const match = unpack("match", log);
  const { header, columns } = match;
  const { rows, seed, weather, cup, teams, shirts } = header;
  if (!(rows > 0 && rows <= MOST_ROWS)) throw new Error(DAMAGED);
  const people = readPeople(match);
  const ball = readBall(columns, rows);
  const states = readStates(match, intentions && unpack("intentions", intentions));

  const timeline = new Timeline({ seed, weather, cup, teams, shirts });
  timeline.reserve(rows);
  const width = 2 * shirts.length + 2;
  for (let row = 0, at = 0; row < rows; row++, at += width) {
    timeline.addRow({
      ball: ball.subarray(3 * row, 3 * row + 3),
      players: people.subarray(at, at + width - 2),
      referee: people.subarray(at + width - 2, at + width),
      state: states[row],
    });
  }
  for (const event of readEvents(match, ball)) timeline.addEvent(event);
  let posed = 0;
  for (const { body, ...spell } of header.spells ?? []) {
    const { player, tick, ticks } = spell;
    if (!shirts[player] || !(tick >= 0 && ticks > 0 && tick + ticks <= rows))
      throw new Error(DAMAGED);
    const steps = body ? columns.poses.subarray(posed, posed + ticks * POSE_SIZE) : null;
    if (steps && steps.length < ticks * POSE_SIZE) throw new Error(DAMAGED);
    posed += steps?.length ?? 0;
    timeline.spells.add({ ...spell, steps });
  }
  return timeline;
}

function unpack(kind: string, bytes: Uint8Array): Unpacked {
  const magic = `bunraku.${kind}\0`;
  const start = magic.length;
  if (bytes.length < start + 6 || new TextDecoder().decode(bytes.subarray(0, start)) !== magic)
    throw new Error(`This is not a .${kind} file. Open one that Bunraku wrote.`);
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  if (view.getUint32(start, true) !== crc32(bytes.subarray(start + 4))) throw new Error(DAMAGED);
  if (view.getUint16(start + 4, true) > VERSION)
    throw new Error("A newer Bunraku wrote this match. Upgrade Bunraku.");

  const data = inflateSync(bytes.subarray(start + 6));
  let at = data.indexOf(10);
  const header = JSON.parse(new TextDecoder().decode(data.subarray(0, at++)));
  const varint = () => {
    let [n, scale] = [0, 1];
    do {
      n += (data[at] & 127) * scale;
      scale *= 128;
    } while (data[at++] > 127);
    return n % 2 ? -(n + 1) / 2 : n / 2;
  };
  const columns: Columns = {};
  for (const [name, length] of Object.entries<number>(header.columns)) {
    if (length > data.length - at) throw new Error(DAMAGED);
    columns[name] = new Int32Array(length).map(varint);
  }
  return { header, columns };
}

function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (0xedb88320 & -(crc & 1));
  }
  return ~crc >>> 0;
}

function sums(steps: Int32Array): Int32Array {
  const totals = steps.slice();
  for (let i = 1; i < totals.length; i++) totals[i] += totals[i - 1];
  return totals;
}

/** (rows, people, 2), with the referee last. */
function readPeople({ header, columns: c }: Unpacked): Float32Array {
  const { ticks, grid_m } = header.spacing;
  const width = 2 * header.shirts.length + 2;
  const places = new Float32Array(header.rows * width).fill(Number.NaN);
  for (let span = 0, bend = 0, bump = 0; span < c.spans.length; span += 4) {
    const [person, start, rows, bumps] = c.spans.subarray(span, span + 4);
    const controls = Math.ceil(rows / ticks) + 3;
    for (const [axis, name] of ["x", "y"].entries()) {
      const path = places.subarray(start * width + 2 * person + axis);
      const p = sums(sums(c[`bend.${name}`].subarray(bend, bend + controls)));
      const weight = (u: number) => 4 + u * u * (3 * u - 6);
      for (let row = 0; row < rows; row++) {
        const k = Math.floor(row / ticks);
        const u = row / ticks - k;
        const v = 1 - u;
        const outer = p[k] * v * v * v + p[k + 3] * u * u * u;
        path[row * width] = (grid_m / 6) * (outer + p[k + 1] * weight(u) + p[k + 2] * weight(v));
      }
      for (let b = bump, peak = 0; b < bump + bumps; b++) {
        const [half, height] = [c["bump.width"][b], 0.1 * c[`bump.${name}`][b]];
        peak += c["bump.gap"][b];
        for (let row = Math.max(peak - half, 0); row < Math.min(peak + half, rows); row++)
          path[row * width] += height * (1 - ((row - peak) / half) ** 2) ** 2;
      }
    }
    bend += controls;
    bump += bumps;
  }
  return places;
}

/** (rows, 3) */
function readBall(c: Columns, rows: number): Float32Array {
  const [keys, ball] = [sums(c["ball.gap"]), new Float32Array(3 * rows)];
  for (const [axis, grid] of [0.1, 0.1, 0.055].entries()) {
    const p = sums(c[`ball.${"xyz"[axis]}`]);
    ball[axis] = grid * p[0];
    for (let k = 1; k < keys.length; k++) {
      const slope = (p[k] - p[k - 1]) / (keys[k] - keys[k - 1]);
      for (let row = keys[k - 1]; row <= keys[k]; row++)
        ball[3 * row + axis] = grid * (p[k] - slope * (keys[k] - row));
    }
  }
  return ball;
}

/** One for each row. Rows share an object until something changes. */
function readStates(match: Unpacked, side?: Unpacked): MatchState[] {
  const { rows, shirts } = match.header;
  const changes = new Set([0]);
  const runs = ({ header, columns }: Unpacked, name: string, channels: number) => {
    const values = new Uint8Array(rows * channels);
    let at = 0;
    for (const [run, length] of columns[`${name}.length`].entries()) {
      changes.add(at % rows);
      values.fill(columns[`${name}.value`][run], at, at + length);
      at += length;
    }
    const words = (row: number) =>
      Array.from({ length: channels }, (_, k) => header.words[name][values[k * rows + row]]);
    return { values, words };
  };
  const [period, inPlay] = [runs(match, "period", 1), runs(match, "in_play", 1)];
  const [strategies, groups] = [runs(match, "strategies", 2), runs(match, "groups", 2)];
  const lines = runs(match, "line_goals", 6);
  const roles = side && runs(side, "roles", shirts.length);
  const behaviours = side && runs(side, "behaviours", shirts.length);
  const stateAt = (row: number): MatchState => ({
    period: period.values[row],
    inPlay: inPlay.values[row] === 1,
    strategies: strategies.words(row),
    lineGoals: [lines.words(row).slice(0, 3), lines.words(row).slice(3)],
    groups: groups.words(row),
    roles: roles?.words(row),
    behaviours: behaviours?.words(row),
  });
  const states: MatchState[] = [];
  for (let row = 0; row < rows; row++)
    states.push(changes.has(row) ? stateAt(row) : states[row - 1]);
  return states;
}

function readEvents({ header, columns: c }: Unpacked, ball: Float32Array): MatchEvent[] {
  const used = [0, 0, 0, 0, 0, 0];
  return Array.from(sums(c["event.gap"]), (tick, i) => {
    const endTick = tick + c["event.ticks"][i];
    const [x, y, z, endX, endY, endZ] = ["x", "y", "z", "end_x", "end_y", "end_z"].map(
      (name, bit) => {
        if (!((c["event.known"][i] >> bit) & 1)) return Number.NaN;
        const row = Math.min(bit < 3 ? tick : endTick, header.rows - 1);
        return ball[3 * row + (bit % 3)] + 0.1 * c[`event.${name}`][used[bit]++];
      },
    );
    const [type, outcome, body, technique] = ["type", "outcome", "body", "technique"].map(
      (name) => header.words[name][c[`event.${name}`][i]],
    );
    const [side, player, other] = ["side", "player", "other"].map((name) => c[`event.${name}`][i]);
    const what = { type, outcome, body, technique, side, player, other };
    return { tick, endTick, ...what, x, y, z, endX, endY, endZ };
  });
}

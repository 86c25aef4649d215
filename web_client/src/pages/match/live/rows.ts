/** Reads the binary messages of /ws/match, as in docs/formats.md. */

import { inflateSync } from "three/addons/libs/fflate.module.js";
import { POSE_SIZE, type Spell } from "../../../match/spells";
import type { MatchEvent, Row } from "../../../match/timeline";
import type { LiveFixture } from "../../../wire/messages";

const [KIND, VERSION, HEADER_BYTES, EVENT_BYTES] = [2, 1, 16, 43];
const [BALL, REFEREE, PLAYERS] = [12, 15, 17];
const ABSENT = -32768;

export interface Rows {
  first: number;
  shirts: [number, number][];
  rows: Row[];
  /** By number. One that was sent before has changed. */
  events: [number, MatchEvent][];
  spells: Spell[];
}

/** Null for a message of another kind, or of another match. */
export function readRows(message: ArrayBuffer, { id, words }: LiveFixture): Rows | null {
  const header = new DataView(message);
  if (header.getUint8(0) !== KIND || header.getUint8(1) !== VERSION) return null;
  if (header.getUint32(4, true) !== id) return null;
  const [count, players, events] = [2, 12, 14].map((at) => header.getUint16(at, true));
  const bytes = inflateSync(new Uint8Array(message, HEADER_BYTES));
  const body = new DataView(bytes.buffer, bytes.byteOffset);

  const width = PLAYERS + 3 * players;
  const values = new Int16Array(count * width);
  let at = 2 * players;
  for (let column = 0; column < width; column++) {
    for (let row = 0, step = 0, value = 0; row < count; row++, at += 2) {
      step += body.getInt16(at, true);
      value += step;
      values[row * width + column] = value;
    }
  }
  const first = header.getUint32(8, true);
  return {
    first,
    spells: readSpells(bytes.subarray(at + events * EVENT_BYTES), first),
    shirts: Array.from({ length: players }, (_, i) => [bytes[2 * i], bytes[2 * i + 1]]),
    rows: Array.from({ length: count }, (_, row) =>
      readRow(Array.from(values.subarray(row * width, (row + 1) * width)), words),
    ),
    events: Array.from({ length: events }, (_, i) => readEvent(body, at + i * EVENT_BYTES, words)),
  };
}

function readSpells(bytes: Uint8Array, first: number): Spell[] {
  const spells: Spell[] = [];
  let at = 0;
  const take = (count: number) => {
    at += count;
    return bytes.subarray(at - count, at);
  };
  while (at < bytes.length) {
    const [player, row, ticks, body, letters] = take(5);
    const name = new TextDecoder().decode(take(letters));
    const steps = body ? take(ticks * POSE_SIZE) : null;
    spells.push({ player, name, tick: first + row, ticks, steps });
  }
  return spells;
}

function readRow(values: number[], words: LiveFixture["words"]): Row {
  const metres = (centimetres: number) => (centimetres === ABSENT ? Number.NaN : centimetres / 100);
  const named = (name: string, from: number, to: number) =>
    values.slice(from, to).map((number) => words[name][number]);
  const players = values.slice(PLAYERS);
  const minds = players.filter((_, i) => i % 3 === 2).map((mind) => Math.max(mind, 0));
  return {
    ball: values.slice(BALL, REFEREE).map(metres),
    referee: values.slice(REFEREE, PLAYERS).map(metres),
    players: players.filter((_, i) => i % 3 < 2).map(metres),
    state: {
      period: values[0],
      inPlay: values[1] === 1,
      strategies: named("strategies", 2, 4),
      lineGoals: [named("line_goals", 4, 7), named("line_goals", 7, 10)],
      groups: named("groups", 10, BALL),
      roles: minds.map((mind) => words.roles[mind >> 8]),
      behaviours: minds.map((mind) => words.behaviours[mind & 255]),
    },
  };
}

function readEvent(body: DataView, at: number, words: LiveFixture["words"]): [number, MatchEvent] {
  const [number, tick, endTick] = [0, 4, 8].map((k) => body.getInt32(at + k, true));
  const [type, outcome, part, technique] = ["type", "outcome", "body", "technique"].map(
    (name, k) => words[name][body.getUint8(at + 12 + k)],
  );
  const [side, player, other] = [16, 17, 18].map((k) => body.getInt8(at + k));
  const [x, y, z, endX, endY, endZ] = [19, 23, 27, 31, 35, 39].map((k) =>
    body.getFloat32(at + k, true),
  );
  const what = { type, outcome, body: part, technique, side, player, other };
  return [number, { tick, endTick, ...what, x, y, z, endX, endY, endZ }];
}

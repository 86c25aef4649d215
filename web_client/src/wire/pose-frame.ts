/** Reads the binary pose frames of docs/formats.md. */

const POSE_KIND = 1;
/** A mesh and a rig. */
const FORMS = [1, 2];
const WITH_CLOTH = 128;
const CLOTHS = ["cape", "banner", "flag"] as const;
const MISSING = -32768;

export type ClothKind = (typeof CLOTHS)[number];

export interface ClothPose {
  kind: ClothKind;
  rows: number;
  columns: number;
  /** (rows × columns + 2 rods, 3): the grid, then both ends of each rod. Without the travel. */
  points: Float32Array;
}

/** Lengths are in the character's own units. */
export interface CharacterPose {
  character: number;
  performer: number;
  /** From 0 to 1. */
  confidence: number;
  /** Over the ground so far: x, z. */
  travel: number[];
  position: number[];
  xyzw: number[];
  /** A mesh's coefficients, or a rig's values. */
  values: Int16Array;
  cloth?: ClothPose;
}

export interface PerformerPoints {
  performer: number;
  /** (N, 3), metres, Y up. NaN where missing. */
  points: Float32Array;
}

export interface PoseFrame {
  characters: CharacterPose[];
  performers: PerformerPoints[];
}

class Cursor {
  private offset = 0;
  constructor(private readonly view: DataView) {}

  get atEnd(): boolean {
    return this.offset >= this.view.byteLength;
  }

  /** Pass over `bytes`, and return where they began. */
  skip(bytes: number): number {
    this.offset += bytes;
    return this.offset - bytes;
  }

  uint8 = () => this.view.getUint8(this.skip(1));
  uint16 = () => this.view.getUint16(this.skip(2), true);
  int16 = () => this.view.getInt16(this.skip(2), true);
  float32 = () => this.view.getFloat32(this.skip(4), true);
  int16s = (count: number) => new Int16Array(this.view.buffer, this.skip(2 * count), count);
}

/** Undefined for a cloth that cannot be drawn. */
function readCloth(read: Cursor): ClothPose | undefined {
  const [number, rows, columns, rods] = Array.from({ length: 4 }, read.uint8);
  const origin = Array.from({ length: 3 }, read.float32);
  const step = read.float32();
  const counts = new Float32Array(read.int16s(3 * (rows * columns + 2 * rods)));
  const kind = CLOTHS[number - 1];
  if (!kind || rows < 2 || columns < 2 || ![...origin, step].every(Number.isFinite)) return;
  return { kind, rows, columns, points: counts.map((count, i) => origin[i % 3] + step * count) };
}

/** Return null for a message of another kind. Throws a RangeError if it is cut off. */
export function decodePoseFrame(buffer: ArrayBuffer): PoseFrame | null {
  const read = new Cursor(new DataView(buffer));
  if (read.atEnd || read.uint8() !== POSE_KIND) return null;
  read.skip(1); // The version, which the hello has settled.
  const count = read.uint16();
  read.skip(12); // The sequence number and the input's time.

  const frame: PoseFrame = { characters: [], performers: [] };
  for (let block = 0; block < count; block++) {
    const character = read.uint16();
    const performer = read.uint8();
    const form = read.uint8();
    const length = read.uint16();
    const pose: CharacterPose = {
      character,
      performer,
      confidence: read.uint16() / 65535,
      travel: Array.from({ length: 2 }, read.float32),
      position: Array.from({ length: 3 }, read.float32),
      xyzw: Array.from({ length: 4 }, () => read.int16() / 32767),
      values: read.int16s(length),
      cloth: form & WITH_CLOTH ? readCloth(read) : undefined,
    };
    // One NaN would stay in the smoothing for good.
    const finite = [...pose.travel, ...pose.position].every(Number.isFinite);
    if (FORMS.includes(form & ~WITH_CLOTH) && finite) frame.characters.push(pose);
  }
  while (!read.atEnd) {
    const performer = read.uint16();
    const length = 3 * read.uint16();
    const millimetres = read.int16s(length);
    const points = new Float32Array(length);
    for (let i = 0; i < length; i++) {
      points[i] = millimetres[i - (i % 3)] === MISSING ? Number.NaN : millimetres[i] / 1000;
    }
    frame.performers.push({ performer, points });
  }
  return frame;
}

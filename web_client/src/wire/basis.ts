/** Reads the `.basis` file of docs/formats.md. */

const VERSION = 1;
const HEADER_BYTES = 16;

/** What moves a mesh of V vertices, W of them distinct, by C coefficients. */
export interface Basis {
  /** (V,) the distinct vertex that each vertex follows. */
  weld: Uint32Array;
  /** (V,) vertices with one number share a normal. */
  normalGroup: Uint32Array;
  /** (W, 3) */
  mean: Float32Array;
  /** (C,) */
  step: Float32Array;
  /** (C, W, 3) */
  rows: Int16Array;
}

export function decodeBasis(buffer: ArrayBuffer): Basis {
  if (buffer.byteLength < HEADER_BYTES) throw new Error("its basis is cut off");
  const [version, vertices, distinct, count] = new Uint32Array(buffer, 0, 4);
  if (version !== VERSION) {
    throw new Error(`its basis is of version ${version}, and this page reads version ${VERSION}`);
  }
  const groupAt = HEADER_BYTES + 4 * vertices;
  const meanAt = groupAt + 4 * vertices;
  const stepAt = meanAt + 12 * distinct;
  const rowsAt = stepAt + 4 * count;
  if (buffer.byteLength < rowsAt + 6 * count * distinct) throw new Error("its basis is cut off");
  return {
    weld: new Uint32Array(buffer, HEADER_BYTES, vertices),
    normalGroup: new Uint32Array(buffer, groupAt, vertices),
    mean: new Float32Array(buffer, meanAt, 3 * distinct),
    step: new Float32Array(buffer, stepAt, count),
    rows: new Int16Array(buffer, rowsAt, 3 * count * distinct),
  };
}

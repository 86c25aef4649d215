/** Reads the values of a rig's character block, as in docs/formats.md. */

export interface RigValues {
  /** (turning, 4), xyzw. */
  rotations: Float32Array;
  /** (sliding, 3) */
  translations: Float32Array;
  weights: Float32Array;
}

/** Null if they are not those of a rig with this many of each channel, or are not finite. */
export function decodeRigValues(
  values: Int16Array,
  turning: number,
  sliding: number,
  morphs: number,
): RigValues | null {
  const firstWeight = 4 * turning + 6 * sliding;
  if (values.length !== firstWeight + morphs) return null;
  // Copied, since they need not lie at a multiple of four bytes.
  const translations = new Float32Array(values.slice(4 * turning, firstWeight).buffer);
  if (!translations.every(Number.isFinite)) return null;
  return {
    rotations: new Float32Array(values.subarray(0, 4 * turning)).map((part) => part / 32767),
    translations,
    weights: new Float32Array(values.subarray(firstWeight)).map((weight) => weight / 8192),
  };
}

/** The key poses of the moves that go to ground and get up again. */

import { diveRoll } from "./cues";
import type { Keys, Pose } from "./keyframes";

// biome-ignore format: a table
const CROUCHED: Pose = { hips: [-0.1, 0, 0.5], pelvis: [0, 0.7, 0], chest: [0, 0.35, 0], head: [0, -0.6, 0], leadFoot: [0.15, -0.16, 0.09, 0, -0.2], otherFoot: [-0.3, 0.14, 0.17, 0.9, 0.1], leadArm: [0.9, 0.25, 0, 0.6, 0.3], otherArm: [1, 0.3, 0, 0.3, 0.1] };
// biome-ignore format: a table
const RISEN: Pose = { hips: [0, 0, 0.86], pelvis: [0, 0.2, 0], chest: [0, 0.15, 0], head: [0, -0.2, 0], leadFoot: [0.1, -0.14, 0.09, 0, -0.2], otherFoot: [-0.1, 0.14, 0.09, 0, 0.2], leadArm: [0.1, 0.3, -0.2, 0.7, 0.4], otherArm: [0.1, 0.3, -0.2, 0.7, 0.4] };

// biome-ignore format: a table
export const SLIDE: Keys = [
  [-0.42, { hips: [0, 0, 0.84], pelvis: [0, 0.1, 0], chest: [0, 0.15, 0], head: [0, 0, 0], leadFoot: [0.1, -0.1, 0.3, 0.4, 0], otherFoot: [0, 0.1, 0.1, 0.2, 0], leadArm: [0.4, 0.5, 0, 1.1, 0.6], otherArm: [-0.3, 0.5, 0, 1, 0.6] }],
  [-0.2, { hips: [0, 0, 0.52], pelvis: [-0.2, -0.55, 0.1], leadFoot: [0.62, -0.08, 0.28, -0.2, 0], otherFoot: [-0.1, 0.1, 0.14, 1, 0.5] }],
  [0, { hips: [0, 0, 0.17], pelvis: [-0.4, -1.1, 0.2], chest: [0.15, 0.45, -0.1], head: [0.1, 0.5, 0], leadFoot: [0.8, -0.05, 0.13, -0.5, 0], otherFoot: [0.2, -0.04, 0.08, 0.6, 1.2], leadArm: [0.6, 1.5, 0.4, 0.7, 0.4], otherArm: [-0.75, 0.7, 0, 0.3, 0] }],
  [0.5, { hips: [0, 0, 0.16], pelvis: [-0.35, -0.95, 0.2], chest: [0.15, 0.55, -0.1], head: [0.1, 0.3, 0], leadFoot: [0.76, -0.08, 0.1, -0.5, 0], otherFoot: [0.18, -0.02, 0.08, 0.6, 1.2], leadArm: [0.7, 0.8, 0, 0.8, 0.4], otherArm: [-0.6, 0.6, 0, 0.2, 0] }],
  [0.9, CROUCHED],
  [1.3, RISEN],
];

// biome-ignore format: a table
export const FALL: Keys = [
  [-0.05, { ...RISEN, hips: [0, 0, 0.88] }],
  [0.2, { hips: [0.05, 0, 0.74], pelvis: [0.1, 0.95, 0], chest: [0, -0.1, 0], head: [0, -0.5, 0], leadFoot: [-0.62, -0.14, 0.55, 1.9, 0], otherFoot: [-0.45, 0.12, 0.2, 1.1, 0], leadArm: [1.9, 0.6, 0, 0.4, 0], otherArm: [1.7, 0.8, 0, 0.5, 0] }],
  [0.48, { hips: [0.1, 0, 0.17], pelvis: [0.1, 1.5, 0], chest: [0, -0.3, 0], head: [0, -0.5, 0], leadFoot: [-0.55, -0.16, 0.48, 2.9, 0], otherFoot: [-0.68, 0.14, 0.28, 2.4, 0], leadArm: [2.2, 0.55, 0, 1, 0], otherArm: [2.2, 0.55, 0, 1, 0] }],
  [0.8, { hips: [0.1, 0, 0.14], leadFoot: [-0.66, -0.16, 0.2, 2.4, 0], otherFoot: [-0.72, 0.14, 0.14, 2.2, 0] }],
  [1.3, { hips: [0.1, 0, 0.14], pelvis: [0, 1.48, 0], chest: [0, -0.45, 0.15], head: [0, -0.3, 0.3], leadFoot: [-0.5, -0.16, 0.4, 2.9, 0], otherFoot: [-0.72, 0.14, 0.14, 2.2, 0], leadArm: [1.5, 0.45, -0.3, 1.4, 0.6], otherArm: [1.5, 0.45, -0.3, 1.4, 0.6] }],
  [1.7, { hips: [-0.1, 0, 0.46], pelvis: [0, 1.3, 0], chest: [0, 0.1, 0], head: [0, -0.4, 0], leadFoot: [-0.5, -0.14, 0.15, 1.6, 0], otherFoot: [-0.52, 0.14, 0.15, 1.6, 0], leadArm: [1.5, 0.2, 0, 0.2, 0], otherArm: [1.5, 0.2, 0, 0.2, 0] }],
  [2.05, CROUCHED],
  [2.5, RISEN],
];

/** To the right, with the hips where they bring the hands to a ball at `height`. */
export function diveKeys(height: number, stretch: number): Keys {
  const roll = diveRoll(height);
  const z = Math.max(0.24, height - stretch * Math.cos(roll));
  const lands = 0.1 + Math.sqrt((z - 0.18) / 5.5);
  const foot = (length: number, turn: number) => [
    -0.08,
    length * Math.sin(roll + turn),
    Math.max(0.12, z - length * Math.cos(roll + turn)),
    0.7,
    0,
  ];
  const [up, out] = [
    [2.9, 0.1, -0.6, 0.15, 0.05],
    [2.3, 0.15, -0.6, 0.7, 0.2],
  ];
  // biome-ignore format: a table
  return [
    [-0.5, { ...RISEN, hips: [-0.05, 0, 0.78], pelvis: [0, 0.35, 0], leadFoot: [0, -0.25, 0.09, 0, -0.3], otherFoot: [0, 0.25, 0.09, 0, 0.3] }],
    [-0.24, { hips: [0, 0, Math.min(0.75, z + 0.35)], pelvis: [0.45 * roll, 0.25, 0], leadFoot: [0, 0.15, 0.1, 0.3, -0.3], otherFoot: [0, 0.55, 0.15, 0.5, 0.2], leadArm: [1.3, 0.4, -0.3, 1, 0.1], otherArm: [1.4, 0.2, -0.3, 1.2, 0.1] }],
    [0, { hips: [0, 0, z], pelvis: [roll, 0, 0], chest: [0, 0, 0], head: [-0.2, -0.25, 0], leadFoot: foot(0.82, -0.1), otherFoot: foot(0.66, 0.28), leadArm: up, otherArm: up }],
    [lands, { hips: [0, -0.2, 0.19], pelvis: [1.5, 0, 0], chest: [-0.1, 0.15, 0], head: [-0.35, 0, 0], leadFoot: [-0.1, 0.6, 0.14, 0.6, 0], otherFoot: [0, 0.5, 0.55, 0.6, 0], leadArm: out, otherArm: out }],
    [lands + 0.3, { hips: [0, -0.25, 0.18], pelvis: [1.45, 0, 0], chest: [-0.3, 0.3, 0], leadFoot: [-0.1, 0.45, 0.1, 0.6, 0], otherFoot: [0.1, 0.4, 0.2, 0.6, 0], leadArm: [1.7, 0.2, -0.5, 1.2, 0.2], otherArm: [1.3, 0, -0.5, 1, 0.2] }],
    [1.2, CROUCHED],
    [1.6, RISEN],
  ];
}

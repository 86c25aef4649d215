/** The key poses of the moves that are done on one's feet. */

import type { Keys } from "./keyframes";

// biome-ignore format: a table
export const SHOT: Keys = [
  [-0.34, { pelvis: [0, 0.1, -0.1], chest: [0, 0.05, 0.1], leadArm: [0.3, 0.35, -0.2, 1, 0.6], otherArm: [0, 0.6, 0, 0.8, 0.4], leadFoot: [-0.35, -0.12, 0.2, 0.9, 0] }],
  [-0.14, { pelvis: [-0.16, -0.04, -0.4], chest: [0.1, -0.12, 0.2], leadArm: [-0.2, 0.5, -0.2, 0.6, 0.6], otherArm: [0.3, 1.5, 0.2, 0.3, 0.2], leadFoot: [-0.58, -0.2, 0.62, 1.9, -0.2] }],
  [-0.055, { leadFoot: [-0.24, -0.19, 0.32, 1.5, -0.2] }],
  [0, { pelvis: [-0.24, -0.14, 0], chest: [0.2, 0.38, -0.2], leadArm: [-0.65, 0.45, -0.2, 0.4, 0.6], otherArm: [0.6, 1.25, 0, 0.5, 0.3], leadFoot: [0.24, -0.1, 0.2, 0.75, -0.15] }],
  [0.06, { leadFoot: [0.62, -0.02, 0.42, 0.1, 0] }],
  [0.17, { pelvis: [-0.14, -0.32, 0.4], chest: [0.12, 0.6, -0.65], leadArm: [-0.8, 0.6, -0.2, 0.4, 0.6], otherArm: [1, 0.45, -0.6, 0.9, 0.5], leadFoot: [0.7, 0.16, 0.74, -0.5, 0.3] }],
  [0.44, { pelvis: [0, 0.05, 0.15], chest: [0, 0.15, -0.2], leadArm: [-0.2, 0.35, -0.2, 0.8, 0.5], otherArm: [0.3, 0.35, -0.3, 0.9, 0.5], leadFoot: [0.25, -0.04, 0.16, 0.1, 0] }],
];

/** With the inside of the foot. */
// biome-ignore format: a table
export const PASS: Keys = [
  [-0.34, { pelvis: [0, 0.06, 0], chest: [0, 0.1, 0], leadArm: [0.1, 0.3, -0.2, 0.8, 0.4], otherArm: [0, 0.4, 0, 0.7, 0.4], leadFoot: [-0.2, -0.12, 0.14, 0.5, -0.2] }],
  [-0.14, { pelvis: [-0.06, 0.08, -0.3], chest: [0.04, 0.12, 0.2], leadArm: [0.1, 0.4, -0.2, 0.7, 0.4], otherArm: [0.1, 0.8, 0, 0.5, 0.3], leadFoot: [-0.38, -0.17, 0.32, 0.9, -0.7] }],
  [0, { pelvis: [-0.1, -0.04, -0.25], chest: [0.08, 0.3, 0.05], leadArm: [-0.4, 0.4, -0.2, 0.5, 0.4], otherArm: [0.45, 0.75, -0.2, 0.6, 0.3], leadFoot: [0.26, -0.06, 0.15, 0.1, -1] }],
  [0.16, { pelvis: [-0.06, -0.14, 0.05], chest: [0.05, 0.3, -0.25], leadArm: [-0.45, 0.4, -0.2, 0.5, 0.4], otherArm: [0.6, 0.45, -0.4, 0.8, 0.4], leadFoot: [0.55, 0, 0.34, -0.3, -0.8] }],
  [0.44, { pelvis: [0, 0.04, 0], chest: [0, 0.1, 0], leadArm: [-0.1, 0.3, -0.2, 0.7, 0.4], otherArm: [0.2, 0.3, -0.3, 0.7, 0.4], leadFoot: [0.2, -0.08, 0.12, 0, -0.2] }],
];

// biome-ignore format: a table
export const TRAP: Keys = [
  [-0.26, { chest: [0, 0.15, 0], leadArm: [0, 0.4, -0.2, 0.8, 0.4], otherArm: [0.1, 0.45, 0, 0.8, 0.4], leadFoot: [-0.05, -0.13, 0.18, 0.4, -0.3] }],
  [0, { chest: [0, 0.28, 0], leadArm: [-0.3, 0.55, -0.2, 0.7, 0.3], otherArm: [0.35, 0.65, 0, 0.8, 0.3], leadFoot: [0.34, -0.08, 0.15, -0.1, -0.8] }],
  [0.26, { chest: [0, 0.15, 0], leadArm: [-0.1, 0.35, -0.2, 0.8, 0.4], otherArm: [0.1, 0.4, 0, 0.8, 0.4], leadFoot: [0.15, -0.11, 0.11, 0, -0.3] }],
];

// biome-ignore format: a table
export const TACKLE: Keys = [
  [-0.34, { hips: [0, 0, 0.84], pelvis: [0, 0.25, 0], chest: [0, 0.2, 0], leadArm: [0.2, 0.5, 0, 1, 0.6], otherArm: [0, 0.5, 0, 1, 0.6], leadFoot: [-0.15, -0.14, 0.25, 0.7, 0] }],
  [0, { hips: [0.06, 0, 0.66], pelvis: [-0.12, -0.2, 0.35], chest: [0.1, 0.55, -0.5], leadArm: [-0.7, 0.7, 0, 0.5, 0.5], otherArm: [0.7, 0.9, 0, 0.7, 0.4], leadFoot: [0.62, -0.06, 0.14, -0.2, -0.6] }],
  [0.12, { hips: [0.08, 0, 0.66], leadFoot: [0.68, -0.02, 0.12, -0.25, -0.5] }],
  [0.5, { hips: [0, 0, 0.86], pelvis: [0, 0.2, 0], chest: [0, 0.2, 0], leadArm: [0, 0.4, 0, 0.9, 0.5], otherArm: [0.2, 0.4, 0, 0.9, 0.5], leadFoot: [0.2, -0.1, 0.1, 0, -0.2] }],
];

// biome-ignore format: a table
export const CHEST: Keys = [
  [-0.35, { pelvis: [0, 0, 0], chest: [0, -0.1, 0], leadArm: [0.1, 0.6, 0, 1.2, 0.5], otherArm: [0.1, 0.6, 0, 1.2, 0.5] }],
  [0, { pelvis: [0, -0.14, 0], chest: [0, -0.34, 0], leadArm: [-0.2, 1, 0.1, 1.3, 0.5], otherArm: [-0.2, 1, 0.1, 1.3, 0.5] }],
  [0.4, { pelvis: [0, 0.1, 0], chest: [0, 0.25, 0], leadArm: [0.1, 0.5, 0, 1, 0.5], otherArm: [0.1, 0.5, 0, 1, 0.5] }],
];

// biome-ignore format: a table
export const HEADER: Keys = [
  [-0.5, { pelvis: [0, 0.3, 0], chest: [0, 0.15, 0], head: [0, -0.6, 0], leadArm: [-0.7, 0.3, 0, 0.6, 0.6], otherArm: [-0.7, 0.3, 0, 0.6, 0.6] }],
  [-0.14, { pelvis: [0, -0.1, -0.15], chest: [0, -0.42, -0.2], head: [0, -0.1, 0.2], leadArm: [0.9, 1, 0.3, 1.4, 0.7], otherArm: [1.1, 0.9, 0.3, 1.3, 0.7] }],
  [0, { pelvis: [0, 0.05, 0], chest: [0, 0.15, 0], head: [0, 0, 0] }],
  [0.12, { pelvis: [0, 0.1, 0.1], chest: [0, 0.45, 0.2], head: [0, -0.1, 0], leadArm: [-0.5, 0.8, 0, 1.2, 0.7], otherArm: [-0.3, 0.9, 0, 1.2, 0.7] }],
  [0.6, { pelvis: [0, 0.2, 0], chest: [0, 0.15, 0], head: [0, -0.3, 0], leadArm: [0.2, 0.45, 0, 0.9, 0.5], otherArm: [0.2, 0.45, 0, 0.9, 0.5] }],
];

// biome-ignore format: a table
export const THROW: Keys = [
  [-0.6, { pelvis: [0, 0, 0], chest: [0, -0.1, 0] }],
  [-0.2, { pelvis: [0, -0.16, 0], chest: [0, -0.42, 0] }],
  [0, { pelvis: [0, 0.05, 0], chest: [0, 0.12, 0] }],
  [0.2, { pelvis: [0, 0.16, 0], chest: [0, 0.36, 0] }],
  [0.6, { pelvis: [0, 0.05, 0], chest: [0, 0.1, 0] }],
];

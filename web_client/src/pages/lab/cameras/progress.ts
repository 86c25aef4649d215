/** How far the cameras' calibration has come, and what to do next. */

import type { VolumeState } from "../../../wire/messages";

export type Stage = "mask" | "wand" | "floor" | "perform" | "ready";

/** A cell with fewer sightings than this may hold only strays. */
export const VISITED = 3;

export function covered(grid: number[][]): number {
  const cells = grid.flat();
  return cells.filter((count) => count >= VISITED).length / Math.max(1, cells.length);
}

export function stageOf(state: VolumeState): Stage {
  if (state.doing === "waving") return "wand";
  if (!state.calibrated) return state.masked ? "wand" : "mask";
  if (!state.has_floor) return "floor";
  return state.scene && state.scene !== "performer" ? "perform" : "ready";
}

/** The first step's tick and headline, or null if the show has no cameras of its own. */
export function cameraProgress(state: VolumeState | null) {
  if (!state || !(state.sees || state.cameras.length || state.dropped.length || state.report)) {
    return null;
  }
  const ready = state.sees === "body" ? state.calibrated : stageOf(state) === "ready";
  return { done: state.sees ? ready && !state.bumped.length : null, advice: advice(state) };
}

function advice(state: VolumeState): string {
  const { bumped, doing, report, scene, sees, calibrated, dropped } = state;
  if (doing === "waving")
    return "Wave the wand high and low until the pictures fill, then calibrate.";
  if (bumped.length) {
    return `${bumped.join(" and ")} ${bumped[1] ? "were" : "was"} bumped. Recover while markers move in view.`;
  }
  if (report?.verdict === "fail")
    return "This calibration failed, and is not used. Read its advice.";
  if (dropped.length) return "Describe the wand or the board, and calibrate from the files.";
  if (sees !== "markers" && !calibrated) {
    return "These are lenses only. Drop a wand's points or a board's videos.";
  }
  if (report?.verdict === "weak" && (!sees || (stageOf(state) === "ready" && !scene))) {
    return "This calibration is usable, but weak. Read its advice.";
  }
  if (!sees) return "Connect this rig's cameras, or download it.";
  if (sees === "body") return "The cameras are calibrated.";
  return {
    mask: "Clear the volume, and mask the reflections.",
    wand: "Take the wand into the volume, and start waving.",
    floor: "Lay the L-frame at the origin, and set the floor.",
    perform: "The volume is ready. Bring in the performer.",
    ready: scene
      ? "The performer's markers drive the human. Try bumping a camera."
      : "The cameras are calibrated.",
  }[stageOf(state)];
}

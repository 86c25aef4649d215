/**
 * Chooses what is on the screen. The picture depends on nothing but the match and the time, so a
 * seek or a link gives the picture that playing would, and all live viewers see the same cuts.
 */

import type { Shot } from "../../../match/arena/arena";
import { type MatchEvent, NOBODY, type Timeline } from "../../../match/timeline";
import { CAMERAS, type CameraName, closeUp, type Framing, toShot } from "./cameras";
import type { OffsideLines } from "./replays";
import { filler, stoppageAt } from "./stoppages";

const WIPE_S = 0.7;
/** A replay gives way this long before play restarts. A live viewer is further behind than that. */
const NOTICE_S = 0.6;

export interface Wishes {
  camera: CameraName;
  zoom: number;
  aspect: number;
  followed: number | null;
}

export interface Picture {
  /** The time of the match that is shown. */
  time: number;
  shot: Shot;
  kind: "play" | "close-up" | "replay";
  /** What a replay is of. */
  cause?: MatchEvent;
  offside?: OffsideLines;
  /** From -1 to 1 while a wipe crosses the screen. It hides a cut at 0. */
  wipe?: number;
}

export function direct(timeline: Timeline, t: number, wishes: Wishes): Picture {
  const { camera, zoom, aspect, followed } = wishes;
  const shot = (framing: Framing) => toShot(framing, zoom, aspect);
  const cuts = camera === "director" && followed === null && !timeline.state(t + NOTICE_S).inPlay;
  const stoppage = cuts ? stoppageAt(timeline, t) : null;
  const { cause, replays = [], done = 0 } = stoppage ?? {};
  const close = stoppage && (t < done ? stoppage.closeUp : filler(timeline, stoppage));

  const edges = replays.length ? [replays[0].from, done] : [];
  const wipe = edges.map((edge) => (2 * (t - edge)) / WIPE_S).find((u) => Math.abs(u) < 1);
  const replay = replays.find(({ from, length }) => t >= from && t < from + length);
  if (replay) {
    const { time, framing, offside } = replay.at(t - replay.from);
    return { time, shot: shot(framing), kind: "replay", cause, offside, wipe };
  }
  if (close && t >= close.from && t < close.to && timeline.place(close.person, t)) {
    const framing = closeUp(timeline, t, close.person, close.from);
    return { time: t, shot: shot(framing), kind: "close-up", wipe };
  }
  const framing = CAMERAS[camera].frame(timeline, t, followed ?? NOBODY);
  return { time: t, shot: shot(framing), kind: "play", wipe };
}

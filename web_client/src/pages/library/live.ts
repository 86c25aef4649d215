/** The performer: their figure, and a search for each move that they make. */

import { JOINT } from "../../stage/mannequin";
import { Store } from "../../ui/store";
import { attempt } from "../../ui/Toasts";
import { query, socketUrl } from "../../wire/api";
import { Line } from "../../wire/line";
import type { LivePose } from "../../wire/messages";
import { library } from "./api";
import { MoveEnds } from "./move-ends";
import { RATE } from "./names";
import { type Pose, posesOf, staged } from "./reel";
import { openTake } from "./state";

/** So much is kept around a move, so that its ends can be adjusted on the timeline. */
const KEPT_S = 8;
const RECENT_POSES = 2 * RATE;
const NOBODY = "Nobody is in view. Use your camera, or choose a source in the Settings.";
const LIMB_ENDS = [JOINT.arm, JOINT.wrist, JOINT.ankle].flatMap((at) => [at, at + 1]);

export const performing = new Store(false);
export const livePose = new Store<Pose | null>(null);
/** What the performer should know, or empty. */
export const liveAdvice = new Store("");

/** Search for the performer's last `seconds`, less the `sinceS` for which they have been still. */
export async function findPerformed(performer: number, seconds: number, sinceS = 0) {
  const kept = await attempt(
    "Nothing was searched",
    library.performed(performer, KEPT_S),
    "search",
  );
  if (!kept) return;
  const part = { ...kept, start: kept.end - seconds * RATE, end: kept.end - sinceS * RATE };
  await openTake(kept.file, kept.end, part);
}

/** Returns the function that stops it. */
export function watchPerformer(performer: number): () => void {
  let [recent, ends]: [Pose[], MoveEnds] = [[], new MoveEnds()];
  const line = new Line(socketUrl(`/ws/library${query({ performer })}`), {
    onMessage(data) {
      const { points, problem }: LivePose = JSON.parse(data as string);
      const [pose] = posesOf(points.map((each) => each ?? Number.NaN));
      const advice = problem ? `This source cannot be searched with: ${problem}` : NOBODY;
      if (liveAdvice.value !== (pose ? "" : advice)) liveAdvice.set(pose ? "" : advice);
      if (!pose) {
        [recent, ends] = [[], new MoveEnds()];
        return livePose.set(null);
      }
      recent = [...recent.slice(-RECENT_POSES), pose];
      livePose.set(staged(recent, false)[recent.length - 1]);
      const move = ends.step(
        performance.now() / 1000,
        LIMB_ENDS.map((at) => pose[at]),
      );
      if (move) void findPerformed(performer, move.beganS, move.endedS);
    },
  });
  liveAdvice.set("Getting ready to watch the performer…");
  line.open();
  return () => {
    line.close();
    livePose.set(null);
  };
}

/** The marker lab: from a stream or a file to a labeled, clean and exported take. */

import { useEffect, useMemo, useState } from "preact/hooks";
import { dropTaker, useSelected, watchOnly } from "../../desk/state";
import { linkNotice } from "../../stage/StageView";
import { Notice } from "../../ui/Notice";
import { useStore } from "../../ui/store";
import { attempt } from "../../ui/Toasts";
import { useShowState } from "../../ui/use-show";
import { WATCH_ONLY } from "../../wire/api";
import type { LabDay, PerformerStatus } from "../../wire/messages";
import { lab } from "./api";
import { Checklist } from "./Checklist";
import { CloudView } from "./CloudView";
import { Pictures } from "./cameras/Pictures";
import { cameraProgress } from "./cameras/progress";
import { sceneryOf } from "./cameras/scenery";
import { addAnyFiles, CAMERA_STEP, volume, watchCameras } from "./cameras/volume";
import { DayList } from "./DayList";
import { Figures } from "./Figures";
import { listen, stream } from "./live";
import { Relabel } from "./Relabel";
import {
  busy,
  choose,
  chosen,
  day,
  faults,
  loadDay,
  openStep,
  picked,
  reel,
  reports,
} from "./state";
import { checklist } from "./steps";
import { Timeline } from "./Timeline";
import "./lab.css";
import "./room.css";
import "./timeline.css";
import "./cameras/cameras.css";

/** Cameras and further subjects are calibrated while later steps are due. */
const CALIBRATING_STEPS = [CAMERA_STEP, 2, 3];

export default function LabPage() {
  const [state, performer] = [useShowState(), useSelected()?.id];
  const [today, watching] = [useStore(day), useStore(watchOnly)];
  const trouble = watching ? WATCH_ONLY : linkNotice(state);
  useEffect(() => void (trouble || loadDay()), [trouble]);
  useEffect(() => {
    if (performer === undefined || watching) return;
    dropTaker.set(addAnyFiles);
    const stops = [listen(performer), watchCameras()];
    return () => {
      dropTaker.set(null);
      for (const stop of stops) stop();
    };
  }, [performer, watching]);
  if (!today || watching || performer === undefined) {
    return (
      <div class="lab unopened">
        <Notice text={trouble ?? "Opening the Lab…"} quiet={!trouble} />
      </div>
    );
  }
  const status = state.status?.performers.find(({ id }) => id === performer);
  return <Bench today={today} performer={performer} status={status} trouble={trouble} />;
}

interface Props {
  today: LabDay;
  performer: number;
  status?: PerformerStatus;
  trouble?: string | null;
}

function Bench({ today, performer, status, trouble }: Props) {
  const [open, point, doing] = [useStore(reel), useStore(picked), useStore(busy)];
  const [subjects, known, found] = [useStore(chosen), useStore(reports), useStore(faults)];
  const [live, rig, opened] = [useStore(stream), useStore(volume), useStore(openStep)];
  const preparing = useFollowing(performer) && !open && "Getting ready to label the stream…";
  const steps = checklist({
    streaming: !!live?.points,
    demo: live?.source === "demo",
    cameras: cameraProgress(rig),
    takes: today.takes,
    take: today.takes.find(({ name }) => name === open?.sheet.name),
    gaps: open?.sheet.gaps ?? 0,
    faults: found?.length ?? 0,
    subjects: subjects.length,
    passed: subjects.every((name) => known[name]?.passed),
  });
  const next = steps.findIndex(({ done }) => !done);
  // Until there is a subject, that a character cannot follow nameless points is no news here.
  const troubled = status?.state !== "live" && (!status?.rate || !!live?.subjects.length);
  const streamed = !!live?.source.includes("://");
  const silent = !open && (rig?.problem || (streamed && troubled && status?.message));
  const calibrating = opened !== null && CALIBRATING_STEPS.includes(opened);
  const told = calibrating && !rig?.bumped.length ? opened : next;
  const shown = !open && (opened ?? next) === CAMERA_STEP ? rig : null;
  const scenery = useMemo(() => shown && sceneryOf(shown, streamed), [shown, streamed]);
  const advice = steps[told]?.advice ?? "All ten steps are done. On to the next take.";
  const share = doing?.share ? ` ${Math.round(100 * doing.share)} %` : "";
  return (
    <div class="lab">
      <Checklist steps={steps} next={next} />
      <div class="room">
        <CloudView scenery={scenery} />
        <p class={doing ? "advice busy" : "advice"} role="status">
          {trouble || (doing ? `${doing.doing}…${share}` : preparing || silent || advice)}
        </p>
        <Figures status={status} rig={scenery && shown} />
      </div>
      <DayList today={today} />
      {open && point !== null && <Relabel key={point} open={open} point={point} />}
      {shown && <Pictures state={shown} />}
      {open && <Timeline key={`${open.sheet.name} ${open.sheet.frames}`} open={open} />}
    </div>
  );
}

/**
 * The ticks start as the subjects that the stream is labeled with, and then decide those.
 * Returns whether the server is still preparing for them.
 */
function useFollowing(performer: number): boolean {
  const [pending, setPending] = useState(0);
  const [live, subjects] = [useStore(stream), useStore(chosen)];
  const ours = useStore(volume)?.sees === "markers" && !!live?.source.startsWith("cameras:");
  const markers = !!live && (ours || /^(vicon|natnet|qtm|mqtt):/.test(live.source));
  useEffect(() => {
    const own = live?.subjects.filter((name) => day.value?.subjects.includes(name)) ?? [];
    // With none kept in the show's file, the day goes on with whoever was calibrated last in it.
    const resumed = !live?.subjects.length && day.value?.takes.some((take) => take.calibrates);
    if (!live || chosen.value.length) return;
    choose(resumed ? (day.value?.subjects.slice(0, 1) ?? []) : own);
  }, [!live]);
  useEffect(() => {
    const foreign = live?.subjects.some((name) => !day.value?.subjects.includes(name));
    if (!markers || (!pending && `${live.subjects}` === `${chosen.value}`)) return;
    if (foreign && !chosen.value.length) return; // They came from the command line.
    setPending((count) => count + 1);
    void attempt(
      "The stream is not labeled",
      lab.follow({ performer, subjects: chosen.value }),
    ).then(() => setPending((count) => count - 1));
  }, [markers, `${subjects}`]);
  return pending > 0;
}

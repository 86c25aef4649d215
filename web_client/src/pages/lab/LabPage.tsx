/** The marker lab: from a stream or a file to a labeled, clean and exported take. */

import { useEffect, useState } from "preact/hooks";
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
import { DayList } from "./DayList";
import { listen, stream } from "./live";
import { Relabel } from "./Relabel";
import {
  addFiles,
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

const CALIBRATE_STEP = 2;

export default function LabPage() {
  const [state, performer] = [useShowState(), useSelected()?.id];
  const [today, watching] = [useStore(day), useStore(watchOnly)];
  const trouble = watching ? WATCH_ONLY : linkNotice(state);
  useEffect(() => void (trouble || loadDay()), [trouble]);
  useEffect(() => {
    if (performer === undefined || watching) return;
    dropTaker.set(addFiles);
    const stop = listen(performer);
    return () => {
      dropTaker.set(null);
      stop();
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
  const live = useStore(stream);
  const preparing = useFollowing(performer) && !open && "Getting ready to label the stream…";
  const steps = checklist({
    streaming: !!live?.points,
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
  const silent = !open && live?.source.includes("://") && troubled && status?.message;
  // A second subject is calibrated while later steps are due.
  const told = useStore(openStep) === CALIBRATE_STEP ? CALIBRATE_STEP : next;
  const advice = steps[told]?.advice ?? "All ten steps are done. On to the next take.";
  const share = doing?.share ? ` ${Math.round(100 * doing.share)} %` : "";
  return (
    <div class="lab">
      <Checklist steps={steps} next={next} />
      <div class="room">
        <CloudView />
        <p class={doing ? "advice busy" : "advice"} role="status">
          {trouble || (doing ? `${doing.doing}…${share}` : preparing || silent || advice)}
        </p>
        <Figures status={status} />
        {open && point !== null && <Relabel key={point} open={open} point={point} />}
      </div>
      <DayList today={today} />
      {open && <Timeline key={`${open.sheet.name} ${open.sheet.frames}`} open={open} />}
    </div>
  );
}

function Figures({ status }: { status?: PerformerStatus }) {
  const [sheet, live] = [useStore(reel)?.sheet, useStore(stream)];
  const percent = (value?: number | null) => (value == null ? "none" : `${value.toFixed(1)} %`);
  if (!sheet && !(live && status?.rate)) return null;
  const figures = sheet
    ? {
        Rate: `${Number(sheet.rate.toFixed(1))} Hz`,
        Length: `${(sheet.frames / sheet.rate).toFixed(1)} s`,
        Labeled: percent(sheet.names.length ? sheet.percent_labeled : null),
        "Unused points": sheet.unused_points.toFixed(1),
      }
    : {
        Rate: `${status?.rate.toFixed(0)} Hz`,
        Delay: `${status?.delay_ms.toFixed(1)} ms`,
        Markers: live?.points.toFixed(0),
        Labeled: percent(live?.percent_labeled),
      };
  return (
    <dl class="panel figures">
      {Object.entries(figures).map(([name, value]) => (
        <div key={name}>
          <dt class="caption">{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/**
 * The ticks start as the subjects that the stream is labeled with, and then decide those.
 * Returns whether the server is still preparing for them.
 */
function useFollowing(performer: number): boolean {
  const [pending, setPending] = useState(0);
  const [live, subjects] = [useStore(stream), useStore(chosen)];
  const markers = !!live && /^(vicon|natnet|qtm|mqtt):/.test(live.source);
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

/** The motion library: find a move by an example, by a template, or by performing it. */

import { useEffect } from "preact/hooks";
import { dropTaker, takesAdded, useSelected, watchOnly } from "../../desk/state";
import { linkNotice } from "../../stage/StageView";
import { Notice } from "../../ui/Notice";
import { useStore } from "../../ui/store";
import { useShowState } from "../../ui/use-show";
import { WATCH_ONLY } from "../../wire/api";
import { Lineup } from "./Lineup";
import { liveAdvice, performing, watchPerformer } from "./live";
import { BUILT_IN } from "./places";
import { addTakes, followNews, news, unread } from "./shelf";
import { catalogue, examples, options, result, searching, take } from "./state";
import { TakeList } from "./TakeList";
import { TemplateList } from "./TemplateList";
import { Timeline } from "./Timeline";
import "./library.css";
import "./lineup.css";
import "./timeline.css";

export default function LibraryPage() {
  const [state, performer, watching] = [useShowState(), useSelected(), useStore(watchOnly)];
  const [held, open, live] = [useStore(catalogue), useStore(take), useStore(performing)];
  const [cause, added] = [useStore(unread), useStore(takesAdded)];
  const trouble = watching ? WATCH_ONLY : linkNotice(state);
  useEffect(() => {
    if (trouble) return;
    dropTaker.set(addTakes);
    return () => dropTaker.set(null);
  }, [trouble]);
  // Each start looks for new takes, and a recording that has ended is one.
  useEffect(() => (trouble ? undefined : followNews()), [trouble, added, !state.status?.recording]);
  useEffect(() => {
    if (live && performer && !trouble) return watchPerformer(performer.id);
  }, [live, performer?.id, trouble]);
  if (!held || watching || !performer) {
    const text = trouble || cause;
    return (
      <div class="library unopened">
        <Notice text={text || "Opening the library…"} quiet={!text} />
      </div>
    );
  }
  return (
    <div class={live ? "library performing" : "library"}>
      <TakeList held={held} />
      <div class="lineup">
        <Lineup performer={performer.id} />
        <Advice trouble={trouble || cause} />
      </div>
      <TemplateList held={held} performer={performer} />
      {open && <Timeline key={`${open.whole.file} ${open.whole.end}`} open={open} held={held} />}
    </div>
  );
}

function Advice({ trouble }: { trouble: string }) {
  const [found, busy, work] = [useStore(result), useStore(searching), useStore(news)];
  const [live, told, chosen] = [useStore(performing), useStore(liveAdvice), useStore(examples)];
  const files = Object.keys(useStore(catalogue)?.takes ?? {});
  const problem = trouble || work?.problem;
  const opening = useStore(take) ? busy && "Searching" : "Opening a take";
  const waiting = !found && (files.length ? opening : work?.doing);

  function next(): string {
    if (live) return told || "Do a move, then hold still.";
    if (!files.length) return "Drop a folder of takes here.";
    if (chosen.length) return "Add examples, name the move and press Learn.";
    if (found && !found.hits.length) {
      const strict = options.value.tolerance !== null;
      return `Nothing else is like it. ${strict ? "Allow more faults." : "Add more takes."}`;
    }
    const own = files.some((file) => !file.startsWith(BUILT_IN));
    return `Drag across the timeline to find a move${own ? "" : ", or drop a folder of your takes"}.`;
  }

  const look = problem ? " trouble" : waiting ? " busy" : "";
  return (
    <p class={`lead-line${look}`} role="status" aria-busy={busy}>
      {problem || (waiting ? `${waiting}…` : next())}
    </p>
  );
}

/** Performers beside their creatures, with how each is doing and who plays what. */

import { useEffect, useMemo, useState } from "preact/hooks";
import { camera } from "../../camera/camera";
import { hasFace } from "../../desk/moods";
import { lacksCamera } from "../../desk/sources";
import { putOnStage, selection, useSelected, watchOnly } from "../../desk/state";
import { StageView } from "../../stage/StageView";
import { Link } from "../../ui/router";
import { useShortcuts } from "../../ui/shortcuts";
import { useStore } from "../../ui/store";
import { attempt } from "../../ui/Toasts";
import { useHeight } from "../../ui/use-height";
import { theShow, useShowState } from "../../ui/use-show";
import { capital } from "../../ui/words";
import * as api from "../../wire/api";
import { CastSwitcher } from "./CastSwitcher";
import { useStraying } from "./confidence";
import { Deck } from "./Deck";
import { MoodBar } from "./MoodBar";
import { nextStep } from "./next-step";
import { PerformerRow } from "./PerformerRow";
import { PlaybackBar } from "./PlaybackBar";
import "./stage-page.css";

const SELF_VIEW_PX = 140;
const UNCHANGED = "The character was not changed";

export default function StagePage() {
  const show = theShow();
  const state = useShowState(show);
  const { link, scene, status } = state;
  const selected = useSelected();
  const watching = useStore(watchOnly);
  const { stream } = useStore(camera);
  const [lessonOpen, setLessonOpen] = useState(false);
  const [dock, bottom] = useHeight<HTMLDivElement>();
  // A wide line-up would reach under the self-view.
  const actors = scene.performers.reduce((sum, { characters }) => sum + 1 + characters.length, 0);
  const top = stream && actors > 2 ? SELF_VIEW_PX : 0;
  const insets = useMemo(() => ({ top, bottom }), [top, bottom]);

  // A lesson outlives its page, and opening or closing one changes the scene.
  useEffect(() => {
    if (link !== "open" || watching) return;
    api.studio.state().then(
      ({ type }) => setLessonOpen(type === "studio"),
      () => setLessonOpen(false),
    );
  }, [link, watching, scene]);
  useShortcuts(({ key }) => {
    if (key.toLowerCase() === "n") void attempt(UNCHANGED, api.act("next-character", selected?.id));
  });

  const statusOf = (id: number) => status?.performers.find((one) => one.id === id);
  // The demo performer is a recording too, but stands for someone live.
  const demo = selected && ["demo", "moves"].includes(selected.source) && !selected.take;
  const playhead = selected && !demo && statusOf(selected.id)?.playhead;
  const live = selected && statusOf(selected.id)?.state === "live" ? selected : undefined;
  const straying = useStraying(show, live?.id, `${live?.source} ${live?.characters}`);
  const step = nextStep(state, { performer: selected, watchOnly: watching, lessonOpen, straying });
  // The selected performer's own message is the next step.
  const notices = scene.performers
    .filter((one) => one !== selected && statusOf(one.id)?.message)
    .map(({ id, name }) =>
      lacksCamera(statusOf(id))
        ? `${capital(name)} has no camera yet.`
        : `${capital(name)}: ${statusOf(id)?.message}`,
    );
  if (status?.notice) notices.unshift(capital(status.notice));

  return (
    <>
      <StageView show={show} figures insets={insets} notices={notices} />
      <div class="dock" ref={dock}>
        <p class={step.urgent ? "next-step urgent" : "next-step"}>
          {step.text}
          {step.link && (
            <Link class="button primary" href={step.link.href}>
              {step.link.label}
            </Link>
          )}
        </p>
        {selected && playhead && !watching && (
          <div class="panels">
            <PlaybackBar performer={selected} playhead={playhead} />
          </div>
        )}
        {selected && hasFace(scene, selected) && !watching && (
          <div class="panels">
            <MoodBar performer={selected} />
          </div>
        )}
        {selected && (
          <div class="panels">
            <ul class="panel performers" aria-label="Performers">
              {scene.performers.map((performer) => (
                <PerformerRow
                  key={performer.id}
                  show={show}
                  performer={performer}
                  status={statusOf(performer.id)}
                  selected={performer === selected}
                  onSelect={
                    scene.performers.length > 1 ? () => selection.set(performer.id) : undefined
                  }
                />
              ))}
            </ul>
            {scene.cast.length > 0 && !watching && (
              <CastSwitcher
                cast={scene.cast}
                performer={selected}
                disabled={link !== "open"}
                onChoose={(characters) => putOnStage(selected, characters)}
              />
            )}
            {!watching && <Deck recording={status?.recording} disabled={link !== "open"} />}
          </div>
        )}
      </div>
    </>
  );
}

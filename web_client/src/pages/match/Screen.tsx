/** The picture, and the broadcast's graphics over it. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { Notice } from "../../ui/Notice";
import { useStore } from "../../ui/store";
import { Captions, Plans } from "./graphics/Captions";
import { ScoreBug } from "./graphics/ScoreBug";
import type { Channel } from "./live/live";
import { Projector } from "./projector";
import { change, settings, type Viewing } from "./viewing";
import "./graphics/graphics.css";

interface Props {
  viewing: Viewing;
  channel: Channel;
  projector: Projector | null;
  onProjector(projector: Projector | null): void;
}

function Graphics({
  viewing,
  channel,
  projector,
}: Omit<Props, "onProjector"> & { projector: Projector }) {
  useStore(viewing.beat);
  const [showing, failure] = [useStore(projector.showing), useStore(projector.failure)];
  const [{ intentions }, lost] = [useStore(settings), useStore(channel.lost)];
  const { ready, isLive, atEdge, reel, speed } = viewing;
  const flag =
    showing === "replay"
      ? "Replay"
      : reel
        ? "Highlights"
        : isLive && atEdge
          ? "Live"
          : speed !== 1 && `${speed}×`;
  const trouble = failure ?? (isLive && lost && "The server does not answer. Trying again…");
  return (
    <>
      <ScoreBug viewing={viewing} />
      {flag && (
        <strong key={flag} class={`flag ${flag.toLowerCase()}`}>
          {flag}
        </strong>
      )}
      {ready && showing !== "replay" && <Captions viewing={viewing} />}
      {ready && showing === "play" && intentions && <Plans viewing={viewing} />}
      {trouble ? <Notice text={trouble} /> : !ready && <Notice quiet text="Joining the match…" />}
    </>
  );
}

/** Give it the viewing as its key: a canvas serves one arena. */
export function Screen({ viewing, channel, projector, onProjector }: Props) {
  const [canvas, sheet] = [useRef<HTMLCanvasElement>(null), useRef<HTMLCanvasElement>(null)];
  useLayoutEffect(() => {
    if (!canvas.current || !sheet.current) return;
    const made = new Projector(canvas.current, sheet.current, viewing);
    onProjector(made);
    return () => {
      onProjector(null);
      made.dispose();
    };
  }, []);
  const onWheel = (event: WheelEvent) => {
    event.preventDefault();
    change({ zoom: settings.value.zoom * Math.exp(-Math.sign(event.deltaY) * 0.08) });
  };
  return (
    <div class="screen" onWheel={onWheel}>
      <canvas ref={canvas} role="img" aria-label="The match" />
      <div class="graphics">
        <canvas ref={sheet} />
        {projector && <Graphics viewing={viewing} channel={channel} projector={projector} />}
      </div>
    </div>
  );
}

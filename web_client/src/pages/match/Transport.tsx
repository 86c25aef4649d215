/** The bar under the picture: seek, play, speed, camera, and what is laid over the picture. */

import { useMemo, useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { Menu, MenuItem } from "../../ui/Menu";
import { useStore } from "../../ui/store";
import { copyLink, toggleFullScreen } from "./actions";
import { CAMERAS, type CameraName } from "./director/cameras";
import { minuteAt } from "./story/clock";
import { highlights } from "./story/highlights";
import { colourOf } from "./story/names";
import { change, SPEEDS, settings, type Viewing, ZOOM } from "./viewing";

const SWITCHES = [
  ["names", "Names", "Over every player · N"],
  ["minimap", "Minimap", "The whole pitch · P"],
  ["intentions", "Intentions", "Of each team, line and player · I"],
  ["skipWaits", "Skip waits", "Jump to each restart, unless live"],
] as const;
const GLYPHS = {
  muted: "M4 9.5v5h3.5l4.5 4v-13l-4.5 4zM16 9.5l5 5M21 9.5l-5 5",
  loud: "M4 9.5v5h3.5l4.5 4v-13l-4.5 4zM15.5 9a4 4 0 0 1 0 6M18 6a8 8 0 0 1 0 12",
  link: "M10 14a4 4 0 0 0 5.7 0l3-3A4 4 0 0 0 13 5.3l-1 1M14 10a4 4 0 0 0-5.7 0l-3 3a4 4 0 0 0 5.7 5.7l1-1",
  full: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
};

function Tool(props: {
  glyph: keyof typeof GLYPHS;
  label: string;
  pressed?: boolean;
  onClick(): void;
}) {
  const { glyph, label, pressed, onClick } = props;
  return (
    <button
      type="button"
      class="button quiet square"
      title={label}
      aria-label={label}
      aria-pressed={pressed}
      onClick={onClick}
    >
      <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
        <path d={GLYPHS[glyph]} />
      </svg>
    </button>
  );
}

function SeekBar({ viewing }: { viewing: Viewing }) {
  const { timeline, t, ready } = viewing;
  const end = Math.max(viewing.end, 1);
  const marks = useMemo(
    () => (ready ? highlights(timeline, end) : []),
    [viewing, ready, Math.floor(end)],
  );
  return (
    <div class="seek">
      {marks.map(({ at, kind, side }) => (
        <i
          key={`${at}${kind}`}
          class={kind}
          style={{ left: `${(100 * at) / end}%`, "--kit": colourOf(timeline.header.teams[side]) }}
        />
      ))}
      <input
        type="range"
        aria-label="Time"
        aria-valuetext={ready ? minuteAt(timeline, t) : undefined}
        max={Math.ceil(end)}
        step={0.1}
        value={viewing.atEdge ? Math.ceil(end) : t}
        style={{ "--share": `${(100 * t) / end}%` }}
        onInput={({ currentTarget }) => viewing.seek(currentTarget.valueAsNumber)}
      />
    </div>
  );
}

export function Transport({ viewing }: { viewing: Viewing }) {
  useStore(viewing.beat);
  const wishes = useStore(settings);
  const [open, setOpen] = useState("");
  const playing = viewing.playing && !viewing.finished;
  const opener = (name: string) => ({
    look: "quiet" as const,
    expanded: open === name,
    onClick: () => setOpen(open === name ? "" : name),
  });
  const close = () => setOpen("");
  return (
    <div class="remote">
      <SeekBar viewing={viewing} />
      <Button
        icon={playing ? "pause" : "play"}
        label={playing ? "Pause" : "Play"}
        shortcut="Space"
        onClick={() => viewing.toggle()}
      />
      <select
        aria-label="Speed"
        value={viewing.speed}
        onChange={({ currentTarget }) => viewing.setSpeed(Number(currentTarget.value))}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>
            {speed}×
          </option>
        ))}
      </select>
      {viewing.isLive && !viewing.atEdge && (
        <Button look="primary" onClick={() => viewing.seek(Number.POSITIVE_INFINITY)}>
          Go live
        </Button>
      )}
      <span class="gap" />
      <div class="chooser">
        <Button icon="camera" label="Choose a camera" {...opener("camera")}>
          {CAMERAS[wishes.camera].title}
        </Button>
        {open === "camera" && (
          <Menu label="Cameras" onClose={close}>
            {Object.entries(CAMERAS).map(([name, { title, note }], k) => (
              <MenuItem
                key={name}
                icon="camera"
                title={title}
                note={`${note} · ${k + 1}`}
                chosen={name === wishes.camera}
                onClick={() => change({ camera: name as CameraName })}
              />
            ))}
          </Menu>
        )}
      </div>
      <input
        class="zoom"
        type="range"
        aria-label="Zoom"
        title="Zoom"
        min={ZOOM.least}
        max={ZOOM.most}
        step={0.1}
        value={wishes.zoom}
        style={{ "--share": `${(100 * (wishes.zoom - ZOOM.least)) / (ZOOM.most - ZOOM.least)}%` }}
        onInput={({ currentTarget }) => change({ zoom: currentTarget.valueAsNumber })}
      />
      <div class="chooser">
        <Button icon="sliders" label="Overlays" {...opener("overlays")}>
          Overlays
        </Button>
        {open === "overlays" && (
          <Menu label="Overlays" onClose={close}>
            {SWITCHES.map(([name, title, note]) => (
              <MenuItem
                key={name}
                icon="sliders"
                title={title}
                note={note}
                chosen={wishes[name]}
                onClick={() => change({ [name]: !wishes[name] })}
              />
            ))}
          </Menu>
        )}
      </div>
      <Tool
        glyph={wishes.sound ? "loud" : "muted"}
        label="Sound"
        pressed={wishes.sound}
        onClick={() => change({ sound: !wishes.sound })}
      />
      <Tool glyph="link" label="Copy a link to this moment" onClick={() => copyLink(viewing)} />
      {document.fullscreenEnabled && (
        <Tool glyph="full" label="Full screen" onClick={toggleFullScreen} />
      )}
    </div>
  );
}

/** What the buttons and the keys do. */

import { digitOf, isShortcut, onTabbedButton } from "../../ui/shortcuts";
import { attempt, tell } from "../../ui/Toasts";
import { query } from "../../wire/api";
import { CAMERAS, type CameraName } from "./director/cameras";
import { highlights } from "./story/highlights";
import { change, SPEEDS, settings, type Viewing, ZOOM } from "./viewing";

export const KEYS = [
  ["Space", "Play or pause"],
  ["← →", "5 seconds; with Shift, a minute"],
  [", .", "A frame"],
  ["[ ]", "The highlight before or after"],
  ["Home End", "Kick-off; the end, or live"],
  ["< >", "Slower, faster"],
  ["1 to 6", "Camera"],
  ["− +", "Zoom"],
  ["N  P  I", "Names, minimap, intentions"],
  ["H  L", "Highlights; copy a link to this moment"],
  ["M  F", "Sound, full screen"],
];
const FRAME_S = 0.04;

export function toggleFullScreen(): void {
  if (document.fullscreenElement) void document.exitFullscreen();
  else void document.querySelector(".match .theatre")?.requestFullscreen?.();
}

export async function copyLink({ log, t }: Viewing): Promise<void> {
  if (!log) {
    return tell({
      text: "A dropped file has no link. Open it with `bunraku match watch` for one.",
    });
  }
  const { camera } = settings.value;
  const moment = query({
    log,
    t: t.toFixed(1),
    camera: camera === "director" ? undefined : camera,
  });
  const link = `${location.origin}/match${moment.replace(/%2F/g, "/")}`;
  const copy = async () => navigator.clipboard.writeText(link).then(() => true);
  if (await attempt(`Copy ${link} yourself`, copy()))
    tell({ text: "A link to this moment is copied." });
}

export function playHighlights(viewing: Viewing): void {
  viewing.playHighlights();
  if (!viewing.reel) tell({ text: "There are no highlights yet." });
}

function actions(viewing: Viewing, { shiftKey }: KeyboardEvent): Record<string, () => unknown> {
  const { t, speed, timeline, end } = viewing;
  const { zoom, names, minimap, intentions, sound } = settings.value;
  const faster = (steps: number) =>
    viewing.setSpeed(SPEEDS[SPEEDS.indexOf(speed) + steps] ?? speed);
  const step = (seconds: number) => {
    viewing.playing = false;
    viewing.seek(t + seconds);
  };
  const starts = () => highlights(timeline, end).map(({ from }) => from);
  return {
    " ": () => viewing.toggle(),
    arrowleft: () => viewing.seek(t - (shiftKey ? 60 : 5)),
    arrowright: () => viewing.seek(t + (shiftKey ? 60 : 5)),
    ",": () => step(-FRAME_S),
    ".": () => step(FRAME_S),
    "[": () =>
      viewing.show(
        starts()
          .filter((from) => from < t - 2)
          .pop() ?? 0,
      ),
    "]": () => viewing.show(starts().find((from) => from > t) ?? t),
    home: () => viewing.seek(0),
    end: () => viewing.seek(Number.POSITIVE_INFINITY),
    "<": () => faster(-1),
    ">": () => faster(1),
    "-": () => change({ zoom: zoom / ZOOM.step }),
    "+": () => change({ zoom: zoom * ZOOM.step }),
    "=": () => change({ zoom: zoom * ZOOM.step }),
    n: () => change({ names: !names }),
    p: () => change({ minimap: !minimap }),
    i: () => change({ intentions: !intentions }),
    m: () => change({ sound: !sound }),
    h: () => playHighlights(viewing),
    l: () => copyLink(viewing),
    f: toggleFullScreen,
  };
}

/** Returns the function that stops listening. */
export function listenForKeys(viewing: Viewing): () => void {
  const onKey = (event: KeyboardEvent) => {
    const key = event.key.toLowerCase();
    const onSeekBar = event.target instanceof Element && event.target.matches(".seek input");
    const ours =
      isShortcut(event) || (onSeekBar && !event.ctrlKey && !event.metaKey && !event.altKey);
    if (viewing.keysTaken || !ours || (key === " " && onTabbedButton(event))) return;
    const camera = Object.keys(CAMERAS)[Number(digitOf(event)) - 1] as CameraName | undefined;
    const action = camera ? () => change({ camera }) : actions(viewing, event)[key];
    if (!action) return;
    event.preventDefault();
    if (!event.repeat || /arrow|[,.=+-]/.test(key)) action();
  };
  window.addEventListener("keydown", onKey);
  return () => window.removeEventListener("keydown", onKey);
}

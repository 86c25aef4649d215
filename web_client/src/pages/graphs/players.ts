/** What the room shows: the server's dance, or a reel that the page plays by itself. */

import { Store } from "../../ui/store";
import { tell } from "../../ui/Toasts";
import { socketUrl } from "../../wire/api";
import { Line } from "../../wire/line";
import type { GraphBeat, GraphBody, GraphReel } from "../../wire/messages";
import { type Packet, unpack } from "./api";
import { mix, Playout } from "./playout";
import { load, sheet } from "./state";

/** Dancer after dancer. Their bodies are `bodies`, over and over. */
export interface Shown {
  bodies: GraphBody[];
  points: Float32Array;
  beat?: GraphBeat;
}

export const beat = new Store<GraphBeat | null>(null);
export const reel = new Store<Packet<GraphReel> | null>(null);
/** Seconds into the reel. */
export const playhead = new Store(0);
export const paused = new Store(false);

let playout: Playout<Packet<GraphBeat>> | null = null;
let shown: Shown | null = null;
let shownFrom: unknown[] = [];

/** Returns the function that stops watching. */
export function watchDance(): () => void {
  const own = new Playout<Packet<GraphBeat>>();
  let asked = -1;
  const line = new Line(socketUrl("/ws/graphs"), {
    onLost: (reason) => reason && tell({ text: reason, trouble: true }),
    onMessage(data) {
      const packet = unpack<GraphBeat>(data as ArrayBuffer);
      const { revision } = packet.head;
      if (revision === sheet.value?.revision) own.receive(packet);
      else if (revision !== asked) void load(); // Another tab may have changed the project.
      asked = revision;
    },
  });
  playout = own;
  line.open();
  return () => {
    line.close();
    playout = null;
  };
}

export const reelSeconds = ({ frames, rate }: GraphReel) => (frames - 1) / rate;

/** What to show `dt` seconds on: the same object, if nothing has moved. */
export function advance(dt: number): Shown | null {
  if (reel.value) {
    const { head, points } = reel.value;
    const seconds = reelSeconds(head) || 1;
    playhead.set(
      paused.value ? Math.min(playhead.value, seconds) : (playhead.value + dt) % seconds,
    );
    if (shownFrom[0] === reel.value && shownFrom[1] === playhead.value) return shown;
    shownFrom = [reel.value, playhead.value];
    const [at, size] = [playhead.value * head.rate, points.length / head.frames];
    const [before, after] = [Math.floor(at), Math.ceil(at)].map((frame) =>
      points.subarray(Math.min(frame, head.frames - 1) * size).subarray(0, size),
    );
    shown = { bodies: head.bodies, points: mix(before, after, at % 1) };
  } else {
    const [now, open] = [playout?.advance(dt), sheet.value];
    if (now && now.head.revision === open?.revision && now.points !== shown?.points) {
      shown = { bodies: open.bodies, points: now.points, beat: now.head };
      if (now.head !== beat.value) beat.set(now.head);
    }
  }
  return shown;
}

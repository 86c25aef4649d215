/** One viewer's place in one match: the time, the speed, the camera and what is laid over it. */

import { RATE, type Timeline } from "../../match/timeline";
import { Store } from "../../ui/store";
import type { CameraName } from "./director/cameras";
import { direct, type Picture } from "./director/director";
import { skipTo } from "./director/stoppages";
import type { LiveMatch } from "./live/live";
import { type Highlight, highlights } from "./story/highlights";

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];
export const ZOOM = { least: 0.6, most: 3, step: 1.2 };

export interface Settings {
  camera: CameraName;
  zoom: number;
  names: boolean;
  minimap: boolean;
  intentions: boolean;
  /** Jump over the wait for each restart, once its replays have been shown. */
  skipWaits: boolean;
  sound: boolean;
}

/** They outlast a match. */
export const settings = new Store<Settings>({
  camera: "director",
  zoom: 1,
  names: false,
  minimap: true,
  intentions: false,
  skipWaits: true,
  sound: false,
});

export function change(changes: Partial<Settings>): void {
  const zoom = Math.max(ZOOM.least, Math.min(changes.zoom ?? settings.value.zoom, ZOOM.most));
  settings.set({ ...settings.value, ...changes, zoom });
}

export class Viewing {
  /** Each is called before every picture is drawn. */
  readonly beforeDraw = new Set<(picture: Picture) => void>();
  /** The player whom this viewer plays. The Player camera follows him, and nothing is replayed. */
  followed: number | null = null;
  /** While set, the page's own keys are off. */
  keysTaken = false;
  /** Counts what the controls should show: each change, and each half second of play. */
  readonly beat = new Store(0);
  /** In seconds of the match. A replay shows an earlier time while this one runs on. */
  t = 0;
  playing = true;
  speed = 1;
  /** Whether it keeps to the live moment. */
  atEdge: boolean;
  /** The highlights that are still to be shown, if they are being shown. */
  reel: Highlight[] | null = null;
  /** Whether the viewer has taken a hand. */
  touched = false;

  /** `log` is what a link to it names: nothing for a dropped file. */
  constructor(
    readonly timeline: Timeline,
    readonly log: string | null,
    readonly live: LiveMatch | null = null,
  ) {
    this.atEdge = !!live;
  }

  get ready(): boolean {
    return !this.live || this.live.caughtUp;
  }

  get end(): number {
    return this.live ? this.live.now : this.timeline.end;
  }

  get isLive(): boolean {
    return !!this.live && !this.live.over;
  }

  get finished(): boolean {
    return this.ready && !this.isLive && this.t >= this.timeline.end - 1 / RATE;
  }

  picture(aspect: number): Picture {
    const { camera: chosen, zoom } = settings.value;
    // A match that is stopped during a replay must not stay in it.
    const camera = this.finished && chosen === "director" ? "main" : chosen;
    return direct(this.timeline, this.t, { camera, zoom, aspect, followed: this.followed });
  }

  advance(seconds: number): void {
    const before = this.t;
    if (!this.ready) this.announce();
    else if (this.atEdge) this.t = this.end;
    else if (this.playing) this.play(seconds * this.speed);
    if (Math.floor(2 * before) !== Math.floor(2 * this.t) || (before < this.t && this.finished))
      this.announce();
  }

  seek(t: number): void {
    const atEdge = this.isLive && this.ready && t >= this.end;
    this.t = Math.max(0, this.ready ? Math.min(t, this.end) : t);
    this.set({ atEdge, reel: null, ...(atEdge && { playing: true, speed: 1 }) });
  }

  /** Play from that time. */
  show(t: number): void {
    this.playing = true;
    this.seek(t);
  }

  toggle(): void {
    if (this.finished) this.show(0);
    else this.set({ playing: !this.playing, atEdge: false });
  }

  setSpeed(speed: number): void {
    this.set({ speed, atEdge: this.atEdge && speed >= 1 });
  }

  playHighlights(): void {
    const reel = highlights(this.timeline, this.end);
    if (reel.length) this.set({ reel, t: reel[0].from, playing: true, atEdge: false, speed: 1 });
  }

  private play(seconds: number): void {
    this.t += seconds;
    if (this.reel && this.t >= this.reel[0].to) {
      const rest = this.reel.slice(1);
      this.t = Math.max(this.t, rest[0]?.from ?? this.end);
      this.reel = rest.length ? rest : null;
    } else if (settings.value.skipWaits && !this.reel) this.t = skipTo(this.timeline, this.t);
    if (this.t < this.end) return;
    this.t = this.end;
    if (this.isLive) Object.assign(this, { atEdge: true, speed: 1, reel: null });
  }

  private set(changes: Partial<Viewing>): void {
    Object.assign(this, changes, { touched: true });
    this.announce();
  }

  private announce(): void {
    this.beat.set(this.beat.value + 1);
  }
}

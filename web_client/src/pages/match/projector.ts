/** Runs a viewing: moves its time, and draws its pictures while anything changes. */

import { Arena } from "../../match/arena/arena";
import { options } from "../../options";
import { Store } from "../../ui/store";
import type { Picture } from "./director/director";
import { drawOverlay } from "./graphics/overlay";
import { Sound } from "./sound";
import { settings, type Viewing } from "./viewing";

/** A tab that was hidden takes up where it was. */
const LONGEST_FRAME_S = 2;

export class Projector {
  /** Null without WebGL. The match still runs, for its commentary and statistics. */
  readonly arena: Arena | null = null;
  readonly failure = new Store<string | null>(null);
  readonly showing = new Store<Picture["kind"]>("play");
  private sound: Sound | null = null;
  private stale = true;
  private last = performance.now();
  private request = 0;
  private readonly stops: (() => void)[];

  constructor(
    canvas: HTMLCanvasElement,
    private readonly sheet: HTMLCanvasElement,
    private readonly viewing: Viewing,
  ) {
    const redraw = () => {
      this.stale = true;
    };
    try {
      const onFailure = (reason: string | null) => this.failure.set(reason);
      const { fullQuality } = options;
      this.arena = new Arena(canvas, viewing.timeline, {
        fullQuality,
        onChange: redraw,
        onFailure,
      });
    } catch (error) {
      this.failure.set((error as Error).message);
    }
    const resizes = new ResizeObserver(redraw);
    resizes.observe(sheet);
    this.stops = [settings, viewing.beat].map((store) => store.watch(redraw));
    this.stops.push(
      () => resizes.disconnect(),
      settings.watch(() => this.switchSound()),
    );
    this.request = requestAnimationFrame(this.frame);
  }

  dispose(): void {
    cancelAnimationFrame(this.request);
    for (const stop of this.stops) stop();
    this.stops.length = 0;
    this.sound?.close();
    this.arena?.dispose();
  }

  private switchSound(): void {
    if (!settings.value.sound) this.sound?.close();
    this.sound = settings.value.sound ? (this.sound ?? new Sound()) : null;
  }

  private readonly frame = (now: number): void => {
    if (!this.stops.length) return;
    this.request = requestAnimationFrame(this.frame);
    const { viewing } = this;
    const [before, frameS] = [viewing.t, Math.max(0, now - this.last) / 1000];
    this.last = now;
    viewing.advance(Math.min(frameS, LONGEST_FRAME_S));
    if (!viewing.ready) return;
    const moved = viewing.t !== before;
    this.sound?.play(viewing.timeline, viewing.t, viewing.playing && !viewing.finished);
    if (moved || this.stale) this.draw(moved ? frameS : undefined);
    this.stale = false;
  };

  private draw(frameS?: number): void {
    const { arena, sheet, viewing } = this;
    const { clientWidth: width, clientHeight: height } = sheet;
    if (!width || !height) return;
    const picture = viewing.picture(width / height);
    if (picture.kind !== this.showing.value) this.showing.set(picture.kind);
    for (const prepare of viewing.beforeDraw) prepare(picture);
    const pen = sheet.getContext("2d");
    if (!arena || !pen) return;
    arena.draw(picture.time, picture.shot, frameS);

    const ratio = Math.min(devicePixelRatio, 2);
    Object.assign(sheet, { width: ratio * width, height: ratio * height }); // This clears it too.
    // Chromium can show an older picture in place of a canvas on which nothing is drawn.
    pen.fillStyle = "#00000001";
    pen.fillRect(0, 0, 1, 1);
    pen.scale(ratio, ratio);
    const em = Number.parseFloat(getComputedStyle(sheet).fontSize);
    const { timeline } = viewing;
    drawOverlay(
      { pen, width, height, em, arena, timeline, time: picture.time, taken: [] },
      picture,
      settings.value,
    );
  }
}

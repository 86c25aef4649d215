/** Frames come unevenly. They are shown a little late, and in between, so that nothing jerks. */

const DELAY_S = 0.15;
const MOST_LATE_S = 1;
/** How much faster it plays for each second by which it is behind. */
const HASTE = 2;

export function mix(a: Float32Array, b: Float32Array, share: number): Float32Array {
  return a.map((value, at) => value + share * (b[at] - value));
}

export class Playout<Frame extends { head: { t: number }; points: Float32Array }> {
  private frames: Frame[] = [];
  private t = 0;

  receive(frame: Frame): void {
    const last = this.frames[this.frames.length - 1];
    const afresh =
      !last || frame.head.t < last.head.t || frame.points.length !== last.points.length;
    if (afresh || frame.head.t - this.t > MOST_LATE_S) {
      [this.frames, this.t] = [[frame], frame.head.t];
    } else if (frame.head.t > last.head.t) this.frames.push(frame);
  }

  /** The frame `dt` seconds on, or null before the first. */
  advance(dt: number): Frame | null {
    const { frames } = this;
    if (!frames.length) return null;
    const newest = frames[frames.length - 1].head.t;
    const speed = 1 + HASTE * (newest - this.t - dt - DELAY_S);
    this.t = Math.min(this.t + dt * Math.max(speed, 0), newest);
    while (frames.length > 1 && frames[1].head.t <= this.t) frames.shift();
    const [before, after] = frames;
    if (!after) return before;
    const share = (this.t - before.head.t) / (after.head.t - before.head.t);
    return { ...before, points: mix(before.points, after.points, share) };
  }
}

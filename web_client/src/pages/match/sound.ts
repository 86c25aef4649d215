/** The crowd, the whistle and the ball, all made from noise and oscillators. */

import { MathUtils } from "three";
import { type MatchEvent, RATE, type Timeline } from "../../match/timeline";
import { GOAL_LINE } from "./director/operator";

/** The lengths of the blasts that an event gets, in seconds. */
const WHISTLES: Record<string, number[]> = {
  kick_off: [0.5],
  penalty: [0.45],
  foul: [0.32],
  offside: [0.15, 0.4],
  period_end: [0.3, 0.3, 1.1],
};
/** The crowd's bands: a murmur, and the two formants of an open vowel that rise over it. */
const BANDS = [
  { hz: 280, q: 0.6, calm: 0.3, roused: 0.55 },
  { hz: 680, q: 2.2, calm: 0.14, roused: 1.1 },
  { hz: 1150, q: 3, calm: 0.05, roused: 0.7 },
  { hz: 2600, q: 1.2, calm: 0.01, roused: 0.12 },
];
const NOISE_S = 7;
/** A longer step is a seek, and what it passed over is not heard. */
const LONGEST_STEP_S = 0.5;

/** From 0 to 1: the crowd stirs as the ball nears a goal, gasps at a shot, and roars at a goal. */
function excitement(timeline: Timeline, t: number): number {
  const { x, y } = timeline.ball(t);
  const near = 1 - MathUtils.smoothstep(Math.hypot(GOAL_LINE - Math.abs(x), y), 8, 40);
  const echoes = timeline.eventsBetween(t - 25, t).map(({ type, side, tick }) => {
    const [peak, fadeS] = {
      goal: [side ? 0.75 : 1, 14],
      shot: [0.62, 2.5],
      foul: [0.4, 2.5],
      red: [0.7, 6],
    }[type] ?? [0, 1];
    return peak * Math.exp(-(((t - tick / RATE) / fadeS) ** 2));
  });
  return Math.max(timeline.state(t).inPlay ? 0.08 + 0.3 * near : 0.03, ...echoes);
}

export class Sound {
  private readonly out: GainNode;
  private readonly bands: { filter: BiquadFilterNode; gain: GainNode }[];
  private heard = Number.NaN;

  /** A browser lets it sound only after a click or a key. */
  constructor(private readonly audio = new AudioContext()) {
    this.out = new GainNode(audio, { gain: 0 });
    this.out.connect(new DynamicsCompressorNode(audio)).connect(audio.destination);
    const buffer = audio.createBuffer(2, NOISE_S * audio.sampleRate, audio.sampleRate);
    for (const ear of [0, 1]) {
      // Each ear's noise swells by itself, as voices do, and ends where it began.
      const swell = (u: number) =>
        0.75 + 0.1 * Math.sin(u * (3 + ear)) + 0.08 * Math.sin(u * (17 + 6 * ear));
      const samples = buffer.getChannelData(ear);
      samples.set(
        samples.map((_, i) => (2 * Math.random() - 1) * swell((2 * Math.PI * i) / samples.length)),
      );
    }
    const noise = new AudioBufferSourceNode(audio, { buffer, loop: true });
    this.bands = BANDS.map(({ hz, q }) => {
      const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency: hz, Q: q });
      const gain = new GainNode(audio, { gain: 0 });
      noise.connect(filter).connect(gain).connect(this.out);
      return { filter, gain };
    });
    noise.start();
  }

  /** Call it for each picture. During a replay the crowd is still that of `t`. */
  play(timeline: Timeline, t: number, running: boolean): void {
    const [now, level] = [this.audio.currentTime, excitement(timeline, t)];
    // It fades unless it is called again, since a hidden tab gets no more pictures.
    this.out.gain
      .cancelScheduledValues(now)
      .setTargetAtTime(running ? 1 : 0, now, 0.1)
      .setTargetAtTime(0, now + 1, 0.2);
    for (const [k, { filter, gain }] of this.bands.entries()) {
      const { hz, calm, roused } = BANDS[k];
      gain.gain.setTargetAtTime(MathUtils.lerp(calm, roused, level) * (1 + level), now, 0.18);
      filter.frequency.setTargetAtTime(hz * (0.9 + 0.3 * level), now, 0.3);
    }
    if (t > this.heard && t - this.heard < LONGEST_STEP_S)
      for (const event of timeline.eventsBetween(this.heard + 1e-4, t)) this.cue(timeline, event);
    this.heard = t;
  }

  close(): void {
    void this.audio.close();
  }

  private cue(timeline: Timeline, { type, body, tick }: MatchEvent): void {
    if (type === "woodwork") this.note(520, 500, 0, 0.5, 0.3);
    if (["pass", "shot"].includes(type) && body !== "hands")
      this.note(190, 55, 0, 0.09, type === "shot" ? 0.7 : 0.3);
    if (type === "foul" && timeline.state(tick / RATE + 0.2).inPlay) return; // The advantage.
    let after = 0;
    for (const length of WHISTLES[type] ?? []) {
      // Two chambers a little apart beat against each other, which is a whistle's trill.
      for (const hz of [2870, 2925]) this.note(hz, hz - 40, after, length, 0.07, 0.8);
      after += length + 0.12;
    }
  }

  private note(
    fromHz: number,
    toHz: number,
    after: number,
    length: number,
    loudness: number,
    held = 0.1,
  ): void {
    const start = this.audio.currentTime + after;
    const [tone, gain] = [new OscillatorNode(this.audio), new GainNode(this.audio, { gain: 0 })];
    tone.frequency.setValueAtTime(fromHz, start).exponentialRampToValueAtTime(toHz, start + length);
    gain.gain
      .setTargetAtTime(loudness, start, 0.004)
      .setTargetAtTime(0, start + held * length, ((1 - held) * length) / 4);
    tone.connect(gain).connect(this.out);
    tone.start(start);
    tone.stop(start + length + 0.05);
  }
}

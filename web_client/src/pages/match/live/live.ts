/** What the server has on the air, and the live match as it grows. */

import { LOOK_AHEAD_S } from "../../../match/arena/arena";
import { type MatchEvent, RATE, type Team, Timeline } from "../../../match/timeline";
import { Store } from "../../../ui/store";
import { socketUrl } from "../../../wire/api";
import { Line } from "../../../wire/line";
import type { LiveFixture, MatchMessage, OnAir, Scoreboard } from "../../../wire/messages";
import { readRows } from "./rows";

/** How far viewers are behind the engine: what a kick needs to begin, and a little for jitter. */
export const DELAY_S = LOOK_AHEAD_S + 0.2;
/** The share by which a row that came late slows the clock. One that came early sets it. */
const CLOCK_GAIN = 0.01;

export class LiveMatch {
  readonly timeline: Timeline;
  board: Scoreboard | null = null;
  /** A performer trades the wind-up of kicks for a prompter picture by lowering this. */
  delayS = DELAY_S;
  over = false;
  private readonly events = new Map<number, MatchEvent>();
  /** The engine's time less this page's. Devices need not agree on the time of day. */
  private offsetS = Number.NEGATIVE_INFINITY;

  constructor(readonly fixture: LiveFixture) {
    const { id, weather, cup, teams } = fixture;
    this.timeline = new Timeline({ seed: id, weather, cup, teams: teams as Team[], shirts: [] });
  }

  /** The moment that all viewers see, in seconds of the match. */
  get now(): number {
    const due = this.offsetS + performance.now() / 1000 - this.delayS;
    return Math.max(0, Math.min(due, this.timeline.end));
  }

  /** Whether what came before this viewer has arrived. */
  get caughtUp(): boolean {
    return !!this.board && this.timeline.lastTick >= Math.max(0, this.board.tick - 3 * RATE);
  }

  /** The player of that shirt, as the timeline and the arena count them; -1 if he has not played. */
  personOf(side: number, shirt: number): number {
    return this.timeline.header.shirts.findIndex((each) => each[0] === side && each[1] === shirt);
  }

  addRows(message: ArrayBuffer): void {
    const { timeline } = this;
    const news = readRows(message, this.fixture);
    const fresh = news?.rows.slice(timeline.lastTick + 1 - news.first);
    if (!news || !fresh?.length) return;
    timeline.header.shirts.push(...news.shirts.slice(timeline.header.shirts.length));
    for (const row of fresh) {
      // Most rows intend what the last did, and a whole match of copies would take 50 MB.
      const last = timeline.lastTick < 0 ? null : timeline.state(timeline.end);
      const same = last && JSON.stringify(last) === JSON.stringify(row.state);
      timeline.addRow(same ? { ...row, state: last } : row);
    }
    for (const spell of news.spells) timeline.spells.add(spell);
    for (const [number, event] of news.events) {
      const known = this.events.get(number);
      if (known) Object.assign(known, event);
      else timeline.addEvent(event);
      this.events.set(number, known ?? event);
    }
    if (timeline.lastTick < (this.board?.tick ?? 0)) return;
    const sample = timeline.end - performance.now() / 1000;
    const error = sample - this.offsetS;
    this.offsetS = error > 0 ? sample : this.offsetS + CLOCK_GAIN * error;
  }
}

export class Channel {
  /** Null until the server has spoken. Its `performed` lists the shirts that people play. */
  readonly onAir = new Store<OnAir | null>(null);
  readonly match = new Store<LiveMatch | null>(null);
  readonly lost = new Store(false);
  private readonly line = new Line(socketUrl("/ws/match"), {
    silentSeconds: 8,
    expecting: (): boolean => this.onAir.value?.state === "live" && !this.onAir.value.problem,
    onOpen: () => this.lost.set(false),
    onMessage: (data) => this.receive(data),
    onLost: () => this.lost.set(true),
  });

  /** Returns the function that closes it. */
  open(): () => void {
    this.line.open();
    return () => this.line.close();
  }

  private receive(data: string | ArrayBuffer): void {
    const match = this.match.value;
    const message: MatchMessage | null = typeof data === "string" ? JSON.parse(data) : null;
    if (typeof data !== "string") match?.addRows(data);
    else if (message?.type === "on_air") {
      if (match) match.over = message.state !== "live";
      this.onAir.set(message);
    } else if (message?.type === "scoreboard") {
      if (match?.fixture.id === message.id) match.board = message;
    } else if (message?.type === "fixture" && message.id !== match?.fixture.id) {
      this.match.set(new LiveMatch(message));
    }
  }
}

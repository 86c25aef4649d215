/** The people who play in the live match, and those of them who joined from this page. */

import { Store } from "../../../ui/store";
import { call } from "../../../wire/api";
import type { SeatChoice, SeatPose, SeatState } from "../../../wire/messages";
import { attacks } from "../director/cameras";
import type { Picture } from "../director/director";
import { DELAY_S, type LiveMatch } from "../live/live";
import { change, settings, type Viewing } from "../viewing";
import { type Device, gamepad, keyboard, turned } from "./sticks";

/** `keys`, `pad:INDEX` or `body:PERFORMER`. */
export type Control = string;

const STICK_MS = 50;
const LOOK_MS = { seated: 150, empty: 1500 };
/** Two rows, which is the least that still moves smoothly. */
const PLAYING_DELAY_S = 0.2;

const pause = (ms: number) => new Promise((done) => setTimeout(done, ms));

export class Seats {
  readonly all = new Store<SeatState[]>([]);
  /** The control of each seat that was taken here. */
  readonly own = new Map<number, Control>();
  private open = true;
  private lookingAt = 0;
  private cameraBefore = settings.value.camera;

  constructor(
    private readonly live: LiveMatch,
    private readonly viewing: Viewing,
  ) {}

  /** Returns the function that stops it. A body plays on without this page; a stick cannot. */
  start(): () => void {
    const look = ({ shot: { position, target } }: Picture) => {
      this.lookingAt = Math.atan2(target.y - position.y, target.x - position.x);
    };
    const letGo = () => {
      for (const [id, control] of this.own)
        if (!control.startsWith("body"))
          fetch(`/api/match/seats/${id}`, { method: "DELETE", keepalive: true }).catch(() => {});
    };
    this.viewing.beforeDraw.add(look);
    window.addEventListener("pagehide", letGo);
    void this.watch();
    return () => {
      this.viewing.beforeDraw.delete(look);
      window.removeEventListener("pagehide", letGo);
      if (!this.live.over) letGo();
      this.open = false;
      this.show([]);
    };
  }

  async join(control: Control, choice: Pick<SeatChoice, "side" | "shirt">): Promise<void> {
    const [kind, number] = control.split(":");
    const who =
      kind === "body"
        ? { performer: Number(number) }
        : { name: kind === "keys" ? "Keyboard" : `Gamepad ${Number(number) + 1}` };
    const seat = await call<SeatState>("POST", "match/seats", { ...choice, ...who });
    if (!this.own.size) this.cameraBefore = settings.value.camera;
    this.own.set(seat.id, control);
    change({ camera: this.own.size > 1 ? "main" : "player" });
    this.show([...this.all.value.filter(({ id }) => id !== seat.id), seat]);
    this.viewing.seek(Number.POSITIVE_INFINITY);
    if (kind !== "body") void this.steer(seat, kind === "keys" ? keyboard() : gamepad(+number));
  }

  async leave(id: number): Promise<void> {
    this.show(await call("DELETE", `match/seats/${id}`));
  }

  teach(id: number, poses: SeatPose[]): Promise<SeatState> {
    return call("PUT", `match/seats/${id}/lesson`, { poses });
  }

  private async watch(): Promise<void> {
    while (this.open) {
      const newest = Math.max(0, ...this.own.keys());
      const seats = await call<SeatState[]>("GET", "match/seats").catch(() => null);
      // An answer from before a join would undo it.
      if (seats && this.open && newest === Math.max(0, ...this.own.keys())) this.show(seats);
      for (let ms = 0; ms < LOOK_MS[this.all.value.length ? "seated" : "empty"]; ms += STICK_MS)
        await pause(STICK_MS);
    }
  }

  private async steer({ id, side }: SeatState, device: Device): Promise<void> {
    while (this.own.has(id)) {
      const [stick, next] = [device.read(), pause(STICK_MS)];
      const { timeline } = this.live;
      if (stick && timeline.lastTick >= 0) {
        const turn = this.lookingAt - (attacks(timeline, side, timeline.end) > 0 ? 0 : Math.PI);
        await call("PUT", `match/seats/${id}/stick`, turned(stick, turn)).catch(() => {});
      }
      await next;
    }
    device.close();
  }

  private show(seats: SeatState[]): void {
    const { own, live, viewing } = this;
    const played = own.size;
    for (const id of own.keys()) if (!seats.some((seat) => seat.id === id)) own.delete(id);
    if (played && !own.size) change({ camera: this.cameraBefore });
    const first = seats.find(({ id }) => own.has(id));
    viewing.followed = first ? live.personOf(first.side, first.shirt ?? -1) : null;
    viewing.keysTaken = [...own.values()].includes("keys");
    live.delayS = first ? PLAYING_DELAY_S : DELAY_S;
    this.all.set(seats);
  }
}

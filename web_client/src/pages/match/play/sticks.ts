/** Keys and gamepads as sticks. Up is into the picture, whichever camera is on. */

import type { SeatStick } from "../../../wire/messages";

type Kick = NonNullable<SeatStick["kick"]>;

const KICK_KEYS: Record<string, Kick> = { Space: "any", KeyJ: "pass", KeyK: "shoot", KeyL: "lob" };
const WAYS = [
  ["KeyW", "ArrowUp"],
  ["KeyS", "ArrowDown"],
  ["KeyA", "ArrowLeft"],
  ["KeyD", "ArrowRight"],
];
const CHASE_KEY = "KeyE";
/** By the buttons' numbers in the standard layout. */
const KICK_BUTTONS: Kick[] = ["pass", "shoot", "lob"];
const [CHASE_BUTTON, SPRINT_BUTTON] = [4, 7];
const JOG = 0.62;
const DEAD_ZONE = 0.2;

export interface Device {
  /** What is held now, in the picture's frame, and any kick since the last call. */
  read(): SeatStick | null;
  close(): void;
}

export function keyboard(): Device {
  const held = new Set<string>();
  let [kick, sprint] = [null as Kick | null, false];
  const onKey = (event: KeyboardEvent) => {
    const { code, target } = event;
    sprint = event.shiftKey;
    if (event.type === "keyup") held.delete(code);
    const typing = target instanceof Element && target.matches("select, input:not([type=range])");
    const ours = code in KICK_KEYS || code === CHASE_KEY || WAYS.flat().includes(code);
    if (!ours || typing || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "keyup" || event.repeat) return;
    held.add(code);
    kick = KICK_KEYS[code] ?? kick;
  };
  const letGo = () => held.clear();
  const listening = new AbortController();
  const { signal } = listening;
  for (const type of ["keydown", "keyup"] as const)
    window.addEventListener(type, onKey, { signal, capture: true });
  window.addEventListener("blur", letGo, { signal });
  return {
    read() {
      const [up, down, left, right] = WAYS.map((keys) => Number(keys.some((key) => held.has(key))));
      const pace = sprint ? 1 : JOG;
      const gain = pace / (Math.hypot(up - down, left - right) || 1);
      const chase = held.has(CHASE_KEY) ? pace : 0;
      const stick = { forward: gain * (up - down), left: gain * (left - right), chase, kick };
      kick = null;
      return stick;
    },
    close: () => listening.abort(),
  };
}

export function gamepads(): Gamepad[] {
  return Array.from(navigator.getGamepads?.() ?? []).filter((pad): pad is Gamepad => !!pad);
}

export function gamepad(index: number): Device {
  const pad = () => gamepads().find((each) => each.index === index);
  let [kick, down] = [null as Kick | null, -1];
  // A tap is shorter than the time between two sticks.
  const watch = setInterval(() => {
    const now = KICK_BUTTONS.findIndex((_, button) => pad()?.buttons[button]?.pressed);
    if (now !== down) kick = KICK_BUTTONS[now] ?? kick;
    down = now;
  }, 15);
  return {
    read() {
      const { axes, buttons } = pad() ?? {};
      if (!axes || !buttons) return null;
      const [x = 0, y = 0] = axes;
      const [push, pace] = [Math.hypot(x, y), buttons[SPRINT_BUTTON]?.pressed ? 1 : JOG];
      const gain = push < DEAD_ZONE ? 0 : pace / Math.max(push, 1);
      const chase = buttons[CHASE_BUTTON]?.pressed ? pace : 0;
      const stick = { forward: -gain * y, left: -gain * x, chase, kick };
      kick = null;
      return stick;
    },
    close: () => clearInterval(watch),
  };
}

/** `turn` is how far the camera looks to the left of the way that he attacks, in radians. */
export function turned(stick: SeatStick, turn: number): SeatStick {
  const [cos, sin, { forward, left }] = [Math.cos(turn), Math.sin(turn), stick];
  const within = (value: number) => Math.max(-1, Math.min(value, 1));
  return {
    ...stick,
    forward: within(cos * forward - sin * left),
    left: within(sin * forward + cos * left),
  };
}

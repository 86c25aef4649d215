/** Standing, walking, running and turning as one gait, whose feet stay on their footprints. */

import { Vector3 } from "three";
import { clamp } from "../../stage/easing";
import { mix, ramp, TURN, table } from "../maths";
import { ANKLE_M, type Foot, HIPS_M, LEG_M, SIDES, type Stance, turned } from "./stance";
import type { Track } from "./track";

/** The share of a cycle for which a foot is down, by metres a second. */
const DUTY = { speeds: [0, 1.5, 2.3, 4, 8.5], shares: [0.64, 0.58, 0.38, 0.27, 0.17] };
/** The share of that which comes before mid-stance. */
const EARLY = 0.42;
/** From the ankle forward to the ball of the foot, and back to the heel. */
const [BALL_M, HEEL_M] = [0.125, 0.066];
const SLACK_M = 0.07;

interface Footprint {
  at: Vector3;
  yaw: number;
  /** Phases. */
  lands: number;
  lifts: number;
  speed: number;
  /** The foot's pitch at each of those. */
  landing: number;
  lifting: number;
}

const [velocity, push, scratch] = [new Vector3(), new Vector3(), new Vector3()];

/** From 0 at a walk to 1 at a run. */
export function running(speed: number): number {
  return ramp(speed, 1.5, 2.5);
}

/** Fills in all of `stance`. `habit` is from 0 to 1, so that no two carry themselves alike. */
export function stride(stance: Stance, track: Track, t: number, habit: number): void {
  track.place(t, stance.origin);
  const heading = track.heading(t);
  const speed = track.velocity(t, velocity).length();
  Object.assign(stance, { heading, speed, watching: 1 });
  const phase = track.phase(t);
  for (const [i, foot] of stance.feet.entries()) step(foot, track, t, phase, SIDES[i]);

  track
    .velocity(t + 0.2, push)
    .sub(track.velocity(t - 0.2, scratch))
    .divideScalar(0.4);
  turned(-heading, push.x, push.y, 0, push).clampLength(0, 7);
  const ahead = turned(-heading, velocity.x, velocity.y, 0, velocity).x;
  const [run, sprint, moving] = [running(speed), ramp(speed, 3, 8), ramp(speed, 0.1, 1.2)];
  const onward = clamp(ahead / Math.max(speed, 0.2), -1, 1) * moving;
  // 1 when the left leg is forward.
  const swing = -Math.sin(TURN * (phase + 0.04 * run)) * onward;
  const sway = Math.cos(TURN * phase) * moving;
  const bounce = Math.cos(2 * TURN * phase) * mix(0.012, -0.034, run) * moving;
  const breath = Math.sin(2.1 * t + 9 * habit);

  const lean = 0.03 + 0.14 * run * onward + 0.17 * sprint + 0.035 * push.x;
  const bank = -0.045 * push.y * moving;
  const low = 0.018 + 0.03 * run + 0.012 * sprint + 0.035 * (moving - Math.abs(onward));
  const idle = 0.02 * (1 - moving) * Math.sin(0.7 * t + 20 * habit);
  stance.toPitch(
    0.012 * push.x,
    0.02 * sway * (1 - run) - 0.5 * bank + idle,
    HIPS_M - low + bounce,
    stance.hips,
  );
  stance.pelvis.set(bank + 0.04 * sway + idle, 0.6 * lean, -mix(0.1, 0.16, run) * swing);
  stance.chest.set(
    -0.06 * sway - 1.5 * idle,
    0.6 * lean + 0.012 * breath,
    mix(0.2, 0.42, run) * swing,
  );
  stance.head.set(-0.5 * bank, -0.8 * lean, -mix(0.1, 0.26, run) * swing);

  for (const [i, arm] of stance.arms.entries()) {
    const forward = -SIDES[i] * swing;
    arm.reaching = 0;
    arm.angles = [
      (mix(0.36, 0.68, run) + 0.45 * sprint) * forward - 0.14 * run,
      0.15 + 0.07 * habit + 0.08 * run + 0.01 * breath + 0.2 * (moving - Math.abs(onward)),
      -0.2 - 0.1 * run,
      mix(0.3 + 0.2 * habit + 0.16 * forward, 1.4 + 0.3 * forward, ramp(speed, 1.2, 2.5)),
      mix(0.3, 0.75, run),
    ];
  }
}

/** Lowers the hips until each leg that bears weight can reach its foot. */
export function settle({ hips, feet, heading, pelvis }: Stance): void {
  let drop = 0;
  for (const [i, { ankle, planted, pinned }] of feet.entries()) {
    const gap = turned(heading + pelvis.z, 0, 0.095 * SIDES[i], -0.05, scratch)
      .add(hips)
      .sub(ankle);
    const highest = Math.sqrt(Math.max(LEG_M ** 2 - gap.x ** 2 - gap.y ** 2, 0.25));
    drop = Math.max(drop, (gap.z - highest) * planted);
    // A leg in the air stops short of straight, or its knee would snap.
    const over = Math.max(gap.length() - LEG_M + SLACK_M, 0);
    const pulled =
      (over - 0.8 * SLACK_M * Math.tanh(over / SLACK_M)) * (1 - planted) * (1 - pinned);
    ankle.addScaledVector(gap.normalize(), pulled);
  }
  hips.z -= drop;
}

function step(foot: Foot, track: Track, t: number, phase: number, side: number): void {
  const offset = side > 0 ? 0 : 0.5;
  const middle = Math.floor(phase - offset) + offset;
  const [from, to] = [middle, middle + 1].map((each) => footprint(track, t, each, side));
  const down = phase <= from.lifts ? from : phase >= to.lands ? to : null;
  if (down) {
    const u = (phase - down.lands) / (down.lifts - down.lands);
    foot.pitch = down.landing * ramp(u, 0.25, 0) + down.lifting * ramp(u, 0.45, 1.1) * 1.07;
    Object.assign(foot, { yaw: down.yaw, planted: 1, pinned: 1 });
    ankleOver(down, foot.pitch, foot.ankle);
    return;
  }

  const u = (phase - from.lifts) / (to.lands - from.lifts);
  const speed = (from.speed + to.speed) / 2;
  const run = running(speed);
  const eased = mix(ramp(u, 0, 1), u, 0.3 * run + 0.25 * ramp(speed, 3, 8));
  ankleOver(from, from.lifting, foot.ankle).lerp(ankleOver(to, to.landing, scratch), eased);
  const far = ramp(from.at.distanceTo(to.at) + 0.2 * Math.abs(to.yaw - from.yaw), 0, 0.35);
  const height = mix(0.055, 0.05 + 0.062 * speed, run) * far;
  foot.ankle.z += height * Math.sin(Math.PI * u ** 0.8);
  foot.yaw = mix(from.yaw, to.yaw, eased);
  foot.pitch = mix(from.lifting, to.landing, ramp(u, 0.25, 0.95));
  foot.pitch += (0.1 + 0.1 * speed) * run * Math.sin(Math.PI * Math.min(1, u / 0.6)) ** 2;
  foot.planted = foot.pinned = Math.max(
    ramp(u, 0.25 - 0.17 * run, 0),
    ramp(u, 0.7 + 0.24 * run, 1),
  );
}

function footprint(track: Track, t: number, phase: number, side: number): Footprint {
  const when = track.timeOf(phase, t);
  const heading = track.heading(when);
  const speed = track.velocity(when, scratch).length();
  const { x: ahead, y: aside } = turned(-heading, scratch.x, scratch.y, 0, scratch);
  const width = mix(0.135, 0.075, ramp(ahead, 0.2, 2.5)) + 0.07 * ramp(Math.abs(aside), 0.2, 1);
  const at = turned(heading, -0.02, side * width, 0).add(track.place(when, scratch));
  const duty = table(speed, DUTY.speeds, DUTY.shares);
  const onward = ramp(ahead, 0.1, 1.3);
  return {
    at,
    yaw: heading + side * mix(0.2, 0.06, onward),
    lands: phase - EARLY * duty,
    lifts: phase + (1 - EARLY) * duty,
    speed,
    landing: mix(-0.28, -0.05, running(speed)) * onward + 0.35 * ramp(ahead, -0.2, -1.2),
    lifting: mix(0.7, 0.95, running(speed)) * onward,
  };
}

/** A foot rolls over its heel as it lands, and over its ball as it lifts. */
function ankleOver({ at, yaw }: Footprint, pitch: number, out: Vector3): Vector3 {
  const [x, z] = pitch > 0 ? [BALL_M, 0.025] : [-HEEL_M, 0];
  const [cos, sin, up] = [Math.cos(pitch), Math.sin(pitch), ANKLE_M - z];
  return turned(yaw, x - x * cos + up * sin, 0, z + x * sin + up * cos, out).add(at);
}

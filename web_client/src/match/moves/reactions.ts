/** What goals, misses and fouls do to people: their gestures, and the feelings on their faces. */

import { Vector3 } from "three";
import { during, ramp, TURN } from "../maths";
import { type MatchEvent, RATE, REFEREE } from "../timeline";
import { adopt } from "./keyframes";
import { SIDES, type Stance } from "./stance";

/** How long after an event somebody may still react to it. */
export const MEMORY_S = 18;

/** From 0 to 1, under the names of the wardrobe's expressions. */
export type Feelings = Record<string, number>;

export interface Person {
  id: number;
  /** -1 for the referee. */
  side: number;
  keeper: boolean;
  /** From 0 to 1. */
  habit: number;
}

export interface Reaction {
  feelings: Feelings;
  celebrating: number;
  /** The card in the referee's hand. */
  card: string | null;
}

const WINGS = [-0.25, 1.45, 0.2, 0.12, 0.05];
const RAISED = [0.25, 2.65, 0.6, 0.25, 1];
const FLEXED = [0.3, 1.2, 1.3, 1.9, 1];
const APPEAL = [0.5, 0.6, 0.9, 1.1, 0];
const READY = [0.55, 0.4, 0.1, 1, 0.1];
const point = new Vector3();

/** `events` are those of the last `MEMORY_S`. */
export function react(stance: Stance, person: Person, events: MatchEvent[], t: number): Reaction {
  const feelings: Feelings = { effort: 0.8 * ramp(stance.speed, 3, 7) };
  const reaction: Reaction = { feelings, celebrating: 0, card: null };
  const feel = (name: string, amount: number) => {
    feelings[name] = Math.max(feelings[name] ?? 0, amount);
  };
  feel("blink", during((t + 40 * person.habit) % (3 + 2 * person.habit), 0, 0.2, 0.09));

  for (const event of events) {
    const { type, player, other } = event;
    const since = t - event.tick / RATE;
    const delay = 0.3 + 0.5 * person.habit;
    if (person.id === REFEREE) {
      if (type === "yellow" || type === "red") {
        const shown = during(since, 0, 3, 0.4);
        adopt(stance, { leadArm: [2.85, 0.2, -1, 0.1, 0.6] }, -1, shown);
        feel("anger", 0.6 * shown);
        if (shown > 0.3) reaction.card = type;
      } else if (["foul", "goal", "advantage", "offside"].includes(type)) {
        const arm = [type === "offside" ? 2.9 : 1.6, 0.15, -1, 0.05, 0.1];
        adopt(stance, { otherArm: arm }, -1, during(since, 0.3, 2.6, 0.4));
      }
    } else if (type === "goal" && event.side === person.side) {
      const joy = during(since, delay, person.keeper ? 6 : 17 - 2 * person.habit, 0.6);
      celebrate(stance, person, player === person.id, since, joy);
      reaction.celebrating = joy;
      feel("happiness", joy);
      feel("shout", joy * (0.45 + 0.35 * Math.sin(2.2 * since + 9 * person.habit)));
      feelings.effort *= 1 - joy;
    } else if (type === "goal") {
      const grief = during(since, delay + 0.5, 15, 1);
      adopt(
        stance,
        { head: [0, 0.5, 0], chest: [0, 0.2, 0] },
        -1,
        grief * ramp(stance.speed, 3, 2),
      );
      if (person.habit < 0.4) clutchHead(stance, during(since, delay + 0.3, 5, 0.6));
      feel(person.keeper ? "anger" : "sadness", grief);
    } else if (type === "shot" && player === person.id && event.outcome !== "goal") {
      const missed = event.outcome === "wide" || event.outcome === "post";
      const regret =
        event.endTick > event.tick ? during(t - event.endTick / RATE, 0.3, 3.5, 0.5) : 0;
      if (missed) clutchHead(stance, regret);
      feel(missed ? "sadness" : "surprise", 0.8 * regret);
    } else if (type === "foul" && other === person.id) {
      feel("pain", during(since, 0, 4, 0.25));
    } else if (["foul", "offside", "yellow", "red"].includes(type) && player === person.id) {
      const protest = during(since, 1.2, 4, 0.5);
      adopt(stance, { leadArm: APPEAL, otherArm: APPEAL }, -1, protest * ramp(stance.speed, 4, 2));
      feel(type === "foul" ? "surprise" : "anger", protest);
    }
  }
  return reaction;
}

/** A keeper sets himself as the ball comes near. */
export function guard(stance: Stance, weight: number): void {
  adopt(stance, { leadArm: READY, otherArm: READY, pelvis: [0, 0.4, 0] }, -1, weight);
  stance.hips.add(stance.toPitch(-0.1, 0, -0.11, point).sub(stance.origin).multiplyScalar(weight));
}

/** He wheels away with his arms spread, and leaps and punches the air where he stops. */
function celebrate(
  stance: Stance,
  person: Person,
  scorer: boolean,
  since: number,
  joy: number,
): void {
  const fast = ramp(stance.speed, 1.2, 3);
  const beat = 1.35 * since + person.habit;
  const pump = 0.5 + 0.5 * Math.sin(TURN * beat);
  const arm = RAISED.map((angle, k) => FLEXED[k] + pump * (angle - FLEXED[k]));
  const cheering = joy * (scorer ? 1 : Math.max(1 - fast, ramp(since, 4, 3)));
  const both = scorer || person.habit > 0.4;
  const chest = [0, -0.22, 0];
  adopt(
    stance,
    { leadArm: arm, otherArm: both ? arm : undefined, chest, head: [0, -0.15, 0] },
    -1,
    cheering,
  );
  if (scorer) {
    const bank = [0.22 * Math.sin(1.5 * since), -0.15, 0];
    adopt(
      stance,
      { leadArm: WINGS, otherArm: WINGS, chest: bank },
      -1,
      joy * fast * ramp(since, 1.5, 2.3),
    );
  }

  const hop = joy * ramp(stance.speed, 1, 0.4) * (both ? 1 : 0);
  const u = (beat + 0.05) % 1;
  const rise = hop * (u < 0.6 ? 2.6 * u * (0.6 - u) : 0);
  stance.hips.z += rise - hop * (u < 0.6 ? 0 : 0.13 * Math.sin((Math.PI * (u - 0.6)) / 0.4));
  for (const foot of stance.feet) {
    foot.ankle.z += 1.25 * rise;
    foot.pitch += 2.5 * rise;
  }
}

function clutchHead(stance: Stance, weight: number): void {
  const slow = weight * ramp(stance.speed, 4.5, 2.5);
  if (slow <= 0) return;
  adopt(stance, { head: [0, -0.15, 0], chest: [0, -0.08, 0] }, -1, slow);
  for (const [i, arm] of stance.arms.entries()) {
    stance.toPitch(0.03, 0.15 * SIDES[i], stance.hips.z + 0.74, arm.wrist);
    arm.reaching = slow;
  }
}

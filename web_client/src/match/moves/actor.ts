/** One person's whole pose at any time: the gait, then his reactions, then his cues. */

import { Vector3 } from "three";
import type { CapturedMove } from "../../wire/messages";
import { dice, during, ramp } from "../maths";
import type { Performed } from "../spells";
import { type MatchEvent, RATE, REFEREE, type Timeline } from "../timeline";
import { act, grasp, weightOf } from "./acts";
import { lengthOf, loop, perform, play } from "./borrowed";
import { type Cue, type Cues, cuesUpTo, LEFT } from "./cues";
import { running, settle, stride } from "./gait";
import { guard, type Person, type Reaction, react } from "./reactions";
import { type Joints, Skeleton } from "./skeleton";
import { Stance, turned } from "./stance";
import { Track } from "./track";

export interface Repertoire {
  joints: Joints;
  captured: Map<string, CapturedMove>;
}

/** What all the actors of one picture share. */
export interface Moment {
  t: number;
  /** Whoever carries the ball moves it from the log's place to his hands or feet. */
  ball: Vector3;
  recent: MatchEvent[];
  /** Who has the ball in his hands for a throw-in. */
  thrower: number | null;
}

const TOUCHES = ["pass", "shot", "reception", "deflection", "catch", "parry", "foul", "period_end"];
const LEAPS = ["header", "dive", "catch"];
const held = new Vector3();

export class Actor {
  readonly skeleton: Skeleton;
  readonly stance = new Stance();
  readonly person: Person;
  reaction: Reaction = { feelings: {}, celebrating: 0, card: null };
  private readonly track: Track;

  constructor(
    private readonly timeline: Timeline,
    private readonly cues: Cues,
    private readonly repertoire: Repertoire,
    id: number,
  ) {
    const player = id === REFEREE ? null : timeline.player(id);
    const side = timeline.header.shirts[id]?.[0] ?? -1;
    this.person = { id, side, keeper: player?.position === "keeper", habit: dice(`habit ${id}`)() };
    this.skeleton = new Skeleton(repertoire.joints);
    this.track = new Track(timeline, cues, id);
  }

  pose(moment: Moment): void {
    const { stance, person, track } = this;
    const { t, ball } = moment;
    track.prepare(t);
    stride(stance, track, t, person.habit);
    if (person.keeper) guard(stance, this.danger(t) * ramp(stance.speed, 4.5, 3));
    this.reaction = react(stance, person, moment.recent, t);

    const cues = this.cues.of(person.id);
    const upTo = cuesUpTo(cues, t);
    const shown: [Cue, number][] = [];
    for (let i = Math.max(0, upTo - 3); i <= upTo && i < cues.length; i++) {
      const weight = weightOf(cues[i], cues[i - 1], t);
      if (weight <= 0) continue;
      shown.push([cues[i], weight]);
      act(stance, cues[i], t - cues[i].t, weight);
      const { feelings } = this.reaction;
      feelings.effort = Math.max(feelings.effort, weight * cues[i].power);
    }
    settle(stance);
    this.carry(moment, cues[upTo - 1], cues[upTo]);
    this.skeleton.pose(stance, ball);
    const body = this.timeline.spells.body(person.id, t * RATE);
    if (body || this.repertoire.captured.size) this.borrow(t, shown, body);
  }

  /** How near the ball has lately been, while on the pitch and not his own. */
  private danger(t: number): number {
    let sum = 0;
    for (let back = 0; back < 6; back++) {
      const ball = this.timeline.ball(t - 0.1 * back, held);
      sum +=
        during(ball.distanceTo(this.stance.origin), 1.5, 36, 5) * ramp(Math.abs(ball.x), 53, 52.3);
    }
    return sum / 6;
  }

  private carry({ t, ball, thrower, recent }: Moment, last?: Cue, next?: Cue): void {
    const { stance } = this;
    const left = next ? next.t - t : Infinity;
    const free = ramp(left, 0, 0.3);
    if (thrower === this.person.id) {
      const lifted = ramp(ball.z, 0.2, 1.9);
      const back = during(left, 0, 0.6, 0.25);
      stance.toPitch(
        0.35 - 0.35 * lifted - 0.33 * back,
        0,
        Math.min(ball.z, 1.92) - 0.1 * back,
        held,
      );
      ball.lerp(held, ramp(left, 0, 0.12) * ramp(ball.z, 0.12, 0.6));
      grasp(stance, ball, ramp(ball.z, 0.2, 0.8));
      stance.watching = 0;
      return;
    }
    if (!last) return;
    const since = t - last.t;
    const gap = Math.hypot(ball.x - stance.origin.x, ball.y - stance.origin.y);
    const latest = [...recent].reverse().find(({ type }) => TOUCHES.includes(type));
    if (latest?.player !== this.person.id) return;
    if (latest.type === "catch") {
      const { pelvis, heading, hips } = stance;
      const [up, lean] = [0.3, Math.sin(pelvis.y)];
      turned(
        heading,
        0.27 + up * lean,
        -up * Math.sin(pelvis.x),
        up * Math.cos(pelvis.x) - 0.27 * lean,
        held,
      );
      const holding = free * ramp(gap, 4, 3);
      ball.lerp(held.add(hips), holding * ramp(since, 0, 0.3));
      grasp(stance, ball, next?.move === "throw" ? 1 : holding);
      stance.watching = 0;
    } else if (latest.type === "reception") {
      // The log carries the ball along; a dribbler pushes it ahead with each stride of his right foot.
      const u = (this.track.phase(t) + 0.72) % 1;
      const push = ramp(stance.speed, 0.5, 6) * (2.2 * u * (1 - u) - 0.05);
      const dribbling = ramp(left, 0.1, 0.6) * ramp(since, 0.1, 0.6) * ramp(gap, 1.6, 1.1);
      if (this.timeline.state(t).inPlay)
        ball.addScaledVector(turned(stance.heading, push, -0.06, 0, held), dribbling);
    }
  }

  /** Lay captured clips and the performer over the pose, and put feet and hands back where they must be. */
  private borrow(t: number, shown: [Cue, number][], body: Performed | null): void {
    const { skeleton, stance } = this;
    const { captured } = this.repertoire;
    const { heading, speed } = stance;
    const busy = Math.max(0, ...shown.map(([, weight]) => weight));
    const { celebrating } = this.reaction;
    const head = skeleton.at[skeleton.index.Head];
    held.copy(head);
    const [moving, run, sprint] = [ramp(speed, 0.3, 0.9), running(speed), ramp(speed, 4.5, 6.5)];
    const shares = {
      idle: 1 - moving,
      walk: moving - run,
      run: run - sprint,
      sprint,
    };
    // Each is mixed in turn, so that all end up with their shares and the gait keeps the rest.
    const free = (1 - busy) * (1 - celebrating);
    const gaits = Object.entries(shares).filter(([name]) => captured.has(name));
    let rest = 1 - free * gaits.reduce((sum, [, share]) => sum + share, 0);
    for (const [name, share] of gaits) {
      const move = captured.get(name) as CapturedMove;
      rest += free * share;
      const weight = (free * share) / (rest || 1);
      if (name === "idle") loop(skeleton, heading, move, t + 9 * this.person.habit, weight);
      else play(skeleton, heading, move, (this.track.phase(t) % 1) * lengthOf(move), weight);
    }
    let [footloose, leaping] = [0, 0];
    const party = captured.get("celebrate");
    if (party) {
      footloose = celebrating * (1 - run);
      loop(skeleton, heading, party, t + 9 * this.person.habit, footloose);
    }
    for (const [cue, weight] of shown) {
      const move = captured.get(cue.move);
      const mirrored = move?.left !== (cue.side === LEFT);
      if (move) play(skeleton, heading, move, move.moment_s + t - cue.t, weight, mirrored);
      if (move && LEAPS.includes(cue.move)) leaping = during(t - cue.t, -0.35, 0.35, 0.35);
      if (move && cue.move !== "kick" && cue.move !== "trap")
        footloose = Math.max(footloose, weight);
    }
    const performing = (body?.weight ?? 0) * (1 - busy);
    if (body) perform(skeleton, heading, body, performing, 1 - moving);
    footloose = Math.max(footloose, performing * (1 - moving));

    skeleton.spread();
    // A clip leaps as far as it was captured, and the ball is somewhere else.
    skeleton.at[0].addScaledVector(held.sub(head), leaping);
    skeleton.spread();
    for (const [i, foot] of stance.feet.entries()) {
      skeleton.stand(foot, i, foot.pinned * (1 - footloose * foot.planted));
      if (!body || busy) skeleton.stretch(stance.arms[i], i);
    }
    skeleton.spread();
  }
}

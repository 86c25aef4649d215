/** All of the stadium but the people on the pitch and their ball. */

import { Group, Vector3 } from "three";
import { RATE, type Timeline } from "../timeline";
import { makeBoards } from "./boards";
import type { Cards } from "./cards";
import { type Air, CLOCK_S } from "./climate";
import { cheerAt, makeCrowd } from "./crowd";
import { makeFlags } from "./flags";
import { makeGrass } from "./grass";
import { makeConfetti, makeDownfall } from "./particles";
import { makeSky } from "./sky";
import { makeStands } from "./stands";

const CONFETTI_S = 21;

export class Scenery {
  readonly root = new Group();
  private readonly party = new Vector3();
  private readonly confetti: Cards;
  private readonly swarms: Cards[];

  constructor(
    private readonly timeline: Timeline,
    private readonly air: Air,
  ) {
    const { teams, weather } = timeline.header;
    this.confetti = makeConfetti(air, teams, this.party);
    const swarms = [makeCrowd(air, timeline), this.confetti];
    if (weather !== "dry") swarms.push(makeDownfall(air, weather === "snow"));
    this.swarms = swarms;
    this.root.add(makeSky(air), makeGrass(weather), makeStands(air), ...swarms);
    this.root.add(makeBoards(air, teams), makeFlags(air, teams));
  }

  /** `share` is how much of each swarm to draw. */
  show(t: number, share: number): void {
    const { air, timeline } = this;
    air.time.value = t % CLOCK_S;
    cheerAt(timeline, t, air.cheer.value);
    for (const swarm of this.swarms) swarm.thin(share);
    const goal = timeline
      .eventsBetween(t - CONFETTI_S, t)
      .filter(({ type }) => type === "goal")
      .pop();
    this.confetti.visible = !!goal;
    if (goal) this.party.set(t - goal.tick / RATE, goal.side, Math.sign(goal.x));
  }
}

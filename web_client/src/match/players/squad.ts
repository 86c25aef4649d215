/** Everybody on the pitch. */

import { BoxGeometry, Group, Mesh, MeshBasicMaterial, Vector3 } from "three";
import { Actor, type Moment } from "../moves/actor";
import { Cues } from "../moves/cues";
import { MEMORY_S } from "../moves/reactions";
import { refereeKit } from "../strips";
import { REFEREE, type Timeline } from "../timeline";
import { Figure } from "./figure";
import { KitMaterial } from "./kit";
import type { Outfit } from "./outfit";

const CARDS: Record<string, string> = { yellow: "#ffe11a", red: "#f01f24" };
const TOUCH_LINE = 34;
const point = new Vector3();

export class Squad {
  readonly root = new Group();
  /** Those of the last picture. */
  present: Figure[] = [];
  private readonly figures = new Map<number, Figure>();
  private readonly cues: Cues;
  private readonly card = new Mesh(
    new BoxGeometry(0.1, 0.14, 0.004).translate(0, -0.17, -0.025),
    new MeshBasicMaterial(),
  );

  constructor(
    private readonly timeline: Timeline,
    private readonly outfit: Outfit,
  ) {
    this.cues = new Cues(timeline);
    this.root.add(this.card);
  }

  /**
   * Pose them all at `t`, and move `ball` to the hands or feet of whoever carries it.
   * `pixelsAt` gives the height on screen of a player who stands at a place.
   */
  show(t: number, ball: Vector3, pixelsAt: (place: Vector3) => number): void {
    const { timeline } = this;
    this.cues.refresh();
    const recent = timeline.eventsBetween(t - MEMORY_S, t);
    const moment: Moment = { t, ball, recent, thrower: this.thrower(t, ball) };
    for (const { root } of this.present) root.visible = false;
    this.present = [];
    this.card.visible = false;
    for (const id of [...timeline.header.shirts.keys(), REFEREE]) {
      if (!timeline.place(id, t, point)) continue;
      const figure = this.figure(id);
      figure.setHeightOnScreen(pixelsAt(point));
      figure.actor.pose(moment);
      figure.show();
      figure.root.visible = true;
      this.present.push(figure);
      this.showCard(figure.actor);
    }
  }

  dispose(): void {
    for (const figure of this.figures.values()) figure.dispose();
  }

  /** The log lifts a dead ball above the one who is to throw it. */
  private thrower(t: number, ball: Vector3): number | null {
    const { timeline } = this;
    if (timeline.state(t).inPlay || ball.z < 0.12 || Math.abs(Math.abs(ball.y) - TOUCH_LINE) > 0.6)
      return null;
    if (
      timeline
        .ball(t - 0.1, point)
        .setZ(ball.z)
        .distanceTo(ball) > 0.2
    )
      return null;
    const gaps = timeline.header.shirts.map(
      (_, id) => timeline.place(id, t, point)?.setZ(ball.z).distanceTo(ball) ?? 99,
    );
    const least = Math.min(...gaps);
    return least < 1.4 ? gaps.indexOf(least) : null;
  }

  private showCard({ reaction, skeleton }: Actor): void {
    if (!reaction.card) return;
    const hand = skeleton.index.RightHand;
    this.card.position.copy(skeleton.at[hand]);
    this.card.quaternion.copy(skeleton.world[hand]);
    this.card.material.color.set(CARDS[reaction.card]);
    this.card.visible = true;
  }

  private figure(id: number): Figure {
    let figure = this.figures.get(id);
    if (figure) return figure;
    const { timeline, outfit } = this;
    const actor = new Actor(timeline, this.cues, outfit, id);
    const player = id === REFEREE ? undefined : timeline.player(id);
    const head = outfit.photoHeads.get(player?.name ?? "Referee") ?? outfit.head;
    const { teams } = timeline.header;
    const kit = teams[actor.person.side]?.kit ?? refereeKit(teams);
    const material = new KitMaterial(head, player?.name ?? teams[0].name, kit, player);
    figure = new Figure(actor, outfit.body, head, material, outfit.expressions);
    this.figures.set(id, figure);
    this.root.add(figure.root);
    return figure;
  }
}

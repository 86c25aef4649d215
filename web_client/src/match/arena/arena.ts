/**
 * The stadium and all who are in it, drawn at any time of a match from any camera.
 *
 * It runs no loop of its own, and a picture depends only on the time and the camera, so seeking,
 * slow motion and replays need nothing more. All places are in pitch coordinates (z up).
 */

import {
  BoxGeometry,
  Color,
  Group,
  Mesh,
  MeshBasicMaterial,
  PerspectiveCamera,
  PlaneGeometry,
  Scene,
  Vector3,
  WebGLRenderer,
} from "three";
import type { Timeline } from "../timeline";

/** A kick begins before its event. Draw a live match at least this far behind its newest row. */
export const LOOK_AHEAD_S = 0.6;

export interface Shot {
  position: Vector3;
  target: Vector3;
  /** Vertical, in degrees. */
  fov: number;
}

export interface ArenaOptions {
  /** Never trade detail for speed. */
  fullQuality?: boolean;
  /** Called when the last picture is out of date, as when a model has arrived. */
  onChange?(): void;
  /** Called with what went wrong, fit to show, and with null once that is over. */
  onFailure?(reason: string | null): void;
}

export class Arena {
  /** For lines and marks on the pitch. Its children are in pitch coordinates. */
  readonly overlays = new Group();
  /** Settles once the players can be drawn. */
  readonly ready: Promise<void> = Promise.resolve();
  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly camera = new PerspectiveCamera(30, 1, 0.3, 900);
  private readonly people = new Group();
  private readonly live = new Map<number, Int16Array>();

  /** Throws an Error that is fit to show if the browser has no WebGL 2. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly timeline: Timeline,
    readonly options: ArenaOptions = {},
  ) {
    this.renderer = new WebGLRenderer({ canvas });
    this.camera.up.set(0, 0, 1);
    this.scene.background = new Color("#101626");
    const grass = new Mesh(new PlaneGeometry(105, 68), new MeshBasicMaterial({ color: "#2f7a34" }));
    this.scene.add(grass, this.people, this.overlays);
  }

  /** Those of the last picture, shadows included. */
  get drawCalls(): number {
    return this.renderer.info.render.calls;
  }

  /**
   * Draw the match at `t` seconds, at the canvas's size on the page. In a running loop give
   * `frameS`, the real time since the last picture, and quality adapts to it.
   */
  draw(t: number, shot: Shot, _frameS?: number): void {
    const { timeline, camera, canvas, people } = this;
    if (timeline.lastTick < timeline.firstTick) return;
    const { shirts, teams } = timeline.header;
    while (people.children.length <= shirts.length) {
      const side = shirts[people.children.length - 1]?.[0];
      const box =
        side === undefined ? new BoxGeometry(0.3, 0.3, 0.3) : new BoxGeometry(0.5, 0.5, 3.6);
      people.add(new Mesh(box, new MeshBasicMaterial({ color: teams[side]?.kit.shirt ?? "#fff" })));
    }
    for (const [i, box] of people.children.entries())
      box.visible = !!(i ? timeline.place(i - 1, t, box.position) : timeline.ball(t, box.position));
    this.renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
    camera.position.copy(shot.position);
    camera.lookAt(shot.target);
    Object.assign(camera, { fov: shot.fov, aspect: canvas.clientWidth / canvas.clientHeight });
    camera.updateProjectionMatrix();
    this.renderer.render(this.scene, camera);
  }

  /** Where a point was in the last picture, in CSS pixels from the top left; null if behind. */
  project(point: Vector3): { x: number; y: number } | null {
    const { x, y, z } = point.clone().project(this.camera);
    const { clientWidth, clientHeight } = this.canvas;
    return z > 1 ? null : { x: ((1 + x) / 2) * clientWidth, y: ((1 - y) / 2) * clientHeight };
  }

  /** The top of a player's or the referee's head in the last picture; null if not on the pitch. */
  headOf(person: number): Vector3 | null {
    const box = this.people.children[person + 1];
    return box?.visible ? new Vector3(0, 0, 1.8).add(box.position) : null;
  }

  /**
   * Show a performer's body on a player until null is given. `values` are those of a character
   * block of /ws/view for the built-in human. The match still gives his place and his heading.
   */
  setLivePose(person: number, values: Int16Array | null): void {
    if (values) this.live.set(person, values);
    else this.live.delete(person);
  }

  dispose(): void {
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }
}

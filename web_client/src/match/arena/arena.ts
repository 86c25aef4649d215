/**
 * The stadium and all who are in it, drawn at any time of a match from any camera.
 *
 * It runs no loop of its own, and a picture depends only on the time and the camera, so seeking,
 * slow motion and replays need nothing more. All places are in pitch coordinates (z up).
 */

import {
  Box3,
  FogExp2,
  Frustum,
  Group,
  Matrix4,
  Mesh,
  NeutralToneMapping,
  PerspectiveCamera,
  Scene,
  Sphere,
  Vector3,
  WebGLRenderer,
} from "three";
import { disposeMaterial } from "../../stage/glb";
import { Quality } from "../../stage/quality";
import { fetchOutfit } from "../players/outfit";
import { Squad } from "../players/squad";
import type { Timeline } from "../timeline";
import { Ball } from "./ball";
import { budgetOf } from "./budget";
import { Air, CLIMATES } from "./climate";
import { Goals } from "./goals";
import { Scenery } from "./scenery";
import { Shades } from "./shades";
import { Floodlights } from "./sky";

/** A kick begins before its event. Draw a live match at least this far behind its newest row. */
export { LOOK_AHEAD_S } from "../moves/room";

const NO_WEBGL =
  "This browser cannot draw the stadium, which needs WebGL 2. " +
  "Turn on hardware acceleration, or update the browser or streaming program.";
const CONTEXT_LOST = "The graphics card was reset. The match returns when it is ready.";
const RETRY_MS = 5000;
const PLAYER_M = 1.76;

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
  /** Settles once the players can be drawn, or `onFailure` has been told why not. */
  readonly ready: Promise<void>;
  /** Once it is ready: why clips or heads in the show's folder are left out. */
  faults: string[] = [];
  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly camera = new PerspectiveCamera(30, 1, 0.5, 600);
  private readonly quality = new Quality();
  private readonly air: Air;
  private readonly scenery: Scenery;
  private readonly lights: Floodlights;
  private readonly goals: Goals;
  private readonly shades: Shades;
  private readonly ball: Ball;
  private squad: Squad | null = null;
  /** What the canvas was last fitted to. */
  private fitted = "";
  private disposed = false;

  /** Throws an Error that is fit to show if the browser has no WebGL 2. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly timeline: Timeline,
    private readonly options: ArenaOptions = {},
  ) {
    const context = canvas.getContext("webgl2", { alpha: false, antialias: true });
    if (!context) throw new Error(NO_WEBGL);
    this.renderer = new WebGLRenderer({ canvas, context });
    this.renderer.toneMapping = NeutralToneMapping;
    this.renderer.shadowMap.enabled = true;
    this.camera.up.set(0, 0, 1);

    const air = new Air(CLIMATES[timeline.header.weather]);
    this.air = air;
    this.scenery = new Scenery(timeline, air);
    this.lights = new Floodlights(air);
    this.goals = new Goals(air);
    this.shades = new Shades(air);
    this.ball = new Ball(timeline);
    this.scene.fog = new FogExp2(air.hazeColour.value, 1.4 * air.haze.value);
    this.scene.add(this.scenery.root, this.lights.root, this.goals.root);
    this.scene.add(this.shades.mesh, this.ball.mesh, this.overlays);

    canvas.addEventListener(
      "webglcontextlost",
      () => this.disposed || options.onFailure?.(CONTEXT_LOST),
    );
    canvas.addEventListener("webglcontextrestored", () => {
      options.onFailure?.(null);
      options.onChange?.();
    });
    this.ready = this.keepFetching();
  }

  /** Those of the last picture, shadows included. */
  get drawCalls(): number {
    return this.renderer.info.render.calls;
  }

  /**
   * Draw the match at `t` seconds, at the canvas's size on the page. In a running loop give
   * `frameS`, the real time since the last picture, and quality adapts to it.
   */
  draw(t: number, shot: Shot, frameS?: number): void {
    const { timeline, camera, squad } = this;
    if (timeline.lastTick < timeline.firstTick) return;
    if (frameS !== undefined && !this.options.fullQuality) this.quality.observe(frameS);
    const budget = budgetOf(this.quality, window.devicePixelRatio);
    const focal = this.aim(shot, budget.pixelRatio);
    this.air.focal.value = focal * budget.pixelRatio;
    const view = new Frustum().setFromProjectionMatrix(
      new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse),
    );
    const pixelsPerMetre = (place: Vector3) =>
      view.intersectsSphere(new Sphere(place, 4)) ? focal / place.distanceTo(shot.position) : 0;

    const ball = timeline.ball(t);
    squad?.show(t, ball, (place) => PLAYER_M * budget.detail * pixelsPerMetre(place));
    this.goals.show(timeline, t, ball);
    this.ball.show(t, ball, pixelsPerMetre(ball));
    this.scenery.show(t, budget.specks);
    const hips = squad?.present.map(({ actor }) => actor.skeleton.at[0]) ?? [];
    this.shades.show(hips, ball);

    // The shadow map goes to those who are large enough in the picture for it to show.
    const largest = Math.max(...hips.map(pixelsPerMetre));
    const seen = hips.filter((place) => pixelsPerMetre(place) > largest / 6);
    const around = new Box3().setFromPoints([shot.target, ...seen]).getBoundingSphere(new Sphere());
    this.lights.cover(around.center, around.radius + 8, budget.shadowTexels);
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
    return this.jointOf(person, "Head")?.add(new Vector3(0, 0, 0.24)) ?? null;
  }

  /** One of his core joints in the last picture, such as "RightFoot". */
  jointOf(person: number, name: string): Vector3 | null {
    const skeleton = this.squad?.present.find(({ actor }) => actor.person.id === person)?.actor
      .skeleton;
    return skeleton?.at[skeleton.index[name]]?.clone() ?? null;
  }

  dispose(): void {
    this.disposed = true;
    this.squad?.dispose();
    this.scene.traverse((part) => {
      if (!(part instanceof Mesh)) return;
      part.geometry.dispose();
      [part.material].flat().forEach(disposeMaterial);
    });
    this.renderer.dispose();
    this.renderer.forceContextLoss(); // A page may hold only a few, and the app never reloads.
  }

  /** A relay may not have the players yet, and a server may be starting again. */
  private keepFetching(again = false): Promise<void> {
    const { onFailure } = this.options;
    return this.fetchPlayers().then(
      () => void (again && !this.disposed && onFailure?.(null)),
      ({ message }: Error) => {
        onFailure?.(`The players cannot be shown: ${message.replace(/\.$/, "")}. Trying again…`);
        setTimeout(() => this.disposed || this.keepFetching(true), RETRY_MS);
      },
    );
  }

  private async fetchPlayers(): Promise<void> {
    const players = this.timeline.header.teams.flatMap(({ eleven, bench }) => [
      ...eleven,
      ...bench,
    ]);
    const outfit = await fetchOutfit(["Referee", ...players.map(({ name }) => name)]);
    if (this.disposed) return;
    this.faults = outfit.faults;
    for (const fault of outfit.faults) console.warn(fault);
    this.squad = new Squad(this.timeline, outfit);
    this.scene.add(this.squad.root);
    this.options.onChange?.();
  }

  /** Return the height in CSS pixels of a metre at a metre's distance. */
  private aim({ position, target, fov }: Shot, pixelRatio: number): number {
    const { camera, canvas } = this;
    const [width, height] = [Math.max(1, canvas.clientWidth), Math.max(1, canvas.clientHeight)];
    const wanted = [width, height, pixelRatio].join();
    if (wanted !== this.fitted) this.renderer.setDrawingBufferSize(width, height, pixelRatio);
    this.fitted = wanted;
    camera.position.copy(position);
    camera.lookAt(target);
    Object.assign(camera, { fov, aspect: width / height }).updateProjectionMatrix();
    camera.updateMatrixWorld();
    return height / 2 / Math.tan((fov * Math.PI) / 360);
  }
}

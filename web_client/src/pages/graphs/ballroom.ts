/** The 3D view: the stage's backdrop, light and camera, around any number of dancers. */

import { Box3, Plane, Raycaster, Scene, Vector2, Vector3, type WebGLRenderer } from "three";
import { options } from "../../options";
import { makeBackdrop } from "../../stage/backdrop";
import { closing } from "../../stage/easing";
import { Lighting } from "../../stage/lighting";
import { OrbitCamera } from "../../stage/orbit-camera";
import { listenForOrbit } from "../../stage/orbit-input";
import { SCENERY_LAYER } from "../../stage/pool";
import { Quality } from "../../stage/quality";
import { litRenderer, release } from "../../stage/renderer";
import type { GraphSheet } from "../../wire/messages";
import { Crowd } from "./crowd";
import { dress } from "./dress";
import { Marks, type Path } from "./marks";
import type { Shown } from "./players";

export interface Showing {
  shown: Shown | null;
  sheet: GraphSheet;
  /** With any, even none, every joint shows. */
  picks: string[] | null;
  /** The path that is being drawn. The camera then holds still, high up. */
  sketch: Path | null;
}

const FLOOR = new Plane(new Vector3(0, 1, 0));
const FARTHEST_M = 40;
const PICKING_PX = 24;
const [ADVICE_PX, TRANSPORT_PX] = [30, 50];
const HIGH = { crowd: 0.2, drawing: 0.55 };

export class Ballroom {
  private readonly renderer: WebGLRenderer;
  private readonly orbit = new OrbitCamera();
  private readonly quality = new Quality();
  private readonly figures = new Crowd();
  private readonly marks = new Marks();
  private readonly world = new Scene();
  private readonly lighting: Lighting;
  private readonly stopOrbit: () => void;
  /** What the camera frames: it grows at once, and shrinks slowly. */
  private readonly box = new Box3();
  private dancers: Vector3[][] = [];
  private drawn: unknown[] = [];
  private raised = 0;
  private fitted = "";

  constructor(
    private readonly canvas: HTMLCanvasElement,
    context: WebGL2RenderingContext,
  ) {
    this.renderer = litRenderer(canvas, context);
    this.orbit.camera.layers.enable(SCENERY_LAYER);
    this.lighting = new Lighting(this.renderer);
    this.world.add(makeBackdrop(), this.lighting.root, this.marks.root, this.figures.root);
    this.stopOrbit = listenForOrbit(canvas, this.orbit);
  }

  /** It draws only when something has changed. */
  draw(dt: number, { shown, sheet, picks, sketch }: Showing): void {
    const now = [shown, sheet, picks, sketch, this.fit(shown?.beat ? 0 : TRANSPORT_PX)];
    const changed = now.some((each, at) => each !== this.drawn[at]);
    const path = sketch?.length ? sketch : shown?.beat ? sheet.play.path : [];
    this.drawn = now;
    if (changed && shown) {
      this.dancers = dress(this.figures, shown, sheet, picks);
      this.marks.balance(shown.beat?.poises ?? [], sheet.play.balance);
      this.marks.lead(path);
      if (!options.fullQuality) this.quality.observe(dt);
    }
    if (!sketch) this.follow(dt, path, shown?.beat ? 0.5 : 0.15);
    const high = sketch ? HIGH.drawing : this.dancers.length > 2 || path.length ? HIGH.crowd : 0;
    this.orbit.turn(0, high - this.raised);
    this.raised = high;
    const { min, max } = this.box
      .clone()
      .expandByVector(new Vector3(2, 0, 2).multiplyScalar(+!!sketch));
    const middle = min.clone().lerp(max, 0.5);
    // An oval within the box: its corners are empty, and would push the camera back.
    const outline = (this.box.isEmpty() ? [] : [0, 1, 2, 3, 4, 5, 6, 7]).flatMap((eighth) => {
      const x = middle.x + (max.x - middle.x) * Math.cos((eighth * Math.PI) / 4);
      const z = middle.z + (max.z - middle.z) * Math.sin((eighth * Math.PI) / 4);
      return [new Vector3(x, min.y, z), new Vector3(x, max.y, z)];
    });
    if (!this.orbit.advance(dt, outline) && !changed) return;
    if (outline.length) this.marks.centre(middle, 3 + 0.6 * min.distanceTo(max));
    this.lighting.cover(outline.map((point) => point.clone().multiplyScalar(1.2)));
    this.renderer.render(this.world, this.orbit.camera);
  }

  /** The x and z of the floor under a pointer, if it is not too far off. */
  floorAt(event: MouseEvent): [number, number] | null {
    const ray = new Raycaster();
    ray.setFromCamera(this.onScreen(event), this.orbit.camera);
    const hit = ray.ray.intersectPlane(FLOOR, new Vector3());
    if (!hit || hit.distanceTo(ray.ray.origin) > FARTHEST_M + this.box.max.length()) return null;
    return [Number(hit.x.toFixed(2)), Number(hit.z.toFixed(2))];
  }

  /** Which of the first dancer's first `count` points is under a pointer, or -1. */
  pointAt(event: MouseEvent, count: number): number {
    const pointer = this.onScreen(event);
    const gaps = (this.dancers[0] ?? []).slice(0, count).map((point) => {
      const { x, y } = point.clone().project(this.orbit.camera);
      const { clientWidth, clientHeight } = this.canvas;
      const gap = Math.hypot((x - pointer.x) * clientWidth, (y - pointer.y) * clientHeight) / 2;
      return Number.isNaN(gap) ? Number.POSITIVE_INFINITY : gap;
    });
    return gaps.indexOf(Math.min(PICKING_PX, ...gaps));
  }

  dispose(): void {
    this.stopOrbit();
    release(this.renderer);
  }

  private onScreen({ clientX, clientY }: MouseEvent): Vector2 {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    return new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height);
  }

  private follow(dt: number, path: Path, margin: number): void {
    const seen = this.dancers.flat().filter(({ x }) => !Number.isNaN(x));
    if (!seen.length) return;
    const wanted = new Box3().setFromPoints(seen).expandByVector(new Vector3(margin, 0.05, margin));
    for (const [x, z] of path) wanted.expandByPoint(new Vector3(x, 0, z));
    if (!this.box.intersectsBox(wanted)) this.box.copy(wanted);
    this.box.union(wanted);
    const share = closing(
      dt,
      this.box.min.distanceTo(this.box.max) > 2 * wanted.min.distanceTo(wanted.max) ? 0.2 : 1,
    );
    if (this.box.min.distanceTo(wanted.min) > 0.02) this.box.min.lerp(wanted.min, share);
    if (this.box.max.distanceTo(wanted.max) > 0.02) this.box.max.lerp(wanted.max, share);
  }

  private fit(bottom: number): string {
    const [width, height] = [this.canvas.clientWidth || 1, this.canvas.clientHeight || 1];
    const ratio = this.quality.pixelRatio(devicePixelRatio);
    const wanted = [width, height, ratio, bottom].join();
    if (wanted !== this.fitted) {
      this.renderer.setDrawingBufferSize(width, height, ratio);
      this.orbit.resize(width, height, ADVICE_PX, bottom);
    }
    this.fitted = wanted;
    return wanted;
  }
}

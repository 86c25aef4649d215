/** The room: the stage's backdrop and camera, and a cloud in front of them. */

import { Box3, Scene, Vector3, WebGLRenderer } from "three";
import { makeBackdrop } from "../../stage/backdrop";
import { OrbitCamera } from "../../stage/orbit-camera";
import { listenForOrbit } from "../../stage/orbit-input";
import { SCENERY_LAYER } from "../../stage/pool";
import { release } from "../../stage/renderer";
import { fitCanvas } from "../../ui/canvas";
import type { Cloud } from "./cloud";
import { type Layers, Painter } from "./painter";
import type { Scenery } from "./shapes";

const SKY_RATIO = 0.5; // It is all soft gradients.
const BODY_REACH_M = 1.1;
const ABOVE_RIG = { yaw: 0.35, pitch: 0.4 };

export class Viewport {
  readonly painter: Painter;
  private readonly orbit = new OrbitCamera();
  private readonly sky = new Scene().add(makeBackdrop());
  private readonly renderer: WebGLRenderer | null;
  private readonly stopOrbit: () => void;
  private readonly box = new Box3(new Vector3(-1, 0, -1), new Vector3(1, 1.8, 1));
  private corners: Vector3[] = [];
  private drawn: unknown[] = [];
  private fitted = "";
  private scenery: Scenery | null = null;

  /** Without WebGL there is only no backdrop. */
  constructor(
    back: HTMLCanvasElement,
    private readonly pen: CanvasRenderingContext2D,
  ) {
    const context = back.getContext("webgl2", { antialias: false });
    this.renderer = context && new WebGLRenderer({ canvas: back, context });
    this.orbit.camera.layers.enable(SCENERY_LAYER);
    this.painter = new Painter(pen, this.orbit.camera);
    this.stopOrbit = listenForOrbit(pen.canvas, this.orbit);
  }

  /** With scenery the view holds all of that, from higher up, and no longer follows the cloud. */
  furnish(scenery: Scenery | null): void {
    if (!scenery !== !this.scenery) {
      this.orbit.reset();
      if (scenery) this.orbit.turn(ABOVE_RIG.yaw, ABOVE_RIG.pitch);
    }
    this.scenery = scenery;
  }

  /** It draws only what has changed. */
  draw(dt: number, cloud: Cloud | null, layers: Layers, marked: (number | null)[]): void {
    const resized = this.fit();
    if (cloud && cloud !== this.drawn[0]) this.follow(cloud);
    const moved = this.orbit.advance(dt, this.scenery?.bounds ?? this.corners) || resized;
    const now = [cloud, layers, this.scenery, ...marked];
    if (!moved && now.every((each, at) => each === this.drawn[at])) return;
    this.drawn = now;
    this.orbit.camera.updateMatrixWorld();
    if (moved) this.renderer?.render(this.sky, this.orbit.camera);
    this.painter.paintRoom(this.box.getCenter(new Vector3()), this.scenery);
    const shown = this.scenery ? { ...layers, names: false } : layers;
    this.painter.paint(this.scenery?.empty ? null : cloud, shown, marked);
  }

  dispose(): void {
    this.stopOrbit();
    if (this.renderer) release(this.renderer);
  }

  /** Stray reflections must not pull the camera about, so it goes by the bulk of the points. */
  private follow({ points, names }: Cloud): void {
    const seen = (count: number) =>
      Array.from({ length: count }, (_, at) => new Vector3().fromArray(points, 3 * at)).filter(
        ({ x }) => Number.isFinite(x),
      );
    let body = seen(names.length);
    if (body.length < 10) {
      const all = seen(points.length / 3);
      const median = (axis: "x" | "y" | "z") =>
        all.map((point) => point[axis]).sort((a, b) => a - b)[all.length >> 1];
      const middle = new Vector3(median("x"), median("y"), median("z"));
      body = all.filter((point) => point.distanceTo(middle) < BODY_REACH_M);
    }
    if (!body.length) return;
    const box = new Box3().setFromPoints(body);
    if (this.corners.length && this.box.containsBox(box)) {
      if (this.box.max.y - this.box.min.y < 1.3 * (box.max.y - box.min.y) + 0.2) return;
    }
    const { min, max } = this.box.copy(box).expandByVector(new Vector3(0.15, 0.06, 0.15));
    this.corners = [min.x, max.x].flatMap((x) =>
      [min.y, max.y].map((y) => new Vector3(x, y, (min.z + max.z) / 2)),
    );
    this.corners.push(...[min.z, max.z].map((z) => box.getCenter(new Vector3()).setZ(z)));
  }

  private fit(): boolean {
    const { canvas } = this.pen;
    const [width, height] = [Math.max(1, canvas.clientWidth), Math.max(1, canvas.clientHeight)];
    const wanted = [width, height, devicePixelRatio].join();
    if (wanted === this.fitted) return false;
    this.fitted = wanted;
    fitCanvas(this.pen);
    this.renderer?.setDrawingBufferSize(width, height, SKY_RATIO);
    this.orbit.resize(width, height, 20, 0);
    return true;
  }
}

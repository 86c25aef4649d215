/** Figures side by side in the stage's light. Each keeps its column, and they turn on the spot. */

import { PerspectiveCamera, Scene, Vector3, type WebGLRenderer } from "three";
import { makeBackdrop } from "../../stage/backdrop";
import { Lighting } from "../../stage/lighting";
import { Mannequin } from "../../stage/mannequin";
import { Pool, SCENERY_LAYER } from "../../stage/pool";
import { Quality } from "../../stage/quality";
import { litRenderer, release } from "../../stage/renderer";
import type { Pose } from "./reel";

const FIELD_OF_VIEW = 16;
const PITCH = 0.13;
/** Metres that the view holds at least: from below the floor to a raised hand, and for a column. */
const ROOM = { up: 2.75, across: 1.2, below: 0.3 };

export interface Column {
  colour: string;
  pose: Pose | null;
}

export class Row {
  private readonly renderer: WebGLRenderer;
  private readonly camera = new PerspectiveCamera(FIELD_OF_VIEW, 1, 0.5, 200);
  private readonly world = new Scene();
  private readonly lighting: Lighting;
  private readonly quality = new Quality();
  private figures: { body: Mannequin; pool: Pool }[] = [];
  private fitted = "";
  private drawn = "";
  private drewLast = false;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    context: WebGL2RenderingContext,
  ) {
    this.renderer = litRenderer(canvas, context);
    this.camera.layers.enable(SCENERY_LAYER);
    this.lighting = new Lighting(this.renderer);
    this.world.add(makeBackdrop(), this.lighting.root);
  }

  /** It draws only when something has changed. `yaw` is in radians. */
  draw(dt: number, columns: Column[], yaw: number): void {
    if (this.drewLast) this.quality.observe(dt);
    this.fit(columns.map(({ colour }) => colour));
    const now = JSON.stringify([this.fitted, yaw, columns.map(({ pose }) => pose?.[5])]);
    this.drewLast = now !== this.drawn;
    this.drawn = now;
    if (!this.drewLast) return;
    for (const [at, { pose }] of columns.entries()) {
      const { body, pool } = this.figures[at];
      body.root.visible = pool.mesh.visible = pose !== null;
      // Each is seen from the same side, though the camera looks at the outer ones askew.
      body.root.rotation.y = yaw - Math.atan2(body.root.position.x, this.camera.position.z);
      if (pose) body.pose(pose);
    }
    this.renderer.render(this.world, this.camera);
  }

  dispose(): void {
    this.cast([]);
    release(this.renderer);
  }

  private fit(colours: string[]): void {
    const [width, height] = [this.canvas.clientWidth || 1, this.canvas.clientHeight || 1];
    const ratio = this.quality.pixelRatio(devicePixelRatio);
    const wanted = [width, height, ratio, ...colours].join();
    if (wanted === this.fitted) return;
    this.fitted = wanted;
    this.renderer.setDrawingBufferSize(width, height, ratio);
    const aspect = width / height;
    const tall = Math.max(ROOM.up, (ROOM.across * colours.length) / aspect);
    const distance = tall / 2 / Math.tan((FIELD_OF_VIEW * Math.PI) / 360);
    const target = new Vector3(0, Math.min(tall / 2 - ROOM.below, 1.3), 0);
    this.camera.position.set(0, Math.sin(PITCH), Math.cos(PITCH)).setLength(distance).add(target);
    this.camera.lookAt(target);
    Object.assign(this.camera, { aspect }).updateProjectionMatrix();
    this.cast(colours);
    for (const [at, { body, pool }] of this.figures.entries()) {
      const x = ((at + 0.5) / colours.length - 0.5) * tall * aspect;
      body.root.position.x = pool.mesh.position.x = x;
    }
    this.lighting.cover([new Vector3((tall * aspect) / 2, 0, 0)]);
  }

  private cast(colours: string[]): void {
    for (const { body, pool } of this.figures) {
      this.world.remove(body.root, pool.mesh);
      body.dispose();
      pool.dispose();
    }
    this.figures = colours.map((colour) => ({
      body: new Mannequin(colour),
      pool: Pool.forPerformer(0.5, colour),
    }));
    for (const { body, pool } of this.figures) this.world.add(body.root, pool.mesh);
  }
}

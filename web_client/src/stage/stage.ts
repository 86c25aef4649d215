/** The 3D stage that every page shares. It draws a show on a canvas, when something has changed. */

import { Scene, type WebGLRenderer } from "three";
import type { Show } from "../wire/show";
import { makeBackdrop } from "./backdrop";
import { Lighting } from "./lighting";
import { OrbitCamera } from "./orbit-camera";
import { listenForOrbit } from "./orbit-input";
import { SCENERY_LAYER } from "./pool";
import { Quality } from "./quality";
import { litRenderer, release } from "./renderer";
import { type Roll, Troupe } from "./troupe";

export interface StageOptions {
  /** Whether performers stand beside their creatures. */
  figures: boolean;
  transparent: boolean;
  fullQuality: boolean;
  onRoll(roll: Roll): void;
  /** Called with why nothing can be drawn, and with null once that is over. */
  onFailure(reason: string | null): void;
}

/** Pixels at the edges of the canvas that controls cover. */
export interface Insets {
  top: number;
  bottom: number;
}

const NO_WEBGL =
  "This browser cannot draw the stage, which needs WebGL 2. " +
  "Turn on hardware acceleration, or update the browser or streaming program.";
const CONTEXT_LOST = "The graphics card was reset. The stage returns when it is ready.";

export class Stage {
  private readonly renderer: WebGLRenderer;
  private readonly world = new Scene();
  private readonly orbit = new OrbitCamera();
  private readonly quality = new Quality();
  private readonly lighting: Lighting;
  private readonly troupe: Troupe;
  private readonly stops: (() => void)[];
  private insets: Insets = { top: 0, bottom: 0 };
  /** What the canvas was last fitted to. */
  private fitted = "";
  private lastTickMs = Number.NaN;
  private drewLast = false;
  private dirty = true;

  /** Throws an Error that is fit to show if the browser has no WebGL 2. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    show: Show,
    private readonly options: StageOptions,
  ) {
    const context = canvas.getContext("webgl2", { alpha: options.transparent, antialias: true });
    if (!context) throw new Error(NO_WEBGL);
    this.renderer = litRenderer(canvas, context);
    this.renderer.setClearAlpha(0);
    if (!options.transparent) this.orbit.camera.layers.enable(SCENERY_LAYER);

    this.lighting = new Lighting(this.renderer);
    this.troupe = new Troupe({
      figures: options.figures,
      dress: (material) => this.lighting.dress(material),
      onRoll: (roll) => {
        this.dirty = true;
        options.onRoll(roll);
      },
    });
    this.world.add(makeBackdrop(), this.lighting.root, this.troupe.root);

    canvas.addEventListener("webglcontextlost", () => options.onFailure(CONTEXT_LOST));
    canvas.addEventListener("webglcontextrestored", () => {
      this.dirty = true;
      options.onFailure(null);
    });
    this.fit();
    this.stops = [
      show.onState(({ scene }) => this.troupe.setScene(scene)),
      show.onFrame((frame) => this.troupe.receive(frame, performance.now() / 1000)),
      listenForOrbit(canvas, this.orbit),
    ];
    this.renderer.setAnimationLoop((nowMs) => {
      try {
        this.tick(nowMs);
      } catch (error) {
        options.onFailure(`The stage stopped (${error}). Reload the page.`);
        throw error; // This also ends the loop.
      }
    });
  }

  setInsets(insets: Insets): void {
    this.insets = insets;
  }

  showOnly(performer: number | undefined): void {
    this.troupe.showOnly(performer);
  }

  dispose(): void {
    for (const stop of this.stops) stop();
    this.renderer.setAnimationLoop(null);
    this.troupe.dispose();
    release(this.renderer);
  }

  private tick(nowMs: number): void {
    const dt = Math.max(0, nowMs - this.lastTickMs || 0) / 1000;
    this.lastTickMs = nowMs;
    if (this.drewLast && !this.options.fullQuality) this.quality.observe(dt);
    this.fit();

    const acted = this.troupe.advance(dt);
    const outline = this.troupe.outline();
    const looked = this.orbit.advance(dt, outline);
    this.drewLast = acted || looked || this.dirty;
    if (!this.drewLast) return;
    this.dirty = false;
    this.troupe.magnify((point) => this.orbit.pixelsAt(point));
    this.lighting.cover(outline);
    this.renderer.render(this.world, this.orbit.camera);
  }

  /** Resizing clears the canvas, so it is done only here, in the frame that redraws it. */
  private fit(): void {
    const width = Math.max(1, this.canvas.clientWidth);
    const height = Math.max(1, this.canvas.clientHeight);
    const ratio = this.quality.pixelRatio(window.devicePixelRatio);
    const { top, bottom } = this.insets;
    const wanted = [width, height, ratio, top, bottom].join();
    if (wanted === this.fitted) return;
    this.fitted = wanted;
    this.renderer.setDrawingBufferSize(width, height, ratio);
    this.orbit.resize(width, height, top, bottom);
    this.troupe.setAspect(width / height);
    this.dirty = true;
  }
}

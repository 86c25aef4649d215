/** The renderer of every view in the stage's light. */

import { NeutralToneMapping, PCFShadowMap, WebGLRenderer } from "three";

export function litRenderer(
  canvas: HTMLCanvasElement,
  context: WebGL2RenderingContext,
): WebGLRenderer {
  const renderer = new WebGLRenderer({ canvas, context });
  renderer.toneMapping = NeutralToneMapping;
  Object.assign(renderer.shadowMap, { enabled: true, type: PCFShadowMap });
  return renderer;
}

/** A page may hold only a few contexts, and the app never reloads. */
export function release(renderer: WebGLRenderer): void {
  renderer.dispose();
  renderer.forceContextLoss();
}

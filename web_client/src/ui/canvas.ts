/** Clear a canvas and give it the screen's pixels, while drawing stays in CSS pixels. */
export function fitCanvas(pen: CanvasRenderingContext2D): void {
  pen.canvas.width = Math.round(pen.canvas.clientWidth * devicePixelRatio);
  pen.canvas.height = Math.round(pen.canvas.clientHeight * devicePixelRatio);
  pen.scale(devicePixelRatio, devicePixelRatio);
}

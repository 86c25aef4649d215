/** Textures that are painted in the page, so that the stadium needs no picture files. */

import { CanvasTexture, Color, RepeatWrapping, SRGBColorSpace } from "three";

export type Pen = CanvasRenderingContext2D;

const FONT = '"Inter Variable", system-ui, sans-serif';

export function painted(width: number, height: number, paint: (pen: Pen) => void): CanvasTexture {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d");
  const texture = new CanvasTexture(canvas);
  Object.assign(texture, { colorSpace: SRGBColorSpace, anisotropy: 8, wrapS: RepeatWrapping });
  if (!pen) return texture;
  paint(pen);
  const font = `800 20px ${FONT}`;
  if (document.fonts.check(font)) return texture;
  const again = () => {
    paint(pen);
    texture.needsUpdate = true;
  };
  document.fonts.load(font).then(again, again);
  return texture;
}

export function fill(
  pen: Pen,
  colour: string,
  x: number,
  y: number,
  width: number,
  height: number,
) {
  pen.fillStyle = colour;
  pen.fillRect(x, y, width, height);
}

/** Bold text around (x, y), squeezed if it is wider than `room`. */
export function write(
  pen: Pen,
  text: string,
  colour: string,
  x: number,
  y: number,
  size: number,
  room: number,
) {
  Object.assign(pen, { font: `800 ${size}px ${FONT}`, fillStyle: colour, textAlign: "center" });
  pen.fillText(text, x, y + 0.36 * size, room);
}

/** `wanted` if it can be read on `ground`, or else black or white. */
export function legible(wanted: string, ground: string): string {
  const [ink, paper] = [wanted, ground].map((colour) => {
    const { r, g, b } = new Color(colour);
    return 0.05 + 0.21 * r + 0.72 * g + 0.07 * b;
  });
  if (Math.max(ink / paper, paper / ink) > 2.4) return wanted;
  return paper > 0.3 ? "#15171d" : "#f6f6f2";
}

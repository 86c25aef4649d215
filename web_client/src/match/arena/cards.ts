/** Many unit squares in one draw call, each placed by its shader. */

import { BufferAttribute, BufferGeometry, type Material, Mesh } from "three";

const CORNERS = [-0.5, -0.5, 0, 0.5, -0.5, 0, 0.5, 0.5, 0, -0.5, 0.5, 0];
const FACES = [0, 1, 2, 0, 2, 3];

/** Not instanced, since weak graphics cards pay dearly for each instance, however small. */
export class Cards extends Mesh {
  private readonly cards: number;

  /** Each attribute is given as its values, card after card, and how many a card has. */
  constructor(material: Material, attributes: Record<string, [number[], number]>) {
    super(new BufferGeometry(), material);
    this.frustumCulled = false;
    const [values, width] = Object.values(attributes)[0];
    this.cards = values.length / width;
    const corners = new Float32Array(12 * this.cards).map((_, i) => CORNERS[i % 12]);
    const faces = new Uint32Array(6 * this.cards).map(
      (_, i) => 4 * Math.floor(i / 6) + FACES[i % 6],
    );
    this.geometry
      .setIndex(new BufferAttribute(faces, 1))
      .setAttribute("position", new BufferAttribute(corners, 3));
    for (const [name, [values, width]] of Object.entries(attributes)) {
      const spread = new Float32Array(4 * values.length).map(
        (_, i) => values[width * Math.floor(i / (4 * width)) + (i % width)],
      );
      this.geometry.setAttribute(name, new BufferAttribute(spread, width));
    }
  }

  /** Draw only this share of them, from the first. */
  thin(share: number): void {
    this.geometry.setDrawRange(0, 6 * Math.round(share * this.cards));
  }
}

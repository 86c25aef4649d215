/** One person as he is drawn: a body and a head, with as much detail as his size deserves. */

import {
  Bone,
  type BufferGeometry,
  Group,
  Matrix4,
  Skeleton as Skin,
  SkinnedMesh,
  Sphere,
  Vector3,
} from "three";
import { detailLevel, FINE } from "../../stage/rig/detail";
import type { Actor } from "../moves/actor";
import type { KitMaterial } from "./kit";
import type { Head } from "./model";

/** The heights in pixels from which he has the middle mesh, and the full one with a moving face. */
const FINER_FROM = [85, 230];
const [matrix, point, ONE] = [new Matrix4(), new Vector3(), new Vector3(1, 1, 1)];

export class Figure {
  readonly root = new Group();
  private readonly skin: Skin;
  private readonly meshes: SkinnedMesh[];

  constructor(
    readonly actor: Actor,
    private readonly body: BufferGeometry[],
    readonly head: Head,
    private readonly material: KitMaterial,
    private readonly expressions: string[],
  ) {
    this.skin = new Skin(actor.skeleton.local.map(() => new Bone())).computeBoneTexture();
    this.skin.update = () => {}; // `show` writes the matrices, with no tree of bones to walk.
    this.meshes = [body, head.levels].map((levels) => {
      const mesh = new SkinnedMesh(levels[2], material);
      mesh.bind(this.skin, new Matrix4());
      mesh.boundingSphere = new Sphere();
      mesh.castShadow = true;
      return mesh;
    });
    this.root.add(...this.meshes);
  }

  /** Call it before the actor is posed. */
  setHeightOnScreen(pixels: number): void {
    // Always from the same side of the thresholds, so that a picture does not depend on the last.
    this.actor.skeleton.level = detailLevel(pixels, FINE);
    const level = FINER_FROM.filter((least) => pixels >= least).length;
    this.meshes[0].geometry = this.body[level];
    this.meshes[1].geometry = this.head.levels[level];
  }

  show(): void {
    const { skeleton, reaction } = this.actor;
    const { rest, ranks, parents } = skeleton.joints;
    const matrices = this.skin.boneMatrices as Float32Array;
    for (const [j, turn] of skeleton.world.entries()) {
      if (ranks[j] > skeleton.level) {
        matrices.copyWithin(16 * j, 16 * parents[j], 16 * parents[j] + 16);
        continue;
      }
      point.copy(rest[j]).applyQuaternion(turn).negate().add(skeleton.at[j]);
      matrix.compose(point, turn, ONE).toArray(matrices, 16 * j);
    }
    if (this.skin.boneTexture) this.skin.boneTexture.needsUpdate = true;
    for (const mesh of this.meshes) mesh.boundingSphere?.set(skeleton.at[0], 1.5);
    const head = this.meshes[1];
    head.morphTargetInfluences = head.geometry.morphAttributes.position
      ? this.expressions.map((name) => reaction.feelings[name] ?? 0)
      : undefined;
  }

  dispose(): void {
    this.root.removeFromParent();
    this.skin.dispose();
    this.material.dispose();
  }
}

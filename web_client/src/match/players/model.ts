/** The human and its heads, each merged into one mesh at three levels of detail, with z up. */

import {
  BufferAttribute,
  BufferGeometry,
  Color,
  type MeshStandardMaterial,
  SkinnedMesh,
  type Texture,
  Vector3,
} from "three";
import type { GLTF } from "three/addons/loaders/GLTFLoader.js";
import { SimplifyModifier } from "three/addons/modifiers/SimplifyModifier.js";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { rankBones } from "../../stage/rig/detail";
import type { Expression } from "../../wire/messages";
import type { Joints } from "../moves/skeleton";

/** What each vertex is made of. The kit's shader colours it by this number. */
export const PARTS = [
  "skin",
  "shirt",
  "shorts",
  "socks",
  "shoes",
  "soles",
  "trim",
  "face",
  "hair",
  "plain",
  "photo",
];
const HEAD_MESHES = ["Face", "Eyes", "Hair"];
/** The share of its triangles that a mesh keeps when it is far, and when it is at middle distance. */
const KEPT = [0.1, 0.3];
/** The built-in human's head is large for an athlete. */
const BUILT_IN_HEAD_SCALE = 0.93;

export interface Head {
  /** From far to near. Only the last has morph targets, one for each expression. */
  levels: BufferGeometry[];
  /** Linear, as it is modelled. */
  skin: Color;
  photo: Texture | null;
}

export function jointsOf(human: GLTF): Joints {
  const { bones } = meshesOf(human)[0].skeleton;
  const names = bones.map(({ name }) => name);
  const parents = bones.map(({ parent }) => names.indexOf(parent?.name ?? ""));
  const rest = bones.map((bone) => zUp(bone.getWorldPosition(new Vector3())));
  const described = names.map((label, j) => ({
    label,
    parent: parents[j],
    position: rest[j].toArray(),
  }));
  return { names, parents, rest, ranks: rankBones(described, 2.2) };
}

/** From far to near. */
export function bodyOf(human: GLTF, joints: Joints): Promise<BufferGeometry[]> {
  const meshes = meshesOf(human).filter(({ name }) => PARTS.includes(name));
  return levelsOf(mergeGeometries(meshes.map((mesh) => convert(mesh, joints, () => mesh.name))));
}

/** The head of the human, or of anything that `bunraku face` has made, on the human's neck. */
export async function headOf(
  model: GLTF,
  joints: Joints,
  expressions: Expression[],
): Promise<Head> {
  const all = meshesOf(model);
  const nameOf = ({ name }: SkinnedMesh) => name.replace(/_\d+$/, "");
  const meshes = all.filter((mesh) => HEAD_MESHES.includes(nameOf(mesh)));
  const joint = meshes[0]?.skeleton.getBoneByName("Head");
  if (!joint) throw new Error("`bunraku face` did not make it");
  const mapOf = ({ material }: SkinnedMesh) => (material as MeshStandardMaterial).map;
  const photo = meshes.map(mapOf).find(Boolean) ?? null;
  const own = zUp(joint.getWorldPosition(new Vector3()));
  const neck = joints.rest[joints.names.indexOf("Head")];
  const scale = photo ? 1 : BUILT_IN_HEAD_SCALE;

  const pieces = meshes.map((mesh) => {
    const partOf = ({ r, b }: Color) => {
      if (photo) return mapOf(mesh) ? "photo" : "plain";
      if (nameOf(mesh) === "Eyes" || b > 0.7 * r) return "plain";
      return nameOf(mesh) === "Hair" && r < 0.2 ? "hair" : "face";
    };
    // These eyes are not where the human's joints turn, so they follow the head.
    const piece = convert(mesh, joints, partOf, "Head");
    piece
      .translate(-own.x, -own.y, -own.z)
      .scale(scale, scale, scale)
      .translate(neck.x, neck.y, neck.z);
    piece.morphTargetsRelative = true;
    for (const kind of ["position", "normal"] as const)
      piece.morphAttributes[kind] = expressions.map((each) => mixed(mesh, kind, each, scale));
    return piece;
  });
  return { levels: await levelsOf(mergeGeometries(pieces)), skin: skinOf(all), photo };
}

function meshesOf({ scene }: GLTF): SkinnedMesh[] {
  const meshes: SkinnedMesh[] = [];
  scene.traverse((part) => part instanceof SkinnedMesh && meshes.push(part));
  return meshes;
}

function zUp(point: Vector3): Vector3 {
  return point.set(point.z, point.x, point.y);
}

/** With the same attributes as every other piece, so that they merge. */
function convert(
  mesh: SkinnedMesh,
  joints: Joints,
  partOf: (colour: Color) => string,
  rigid?: string,
) {
  const { attributes, index } = mesh.geometry;
  const { count } = attributes.position;
  const piece = new BufferGeometry().setIndex(index);
  const copy = (name: string, order: number[], absent: number) => {
    const values = new Float32Array(count * order.length).map(
      (_, i) =>
        attributes[name]?.getComponent(Math.floor(i / order.length), order[i % order.length]) ??
        absent,
    );
    piece.setAttribute(name, new BufferAttribute(values, order.length));
    return values;
  };
  copy("position", [2, 0, 1], 0);
  copy("normal", [2, 0, 1], 0);
  copy("uv", [0, 1], 0);
  copy("skinWeight", [0, 1, 2, 3], 0);
  const bones = copy("skinIndex", [0, 1, 2, 3], 0);
  bones.set(bones.map((j) => joints.names.indexOf(rigid ?? mesh.skeleton.bones[j].name)));
  const [colours, colour] = [copy("color", [0, 1, 2], 1), new Color()];
  const parts = new Float32Array(count).map((_, i) =>
    PARTS.indexOf(partOf(colour.fromArray(colours, 3 * i))),
  );
  return piece.setAttribute("part", new BufferAttribute(parts, 1));
}

function mixed(
  mesh: SkinnedMesh,
  kind: "position" | "normal",
  { shapes, weights }: Expression,
  scale: number,
) {
  const offsets = new Float32Array(3 * mesh.geometry.attributes.position.count);
  for (const [k, shape] of shapes.entries()) {
    const target = mesh.geometry.morphAttributes[kind]?.[mesh.morphTargetDictionary?.[shape] ?? -1];
    if (!target || !weights[k]) continue;
    for (let i = 0; i < offsets.length; i++)
      offsets[i] += scale * weights[k] * target.getComponent(Math.floor(i / 3), (i + 2) % 3);
  }
  return new BufferAttribute(offsets, 3);
}

async function levelsOf(near: BufferGeometry): Promise<BufferGeometry[]> {
  const { count } = near.attributes.position;
  // Without WebAssembly it is only slower.
  const simpler = KEPT.map((share) =>
    new SimplifyModifier().modify(near, count * (1 - share)).catch(() => near),
  );
  return [...(await Promise.all(simpler)), near];
}

/** That of a body, or else of a bust's neck, whose first vertex lies in the shade of the jaw. */
function skinOf(meshes: SkinnedMesh[]): Color {
  const body = meshes.find(({ name }) => name === "skin");
  if (body) return (body.material as MeshStandardMaterial).color.clone();
  const colours = meshes.find(({ name }) => name === "Shoulders")?.geometry.attributes.color;
  if (!colours) throw new Error("`bunraku face` did not make it");
  return new Color(colours.getX(0) / 0.85, colours.getY(0) / 0.78, colours.getZ(0) / 0.75);
}

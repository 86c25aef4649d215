/** One material for a whole player: his skin and hair, his kit, and his name and number on it. */

import { Color, MeshStandardMaterial, NoColorSpace, type Texture } from "three";
import { fill, legible, painted, write } from "../canvas";
import { dice } from "../maths";
import type { Kit, Player } from "../timeline";
import { type Head, PARTS } from "./model";

const SKINS = ["#f2c2a2", "#e9b08a", "#dba276", "#c08659", "#9a6440", "#73472d", "#efbb98"];
const HAIRS = ["#18120f", "#261913", "#43291a", "#6a4222", "#b98b45", "#93401a"];
const BOOTS = ["#f5f5f0", "#17181c", "#ff5a2c", "#c8f03a", "#ff4f9a", "#37c6f4", "#ffd23c"];
/** The red of the built-in head's hair, which its vertex colours carry. */
const MODELLED_HAIR = 0.162;

const DEFINES = PARTS.map((name, i) => `#define ${name.toUpperCase()} ${i}`).join("\n");

const VERTEX = `${DEFINES}
attribute float part;
uniform float crop;
varying float vPart;
varying vec3 vRest;
varying vec2 vPhoto;`;

const BARBER = `
#include <begin_vertex>
vPart = part;
vRest = position;
vPhoto = uv;
if (int(part + 0.5) == HAIR) {
  vec3 middle = vec3(-0.008, 0.0, 1.623);
  float outside = length((position - middle) / vec3(0.096, 0.088, 0.096));
  transformed = middle + (position - middle) / mix(1.0, max(outside, 1.0), crop);
}`;

const FRAGMENT = `${DEFINES}
uniform vec3 dyes[${PARTS.length}];
uniform sampler2D lettering, photo;
uniform vec3 ink;
uniform float keeper;
varying float vPart;
varying vec3 vRest;
varying vec2 vPhoto;

float band(float distance, float width) {
  float blur = fwidth(distance) + 1e-5;
  return smoothstep(width + blur, width - blur, abs(distance)) * min(1.0, 1.5 * width / blur);
}
// Red holds the name and number for the back, and green the number alone.
vec2 printed(vec2 at, float size) {
  vec2 uv = 0.5 + at / size;
  return texture2D(lettering, uv).rg * step(max(abs(at.x), abs(at.y)), 0.49 * size);
}`;

const DRESS = `
#include <color_fragment>
int part = int(vPart + 0.5);
float across = abs(vRest.y), front = step(0.0, vRest.x);
float back = printed(vec2(-vRest.y, vRest.z - 1.21), 0.36).r * (1.0 - front);
float chest = printed(vec2(vRest.y, vRest.z - 1.2), 0.19).g * front;
float thigh = printed(vec2(vRest.y - 0.115, vRest.z - 0.69), 0.12).g * front;
float crest = band(length(vec2(vRest.y - 0.082, 0.85 * (vRest.z - 1.325))), 0.021) * front;
float shoulder = band(abs(vRest.x + 0.016) - 0.012, 0.006) * step(1.39, vRest.z) * step(0.075, across);
float seam = band(vRest.x, 0.013) * step(0.15, across);
float hoop = band(vRest.z - 0.29, 0.012);
vec3 picture = texture2D(photo, vPhoto).rgb;
vec3 dye = dyes[part];
if (part == SHIRT) {
  dye *= 0.88 + 0.12 * smoothstep(0.15, 0.11, across * step(vRest.z, 1.3));
  dye = mix(mix(dye, dyes[TRIM], max(shoulder, crest)), ink, max(back, chest));
} else if (part == SHORTS) {
  vec3 mark = distance(dye, dyes[SHIRT]) < 0.1 ? dyes[TRIM] : dyes[SHIRT];
  dye = mix(dye, mark, max(seam, thigh));
} else if (part == SOCKS) dye = mix(dye, dyes[TRIM], hoop);
else if (part == SKIN && keeper > 0.5 && across > 0.3) dye = across > 0.655 ? vec3(0.9) : dyes[SHIRT];
else if (part == PHOTO) dye = picture;
diffuseColor.rgb *= dye;`;

/** Floodlights from behind draw a player's outline, which sets him off from the grass. */
const RIM = `
#include <emissivemap_fragment>
float rim = pow(1.0 - saturate(dot(normal, normalize(vViewPosition))), 3.0);
totalEmissiveRadiance += diffuseColor.rgb * (0.05 + 0.45 * rim) + 0.025 * rim;`;

export class KitMaterial extends MeshStandardMaterial {
  private readonly lettering: Texture;

  /** The referee is no `player`. `seed` chooses his looks. */
  constructor(head: Head, seed: string, kit: Kit, player?: Player) {
    super({ vertexColors: true, roughness: 0.62 });
    const roll = dice(seed);
    const pick = (list: string[]) => list[Math.floor(roll() * list.length)];
    const keeper = player?.position === "keeper";
    const worn = keeper
      ? { shirt: kit.keeper, shorts: kit.keeper, socks: kit.keeper, trim: "#15171d" }
      : kit;
    const skin = head.photo ? head.skin : new Color(pick(SKINS));
    const hair = new Color(pick(skin.r < 0.6 ? HAIRS.slice(0, 2) : HAIRS));
    const colours: Record<string, Color | string> = {
      ...worn,
      skin,
      face: new Color(skin.r / head.skin.r, skin.g / head.skin.g, skin.b / head.skin.b),
      hair: new Color(hair.r / MODELLED_HAIR, hair.g / 0.051, hair.b / 0.0137),
      shoes: pick(BOOTS),
      soles: "#22242a",
    };
    this.lettering = painted(256, 256, (pen) => {
      fill(pen, "#000", 0, 0, 256, 256);
      if (!player) return;
      pen.globalCompositeOperation = "lighter";
      write(pen, player.name.split(" ").pop()?.toUpperCase() ?? "", "#f00", 128, 34, 33, 165);
      write(pen, `${player.shirt}`, "#f00", 128, 134, 175, 150);
      write(pen, `${player.shirt}`, "#0f0", 128, 128, 170, 200);
      pen.globalCompositeOperation = "source-over";
    });
    this.lettering.colorSpace = NoColorSpace;
    const uniforms = {
      dyes: { value: PARTS.map((part) => new Color(colours[part] ?? "#fff")) },
      ink: { value: new Color(legible(worn.trim, worn.shirt)) },
      lettering: { value: this.lettering },
      photo: { value: head.photo ?? this.lettering },
      keeper: { value: Number(keeper) },
      crop: { value: [0, 0.5, 0.8, 0.92][Math.floor(4 * roll())] },
    };
    this.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, uniforms);
      shader.vertexShader = `${VERTEX}\n${shader.vertexShader.replace("#include <begin_vertex>", BARBER)}`;
      shader.fragmentShader = shader.fragmentShader
        .replace("void main() {", `${FRAGMENT}\nvoid main() {`)
        .replace("#include <color_fragment>", DRESS)
        .replace("#include <emissivemap_fragment>", RIM);
    };
  }

  override dispose(): void {
    this.lettering.dispose();
    super.dispose();
  }
}

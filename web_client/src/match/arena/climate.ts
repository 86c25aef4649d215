/** The light and the colours of each weather, and what all of the scenery's shaders share. */

import { Color, ShaderMaterial, type ShaderMaterialParameters, Vector2 } from "three";
import type { Weather } from "../timeline";

export interface Climate {
  zenith: string;
  horizon: string;
  cloud: string;
  /** The colour and strength of the floodlight that casts the shadows, and of the sky's light. */
  key: [string, number];
  fill: [string, number];
  /** The share of a colour that the air takes in a metre. */
  haze: number;
  wind: number;
}

// biome-ignore format: a table
export const CLIMATES: Record<Weather, Climate> = {
  dry: { zenith: "#16255c", horizon: "#f09a68", cloud: "#c9708a", key: ["#fff3df", 2.7], fill: ["#c4d3ff", 1.45], haze: 0.0005, wind: 1 },
  rain: { zenith: "#0a101d", horizon: "#3a475e", cloud: "#2a3446", key: ["#eaf2ff", 2.5], fill: ["#a9bddf", 1.3], haze: 0.0026, wind: 1.5 },
  snow: { zenith: "#252d48", horizon: "#8790ad", cloud: "#666f8e", key: ["#fff8ee", 2.5], fill: ["#c3d0f5", 1.6], haze: 0.0026, wind: 0.6 },
};

/** Shader time starts again after this long, since a float cannot count a whole match finely. */
export const CLOCK_S = 600;

/** The uniforms that the arena sets once for each picture. */
export class Air {
  readonly time = { value: 0 };
  /** How excited the home and the away fans are, from -1 for dismay to 1. */
  readonly cheer = { value: new Vector2() };
  /** The height in pixels of a metre at a metre's distance. */
  readonly focal = { value: 1 };
  readonly hazeColour: { value: Color };
  readonly haze: { value: number };

  constructor(readonly climate: Climate) {
    this.hazeColour = { value: new Color(climate.horizon).lerp(new Color(climate.zenith), 0.7) };
    this.haze = { value: climate.haze };
  }

  /** An unlit material. Its vertex shader calls `put(place)`, and its fragment shader `show(colour, alpha)`. */
  material(vertex: string, fragment: string, more: ShaderMaterialParameters = {}): ShaderMaterial {
    const { time, cheer, focal, hazeColour, haze } = this;
    const shared = `
      uniform float time, focal, haze;
      uniform vec2 cheer;
      uniform vec3 hazeColour;
      varying float vHaze;
      float hash(vec2 p) {
        vec3 q = fract(p.xyx * 0.1031);
        q += dot(q, q.yzx + 33.33);
        return fract((q.x + q.y) * q.z);
      }`;
    return new ShaderMaterial({
      ...more,
      forceSinglePass: true,
      uniforms: { time, cheer, focal, hazeColour, haze, ...more.uniforms },
      vertexShader: `${shared}
        void put(vec3 place) {
          gl_Position = projectionMatrix * viewMatrix * vec4(place, 1.0);
          vHaze = 1.0 - exp(-haze * distance(place, cameraPosition));
        }
        ${vertex}`,
      fragmentShader: `${shared}
        void show(vec3 colour, float alpha) {
          gl_FragColor = vec4(mix(colour, hazeColour, vHaze), alpha);
          #include <tonemapping_fragment>
          #include <colorspace_fragment>
        }
        ${fragment}`,
    });
  }
}

/** The evening sky, and the floodlights' light. */

import {
  BackSide,
  Color,
  DirectionalLight,
  Group,
  HemisphereLight,
  Mesh,
  Quaternion,
  SphereGeometry,
  Vector3,
} from "three";
import type { Air } from "./climate";

const TO_KEY = new Vector3(-0.5, -0.55, 0.78).normalize();
const FACING_KEY = new Quaternion();

export function makeSky(air: Air): Mesh {
  const { zenith, horizon, cloud } = air.climate;
  const material = air.material(
    `varying vec3 vWay;
    void main() {
      vWay = position;
      put(cameraPosition + position);
      gl_Position.z = 0.99999 * gl_Position.w;
      vHaze = 0.0;
    }`,
    `uniform vec3 zenith, horizon, cloud;
    varying vec3 vWay;
    float noise(vec2 p) {
      vec2 i = floor(p), f = smoothstep(0.0, 1.0, fract(p)), e = vec2(1.0, 0.0);
      return mix(mix(hash(i), hash(i + e), f.x), mix(hash(i + e.yx), hash(i + 1.0), f.x), f.y);
    }
    void main() {
      vec3 way = normalize(vWay);
      float up = max(way.z, 0.0), west = 0.5 + 0.5 * dot(way.xy, vec2(-0.6, 0.8));
      vec2 p = way.xy / (up + 0.18) * vec2(1.4, 3.0) + 40.0;
      float clouds = 0.55 * noise(p) + 0.3 * noise(2.3 * p) + 0.15 * noise(5.1 * p);
      vec3 colour = mix(zenith, horizon, exp(-up * mix(9.0, 3.6, west)));
      colour = mix(colour, cloud, 0.6 * smoothstep(0.5, 0.8, clouds) * exp(-2.2 * up));
      // Below the horizon are the lights of a town.
      vec2 town = (cameraPosition.xy + way.xy * (cameraPosition.z + 1.0) / max(-way.z, 0.001)) / 9.0;
      vec2 plot = floor(town), lamp = fract(town) - 0.2 - 0.6 * vec2(hash(plot), hash(plot + 7.0));
      float lit = step(0.75 - 0.5 * noise(plot * 0.15), hash(plot + 3.0)) * exp(-260.0 * dot(lamp, lamp));
      vec3 land = 0.3 * zenith + vec3(0.012) + lit * mix(vec3(1.6, 0.9, 0.35), vec3(0.9, 1.1, 1.3), hash(plot + 5.0));
      show(mix(colour, land, smoothstep(0.0, -0.16, way.z)), 1.0);
    }`,
    {
      side: BackSide,
      depthWrite: false,
      uniforms: {
        zenith: { value: new Color(zenith) },
        horizon: { value: new Color(horizon) },
        cloud: { value: new Color(cloud) },
      },
    },
  );
  // Last of all that is opaque, so that it is shaded only where it shows.
  return Object.assign(new Mesh(new SphereGeometry(100, 16, 8), material), {
    frustumCulled: false,
    renderOrder: 9,
  });
}

export class Floodlights {
  readonly root = new Group();
  private readonly key: DirectionalLight;

  constructor({ climate }: Air) {
    this.key = new DirectionalLight(...climate.key);
    this.key.shadow.camera.up.set(0, 0, 1);
    this.key.shadow.radius = 1.6;
    this.key.shadow.intensity = 1;
    this.key.shadow.bias = -0.0003;
    const counter = new DirectionalLight("#dce8ff", 0.9);
    counter.position.set(0.65, 0.6, 0.4);
    const fill = new HemisphereLight(climate.fill[0], "#6f8a55", climate.fill[1]);
    fill.position.set(0, 0, 1);
    this.root.add(this.key, this.key.target, counter, fill);
    const { camera } = this.key.shadow;
    camera.lookAt(TO_KEY.clone().negate().add(camera.position));
    FACING_KEY.copy(camera.quaternion);
  }

  /** Spend a shadow map of `texels`, if any, on a circle of the pitch. */
  cover(middle: Vector3, least: number, texels: number): void {
    const { shadow, position, target } = this.key;
    this.key.castShadow = texels > 0;
    if (texels && shadow.mapSize.x !== texels) {
      shadow.mapSize.setScalar(texels);
      shadow.map?.dispose();
      shadow.map = null;
    }
    // Whole steps of size and whole texels of place, or the shadows' edges would crawl.
    const radius = 1.3 ** Math.ceil(Math.log(least) / Math.log(1.3));
    const texel = (2 * radius) / shadow.mapSize.x;
    target.position.copy(middle).applyQuaternion(FACING_KEY.clone().invert());
    target.position.divideScalar(texel).round().multiplyScalar(texel).applyQuaternion(FACING_KEY);
    position.copy(target.position).addScaledVector(TO_KEY, radius + 20);
    Object.assign(shadow.camera, { left: -radius, right: radius, top: radius, bottom: -radius });
    Object.assign(shadow.camera, { near: 1, far: 2 * radius + 40 }).updateProjectionMatrix();
  }
}

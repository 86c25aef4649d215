/** Every fan in one draw call: a card each, on which the shader draws a person who can cheer. */

import { Color, type Vector2 } from "three";
import { dice, during, ramp } from "../maths";
import { RATE, type Timeline } from "../timeline";
import { behind, ROW_M, STATIONS, sideOfFans, TIERS } from "./bowl";
import { Cards } from "./cards";
import type { Air } from "./climate";

const SEAT_M = 0.6;
const AISLE_M = 0.75;
const COATS = [
  "#1c2130",
  "#2b2f3a",
  "#3b4660",
  "#575c66",
  "#15161a",
  "#6b5a48",
  "#c9c6bd",
  "#38503f",
];

const VERTEX = `
attribute vec4 seat;
attribute vec3 coat;
varying vec2 vAt;
varying vec3 vCoat, vSkin, vHair, vScarf;
varying vec4 vPose;
uniform vec3 scarves[2];
void main() {
  float a = hash(seat.xy * 7.0), b = hash(seat.yx * 13.0), c = hash(seat.xy * 29.0);
  float mood = seat.w > 0.5 ? cheer.y : cheer.x;
  // The ends sing all match long.
  float keen = mood + 0.3 * smoothstep(52.0, 60.0, abs(seat.x)) * step(seat.z, 12.0) + 0.04;
  float up = smoothstep(0.0, 0.25, keen * 1.15 - a * 0.9);
  float beat = time * 6.2832 * (1.5 + floor(b * 4.0) * 0.2) + c * 6.2832;
  float lift = 0.3 * up + 0.2 * up * max(mood, 0.15) * max(sin(beat), 0.0) + 0.1 * b - 0.1 * max(-mood, 0.0);
  vec3 toward = cameraPosition - seat.xyz;
  vec3 right = normalize(vec3(-toward.y, toward.x, 0.0));
  vec3 upward = normalize(mix(vec3(0.0, 0.0, 1.0), cross(normalize(toward), right), 0.6));
  vAt = vec2(position.x * mix(0.6, 0.9, up), mix(-lift, mix(1.36, 1.75, up), position.y + 0.5));
  float sway = 0.03 * sin(time * 1.2566 + 30.0 * c) + 0.12 * (a - 0.5);
  // Those right in front of a camera in the stands make way for it.
  float shown = step(cameraPosition.z > 4.0 ? 11.0 : 2.0, length(toward));
  put(seat.xyz + shown * (right * (vAt.x + sway * vAt.y) + upward * (vAt.y + lift)));

  float light = (0.56 - 0.012 * seat.z) * (0.75 + 0.4 * c);
  vCoat = light * coat;
  vScarf = light * scarves[int(seat.w)];
  vSkin = light * mix(vec3(0.8, 0.48, 0.33), vec3(0.16, 0.07, 0.035), b * b * b);
  vHair = light * (c > 0.8 ? scarves[int(seat.w)] : mix(vec3(0.012), vec3(0.3, 0.19, 0.08), a * a * a));
  float facing = step(0.0, -dot(toward.xy, seat.xy));
  vPose = vec4(up, 0.05 * sin(beat), step(0.62, fract(b * 7.0)), facing);
}`;

const FRAGMENT = `
varying vec2 vAt;
varying vec3 vCoat, vSkin, vHair, vScarf;
varying vec4 vPose;
float limb(vec2 p, vec2 from, vec2 to) {
  vec2 way = to - from;
  return length(p - from - way * clamp(dot(p - from, way) / dot(way, way), 0.0, 1.0));
}
void main() {
  vec2 p = vec2(abs(vAt.x), vAt.y);
  float up = vPose.x, blur = fwidth(vAt.y);
  vec2 hand = mix(vec2(0.1, 0.55), vec2(0.33 + vPose.y, 1.52), up);
  vec2 elbow = mix(vec2(0.22, 0.62), vec2(0.3, 1.18), up);
  float arm = min(limb(p, vec2(0.17, 0.9), elbow), limb(p, elbow, hand)) - 0.055;
  float trunk = length(max(p - vec2(0.1, 0.88), 0.0)) - 0.11;
  float head = length((p - vec2(0.0, 1.13)) * vec2(1.0, 0.88)) - 0.112, fist = distance(p, hand) - 0.06;
  float held = vPose.z * up > 0.9 ? max(p.x - hand.x, abs(p.y - 1.55) - 0.07) : 1.0;
  float edge = min(min(min(arm, trunk), min(head, fist)), held);
  if (edge > 0.0) discard;
  vec3 colour = p.y < 0.36 ? vec3(0.012, 0.016, 0.03) : vCoat * (arm < 0.0 ? 0.85 : 1.0) * (0.2 + 0.9 * min(p.y, 1.0));
  if (vPose.z > 0.5 && up < 0.9 && p.x < 0.12 && p.y > 0.92) colour = vScarf;
  if (held < 0.0) colour = fract(vAt.x * 4.0) > 0.5 ? vScarf : vec3(0.55);
  if (fist < 0.0) colour = vSkin;
  if (head < 0.0) {
    float eye = smoothstep(0.016 + blur, 0.016 - blur, distance(p, vec2(0.04, 1.135)));
    float mouth = smoothstep(blur, -blur, length((p - vec2(0.0, 1.065)) * vec2(1.0, mix(4.0, 1.1, up))) - 0.03);
    colour = p.y > 1.185 - 6.0 * p.x * p.x || vPose.w < 0.5 ? vHair : vSkin * (1.0 - 0.8 * max(eye, 0.8 * mouth));
  }
  show(vec3(0.012, 0.016, 0.026) + colour * (0.72 + 0.28 * smoothstep(0.0, -0.07, edge)), 1.0);
}`;

/** Its fans are in no order, so that drawing only the first of them thins it evenly. */
export function makeCrowd(air: Air, { header }: Timeline): Cards {
  const roll = dice("crowd");
  const kits = header.teams.map(({ kit }) => kit);
  const fans: { order: number; seat: number[]; coat: number[] }[] = [];
  const colours = kits.map(({ shirt, trim }) =>
    [shirt, trim, ...COATS].map((each) => new Color(each).toArray()),
  );
  for (const { back, height, rows, rise } of TIERS) {
    for (let row = 0; row < rows; row++) {
      for (let bay = 1; bay < STATIONS.length; bay++) {
        const ends = [STATIONS[bay - 1], STATIONS[bay]];
        const [from, to] = ends.map((end) =>
          behind(end, back + (row + 0.5) * ROW_M, height + row * rise),
        );
        const [first, last] = ends.map(({ aisle }) => (aisle ? AISLE_M : 0));
        const length = from.distanceTo(to);
        const seats = Math.round((length - first - last) / SEAT_M);
        for (let k = 0; k < seats; k++) {
          const seat = from
            .clone()
            .lerp(to, (first + ((k + 0.5) / seats) * (length - first - last)) / length);
          const side = sideOfFans(ends[0]) * sideOfFans(ends[1]);
          const loyal = roll() < (Math.abs(seat.x) > 55 ? 0.58 : 0.36);
          const coat = loyal ? Number(roll() < 0.2) : 2 + Math.floor(roll() * COATS.length);
          if (roll() < 0.95)
            fans.push({
              order: roll(),
              seat: [...seat.toArray(), side],
              coat: colours[side][coat],
            });
        }
      }
    }
  }
  fans.sort((a, b) => a.order - b.order);
  const scarves = { value: kits.map(({ shirt }) => new Color(shirt)) };
  return new Cards(air.material(VERTEX, FRAGMENT, { uniforms: { scarves } }), {
    seat: [fans.flatMap(({ seat }) => seat), 4],
    coat: [fans.flatMap(({ coat }) => coat), 3],
  });
}

/** Each side's fans rise to a shot and leap at a goal, and the others sink. */
export function cheerAt(timeline: Timeline, t: number, out: Vector2): void {
  const moods = [0, 0];
  for (const { type, side, tick } of timeline.eventsBetween(t - 25, t)) {
    const since = t - tick / RATE;
    if (type === "shot") moods[side] = Math.max(moods[side], 0.5 * during(since, 0, 3.5, 0.6));
    if (type !== "goal") continue;
    const joy = ramp(since, 0, 0.7) * ramp(since, 25, 14);
    moods[side] += (1 - moods[side]) * joy;
    moods[1 - side] -= joy;
  }
  out.fromArray(moods);
}

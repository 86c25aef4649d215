/**
 * A flag and a banner in the wind, as cloth: Verlet points on threads, pushed along their normals.
 *
 * A replay needs a picture that depends only on the time, so each is simulated once and looped.
 */

import { Vector3 } from "three";
import { ramp } from "../maths";

export const [COLUMNS, ROWS, FRAMES, LOOP_S] = [15, 8, 120, 4];
export const POINTS = COLUMNS * ROWS;
/** Of a sheet that is 1 wide. */
export const HEIGHTS = { left: 0.68, top: 1 / 3.2 };
const [SETTLING, FADE, STEPS] = [30, 30, 3];
const STEP_S = LOOP_S / FRAMES / STEPS;
/** In widths of the sheet, which is about 2.5 m for a flag and 5 m for a banner. */
const GRAVITY = { left: 3.9, top: 2 };
const [PRESSURE, FRICTION] = [9, 0.55];

/** The air at a point. A flag's blows along it, and a banner's comes from behind in gusts. */
function windAt(held: "left" | "top", wind: number, x: number, z: number, t: number, out: Vector3) {
  const gust = 1 + 0.2 * Math.sin(2.1 * t) + 0.1 * Math.sin(5.3 * t - 2 * x);
  const eddy = Math.sin(7 * x + 3 * z - 8.4 * t) + 0.6 * Math.sin(11 * x - 6 * z - 13 * t);
  const speed = Math.sqrt(wind) * gust;
  if (held === "left") return out.set(3.3 * speed, 1.05 * speed * eddy, 0.35);
  return out.set(0.3 * speed, speed * (0.25 + 0.16 * Math.sin(9 * x - 3.1 * t) + 0.1 * eddy), 0);
}

/**
 * (FRAMES, ROWS, COLUMNS, 4): each point's way along the sheet, out of it and up, from its top left
 * corner, and how much it is turned to the light, from -1 to 1.
 */
export function flutter(held: "left" | "top", wind: number): Float32Array {
  const [dx, dz] = [1 / (COLUMNS - 1), HEIGHTS[held] / (ROWS - 1)];
  const flat = (i: number) => new Vector3(dx * (i % COLUMNS), 0, -dz * Math.floor(i / COLUMNS));
  const each = <Made>(make: (i: number) => Made) =>
    Array.from({ length: POINTS }, (_, i) => make(i));
  const [now, before, normals] = [each(flat), each(flat), each(flat)];
  const pinOf = each((i) => (held === "left" ? i - (i % COLUMNS) : i % COLUMNS));
  const threads: [number, number, number][] = [];
  for (let i = 0; i < POINTS; i++) {
    const [right, below] = [i % COLUMNS < COLUMNS - 1, i + COLUMNS < POINTS];
    if (right) threads.push([i, i + 1, dx]);
    if (below) threads.push([i, i + COLUMNS, dz]);
    if (right && below)
      threads.push(
        [i, i + COLUMNS + 1, Math.hypot(dx, dz)],
        [i + 1, i + COLUMNS, Math.hypot(dx, dz)],
      );
  }
  const sweeps = [...threads, ...threads];
  const reach = each((i) => now[i].distanceTo(now[pinOf[i]]));
  const [air, way, down] = [new Vector3(), new Vector3(), new Vector3()];

  function step(t: number): void {
    for (let i = 0; i < POINTS; i++) {
      const column = i % COLUMNS;
      way.subVectors(now[column < COLUMNS - 1 ? i + 1 : i], now[column ? i - 1 : i]);
      down.subVectors(now[i + COLUMNS] ?? now[i], now[i - COLUMNS] ?? now[i]);
      normals[i].crossVectors(way, down).normalize();
    }
    for (let i = 0; i < POINTS; i++) {
      if (!reach[i]) continue;
      const at = now[i];
      way.subVectors(at, before[i]);
      before[i].copy(at);
      windAt(held, wind, at.x, at.z, t, air).addScaledVector(way, -1 / STEP_S);
      const [speed, facing] = [air.length(), air.dot(normals[i])];
      air
        .multiplyScalar(FRICTION)
        .addScaledVector(normals[i], PRESSURE * facing)
        .multiplyScalar(speed);
      air.z -= GRAVITY[held];
      at.add(way).addScaledVector(air, STEP_S * STEP_S);
    }
    for (const [i, j, length] of sweeps) {
      const slack = 1 - length / way.subVectors(now[j], now[i]).length();
      const share = reach[i] && reach[j] ? slack / 2 : slack;
      if (reach[i]) now[i].addScaledVector(way, share);
      if (reach[j]) now[j].addScaledVector(way, -share);
    }
    // No point gets farther from its pin than the cloth between them, so two sweeps are enough.
    for (let i = 0; i < POINTS; i++)
      if (reach[i]) now[i].sub(now[pinOf[i]]).clampLength(0, reach[i]).add(now[pinOf[i]]);
  }

  const loop = new Float32Array(4 * FRAMES * POINTS);
  for (let frame = -SETTLING, t = 0; frame < FRAMES + FADE; frame++) {
    for (let k = 0; k < STEPS; k++, t += STEP_S) step(t);
    // What follows the loop's end is faded into its start.
    const weight = frame < FRAMES ? ramp(frame, 0, FADE) : ramp(frame - FRAMES, FADE, 0);
    for (let i = 0; frame >= 0 && i < POINTS; i++) {
      const values = [...now[i].toArray(), normals[i].x + 0.7 * normals[i].z];
      for (let k = 0; k < 4; k++)
        loop[4 * ((frame % FRAMES) * POINTS + i) + k] += weight * values[k];
    }
  }
  return loop;
}

/** Cubic Bezier curves, on which every camera moves. */

import { CubicBezierCurve3, type Vector3 } from "three";

/** The point at `u`, from 0 to 1, of the curve with these four control points. */
export function bezier([a, b, c, d]: Vector3[], u: number): Vector3 {
  return new CubicBezierCurve3(a, b, c, d).getPoint(Math.max(0, Math.min(u, 1)));
}

/**
 * A chain of Bezier curves along values that are sampled every `stepS`, at no time later than `t`.
 *
 * The control points are those of a B-spline, so neither speed nor acceleration ever jumps. The
 * chain trails its samples by two steps, which a prediction has to make up for.
 */
export function trail(sample: (t: number) => Vector3, stepS: number, t: number): Vector3 {
  const knot = Math.floor(t / stepS);
  const [a, b, c, d] = [3, 2, 1, 0].map((back) => sample((knot - back) * stepS));
  const third = (from: Vector3, to: Vector3) => from.clone().lerp(to, 1 / 3);
  const [out, into] = [third(b, c), third(c, b)];
  return bezier(
    [third(b, a).lerp(out, 0.5), out, into, third(c, d).lerp(into, 0.5)],
    t / stepS - knot,
  );
}

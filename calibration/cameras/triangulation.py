"""Labeled points from several cameras' pictures, with views that disagree left out.

In the kernels, `poses` is (C, 3, 4), `focals` (C,) in pixels, and `rays` (C, 2) on the cameras'
planes z = 1. A view with no weight is not used.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from numba import njit

from ...motion.arrays import Bools, Floats
from .camera import Rig

NEAREST_M = 0.05  # Nothing is seen nearer to a lens.
_PARALLEL = 1e-5  # Rays that meet at less than about half a degree tell no depth.


@dataclass(frozen=True, eq=False)
class Triangulation:
    """Attributes:
    points: (..., P, 3), metres, NaN where no two views agree.
    errors_px: (..., C, P), from each sighting to its point, without distortion. Else NaN.
    used: (..., C, P), the sightings that the points were made of.
    """

    points: Floats
    errors_px: Floats
    used: Bools


def triangulate(
    rig: Rig,
    pixels: Floats,
    confidence: Floats | None = None,
    *,
    tolerance_px: float = math.inf,
    tolerance_m: float = 0.0,
) -> Triangulation:
    """The points that best fit `pixels` (..., C, P, 2), which are NaN where unseen.

    Args:
        confidence: (..., C, P), the weight of each sighting.
        tolerance_px, tolerance_m: A ray is left out if it misses its point by more than their sum.
            By default all are used.
    """
    rays = np.swapaxes(rig.undistort(np.asarray(pixels, float)), -2, -3)
    weights = np.isfinite(rays).all(axis=-1).astype(float)
    if confidence is not None:
        weights *= np.swapaxes(np.nan_to_num(confidence), -1, -2)
    shape = weights.shape
    weights = np.ascontiguousarray(weights.reshape(-1, len(rig)))
    points, errors = np.full((len(weights), 3), np.nan), np.full(weights.shape, np.nan)
    rays = np.ascontiguousarray(rays.reshape(-1, len(rig), 2))
    tolerances = float(tolerance_px), float(tolerance_m)
    _triangulate(*rig_arrays(rig), rays, weights, *tolerances, points, errors)
    errors, weights = (np.swapaxes(each.reshape(shape), -1, -2) for each in (errors, weights))
    return Triangulation(points.reshape(*shape[:-1], 3), errors, weights > 0)


def rig_arrays(rig: Rig) -> tuple[Floats, Floats]:
    """The `poses` and `focals` that kernels take."""
    return np.array([each.pose for each in rig]), np.array([each.focal.mean() for each in rig])


def essential_matrices(rig: Rig) -> Floats:
    """(C, C, 3, 3). Entry [a, b] takes a ray (x, y, 1) of camera a to its line in camera b."""
    turns, places = np.array([c.rotation for c in rig]), np.array([c.position for c in rig])
    across = np.cross((places[:, None] - places)[:, :, None], turns[:, None])
    return np.ascontiguousarray(np.einsum("bik,abjk->abij", turns, across))


def is_posed(rig: Rig) -> bool:
    """Whether the cameras stand in different places, as those of a lens file do not."""
    return bool(np.ptp([camera.position for camera in rig], axis=0).max() > 1e-6)


@njit(cache=True, nogil=True)
def project(pose: Floats, point: Floats) -> tuple[float, float, float]:
    """Where a world point is on a camera's plane z = 1, and its depth."""
    x = pose[0, 0] * point[0] + pose[0, 1] * point[1] + pose[0, 2] * point[2] + pose[0, 3]
    y = pose[1, 0] * point[0] + pose[1, 1] * point[1] + pose[1, 2] * point[2] + pose[1, 3]
    z = pose[2, 0] * point[0] + pose[2, 1] * point[1] + pose[2, 2] * point[2] + pose[2, 3]
    shrink = 1 / max(z, NEAREST_M)
    return x * shrink, y * shrink, z


@njit(cache=True, nogil=True)
def intersect(poses: Floats, focals: Floats, rays: Floats, weights: Floats, point: Floats) -> bool:
    """Set `point` to where the rays meet, unless they do not.

    The linear fit is made twice. The second weighs by the first's depths, so it minimises pixels.
    """
    for again in range(2):
        xx = xy = xz = yy = yz = zz = bx = by = bz = 0.0
        for c in range(len(poses)):
            if weights[c] <= 0:
                continue
            pose, weight = poses[c], weights[c] * focals[c] ** 2
            if again:
                weight /= max(project(pose, point)[2], NEAREST_M) ** 2
            for row in range(2):
                at = rays[c, row]
                x, y = pose[row, 0] - at * pose[2, 0], pose[row, 1] - at * pose[2, 1]
                z, b = pose[row, 2] - at * pose[2, 2], weight * (at * pose[2, 3] - pose[row, 3])
                xx, xy, xz = xx + weight * x * x, xy + weight * x * y, xz + weight * x * z
                yy, yz, zz = yy + weight * y * y, yz + weight * y * z, zz + weight * z * z
                bx, by, bz = bx + b * x, by + b * y, bz + b * z
        u, v, w = yy * zz - yz * yz, xz * yz - xy * zz, xy * yz - xz * yy
        det = xx * u + xy * v + xz * w
        if not det > _PARALLEL * ((xx + yy + zz) / 2) ** 3:
            return False
        mixed = xy * xz - xx * yz
        point[0] = (u * bx + v * by + w * bz) / det
        point[1] = (v * bx + (xx * zz - xz * xz) * by + mixed * bz) / det
        point[2] = (w * bx + mixed * by + (xx * yy - xy * xy) * bz) / det
    return True


@njit(cache=True, nogil=True)
def _triangulate(
    poses: Floats,
    focals: Floats,
    rays: Floats,
    weights: Floats,
    tolerance_px: float,
    tolerance_m: float,
    points: Floats,
    errors: Floats,
) -> None:
    """Fill `points` (N, 3) and `errors` (N, C), and take the weight from views that are left out.

    If not all views agree, the best-supported pair of them decides which do.
    """
    cameras = len(poses)
    point, trial, best = np.empty(3), np.empty(cameras), np.empty(cameras)
    for n in range(len(rays)):
        given, least = weights[n], np.inf
        for pair in range(-1, cameras * cameras):
            a, b = pair // cameras, pair % cameras
            if pair >= 0 and not (a < b and given[a] > 0 and given[b] > 0):
                continue
            for c in range(cameras):
                trial[c] = given[c] if pair < 0 or c in (a, b) else 0.0
            if not intersect(poses, focals, rays[n], trial, point):
                continue
            cost, agreeing, others = 0.0, 0, 0
            for c in range(cameras):
                if given[c] > 0:
                    x, y, depth = project(poses[c], point)
                    miss = math.hypot(rays[n, c, 0] - x, rays[n, c, 1] - y) * focals[c]
                    miss /= tolerance_px + tolerance_m * focals[c] / max(depth, NEAREST_M)
                    agrees = miss <= 1 and depth >= NEAREST_M
                    cost += given[c] * (miss * miss if agrees else 1.0)
                    trial[c] = given[c] if agrees else 0.0
                    agreeing, others = agreeing + agrees, others + (not agrees)
            if agreeing >= 2 and cost < least:
                least = cost
                for c in range(cameras):
                    best[c] = trial[c]
            if pair < 0 and not others:
                break
        found = least < np.inf and intersect(poses, focals, rays[n], best, point)
        for c in range(cameras):
            if found and given[c] > 0:
                x, y, _ = project(poses[c], point)
                errors[n, c] = math.hypot(rays[n, c, 0] - x, rays[n, c, 1] - y) * focals[c]
            given[c] = best[c] if found else 0.0
        if found:
            points[n, 0], points[n, 1], points[n, 2] = point[0], point[1], point[2]

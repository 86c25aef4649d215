"""One instant's blobs as an unlabeled cloud, and how well each camera agrees with it."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numba import njit

from ....motion.arrays import Floats, Ints
from ..camera import Rig
from ..triangulation import NEAREST_M, essential_matrices, project, rig_arrays
from .matching import match_blobs

TOLERANCE_PX = 2.0


@dataclass(frozen=True, eq=False)
class Cloud:
    """Attributes:
    points: (N, 3), metres, those with the most views first.
    views: (N,), how many cameras each was made of.
    rays: Each camera's blobs (K, 2) on its plane z = 1.
    misses_px: (C,), the median distance from a camera's blobs to the points of three or more
        views. NaN if it sees none.
    """

    points: Floats
    views: Ints
    rays: list[Floats]
    misses_px: Floats


class Matcher:
    """Matches blobs across the cameras of one rig. It keeps nothing from frame to frame."""

    def __init__(self, rig: Rig) -> None:
        self.rig = rig
        self._poses, self._focals = rig_arrays(rig)
        self._essentials = essential_matrices(rig)
        self._lenses = np.array([np.r_[c.focal, c.centre, c.distortions] for c in rig])
        corners = np.array([[(0, 0), np.subtract(c.size, 1)] for c in rig], float)
        self._edges = (corners - self._lenses[:, None, 2:4]) / self._lenses[:, None, :2]

    def match(
        self,
        blobs: Sequence[Floats],
        tolerance_px: float = TOLERANCE_PX,
        without: Collection[int] = (),
    ) -> Cloud:
        """From each camera's pixels (K, 2), in which rows of NaN are passed over.

        Args:
            tolerance_px: How far a blob may be from where its point would be seen.
            without: Cameras that are only compared with the cloud, and add nothing to it.
        """
        starts = np.cumsum([0, *map(len, blobs)])
        rays = np.concatenate(blobs, dtype=float)
        _undistort(self._lenses, starts, rays)
        heard = rays.copy()
        for camera in without:
            heard[starts[camera] : starts[camera + 1]] = np.nan
        points, members = np.empty((len(rays), 3)), np.empty((len(rays), len(blobs)), np.int64)
        cameras = self._poses, self._focals
        count = match_blobs(
            *cameras, self._essentials, heard, starts, float(tolerance_px), points, members
        )
        points, views = points[:count], (members[:count] >= 0).sum(axis=1)
        misses = np.full(len(blobs), np.nan)
        _misses(*cameras, self._edges, rays, starts, points[views >= min(3, len(blobs))], misses)
        return Cloud(points, views, [rays[a:b] for a, b in pairwise(starts.tolist())], misses)


@njit(cache=True, nogil=True)
def _undistort(lenses: Floats, starts: Ints, blobs: Floats) -> None:
    """`Camera.undistort` in place, which for a few blobs would take longer than matching them."""
    for c in range(len(lenses)):
        k1, k2, p1, p2, k3 = lenses[c, 4], lenses[c, 5], lenses[c, 6], lenses[c, 7], lenses[c, 8]
        for blob in range(starts[c], starts[c + 1]):
            x = u = (blobs[blob, 0] - lenses[c, 2]) / lenses[c, 0]
            y = v = (blobs[blob, 1] - lenses[c, 3]) / lenses[c, 1]
            blobs[blob, 0] = blobs[blob, 1] = np.nan
            for _ in range(20):
                r2 = x * x + y * y
                scale = 1 + r2 * (k1 + r2 * (k2 + r2 * k3)) + 2 * (p1 * y + p2 * x)
                slope = 2 * (k1 + r2 * (2 * k2 + 3 * r2 * k3))
                xx, yy = scale + x * (x * slope + 4 * p2), scale + y * (y * slope + 4 * p1)
                xy = x * y * slope + 2 * (p1 * x + p2 * y)
                ex, ey, det = x * scale + p2 * r2 - u, y * scale + p1 * r2 - v, xx * yy - xy * xy
                if not det > 1e-9:
                    break
                if abs(ex) + abs(ey) < 1e-9:
                    blobs[blob, 0], blobs[blob, 1] = x, y
                    break
                x, y = x - (yy * ex - xy * ey) / det, y - (xx * ey - xy * ex) / det


@njit(cache=True, nogil=True)
def _misses(
    poses: Floats,
    focals: Floats,
    edges: Floats,
    rays: Floats,
    starts: Ints,
    points: Floats,
    misses: Floats,
) -> None:
    """Hidden markers leave points over, and reflections blobs, so only the best matches count:
    the median is over as many as there are of the fewer."""
    nearest = np.empty(len(points))
    for c in range(len(poses)):
        shown = blobs = 0
        for blob in range(starts[c], starts[c + 1]):
            blobs += np.isfinite(rays[blob, 0])
        for point in points:
            x, y, depth = project(poses[c], point)
            inside = edges[c, 0, 0] < x < edges[c, 1, 0] and edges[c, 0, 1] < y < edges[c, 1, 1]
            if depth < NEAREST_M or not inside:
                continue
            least = np.inf
            for blob in range(starts[c], starts[c + 1]):
                apart = (rays[blob, 0] - x) ** 2 + (rays[blob, 1] - y) ** 2
                least = apart if apart < least else least
            at = shown
            while at and nearest[at - 1] > least:
                nearest[at] = nearest[at - 1]
                at -= 1
            nearest[at], shown = least, shown + 1
        if shown and 4 * blobs >= shown:  # With fewer blobs the camera is covered, not moved.
            misses[c] = np.sqrt(nearest[(min(shown, blobs) - 1) // 2]) * focals[c]

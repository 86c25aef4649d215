"""The pose of markers that move as one."""

from __future__ import annotations

import numpy as np

from ...motion.arrays import Floats, present
from ...motion.rotations import inverse, nearest_rotation, rotate


def fit_rigid(shape: Floats, points: Floats) -> tuple[Floats, Floats]:
    """The rotations (..., 3, 3) and shifts (..., 3) that lay `shape` on `points` (Kabsch, 1976).

    Both are (..., N, 3), NaN where missing. With under three in common the result is NaN.
    """
    shape, points = np.broadcast_arrays(shape, points)
    shared = (present(shape) & present(points))[..., None]
    count = shared.sum(axis=-2)
    shape, points = np.where(shared, shape, 0.0), np.where(shared, points, 0.0)
    start, end = (each.sum(axis=-2) / np.maximum(count, 1) for each in (shape, points))
    cross = np.swapaxes(points, -1, -2) @ (shared * (shape - start[..., None, :]))
    rotation = np.where(count[..., None] >= 3, nearest_rotation(cross), np.nan)
    return rotation, end - (rotation @ start[..., None])[..., 0]


def usual_places(points: Floats, origins: Floats, turns: Floats) -> Floats:
    """(N, 3): the median of `points` (S, N, 3), each in the frame of its origin and turn."""
    return np.nanmedian(rotate(inverse(turns), points - origins), axis=0)

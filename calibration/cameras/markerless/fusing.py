"""Landmarks of several views as one body."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from ....capture.tracking.names import BODY
from ....motion.arrays import Bools, Floats, median_of_known
from ..camera import Rig
from ..triangulation import triangulate

LEAST_CONFIDENCE = 0.15
TOLERANCE_M = 0.08  # Trackers put a joint in another place from each side, by centimetres.
SOFT_M = 0.04  # A view this far off counts half, so that it fades out before it is dropped.
AGREEING = 0.5  # With less of its confidence behind the others' body, a view shows another.
SWAP = 0.6  # Left and right are exchanged if that leaves less than this share of the error.

_OTHER_SIDE = np.array(
    [
        BODY.index(re.sub("left|right", lambda m: "left" if m[0] == "right" else "right", name))
        for name in BODY
    ]
)
_PAIRED_PARTS = slice(0, 11), slice(11, 23), slice(23, 33)  # The head, the arms and the legs.


@dataclass(frozen=True, eq=False)
class Fused:
    """Attributes:
    points: (..., 33, 3), metres, NaN where no two views agree.
    confidence: (..., 33), the mean of the views that were used.
    residuals_px: (..., C), each view's median error. NaN where it shows nobody.
    rejected: (..., C), the views that show someone, but not this body.
    """

    points: Floats
    confidence: Floats
    residuals_px: Floats
    rejected: Bools


def fuse(rig: Rig, marks: Floats) -> Fused:
    """Triangulate landmarks (..., C, 33, 3), which are x, y and confidence, or NaN."""
    marks = np.where(marks[..., 2:] >= LEAST_CONFIDENCE, marks, np.nan)
    rough = triangulate(rig, marks[..., :2], marks[..., 2], tolerance_px=0, tolerance_m=TOLERANCE_M)
    expected, px_a_metre = rig.project(rough.points), _px_a_metre(rig, rough.points)

    def misses_m(marks: Floats) -> Floats:
        return np.linalg.norm(marks[..., :2] - expected, axis=-1) / px_a_metre

    # From behind or from the side, trackers take the left limbs for the right ones.
    swapped = marks[..., _OTHER_SIDE, :]
    costs = np.minimum([misses_m(marks), misses_m(swapped)], 3 * TOLERANCE_M)
    costs = np.where(np.isfinite(costs).all(axis=0), costs, 0)
    for part in _PAIRED_PARTS:
        kept, exchanged = costs[..., part].sum(axis=-1)
        swap = (exchanged < SWAP * kept)[..., None, None]
        marks[..., part, :] = np.where(swap, swapped[..., part, :], marks[..., part, :])

    confidence, misses = np.nan_to_num(marks[..., 2]), misses_m(marks)
    behind = (confidence * (misses < TOLERANCE_M)).sum(axis=-1)
    rejected = behind < AGREEING * confidence.sum(axis=-1)
    rejected &= np.isfinite(rough.points).sum(axis=(-2, -1))[..., None] > 0
    weights = confidence * ~rejected[..., None] / (1 + np.nan_to_num(misses / SOFT_M) ** 2)
    made = triangulate(rig, marks[..., :2], weights, tolerance_px=0, tolerance_m=1.5 * TOLERANCE_M)
    sure = (confidence * made.used).sum(axis=-2) / np.maximum(made.used.sum(axis=-2), 1)
    errors = np.linalg.norm(marks[..., :2] - rig.project(made.points), axis=-1)
    return Fused(made.points, sure, median_of_known(errors), rejected)


def exchanged_views(rig: Rig, marks: Floats) -> tuple[int, int] | None:
    """Two views of landmarks (T, C, 33, 3) that fit far better as each other's, if any do."""
    marks = marks[:: 1 + len(marks) // 20]

    def wrong(pair: tuple[int, int]) -> float:
        order = np.arange(len(rig))
        order[list(pair)] = pair[::-1]
        fused = fuse(rig, marks[:, order])
        return float((fused.rejected | np.isnan(fused.residuals_px)).mean())

    pair = min(combinations(range(len(rig)), 2), key=wrong)
    return pair if wrong(pair) < wrong((0, 0)) / 2 - 0.05 else None


def _px_a_metre(rig: Rig, points: Floats) -> Floats:
    """(..., C, P): how large things at `points` (..., P, 3) look."""
    return np.stack(
        [c.focal.mean() / np.linalg.norm(points - c.position, axis=-1) for c in rig], axis=-2
    )

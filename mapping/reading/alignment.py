"""Any point cloud, freed of where the performer stands, where they face and how tall they are."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

import numpy as np
from numba import njit

from ...motion.arrays import Floats, Ints

LEAST_POINTS = 3
MAX_BONE_POINTS = 120  # All pairs are compared, and so many tell the scale as well as more.


@dataclass(frozen=True, eq=False)
class Alignment:
    """Lays a cloud over the rest pose by a shift, a turn and a scale.

    The steadiest points, such as a trunk or a palm, decide the shift and the turn, and distances
    that never change decide the scale. A raised arm therefore moves nothing but the arm.

    Attributes:
        rest: (P, 3), centred, with an RMS radius of 1.
        steadiness: (P,) weights.
        bones: (B, 2) pairs of points, with their `lengths` (B,) in `rest`.
        upright: Whether it turns about Y alone, so that a bow stays a bow.
    """

    rest: Floats
    steadiness: Floats
    bones: Ints
    lengths: Floats
    upright: bool

    def apply(self, points: Floats, target: Floats | None = None) -> tuple[Floats, Floats]:
        """`points` (P, 3) laid over `target`, by default the rest pose. Missing ones stay NaN.

        Also returns the turn (3, 3) that it took. All are NaN if too few points are seen.
        """
        target = self.rest if target is None else target
        return _align(points, target, self.steadiness, self.bones, self.lengths, self.upright)


def learn_alignment(rest: Floats, samples: Floats, *, upright: bool = True) -> Alignment:
    """From the complete `rest` pose (P, 3) and `samples` (S, P, 3) of the performer moving."""
    samples = np.concatenate([rest[None], samples])
    rest = rest - rest.mean(axis=0)
    rest /= math.sqrt((rest**2).sum(axis=1).mean())
    stride = -(-len(rest) // MAX_BONE_POINTS)
    bones = stride * find_bones(samples[:, ::stride])
    lengths = np.linalg.norm(rest[bones[:, 0]] - rest[bones[:, 1]], axis=1)
    alignment = Alignment(rest, np.ones(len(rest)), bones, lengths, upright)
    for _ in range(5):
        squares = [((alignment.apply(sample)[0] - rest) ** 2).sum(axis=1) for sample in samples]
        straying = np.nanmean(squares, axis=0)
        # The floor keeps many points in play, or the noise of two would decide the heading.
        floor = np.quantile(straying, 0.3) + 1e-4
        alignment = replace(alignment, steadiness=1 / (straying + floor))
    return alignment


def find_bones(samples: Floats) -> Ints:
    """Pairs (B, 2) whose distance changes least through `samples` (S, P, 3), the first complete."""
    count = samples.shape[1]
    lengths, change = distance_changes(samples)
    # Between close points a little noise is a large share, and coincident ones tell nothing.
    unsteadiness = (change + 0.002 * lengths.max()) / np.maximum(lengths, 1e-12)
    partners = np.argsort(unsteadiness, axis=1, kind="stable")[:, :2]
    pairs = np.unique(np.sort(np.c_[np.arange(count).repeat(2), partners.ravel()], axis=1), axis=0)
    pairs = pairs[lengths[pairs[:, 0], pairs[:, 1]] > 1e-6 * lengths.max()]
    order = np.argsort(unsteadiness[pairs[:, 0], pairs[:, 1]], kind="stable")
    return np.ascontiguousarray(pairs[order[: max(1, 2 * len(pairs) // 3)]], np.int64)


def distance_changes(samples: Floats) -> tuple[Floats, Floats]:
    """All distances (P, P) in the first of `samples` (S, P, 3), and their RMS change (P, P)."""
    lengths = np.linalg.norm(samples[0][:, None] - samples[0], axis=2)
    squares, seen = np.zeros_like(lengths), np.zeros_like(lengths)
    for sample in samples:
        change = np.linalg.norm(sample[:, None] - sample, axis=2) - lengths
        squares += np.nan_to_num(change) ** 2
        seen += np.isfinite(change)
    return lengths, np.sqrt(squares / np.maximum(seen, 1))


@njit(cache=True, nogil=True)
def _align(
    points: Floats, target: Floats, weights: Floats, bones: Ints, lengths: Floats, upright: bool
) -> tuple[Floats, Floats]:
    aligned, turn = np.full(points.shape, np.nan), np.full((3, 3), np.nan)
    seen = np.flatnonzero(np.isfinite(points[:, 0] + points[:, 1] + points[:, 2]))
    if len(seen) < LEAST_POINTS:
        return aligned, turn
    centre, target_centre, total = np.zeros(3), np.zeros(3), weights[seen].sum()
    for p in seen:
        for i in range(3):
            centre[i] += weights[p] * points[p, i] / total
            target_centre[i] += weights[p] * target[p, i] / total

    cross, spread, target_spread = np.zeros((3, 3)), 0.0, 0.0
    for p in seen:
        for i in range(3):
            spread += weights[p] * (points[p, i] - centre[i]) ** 2
            wanted = target[p, i] - target_centre[i]
            target_spread += weights[p] * wanted**2
            for j in range(3):
                cross[i, j] += weights[p] * wanted * (points[p, j] - centre[j])
    if not (1e-18 < spread < np.inf and target_spread < np.inf):
        return aligned, turn

    ratios, count = np.empty(len(bones)), 0
    for b in range(len(bones)):
        squared = 0.0
        for i in range(3):
            squared += (points[bones[b, 0], i] - points[bones[b, 1], i]) ** 2
        if 0 < squared < np.inf:
            ratios[count] = lengths[b] / math.sqrt(squared)
            count += 1
    scale = np.median(ratios[:count]) if count else math.sqrt(target_spread / spread)

    turn = _best_heading(cross) if upright else _best_turn(cross)
    for p in seen:
        for i in range(3):
            aligned[p, i] = target_centre[i]
            for j in range(3):
                aligned[p, i] += scale * turn[i, j] * (points[p, j] - centre[j])
    return aligned, turn


@njit(cache=True, nogil=True)
def _best_heading(cross: Floats) -> Floats:
    heading = math.atan2(cross[0, 2] - cross[2, 0], cross[0, 0] + cross[2, 2])
    turn = np.eye(3)
    turn[0, 0] = turn[2, 2] = math.cos(heading)
    turn[0, 2], turn[2, 0] = math.sin(heading), -math.sin(heading)
    return turn


@njit(cache=True, nogil=True)
def _best_turn(cross: Floats) -> Floats:
    """By Kabsch's method."""
    u, _, vt = np.linalg.svd(cross)
    if np.linalg.det(u @ vt) < 0:
        u[:, 2] *= -1
    return np.ascontiguousarray(u @ vt)

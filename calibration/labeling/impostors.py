"""Take back the labels of ghosts that stood in for a hidden marker."""

from __future__ import annotations

from itertools import pairwise

import numpy as np

from ...motion.arrays import Floats, Ints, present
from ...motion.rotations import nearest_rotation
from .scoring import MEAN, SHARPNESS, Terms

TRUSTED_S = 0.6  # A track that keeps its label for so long is no ghost.
AROUND_S, EXAMPLES, LIKEST = 10.0, 150, 8
ANCHORS = 6
ASTRAY_M = 0.022


def impostors(terms: Terms, poses: Floats, markers: Floats, pieces: Ints, rate: float) -> Ints:
    """The short tracks beside a gap that are not where their marker is in any like pose.

    Args:
        poses: (S, M, 3), the calibration's.
        markers: (T, M, 3), the labeled take.
        pieces: (T, M), the track of each of its samples, or -1.
    """
    found, around = [], round(AROUND_S * rate)
    for marker, row in enumerate(pieces.T):
        edges = np.flatnonzero(np.diff(row, prepend=-2, append=-2))
        lengths = np.diff(edges)
        trusted = np.flatnonzero((np.repeat(lengths, lengths) >= TRUSTED_S * rate) & (row >= 0))
        for start, end in pairwise(edges):
            by_a_gap = (row[max(start - 1, 0) : end + 1] < 0).any()
            if row[start] < 0 or end - start >= TRUSTED_S * rate or not by_a_gap:
                continue
            low, here, high = np.searchsorted(trusted, (start - around, start, end + around))
            examples = markers[trusted[low : high : max(1, (high - low) // EXAMPLES)]]
            if not len(examples) and len(poses) < LIKEST:
                continue
            examples = np.concatenate([examples, poses[:: max(1, len(poses) // EXAMPLES)]])
            beside = markers[trusted[max(here - 1, 0) : here + 1]]
            frames = {start, (start + end) // 2, end - 1}
            if all(_astray(terms, marker, markers[n], examples, beside) for n in frames):
                found.append(row[start])
    return np.array(found, np.int64)


def _astray(terms: Terms, marker: int, pose: Floats, examples: Floats, beside: Floats) -> bool:
    """Whether the marker is far from where the likest examples and those beside it put it."""
    others, curves = terms.others[marker], terms.curves[marker]
    weights = curves[:, SHARPNESS] / (curves[:, MEAN] + 0.05)
    weights = np.where((others >= 0) & present(pose[others]), weights, 0)
    chosen = np.argsort(-weights, kind="stable")[: min(ANCHORS, np.count_nonzero(weights))]
    if len(chosen) < 3:
        return False
    anchors, weights = others[chosen], weights[chosen] / weights[chosen].sum()
    known = np.concatenate([beside, examples])[:, np.append(anchors, marker)]
    whole = np.flatnonzero(present(known).all(axis=1))
    if not len(whole):
        return False
    known, now = known[whole], pose[np.append(anchors, marker)] - weights @ pose[anchors]
    known = known - (weights @ known[:, :-1])[:, None]
    turns = nearest_rotation(known[:, :-1].swapaxes(1, 2) * weights @ now[:-1])
    misses = np.linalg.norm(known @ turns - now, axis=2)
    unlikeness = np.sqrt(misses[:, :-1] ** 2 @ weights)
    likest = np.append(np.argsort(unlikeness)[:LIKEST], np.flatnonzero(whole < len(beside)))
    return bool(misses[likest, -1].min() > ASTRAY_M + 2 * unlikeness.min())

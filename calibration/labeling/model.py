"""What labeling expects of the subjects' markers: distances to neighbours, and handedness."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ...motion.arrays import Floats, Ints
from ..subject import Subject

NEIGHBOURS = 12
CORNERS_A_MARKER = 2
RIGID_SPREAD_M = 0.0015
SLIDE_M = 0.005
MOVED_M = 0.04  # Distances around a marker vary so much in a calibration that exercised it.


class Model(NamedTuple):
    """The M markers of all subjects. Rows of K neighbours or C corners end in -1.

    Attributes:
        owners: (M,), each marker's subject.
        others: (M, K), its neighbours, the most telling first.
        means: (M, K), metres, the usual distances to them.
        spreads: (M, K), metres, how much those vary. They widen as the subject is watched.
        weights: (M, K). A point has three freedoms, so further neighbours repeat the first.
        floors: (M, K), the log odds of a distance that is far off. Near 0 it may be no bone.
        corners: (M, C, 3), three markers that make a tetrahedron with this one.
        volumes: (M, C, 2), six times its signed volume, and the cost of its mirror image.
    """

    owners: Ints
    others: Ints
    means: Floats
    spreads: Floats
    weights: Floats
    floors: Floats
    corners: Ints
    volumes: Floats


def build_model(subjects: Sequence[Subject]) -> Model:
    from scipy.linalg import block_diag

    owners = np.repeat(np.arange(len(subjects)), [len(subject.names) for subject in subjects])
    parts = [_pairs(subject) for subject in subjects]
    means, spreads, weights, floors = (
        np.asarray(block_diag(*each)) for each in zip(*parts, strict=True)
    )
    others = np.argsort(-weights, axis=1, kind="stable")[:, : (weights > 0).sum(axis=1).max() + 1]
    rows = [np.take_along_axis(each, others, axis=1) for each in (means, spreads, weights, floors)]
    others = np.where(rows[2] > 0, others, -1)
    found: list[list[tuple[float, ...]]] = []
    for subject, (_, spread, weight, floor) in zip(subjects, parts, strict=True):
        found += _corners(subject.poses, spread, weight, floor, len(found))
    table = np.full((len(owners), max(map(len, found)) + 1, 5), -1.0)
    for row, corners in zip(table, found, strict=True):
        row[: len(corners)] = np.reshape(corners, (-1, 5))
    means, spreads, weights, floors = (np.ascontiguousarray(row) for row in rows)
    corners, volumes = table[..., :3].astype(np.int64), table[..., 3:].copy()
    return Model(owners, others, means, spreads, weights, floors, corners, volumes)


def _pairs(subject: Subject) -> tuple[Floats, Floats, Floats, Floats]:
    """Means, spreads, weights and floors, each (M, M)."""
    count = len(subject.names)
    lengths = np.linalg.norm(subject.poses[:, :, None] - subject.poses[:, None], axis=3)
    means, measured = np.nanmean(lengths, axis=0), np.nanstd(lengths, axis=0)
    # A steady distance means a bone only if the body around it moved.
    around = np.where(means < 0.6, measured, 0).max(axis=1)
    moved = np.clip(np.minimum.outer(around, around) / MOVED_M, 0, 1)
    moved *= subject.seen is not None  # The stances of a template or a VSK were never measured.
    # A marker on a joint slides over both of its bones.
    jointed = np.array([sum(n in each for each in subject.segments) > 1 for n in range(count)])
    slide = SLIDE_M * (jointed[:, None] != jointed)
    unseen = np.minimum(0.001 + 0.007 * means + 0.05 * means**2, subject.spreads)
    doubt = moved * unseen + (1 - moved) * (subject.spreads + slide + 0.02 * means**2)
    bone = np.clip(1.2 - 5 * subject.spreads / (means + 0.03), 0, 1)
    floors = -0.7 - np.maximum(3.3 * moved, 1.5 * bone)
    if count <= NEIGHBOURS and any(len(segment) == count for segment in subject.segments):
        doubt, floors = np.full_like(means, RIGID_SPREAD_M), np.full_like(means, -8.0)
    spreads = np.hypot(1.2 * measured, doubt)
    vagueness = spreads * (means + 0.1) + np.diag(np.full(count, np.inf))
    ranks = vagueness.argsort(axis=1, kind="stable").argsort(axis=1)
    ranks = np.minimum(ranks, ranks.T)
    weights = np.where(ranks < NEIGHBOURS, np.minimum(1, 3 / (ranks + 1)), 0.0)
    np.fill_diagonal(weights, 0)
    return means, spreads, weights, floors


def _corners(
    poses: Floats, spreads: Floats, weights: Floats, floors: Floats, first: int
) -> list[list[tuple[float, ...]]]:
    """For each marker, the tetrahedra that tell it from a mirror image, which distances cannot."""
    chosen: dict[tuple[int, ...], tuple[float, float]] = {}
    for marker, row in enumerate(weights):
        near = [int(other) for other in np.lexsort((spreads[marker], -row))[:7] if row[other]]
        fours = np.array([sorted((marker, *three)) for three in combinations(near, 3)])
        if not len(fours):
            continue
        a, b, c = (poses[:, fours[:, n]] - poses[:, fours[:, 0]] for n in (1, 2, 3))
        volumes = (np.cross(a, b) * c).sum(axis=2)
        faces = [np.cross(*two)[0] for two in ((a, b), (b, c), (a, c), (b - a, c - a))]
        slack = spreads[fours[:, :, None], fours[:, None]].max(axis=(1, 2))
        blur = slack * np.linalg.norm(faces, axis=2).max(axis=0) + np.nanstd(volumes, axis=0)
        means = np.nanmean(volumes, axis=0)
        clearness = np.abs(means) / (blur + 1e-12)
        for best in np.argsort(-clearness, kind="stable")[:CORNERS_A_MARKER]:
            if clearness[best] > 0.7:
                # No surer than the least certain of its edges.
                most = -floors[np.ix_(fours[best], fours[best])].max()
                chosen[tuple(fours[best])] = means[best], min(clearness[best], most)
    found: list[list[tuple[float, ...]]] = [[] for _ in weights]
    for four, (volume, cost) in chosen.items():
        for order in ((0, 1, 2, 3), (1, 0, 3, 2), (2, 3, 0, 1), (3, 2, 1, 0)):  # Even: same sign.
            found[four[order[0]]].append((*(first + four[n] for n in order[1:]), volume, cost))
    return found

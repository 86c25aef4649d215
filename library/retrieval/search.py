"""Searching many motions at once: the index picks candidates, and DTW ranks them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...motion import BunrakuError
from ...motion.arrays import present
from .body import ANKLE, WIDTH, WRIST
from .distances import cost_matrix
from .features import NOBODY, mask_of
from .fuzzy import following, telling_features
from .index import Index, parted
from .motion import Motion
from .pattern import Pattern
from .warping import best_stretches, separate

BUDGET = 6000  # Steps that DTW ranks, unless more hits are wanted than they can hold.
MAX_QUERY_STEPS = 900
WORST_COST = 5.0


class Match(NamedTuple):
    """Steps `first` up to `last` of motion number `motion`."""

    motion: int
    first: int
    last: int
    cost: float
    mirrored: bool


class Corpus:
    """Motions end to end, with a step of nobody after each, and the index over them."""

    def __init__(self, motions: Sequence[Motion]) -> None:
        self.offsets = np.cumsum([0, *(len(motion) + 1 for motion in motions)])
        self.rows = np.zeros((self.offsets[-1], WIDTH), np.float32)
        words = np.full(self.offsets[-1], NOBODY)
        for motion, at in zip(motions, self.offsets, strict=False):
            self.rows[at : at + len(motion)] = motion.rows
            words[at : at + len(motion)] = motion.words
        self.index = Index(words)

    def search(
        self,
        query: Motion,
        top: int,
        *,
        features: Sequence[str] = (),
        tolerance: int | None = None,
        mirror: bool = False,
        distance: str = "pose",
        scan: bool = False,
    ) -> list[Match]:
        """See `Library.search`."""
        _check(query, top, tolerance)
        found = []
        for mirrored, motion in enumerate([query, query.mirrored()] if mirror else [query]):
            mask = mask_of(features or _groups_seen(motion))
            pattern = Pattern.of(motion, mask)
            if tolerance is not None:
                strict = mask if features else telling_features(pattern.words, mask)
                chosen = following(self.index, pattern, strict, tolerance)
            else:
                budget = len(self.rows) if scan else max(BUDGET, 2 * top * len(pattern))
                chosen = self.index.likely(pattern, budget)
            steps = parted(chosen)
            costs = cost_matrix(pattern, self.rows, self.index.words, steps, distance)
            firsts, lasts, means = best_stretches(costs, WORST_COST, top)
            found.append(
                (steps[firsts], steps[lasts - 1] + 1, means, np.full(len(means), mirrored))
            )
        firsts, lasts, means, flipped = map(np.concatenate, zip(*found, strict=True))
        order = np.argsort(means, kind="stable")
        order = order[separate(firsts[order], lasts[order], top)]
        owners = np.searchsorted(self.offsets, firsts[order], "right") - 1
        starts = self.offsets[owners]
        columns = (
            owners,
            firsts[order] - starts,
            lasts[order] - starts,
            means[order],
            flipped[order] > 0,
        )
        return [Match(*row) for row in zip(*(each.tolist() for each in columns), strict=True)]


def _groups_seen(query: Motion) -> list[str]:
    """A camera at a desk sees no legs, and they must not count as standing still."""
    seen = present(query.poses[query.words != NOBODY]).mean(axis=0) > 0.5
    arms, legs = seen[WRIST - 2 : WRIST].any(), seen[ANKLE - 2 : ANKLE].any()
    return ["upper"] if arms and not legs else ["upper"] * bool(arms) + ["lower", "whole"]


def _check(query: Motion, top: int, tolerance: int | None) -> None:
    seen = np.count_nonzero(query.words != NOBODY)
    if not seen:
        raise BunrakuError("nobody is seen in this stretch. Choose another.")
    if seen > MAX_QUERY_STEPS:
        raise BunrakuError("a query may last a minute at most. Choose a stretch with one move.")
    if top < 1 or (tolerance or 0) < 0:
        raise BunrakuError("ask for 1 hit or more, with a tolerance of 0 or more.")

"""Searching many motions at once: the index picks candidates, and DTW ranks them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...motion import BunrakuError
from ...motion.arrays import Bools, Floats, Ints
from .body import WIDTH
from .distances import cost_matrix
from .features import NOBODY, mirror_mask
from .fuzzy import following, telling_features
from .index import Index, parted
from .likeness import likeness
from .motion import Motion
from .pattern import Pattern
from .queries import counted, without_still_ends
from .repeats import one_repetition
from .warping import best_stretches, separate

BUDGET = 6000  # Steps that DTW ranks, unless more hits are wanted than they can hold.
MAX_QUERY_STEPS = 900
RESCORED = 30  # Matches beyond those wanted that are judged by their likeness too.
Ranked = tuple[Ints, Ints, Floats]  # First steps, exclusive last steps, and costs.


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
        mask, found = counted(query, features), []
        parts = [query]
        if tolerance is None:
            parts = [without_still_ends(query, mask), one_repetition(query)]
        for mirrored in (False, True)[: 1 + mirror]:
            for motion in filter(None, parts):
                seen = mirror_mask(mask) if mirrored else mask
                pattern = Pattern.of(motion.mirrored() if mirrored else motion, seen)
                most = 2 * top + RESCORED
                if tolerance is None:
                    budget = len(self.rows) if scan else max(BUDGET, 2 * top * len(pattern))
                    ranked = self._ranked(
                        pattern, self.index.likely(pattern, budget), most, distance
                    )
                else:
                    strict = seen if features else telling_features(pattern.words, seen)
                    ranked = self._following(pattern, strict, tolerance, most, distance)
                found.append((*ranked, np.full(len(ranked[0]), mirrored)))
        firsts, lasts, costs, flipped = map(np.concatenate, zip(*found, strict=True))
        order = np.argsort(costs, kind="stable")
        order = order[separate(firsts[order], lasts[order], top)]
        owners = np.searchsorted(self.offsets, firsts, "right") - 1
        starts = self.offsets[owners]
        columns = owners, firsts - starts, lasts - starts, costs, flipped
        return [Match(*row) for row in zip(*(c[order].tolist() for c in columns), strict=True)]

    def _following(
        self, pattern: Pattern, mask: int, tolerance: int, most: int, distance: str
    ) -> Ranked:
        cores, around = following(self.index, pattern, mask, tolerance)
        firsts, lasts, costs = self._ranked(pattern, around, 2 * most, distance)
        before = np.append(0, np.cumsum(cores))
        kept = before[lasts] > before[firsts]
        return firsts[kept], lasts[kept], costs[kept]

    def _ranked(self, pattern: Pattern, chosen: Bools, most: int, distance: str) -> Ranked:
        steps = parted(chosen)
        costs = cost_matrix(pattern, self.rows, self.index.words, steps, distance)
        firsts, lasts, means = best_stretches(costs, most)
        if distance == "pose":
            means = means * (1 - likeness(pattern, costs, self.rows, steps, firsts, lasts))
        return steps[firsts], steps[lasts - 1] + 1, np.maximum(means, 0)


def _check(query: Motion, top: int, tolerance: int | None) -> None:
    seen = np.count_nonzero(query.words != NOBODY)
    if not seen:
        raise BunrakuError("nobody is seen in this stretch. Choose another.")
    if seen > MAX_QUERY_STEPS:
        raise BunrakuError("a query may last a minute at most. Choose a stretch with one move.")
    if top < 1 or (tolerance or 0) < 0:
        raise BunrakuError("ask for 1 hit or more, with a tolerance of 0 or more.")

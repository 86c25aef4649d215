"""Spotting templates in steps that come one at a time."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...motion.arrays import Bools, Floats, Ints
from .body import WIDTH
from .likeness import template_scores
from .pattern import Pattern
from .warping import SHARED, WORST, Warp

PATIENCE = 4  # Steps for which the best match must stay the best before it is told.
LONGEST_WAIT = 45  # Steps, for a rival: a match under way that costs less so far.
SLOWEST = 2  # A match is at most this many times as long as its pattern.


class Spotted(NamedTuple):
    """Steps `first` up to `last` match pattern number `pattern`."""

    score: float
    pattern: int
    first: int
    last: int
    cost: float


class Spotter:
    """Args:
    belief: The least score of a match.
    """

    def __init__(self, patterns: Sequence[Pattern], belief: float) -> None:
        self._patterns, self._belief, self._all = patterns, belief, Pattern.joined(patterns)
        self._bounds = np.cumsum([0, *map(len, patterns)])
        memory = SLOWEST * max(map(len, patterns)) + 2
        self._rows = np.zeros((memory, WIDTH), np.float32)  # Rings, by the step.
        self._costs = np.zeros((memory, len(self._all)), np.float32)
        self.restart()

    def restart(self) -> None:
        self._warp, self._steps = Warp(self._bounds), 0
        self._ends, self._firsts = np.full(len(self._patterns), np.inf), [0] * len(self._patterns)
        self._falling = np.zeros(len(self._patterns), bool)
        self._best: Spotted | None = None
        self._told = Spotted(0.0, 0, 0, 0, 0.0)

    def step(self, rows: Floats, words: Ints) -> list[Spotted]:
        """Take the next step's `rows` (1, WIDTH) and `words` (1,). A match is told once."""
        costs, slot = self._all.costs(rows, words), self._steps % len(self._rows)
        self._rows[slot], self._costs[slot] = rows, costs
        ends, firsts = self._warp.feed(costs)
        falling = ends[:, 0] <= np.minimum(self._ends, WORST)
        told = self._judge(self._falling & ~falling)
        self._ends, self._firsts, self._falling = ends[:, 0], firsts[:, 0].tolist(), falling
        self._steps += 1
        return told + self._tell() if self._is_settled() else told

    def finish(self) -> list[Spotted]:
        """The matches that are not yet told."""
        return self._judge(self._falling) + self._tell()

    def _is_settled(self) -> bool:
        """A deep bend looks like a squat until it turns out to be the start of lying down."""
        if (best := self._best) is None or self._steps - best.last < PATIENCE:
            return False
        rivals = self._warp.under_way(best.first + (best.last - best.first) // 3)
        return self._steps - best.last >= LONGEST_WAIT or rivals.min() >= best.cost

    def _judge(self, ended: Bools) -> list[Spotted]:
        """Score the matches of these patterns that end with the last step."""
        last, told = self._steps, []
        for at in np.flatnonzero(ended).tolist():
            first = self._firsts[at]
            if _overlaps(self._told, first, last):
                continue
            slots = np.arange(first, last) % len(self._rows)
            costs = self._costs[slots, self._bounds[at] : self._bounds[at + 1]]
            whole = np.array([[0], [len(slots)]])
            (score,) = template_scores(
                self._patterns[at], costs, self._rows, slots, *whole
            ).tolist()
            if score >= self._belief:
                if self._best and not _overlaps(self._best, first, last):
                    told += self._tell()
                if self._best is None or score > self._best.score:
                    self._best = Spotted(score, at, first, last, float(self._ends[at]))
        return told

    def _tell(self) -> list[Spotted]:
        if self._best is None:
            return []
        self._told, self._best = self._best, None
        return [self._told]


def _overlaps(earlier: Spotted, first: int, last: int) -> bool:
    shorter = min(last - first, earlier.last - earlier.first)
    return earlier.last - max(first, earlier.first) > SHARED * shorter

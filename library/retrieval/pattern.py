"""What is looked for, be it one example or a learnt class, and its distance from each step."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numba import njit

from ...motion.arrays import Floats, Ints
from .body import (
    ANKLE,
    ELBOW,
    HEAD,
    HEIGHT,
    HIP,
    KNEE,
    SHOULDER,
    SPEEDS,
    TRAVEL,
    TURN,
    WIDTH,
    WRIST,
)
from .features import FEATURE_GROUPS, NOBODY, count_bits, mask_of
from .motion import Motion
from .warping import FAR

SPEED_S = 0.25  # A difference in speed counts as the distance that it makes in this time.
FEATURE_COST = 0.02  # For each feature that differs.
EVERY_FEATURE = mask_of(FEATURE_GROUPS)


def _columns(*points: int) -> list[int]:
    places = [3 * point + axis for point in points for axis in range(3)]
    return places + [SPEEDS + column for column in places]


_GROUP_COLUMNS = {
    mask_of(["upper"]): _columns(ELBOW, ELBOW + 1, WRIST, WRIST + 1),
    mask_of(["lower"]): _columns(HIP, HIP + 1, KNEE, KNEE + 1, ANKLE, ANKLE + 1),
    mask_of(["whole"]): [*_columns(HEAD, SHOULDER, SHOULDER + 1), *range(TRAVEL, HEIGHT + 1)],
}


def column_weights(mask: int = EVERY_FEATURE) -> Floats:
    """(WIDTH,), on squared differences. Only the body parts of the features in `mask` count."""
    weights = np.zeros(WIDTH, np.float32)
    for group, columns in _GROUP_COLUMNS.items():
        weights[columns] = bool(mask & group)
    weights[SPEEDS:HEIGHT] *= SPEED_S**2
    weights[TURN] *= 0.1
    return weights


@dataclass(frozen=True, eq=False)
class Pattern:
    """Attributes:
    rows: (R, WIDTH), float32, as a `Motion`'s, and likewise `words` (R,).
    weights: (R, WIDTH), float32, how much each squared difference counts.
    cares: (R,), the bits of each word that count. The others are wildcards.
    """

    rows: Floats
    weights: Floats
    words: Ints
    cares: Ints

    @classmethod
    def of(cls, motion: Motion, mask: int = EVERY_FEATURE) -> Pattern:
        """The steps in which someone is seen, judged by the features in `mask`."""
        seen = motion.words != NOBODY
        words = motion.words[seen]
        weights = np.tile(column_weights(mask), (len(words), 1))
        return cls(motion.rows[seen], weights, words, np.full(len(words), mask))

    @classmethod
    def joined(cls, patterns: Sequence[Pattern]) -> Pattern:
        parts = ((each.rows, each.weights, each.words, each.cares) for each in patterns)
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def __len__(self) -> int:
        return len(self.rows)

    def picked(self, rows: Ints) -> Pattern:
        return Pattern(self.rows[rows], self.weights[rows], self.words[rows], self.cares[rows])

    def costs(self, rows: Floats, words: Ints, steps: Ints | None = None) -> Floats:
        """(N, R), against these `steps` (N,) of a motion's `rows` and `words`, or against all."""
        steps = np.arange(len(rows)) if steps is None else steps
        mine = self.rows, self.weights, self.words, self.cares
        return _costs(*mine, rows, words, steps, FEATURE_COST)


@njit(cache=True, nogil=True, fastmath=True)
def _costs(
    wanted: Floats,
    weights: Floats,
    answers: Ints,
    cares: Ints,
    rows: Floats,
    words: Ints,
    steps: Ints,
    feature_cost: float,
) -> Floats:
    costs = np.empty((len(steps), len(wanted)), np.float32)
    for n in range(len(steps)):
        step = steps[n]
        for row in range(len(wanted)):
            total = np.float32(0.0)
            for column in range(WIDTH):
                off = wanted[row, column] - rows[step, column]
                total += weights[row, column] * off * off
            wrong = count_bits((answers[row] ^ words[step]) & cares[row])
            cost = math.sqrt(total) + feature_cost * wrong
            costs[n, row] = FAR if words[step] == NOBODY else cost
    return costs

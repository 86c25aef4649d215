"""What is looked for, be it one example or a learnt class, and its distance from each step."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...motion.arrays import Floats, Ints
from ...motion.scalar import kernel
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
CHUNK = 256  # Steps at a time, which stay in the processor's cache.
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
        linear, square, constant = self._terms
        costs = np.empty((len(rows if steps is None else steps), len(self)), np.float32)
        for first in range(0, len(costs), CHUNK):
            part = slice(first, first + CHUNK)
            some = rows[part] if steps is None else rows.take(steps[part], axis=0)
            theirs = words[part if steps is None else steps[part]]
            products = np.matmul(some, linear, out=costs[part])
            _finish(products, (some * some) @ square, constant, self.words, self.cares, theirs)
        return costs

    @cached_property
    def _terms(self) -> tuple[Floats, Floats, Floats]:
        """Weighted squared differences, multiplied out, are two products of matrices. Where all
        rows have the same weights, the second has one column."""
        weighted = self.weights * self.rows
        square = self.weights[:1] if (self.weights == self.weights[0]).all() else self.weights
        return (-2 * weighted).T.copy(), square.T.copy(), (weighted * self.rows).sum(axis=1)


@kernel
def _finish(
    costs: Floats, squares: Floats, constant: Floats, answers: Ints, cares: Ints, words: Ints
) -> None:
    shared = squares.shape[1] == 1
    for step in range(len(costs)):
        line, word, own = costs[step], words[step], squares[step]
        far, first = np.float32(FAR if word == NOBODY else 0), own[0]
        for row in range(len(line)):
            square = line[row] + constant[row] + (first if shared else own[row])
            wrong = np.float32(count_bits((answers[row] ^ word) & cares[row]))
            line[row] = (
                math.sqrt(max(square, np.float32(0))) + np.float32(FEATURE_COST) * wrong + far
            )

"""How alike a pattern and a stretch are once they are aligned, as a score up to 1.

A distance cannot tell a poor match of a large move from a good match of a small one, and two
people's postures differ by more than a hop differs from standing. So the score sets what differs
against how much the two move, and a steady difference of posture counts for less.
"""

from __future__ import annotations

import numpy as np

from ...motion.arrays import Floats, Ints
from ...motion.scalar import kernel
from .body import HEIGHT, SPEEDS, WIDTH
from .pattern import Pattern
from .warping import whole_path

BELIEF = 0.5  # The score from which a template's match is believed.
POSTURE = 0.5  # How much a steady difference counts.
QUICK, HASTE = 0.7, 0.25  # Below this share of the pattern's length, each halving costs so much.
STILLNESS = 0.03  # Square metres. Even two held poses are taken to move by so much.


def likeness(
    pattern: Pattern, costs: Floats, rows: Floats, steps: Ints, firsts: Ints, lasts: Ints
) -> Floats:
    """(K,) scores: 1 for the same motion, and about 0 for one that is unrelated or stands still.

    Args:
        costs: (N, R), of these `steps` (N,) of `rows` against the pattern.
        firsts: (K,), where each stretch starts among the steps, and likewise `lasts`.
    """
    sums = _sums(pattern.rows, pattern.weights, costs, rows, steps, firsts, lasts)
    apart, posture, movement = sums.T
    return 1 - (apart + POSTURE * posture) / (movement + POSTURE * posture + STILLNESS)


def template_scores(
    pattern: Pattern, costs: Floats, rows: Floats, steps: Ints, firsts: Ints, lasts: Ints
) -> Floats:
    """As `likeness`, less for a stretch far quicker than the examples: a jog is no sneak."""
    halvings = np.maximum(np.log2(QUICK * len(pattern) / (lasts - firsts)), 0)
    return likeness(pattern, costs, rows, steps, firsts, lasts) - HASTE * halvings


@kernel
def _sums(
    wanted: Floats,
    weights: Floats,
    costs: Floats,
    rows: Floats,
    steps: Ints,
    firsts: Ints,
    lasts: Ints,
) -> Floats:
    """(K, 3) mean squares: the difference less its steady part, that part, and both movements."""
    sums = np.zeros((len(firsts), 3))
    for at in range(len(firsts)):
        path, _ = whole_path(costs[firsts[at] : lasts[at]])
        moments = np.zeros((5, WIDTH), np.float32)
        for pair in range(len(path)):
            step, row = steps[firsts[at] + path[pair, 0]], path[pair, 1]
            for column in range(WIDTH):
                weight, a, b = weights[row, column], wanted[row, column], rows[step, column]
                moments[0, column] += weight
                moments[1, column] += weight * a
                moments[2, column] += weight * b
                moments[3, column] += weight * (a - b) * (a - b)
                moments[4, column] += weight * (a * a + b * b)
        for column in range(WIDTH):
            weight, a, b = moments[0, column], moments[1, column], moments[2, column]
            share = 1 / weight if weight > 0 and not SPEEDS <= column < HEIGHT else 0.0
            steady = share * (a - b) ** 2
            sums[at, 0] += (moments[3, column] - steady) / len(path)
            sums[at, 1] += steady / len(path)
            sums[at, 2] += (moments[4, column] - share * (a * a + b * b)) / len(path)
    return sums

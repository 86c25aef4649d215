"""Learning a motion template by iterated warping and averaging (Müller and Röder, 2006)."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...motion import BunrakuError
from ...motion.arrays import Floats, Ints
from .body import RATE
from .features import NOBODY, packed, unpacked
from .motion import Motion
from .pattern import Pattern, column_weights
from .search import MAX_QUERY_STEPS
from .warping import whole_path

ROUNDS = 3
MEDOID_AMONG = 12
AGREEMENT = 0.85  # A feature is a wildcard where a smaller share of the examples agree.
USUAL_SPREAD = 0.1  # Metres. A column that varies by this much among the examples counts half.
FEWEST_STEPS = 3


@dataclass(frozen=True, eq=False)
class Template:
    """A class of moves over R steps.

    Attributes:
        shares: (R, len(FEATURES)), the share of the examples in which each feature holds.
        rows: (R, WIDTH), their mean, and `weights`, which are low where they differ.
        examples: How many it was learnt from.
    """

    name: str
    shares: Floats
    rows: Floats
    weights: Floats
    examples: int

    def matrix(self) -> Floats:
        """(R, len(FEATURES)): 1 and 0 where the examples agree, and 0.5 for a wildcard."""
        return np.where(np.abs(self.shares - 0.5) >= AGREEMENT - 0.5, self.shares.round(), 0.5)

    @cached_property
    def pattern(self) -> Pattern:
        matrix = self.matrix()
        return Pattern(self.rows, self.weights, packed(matrix == 1), packed(matrix != 0.5))


def check_example(motion: Motion, called: str) -> None:
    seen = np.count_nonzero(motion.words != NOBODY)
    if not FEWEST_STEPS <= seen <= MAX_QUERY_STEPS:
        raise BunrakuError(
            f"{called} shows a person for {seen / RATE:.1f} s. Cut it to one move, "
            "of between 0.2 s and a minute."
        )


def learn_template(name: str, motions: Sequence[Motion]) -> Template:
    if not motions:
        raise BunrakuError(f"The class '{name}' has no examples. Give it at least one.")
    for motion in motions:
        check_example(motion, f"An example of '{name}'")
    examples = [Pattern.of(motion) for motion in motions]
    size = round(float(np.median([len(each) for each in examples])))
    some = examples[:: -(-len(examples) // MEDOID_AMONG)]
    mean = min(some, key=lambda one: sum(_path(one, other)[1] for other in some))
    stacks = [np.hstack([each.rows, unpacked(each.words).astype(np.float32)]) for each in examples]
    usual = np.tile(column_weights(), (size, 1))

    def averaged(reference: Pattern) -> Template:
        paths = [_path(reference, example)[0] for example in examples]
        return _averaged(name, _warped(paths, stacks, size))

    template = averaged(mean)
    for _ in range(ROUNDS):
        template = averaged(replace(template.pattern, weights=usual))
    return template


def _path(mean: Pattern, example: Pattern) -> tuple[Ints, float]:
    return whole_path(mean.costs(example.rows, example.words))


def _warped(paths: list[Ints], stacks: list[Floats], size: int) -> Floats:
    """(examples, size, columns): the examples on one timeline, which is the mean of their own."""
    matched, lengths = [], []
    for path, stack in zip(paths, stacks, strict=True):
        theirs, mine = path.T
        starts = np.flatnonzero(np.diff(mine, prepend=-1))
        matched.append(np.add.reduceat(stack[theirs], starts) / np.bincount(mine)[:, None])
        lengths.append(np.bincount(mine, 1 / np.bincount(theirs)[theirs]) / len(stack))
    ends = np.cumsum(np.mean(lengths, axis=0))
    return np.array(matched)[:, np.searchsorted(ends, (np.arange(size) + 0.5) / size)]


def _averaged(name: str, warped: Floats) -> Template:
    usual = column_weights()
    rows, shares = np.split(warped, [len(usual)], axis=2)
    weights = usual / (1 + usual * rows.var(axis=0) / USUAL_SPREAD**2)
    parts = (np.ascontiguousarray(a, np.float32) for a in (shares.mean(0), rows.mean(0), weights))
    return Template(name, *parts, examples=len(warped))

"""Adaptive segmentation and inverted lists: where each word of each group of features occurs."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np

from ...motion.arrays import Bools, Floats, Ints
from ...motion.scalar import kernel
from .features import FEATURE_GROUPS, GROUP_BITS, NOBODY, count_bits
from .pattern import Pattern

GROUP_MASK = (1 << GROUP_BITS) - 1
BIN = 4  # Steps that share a count of votes.
KEYFRAMES = 16
RAREST = 0.01  # A vote counts no more for being rarer than this share of all steps.
VOTING_SHARE = 0.3  # A keyframe votes for about this share of all steps.


class Lists(NamedTuple):
    """One group's segments, which are the runs of steps with one word, sorted by that word.

    Attributes:
        words: (W,), each that occurs, and `sizes` (W,), in how many steps.
        offsets: (W + 1,), where each word's segments are in `firsts` and `lasts` (exclusive).
    """

    words: Ints
    sizes: Ints
    offsets: Ints
    firsts: Ints
    lasts: Ints

    @classmethod
    def of(cls, words: Ints) -> Lists:
        firsts = np.flatnonzero(np.diff(words, prepend=NOBODY - 1)).astype(np.int32)
        lasts = np.append(firsts[1:], np.int32(len(words)))
        order = np.flatnonzero(words[firsts] != NOBODY)
        order = order[np.argsort(words[firsts[order]].astype(np.uint16), kind="stable")]
        firsts, lasts = firsts[order], lasts[order]
        distinct, offsets = np.unique(words[firsts], return_index=True)
        offsets = np.append(offsets, len(firsts))
        sizes = np.diff(np.append(0, np.cumsum(lasts - firsts))[offsets])
        return cls(distinct, sizes, offsets, firsts, lasts)


class Index:
    """Over the `words` (S,) of any number of motions, with a step of nobody after each."""

    def __init__(self, words: Ints) -> None:
        self.words = words
        self.groups = [
            Lists.of(np.where(words == NOBODY, NOBODY, _part(words, group)))
            for group in range(len(FEATURE_GROUPS))
        ]

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for lists in self.groups for array in lists)

    def likely(self, pattern: Pattern, budget: int) -> Bools:
        """(S,): about `budget` steps, around the places that the pattern's keyframes vote for.

        A keyframe votes for the segments whose words are nearest to its own, and the fewer steps
        are as near, the more its vote counts. So what is rare in the query selects by itself.
        """
        count, size = len(self.words), len(pattern)
        if count <= budget:
            return np.ones(count, bool)
        keys = np.unique(np.linspace(0, size - 1, KEYFRAMES).round().astype(np.int64))
        changes = np.zeros(count + 2 * size + BIN, np.float32)  # Of the votes for a match's middle.
        for group, lists in enumerate(self.groups):
            words, cares = _part(pattern.words[keys], group), _part(pattern.cares[keys], group)
            _vote(*lists, words, cares, size + size // 2 - keys, VOTING_SHARE, changes)
        votes = _binned(changes)[size // BIN :][: count // BIN + 1]
        best = np.argpartition(-votes, most := min(budget // 3, len(votes) - 1))[:most]
        best = best[np.argsort(-votes[best], kind="stable")]
        return _around(best * BIN + BIN // 2, round(0.7 * size) + BIN, count, budget)

    def near(self, word: int, care: int, tolerance: int) -> Ints:
        """The steps whose words differ from `word` in at most `tolerance` of the bits `care`.

        They are read from the lists of the group that leaves the fewest.
        """
        choices = []
        for group, lists in enumerate(self.groups):
            close = differences(lists.words, _part(word, group), _part(care, group)) <= tolerance
            choices.append((int(lists.sizes[close].sum()), group, np.flatnonzero(close)))
        _, group, close = min(choices, key=lambda choice: choice[:2])
        lists = self.groups[group]
        segments = ranges(lists.offsets[close], lists.offsets[close + 1])
        steps = ranges(lists.firsts[segments], lists.lasts[segments])
        return steps[differences(self.words[steps], word, care) <= tolerance]


def ranges(firsts: Ints, lasts: Ints) -> Ints:
    """The numbers from each of `firsts` up to each of `lasts`, one range after another."""
    sizes = (lasts - firsts).astype(np.int64)
    return np.arange(sizes.sum()) + np.repeat(firsts - (np.cumsum(sizes) - sizes), sizes)


def covered(firsts: Ints, lasts: Ints, count: int) -> Bools:
    """(count,): the steps in any of these ranges, which may reach past either end."""
    opened, closed = (
        np.bincount(np.clip(at, 0, count), minlength=count + 1) for at in (firsts, lasts)
    )
    return np.cumsum(opened - closed)[:count] > 0


def parted(chosen: Bools) -> Ints:
    """The `chosen` steps, with -1 after each run of them. That is the last step: nobody."""
    steps = np.flatnonzero(chosen)
    return np.insert(steps, np.flatnonzero(np.diff(steps) > 1) + 1, -1)


def _part(words: Any, group: int) -> Any:
    """One group's bits of a word, or of an array of them."""
    return words >> GROUP_BITS * group & GROUP_MASK


@kernel
def differences(words: Ints, word: int, care: int) -> Ints:
    """How many of the bits `care` of each of `words` differ from those of `word`."""
    counts = np.empty(len(words), np.int64)
    for at in range(len(words)):
        counts[at] = count_bits((words[at] ^ word) & care)
    return counts


@kernel
def _vote(
    words: Ints,
    sizes: Ints,
    offsets: Ints,
    firsts: Ints,
    lasts: Ints,
    keys: Ints,
    cares: Ints,
    shifts: Ints,
    share: float,
    changes: Floats,
) -> None:
    """A segment adds its vote to `changes` where it starts, and takes it back where it ends."""
    gains = np.zeros(GROUP_BITS + 1, np.float32)
    for key in range(len(keys)):
        wrong = differences(words, keys[key], cares[key])
        steps, total, within = np.zeros(GROUP_BITS + 1, np.int64), 0, 0
        for at in range(len(words)):
            steps[wrong[at]] += sizes[at]
            total += sizes[at]
        for level in range(GROUP_BITS + 1):
            gains[level] = math.log(share * total / (within + steps[level] / 2 + RAREST * total))
            within += steps[level]
        for at in range(len(words)):
            gain = gains[wrong[at]]
            if gain > 0:
                for segment in range(offsets[at], offsets[at + 1]):
                    changes[firsts[segment] + shifts[key]] += gain
                    changes[lasts[segment] + shifts[key]] -= gain


@kernel
def _binned(changes: Floats) -> Floats:
    votes, level = np.zeros(len(changes) // BIN), 0.0
    for place in range(len(votes)):
        for step in range(BIN * place, BIN * place + BIN):
            level += changes[step]
            votes[place] += level
    return votes


@kernel
def _around(middles: Ints, reach: int, count: int, budget: int) -> Bools:
    chosen = np.zeros(count, np.bool_)
    for middle in middles:
        for step in range(max(middle - reach, 0), min(middle + reach, count)):
            budget -= not chosen[step]
            chosen[step] = True
        if budget <= 0:
            break
    return chosen

"""Hard constraints from the index: exact and fuzzy search, and a template's keyframes."""

from __future__ import annotations

import numpy as np

from ...motion.arrays import Bools, Ints
from ...motion.scalar import kernel
from .features import NOBODY, count_bits, packed, unpacked
from .index import Index, covered, parted
from .pattern import Pattern

CHOSEN_FEATURES = 8
KEYFRAMES = 3
KEY_SHARE = 0.5  # Of the features that hold in a keyframe, a match has at least these.
SLOWEST = 3  # A match may last this many times as long as the query.


def telling_features(words: Ints, among: int) -> int:
    """The features of `among` that say most about a query: held for long, and not flickering."""
    answers = unpacked(words)
    share, changes = answers.mean(axis=0), np.count_nonzero(np.diff(answers, axis=0), axis=0)
    # Features are worded so that a body at rest says no. One that never changes tells no order.
    worth = np.minimum(share, 1.2 - share) / np.sqrt(np.maximum(changes, 2))
    worth *= unpacked(np.array([among]))[0]
    best = np.argsort(-worth, kind="stable")[:CHOSEN_FEATURES]
    return int(packed(np.isin(np.arange(len(worth)), best[worth[best] > 0]))) or among


def following(index: Index, pattern: Pattern, mask: int, tolerance: int) -> tuple[Bools, Bools]:
    """The stretches whose segments, under the features in `mask`, are the pattern's, with at most
    `tolerance` features wrong at any time.

    Returns:
        (S,), the steps from the end of a match's first segment to the start of its last, and
        (S,), those with room for these two segments as well.
    """
    words, count = pattern.words & mask, len(index.words)
    starts = np.flatnonzero(np.diff(words, prepend=NOBODY))
    sequence, sizes = words[starts], np.diff(starts, append=len(words))
    anchors = index.near(int(max(sequence.tolist(), key=int.bit_count)), mask, tolerance)
    reach = SLOWEST * len(pattern)
    steps = parted(covered(anchors - reach, anchors + reach + 1, count))
    firsts = _follow(index.words[steps], sequence, mask, tolerance)
    ends = np.flatnonzero(firsts >= 0)
    begins, earliest = np.unique(firsts[ends], return_index=True)
    brief = ends[earliest] - begins < reach
    begins, ends = steps[begins[brief]], steps[ends[earliest[brief]]] + 1
    return covered(begins, ends, count), covered(begins - 2 * sizes[0], ends + 2 * sizes[-1], count)


def near_keyframes(index: Index, pattern: Pattern) -> Bools:
    """(S,): the steps with all of a template's keyframes around them, each about where it belongs.

    A keyframe is the row, in one part of the template, where most features hold in every example.
    """
    held, size, count = pattern.words & pattern.cares, len(pattern), len(index.words)
    counts, middles = unpacked(held).sum(axis=1), np.ones(count, bool)
    for part in np.array_split(np.arange(size), min(KEYFRAMES, size)):
        key = int(part[counts[part].argmax()])
        if counts[key] >= 3:
            word, shift = int(held[key]), size // 2 - key
            steps = index.near(word, word, int((1 - KEY_SHARE) * counts[key])) + shift
            slack = abs(shift) // 2 + size // 8 + 3
            middles &= covered(steps - slack, steps + slack + 1, count)
    steps, reach = np.flatnonzero(middles), round(0.6 * size) + 2
    return covered(steps - reach, steps + reach + 1, count)


@kernel
def _follow(words: Ints, sequence: Ints, mask: int, tolerance: int) -> Ints:
    """For each step, the latest at which a match can start that ends there, or -1."""
    firsts, reached = np.empty(len(words), np.int64), np.full(len(sequence), -1)
    for step in range(len(words)):
        earlier = step  # The latest start with which the segment before is reached.
        for at in range(len(sequence)):
            before = reached[at]
            fits = (
                words[step] != NOBODY
                and count_bits((words[step] ^ sequence[at]) & mask) <= tolerance
            )
            reached[at] = max(before, earlier) if fits else -1
            earlier = max(before, reached[at])
        firsts[step] = reached[-1]
    return firsts

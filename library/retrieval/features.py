"""Relational features (Müller, Röder and Clausen, 2005): yes-or-no questions about a pose.

The answers for one step are the bits of a word. Each group has 16 bits of it.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from ...motion import BunrakuError
from ...motion.arrays import Bools, Floats, Ints
from ...motion.roles import SIDES
from ...motion.scalar import kernel
from .body import (
    ABSENT,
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
    WRIST,
    eased,
)

GROUP_BITS = 16
NOBODY = -1  # The word of a step in which no one is seen.
_X, _Y, _Z = range(3)


class _Test(NamedTuple):
    """Whether column `a` of a row, less column `b`, has passed `on` and not come back past `off`.

    With `apart`, the columns start vectors, and their distance is tested. `b` may be -1 for zero.
    """

    name: str
    a: int
    b: int
    on: float
    off: float
    apart: bool = False

    def numbers(self) -> tuple[float, ...]:
        edges = (eased(edge) if SPEEDS <= self.a < TURN else edge for edge in (self.on, self.off))
        return self.a, self.b, *edges, self.apart


def _upper() -> Iterator[_Test]:
    for side, name in enumerate(SIDES):
        hand, shoulder, out = 3 * (WRIST + side), 3 * (SHOULDER + side), 1 - 2 * side
        yield _Test(f"{name}_hand_in_front", hand + _Z, shoulder + _Z, 0.26, 0.2)
        yield _Test(f"{name}_hand_raised", hand + _Y, shoulder + _Y, 0.04, -0.04)
        yield _Test(f"{name}_hand_out", hand + _X, shoulder + _X, 0.28 * out, 0.22 * out)
        yield _Test(f"{name}_elbow_bent", hand, shoulder, 0.41, 0.45, apart=True)
        yield _Test(f"{name}_hand_at_head", hand, 3 * HEAD, 0.27, 0.32, apart=True)
        yield _Test(f"{name}_hand_fast", SPEEDS + hand, -1, 1.4, 1.0, apart=True)
        yield _Test(f"{name}_hand_moving_up", SPEEDS + hand + _Y, -1, 0.55, 0.3)
    yield _Test("hands_touching", 3 * WRIST, 3 * WRIST + 3, 0.2, 0.26, apart=True)


def _lower() -> Iterator[_Test]:
    for side, name in enumerate(SIDES):
        foot, other = 3 * (ANKLE + side), 3 * (ANKLE + 1 - side)
        knee, hip = 3 * (KNEE + side), 3 * (HIP + side)
        yield _Test(f"{name}_foot_in_front", foot + _Z, other + _Z, 0.24, 0.16)
        yield _Test(f"{name}_foot_raised", foot + _Y, other + _Y, 0.15, 0.1)
        yield _Test(f"{name}_knee_bent", foot, hip, 0.71, 0.75, apart=True)
        yield _Test(f"{name}_knee_raised", knee + _Y, hip + _Y, -0.2, -0.26)
        yield _Test(f"{name}_foot_fast", SPEEDS + foot, -1, 1.5, 1.1, apart=True)
        yield _Test(f"{name}_foot_moving_forward", SPEEDS + foot + _Z, -1, 0.6, 0.35)
    yield _Test("feet_apart", 3 * ANKLE + _X, 3 * ANKLE + 3 + _X, 0.5, 0.42)
    yield _Test("feet_crossed", 3 * ANKLE + _X, 3 * ANKLE + 3 + _X, -0.04, 0.02)


def _whole() -> Iterator[_Test]:
    yield _Test("leaning_forward", 3 * HEAD + _Z, -1, 0.33, 0.26)
    yield _Test("leaning_back", 3 * HEAD + _Z, -1, -0.22, -0.16)
    yield _Test("trunk_level", 3 * HEAD + _Y, -1, 0.25, 0.33)
    yield _Test("upside_down", 3 * HEAD + _Y, -1, -0.25, -0.15)
    yield _Test("crouching", HEIGHT, -1, 0.62, 0.68)
    yield _Test("on_the_floor", HEIGHT, -1, 0.2, 0.26)
    yield _Test("rising", TRAVEL + _Y, -1, 0.35, 0.2)
    yield _Test("sinking", TRAVEL + _Y, -1, -0.35, -0.2)
    yield _Test("moving_forward", TRAVEL + _Z, -1, 0.5, 0.35)
    yield _Test("moving_fast", TRAVEL, -1, 1.8, 1.5, apart=True)
    for side, name in enumerate(SIDES):
        sign, elbow, knee = 1 - 2 * side, 3 * (ELBOW + side), 3 * (KNEE + 1 - side)
        yield _Test(f"turning_{name}", TURN, -1, 1.3 * sign, 0.8 * sign)
        yield _Test(f"{name}_hand_low", 3 * (WRIST + side) + _Y, knee + _Y, 0.05, 0.12)
        yield _Test(f"{name}_elbow_at_other_knee", elbow, knee, 0.3, 0.38, apart=True)


_GROUPS = {"upper": [*_upper()], "lower": [*_lower()], "whole": [*_whole()]}
FEATURE_GROUPS = {group: tuple(test.name for test in tests) for group, tests in _GROUPS.items()}
FEATURES = tuple(name for names in FEATURE_GROUPS.values() for name in names)
BITS = np.array(
    [GROUP_BITS * at + i for at, tests in enumerate(_GROUPS.values()) for i in range(len(tests))]
)
_SWAP = {"left": "right", "right": "left"}
_OTHER_SIDE = [
    FEATURES.index("_".join(_SWAP.get(word, word) for word in name.split("_"))) for name in FEATURES
]
_TABLE = np.array([test.numbers() for tests in _GROUPS.values() for test in tests], float)


def words_of(rows: Floats, before: int = NOBODY) -> Ints:
    """(S,) words for standard `rows` (S, WIDTH), which follow a step whose word was `before`."""
    return _answer(rows, _TABLE, BITS, before)


def unpacked(words: Ints) -> Bools:
    """(S, len(FEATURES)) from `words` (S,)."""
    return (np.maximum(words, 0)[:, None] >> BITS & 1).astype(bool)


def packed(answers: Bools) -> Ints:
    """(...,) words from `answers` (..., len(FEATURES))."""
    return (answers.astype(np.int64) << BITS).sum(axis=-1)


def mask_of(choices: Iterable[str]) -> int:
    """The bits of these groups and single features."""
    names: set[str] = set()
    for choice in (each.strip().lower() for each in choices):
        if choice not in FEATURE_GROUPS and choice not in FEATURES:
            raise BunrakuError(
                f"No feature or group {choice[:40]!r}. The groups are "
                f"{', '.join(FEATURE_GROUPS)}, and the features {', '.join(FEATURES)}."
            )
        names.update(FEATURE_GROUPS.get(choice, [choice]))
    return int(packed(np.array([name in names for name in FEATURES])))


def mirror_mask(mask: int) -> int:
    """The same features, with left and right exchanged."""
    return int(packed(unpacked(np.array([mask]))[0, _OTHER_SIDE]))


@kernel
def count_bits(word: int) -> int:
    """Of a word that is not negative. Without a loop, so that many are counted at once."""
    word -= word >> 1 & 0x5555555555555555
    word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333)
    return ((word + (word >> 4) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101) >> 56


@kernel
def _answer(rows: Floats, table: Floats, bits: Ints, before: int) -> Ints:
    words = np.empty(len(rows), np.int64)
    for step in range(len(rows)):
        row, word = rows[step], 0
        for test in range(len(table)):
            a, b, on, off = int(table[test, 0]), int(table[test, 1]), table[test, 2], table[test, 3]
            value = row[a] - (row[b] if b >= 0 else 0.0)
            if table[test, 4]:
                y = row[a + 1] - (row[b + 1] if b >= 0 else 0.0)
                z = row[a + 2] - (row[b + 2] if b >= 0 else 0.0)
                value = math.sqrt(value * value + y * y + z * z)
            edge = (on + off) / 2 if before == NOBODY else off if before >> bits[test] & 1 else on
            if (value - edge) * (on - off) > 0:
                word |= 1 << bits[test]
        words[step] = before = NOBODY if row[ABSENT] else word
    return words

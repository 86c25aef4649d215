"""The names of tracked points and blend shapes, and the links that draw them."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from ...motion.take import Links
from ..face_names import ARKIT

Part = Literal["body", "left_hand", "right_hand", "face"]


def _pairs(words: str, form: str = "{side}_{word}") -> list[str]:
    sides = ("left", "right")
    return [form.format(word=word, side=side) for word in words.split() for side in sides]


BODY = (
    "nose",
    *(f"{side}_eye{end}" for side in ("left", "right") for end in ("_inner", "", "_outer")),
    *_pairs("ear"),
    *_pairs("mouth", "{word}_{side}"),
    *_pairs("shoulder elbow wrist pinky index thumb hip knee ankle heel foot_index"),
)
HAND = (
    "wrist",
    *(f"thumb_{joint}" for joint in ("cmc", "mcp", "ip", "tip")),
    *(
        f"{finger}_{joint}"
        for finger in ("index_finger", "middle_finger", "ring_finger", "pinky")
        for joint in ("mcp", "pip", "dip", "tip")
    ),
)
NAMES: Mapping[Part, tuple[str, ...]] = {
    "body": BODY,
    "left_hand": tuple(f"left_hand_{name}" for name in HAND),
    "right_hand": tuple(f"right_hand_{name}" for name in HAND),
    "face": tuple(f"face_{index}" for index in range(478)),
}
BLEND_SHAPES = ("_neutral", *(name for name in ARKIT if name != "tongueOut"))  # MediaPipe's.

# Each stroke is a line through these points of its part.
_TRUNK_AND_LIMBS = (
    (15, 13, 11, 12, 14, 16),
    (11, 23, 24, 12),
    (23, 25, 27, 29, 31, 27),
    (24, 26, 28, 30, 32, 28),
)
_MITTENS = ((15, 17, 19, 15, 21), (16, 18, 20, 16, 22))
_HEAD = ((7, 2, 0, 5, 8, 10, 9, 7),)
HAND_STROKES = (
    (0, 1, 2, 3, 4),
    (0, 5, 9, 13, 17, 0),
    *(range(knuckle, knuckle + 4) for knuckle in (5, 9, 13, 17)),
)
_FACE = (
    (10, 297, 284, 389, 454, 361, 397, 379, 400, 152, 176, 150, 172, 132, 234, 162, 54, 67, 10),
    (33, 160, 158, 133, 153, 144, 33),
    (263, 387, 385, 362, 380, 373, 263),
    (70, 63, 105, 66, 107),
    (300, 293, 334, 296, 336),
    (61, 40, 37, 0, 267, 270, 291, 321, 314, 17, 84, 91, 61),
    (61, 81, 13, 311, 291, 402, 14, 178, 61),
    (168, 195, 4),
    (98, 2, 327),
)
# Viewers are sent only so many points, and fingers need most of them.
_SKETCHED_FACE = (
    (10, 332, 389, 323, 397, 378, 152, 149, 172, 93, 162, 103, 10),
    (33, 159, 133, 145, 33),
    (263, 386, 362, 374, 263),
    (70, 105, 107),
    (300, 334, 336),
    (61, 81, 311, 291, 402, 178, 61),
)

_PART_OF: dict[str, Part] = {name: part for part, names in NAMES.items() for name in names}


def part_of(name: str) -> Part:
    """The part that a point belongs to. A name that no tracker of ours gives is the body's."""
    return _PART_OF.get(name, "body")


@dataclass(frozen=True, eq=False)
class Layout:
    """Attributes:
    rows: Where each part's points are among `names`.
    """

    names: tuple[str, ...]
    links: Links
    rows: Mapping[Part, slice]


@functools.cache
def layout(parts: tuple[str, ...]) -> Layout:
    """The points of a frame in which `parts` are tracked."""
    hands, face = "hands" in parts, "face" in parts
    strokes: dict[Part, Iterable[Sequence[int]]] = {}
    if "body" in parts:
        strokes["body"] = _TRUNK_AND_LIMBS + (() if hands else _MITTENS) + (() if face else _HEAD)
    if hands:
        strokes["left_hand"] = strokes["right_hand"] = HAND_STROKES
    if face:
        strokes["face"] = _SKETCHED_FACE if hands else _FACE
    names, links, rows = [], [], {}
    for part, lines in strokes.items():
        first = len(names)
        names += NAMES[part]
        links += [(first + a, first + b) for line in lines for a, b in pairwise(line)]
        rows[part] = slice(first, len(names))
    return Layout(tuple(names), tuple(links), rows)

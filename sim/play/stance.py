"""A body as the directions of its bones, so that one lesson fits every source and every size."""

from __future__ import annotations

import functools
import math
from collections.abc import Mapping

import numpy as np

from ...capture.tracking import part_of
from ...motion import Frame
from ...motion.arrays import Floats
from ...motion.human import layout
from ...motion.rotations import rotate

TRUNK, THIGHS, SHINS = 0, (1, 2), (3, 4)
LEGS = slice(1, 5)
_ROLES = [
    layout.UPPER_CHEST,
    *layout.UPPER_LEG,
    *layout.LOWER_LEG,
    *layout.UPPER_ARM,
    *layout.LOWER_ARM,
]
_UP, _DOWN, _LEFT, _RIGHT = (0.0, 1.0, 0.0), (0.0, -1.0, 0.0), (1.0, 0.0, 0.0), (-1.0, 0.0, 0.0)
_T_POSE = np.array([_UP, *[_DOWN] * 4, *[_LEFT, _RIGHT] * 2])
STANDING = np.array([_UP, *[_DOWN] * 8])
# A lean is small beside a kick, and arms swing for reasons of their own.
GAINS = np.array([2.5, 1, 1, 1, 1, 0.3, 0.3, 0.3, 0.3])[:, None]


def stance_of(turns: Floats) -> Floats | None:
    """From the roles' `turns`, the trunk, thighs, shins, arms and forearms as unit vectors (9, 3).

    They are of a body that faces +Z with its left at +X, and NaN where not seen. None without
    a trunk.
    """
    hips, chest = turns[layout.HIPS], turns[layout.UPPER_CHEST]
    if np.isnan(chest).any():
        return None
    x, _, z = rotate(chest if np.isnan(hips).any() else hips, np.array(_LEFT))
    heading = math.atan2(-z, x)
    cos, sin = math.cos(heading), math.sin(heading)
    return rotate(turns[_ROLES], _T_POSE) @ np.array([[cos, 0, sin], [0, 1, 0], [-sin, 0, cos]])


def posed(swings: Mapping[int, tuple[float, float]]) -> Floats:
    """`STANDING`, with some bones swung by so many degrees (forward, to the left)."""
    bones = STANDING.copy()
    for bone, swing in swings.items():
        z, x = np.sin(np.radians(swing))
        bones[bone] = x, bones[bone, 1] * math.sqrt(1 - x * x - z * z), z
    return bones


def unmirrored(frame: Frame) -> Frame:
    """The body and hands of a camera's mirrored frame, as they really are."""
    kept, names = _other_sides(frame.names or ())
    confidence = None if frame.confidence is None else frame.confidence[kept]
    return Frame(frame.t, frame.points[kept] * (-1, 1, 1), names, confidence=confidence)


@functools.lru_cache(maxsize=8)
def _other_sides(names: tuple[str, ...]) -> tuple[list[int], tuple[str, ...]]:
    kept = [at for at, name in enumerate(names) if part_of(name) != "face"]
    other = {"left": "right", "right": "left"}
    return kept, tuple("_".join(other.get(w, w) for w in names[at].split("_")) for at in kept)

"""A clip with left and right exchanged."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...motion import BunrakuError, Clip
from ...motion.arrays import Floats
from ...motion.chaining.legs import Leg, feet_of, with_feet_at
from ...motion.human import Tree

_SIDES = {"left": "right", "Left": "Right", "LEFT": "RIGHT", "l": "r", "L": "R"}


def opposites(names: Sequence[str]) -> list[int]:
    """For each name, the one that differs only in its side, or else itself."""
    index, found = {name: at for at, name in enumerate(names)}, list(range(len(names)))
    for at, name in enumerate(names):
        for left, right in _SIDES.items():
            for mark in re.finditer(left, name):
                other = index.get(name[: mark.start()] + right + name[mark.end() :])
                if other is not None and found[at] == at and found[other] == other:
                    found[at], found[other] = other, at
    return found


def mirrored(clip: Clip, legs: Sequence[Leg]) -> Clip:
    """Real legs differ in length, so they are bent to put the feet on the mirrored footprints."""
    other = opposites(clip.names)
    if other == list(range(len(other))):
        raise BunrakuError(
            "The motion cannot be mirrored: no two names differ only in Left and Right, or in "
            "L and R. Rename them, or build without mirroring."
        )
    rest = Tree.of(clip.skeleton).rest
    axis = 2 if np.abs(rest - rest[other]).sum(axis=0).argmax() == 2 else 0
    flip = np.where(np.arange(3) == axis, -1.0, 1.0)

    def turned(xyzw: Floats) -> Floats:
        return xyzw * np.append(-flip, 1.0)

    moves = clip.translations - clip.skeleton.offsets
    translations = clip.skeleton.offsets + moves[:, other] * flip
    roots = np.flatnonzero(np.array(clip.skeleton.parents) < 0)
    translations[:, roots] = clip.translations[:, np.array(other)[roots]] * flip
    result = replace(clip, rotations=turned(clip.rotations[:, other]), translations=translations)
    hips = [leg.hip for leg in legs]
    if not legs or any(other[hip] not in hips for hip in hips):
        return result
    toes, feet = feet_of(clip, [legs[hips.index(other[hip])] for hip in hips])
    return with_feet_at(result, legs, toes * flip, turned(feet))

"""A clip with left and right exchanged."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.spatial.transform import Rotation

from ...motion import BunrakuError, Clip
from ...motion.arrays import Floats
from ...motion.chaining.conforming import yawed
from ...motion.chaining.legs import Leg, feet_of, with_feet_at
from ...motion.fitting.aiming import unit
from ...motion.human import Tree
from ...motion.rotations import identity, inverse, multiply, rotate, to_matrix
from .ground import flat

_FLIP = np.array([-1.0, 1.0, 1.0])
_UNEVEN_M = 0.06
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
    parents, hips = np.array(clip.skeleton.parents), [leg.hip for leg in legs]
    paired = bool(legs) and all(other[hip] != hip and other[hip] in hips for hip in hips)
    axes = _own_axes(clip, other, hips[0]) if paired else identity(len(other))
    roots = (parents < 0)[:, None]
    back = np.where(roots, identity(), inverse(axes[parents]))
    rotations = multiply(back, multiply(_turned(clip.rotations[:, other]), axes))
    slides = roots | np.ptp(clip.translations[:, other], axis=0).any(axis=1, keepdims=True)
    image = rotate(back, clip.translations[:, other] * _FLIP)
    result = replace(
        clip, rotations=rotations, translations=np.where(slides, image, clip.translations)
    )
    some = slice(None, None, len(clip) // 20 + 1)
    ours, theirs = (
        clip.skeleton.forward_kinematics(each.rotations[some], each.translations[some])[0]
        for each in (result, clip)
    )
    if np.linalg.norm(ours - theirs[:, other] * _FLIP, axis=2).mean() > _UNEVEN_M:
        raise BunrakuError(
            "The motion cannot be mirrored: the two sides of its skeleton are too unlike. "
            "Build without mirroring."
        )
    if not paired:
        return result
    toes, feet = feet_of(clip, [legs[hips.index(other[hip])] for hip in hips])
    feet = multiply(_turned(feet), axes[np.array([(leg.ankle, leg.toe) for leg in legs])])
    return with_feet_at(result, legs, toes * _FLIP, feet)


def _turned(xyzw: Floats) -> Floats:
    return xyzw * np.append(-_FLIP, 1.0)


def _own_axes(clip: Clip, other: list[int], hip: int) -> Floats:
    """(J, 4), quarter turns from each joint's axes to those of its opposite's mirror image.

    They are needed where the rest pose is not symmetric in X, as when all bones lie along one axis.
    The bones decide, and about a bone's length the mean pose does, taken to be about symmetric.
    """
    rest, offsets = Tree.of(clip.skeleton).rest, clip.skeleton.offsets
    rest = rest - rest[0]
    if np.linalg.norm(rest - rest[other] * _FLIP, axis=1).mean() < _UNEVEN_M:
        return identity(len(other))
    points, turns = clip.world_poses()
    across = np.angle(flat(points[:, hip] - points[:, other[hip]]))
    turns = multiply(yawed(np.pi / 2 - across)[:, None], turns)
    wishes = to_matrix(multiply(inverse(_turned(turns[:, other])), turns)).mean(axis=0)
    bones = np.nan_to_num(unit(offsets))
    for parent, joint in clip.skeleton.links:
        wishes[parent] += 10 * np.outer(bones[other[joint]] * _FLIP, bones[joint])
    quarters = Rotation.create_group("O").as_quat()
    return quarters[np.einsum("jab,qab->jq", wishes, to_matrix(quarters)).argmax(axis=1)]

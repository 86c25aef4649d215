"""A skeleton along a take's links, with a joint at each point."""

from __future__ import annotations

import numpy as np

from ..arrays import Floats
from ..clip import Clip
from ..rotations import (
    from_matrix,
    identity,
    inverse,
    make_continuous,
    multiply,
    nearest_rotation,
    rotate,
)
from ..skeleton import Skeleton
from ..take import Take
from .aiming import aim, either, unit
from .gaps import bridge, bridge_rotations
from .tree import Tree, spanning_tree

RIGID_M = 0.0005  # A joint that strays no further from the end of its bone is kept there.
_SPREAD = 0.002  # Directions that spread less are as good as one, and tell nothing of the twist.


def fit_linked(take: Take) -> Clip | None:
    """Joints that pass through the points, at rest in the fullest frame. None if none is seen.

    Where a bone stretches, or no link leads to a point, its joint slides as well as turns.
    """
    take = take.select(np.flatnonzero(np.isfinite(take.points[..., 0]).any(axis=0)).tolist())
    if not take.names:
        return None
    tree = spanning_tree(take.names, take.links)
    places = _bridged(take, tree)
    rest = places[int(np.isfinite(take.points[..., 0]).sum(axis=1).argmax())]
    rotations, world = identity(*places.shape[:2]), identity(*places.shape[:2])
    translations, offsets = places.copy(), np.zeros_like(rest)
    reached = places.copy()
    for joint, parent in enumerate(tree.parents):
        above = world[:, parent] if parent >= 0 else identity(len(take))
        if parent >= 0:
            local = rotate(inverse(above), places[:, joint] - reached[:, parent])
            offsets[joint] = rest[joint] - rest[parent]
            rigid = np.abs(local - offsets[joint]).max() <= RIGID_M
            translations[:, joint] = offsets[joint] if rigid else local
            reached[:, joint] = reached[:, parent] + rotate(above, translations[:, joint])
        ends = _ends(joint, tree, rest)
        turned = _turn(above, rest[ends] - rest[joint], places[:, ends] - places[:, [joint]])
        rotations[:, joint] = bridge_rotations(multiply(inverse(above), turned))
        world[:, joint] = multiply(above, rotations[:, joint])
    skeleton = Skeleton(tree.names, tree.parents, offsets)
    return Clip(skeleton, make_continuous(rotations), translations, take.rate)


def _bridged(take: Take, tree: Tree) -> Floats:
    """(T, J, 3). A missing point goes along with its parent, and its bone keeps its length."""
    places = np.zeros((len(take), len(tree.names), 3))
    for joint, point in enumerate(tree.points):
        if point is None:
            continue
        seen, parent = take.points[:, point], tree.parents[joint]
        if not tree.linked[joint]:
            places[:, joint] = np.nan_to_num(bridge(seen))
            continue
        bone = seen - places[:, parent]
        length = np.linalg.norm(bone, axis=1, keepdims=True)
        guess = np.nan_to_num(unit(bridge(bone)) * bridge(length))
        places[:, joint] = either(seen, places[:, parent] + guess)
    return places


def _ends(joint: int, tree: Tree, rest: Floats) -> list[int]:
    """The joints that show how this one is turned. A bone of no length stands for those below."""
    ends, waiting = [], list(tree.children[joint])
    while waiting:
        child = waiting.pop()
        if np.linalg.norm(rest[child] - rest[joint]) > RIGID_M:
            ends.append(child)
        else:
            waiting += tree.children[child]
    return ends


def _turn(above: Floats, rest: Floats, moved: Floats) -> Floats:
    """World rotations (T, 4) that best turn the bones `rest` (B, 3) along `moved` (T, B, 3)."""
    if not len(rest):
        return above
    spread = np.linalg.svd(unit(rest), compute_uv=False) ** 2
    if len(rest) > 1 and spread[1] > _SPREAD * spread[0]:
        cross = np.swapaxes(np.nan_to_num(unit(moved)), 1, 2) @ unit(rest)
        return from_matrix(nearest_rotation(cross))
    longest = int(np.linalg.norm(rest, axis=1).argmax())
    bone = moved[:, longest]
    usual = np.nan_to_num(unit(rotate(inverse(above), bone))).sum(axis=0)
    return aim(above, rest[longest], bone, either(unit(usual), rest[longest]))

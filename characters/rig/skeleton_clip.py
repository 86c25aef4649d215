"""A rig's performance as a plain skeleton in motion, which is what BVH can hold."""

from __future__ import annotations

import numpy as np

from ...capture.formats.names import distinct_names
from ...motion import Clip, Skeleton, Tip
from ...motion.arrays import Floats, Ints
from ...motion.rotations import from_matrix, inverse, make_continuous, multiply, rotate
from .export import checked_poses
from .rig import Rig, RigPose

STILL = 1e-5  # Of the skeleton's size. A joint that slides less gets no position channels.
_FRAMES_AT_ONCE = 1024
_HALF_TURN = np.diag([-1.0, 1.0, -1.0, 1.0])


def performance_clip(
    rig: Rig, poses: RigPose, rate: float, *, metres_per_unit: float = 1.0
) -> Clip:
    """The rig's joints at their places in the world, in metres, for the poses (T, ...).

    The skeleton is the rig's rest pose with every joint's axes along the world's, its root at the
    origin and a VRM 0.x turned to face +Z. Several roots hang from an added one. Morphs are lost.
    """
    poses = checked_poses(rig, poses, rate)
    T_world_rest, vertices = rig.world(rig.rest), rig.vertices
    if rig.vrm_version == 0:
        T_world_rest, vertices = _HALF_TURN @ T_world_rest, vertices @ _HALF_TURN[:3, :3]
    names, parents = _names(rig), _parents(rig)
    at_rest = T_world_rest[rig.joints, :3, 3]
    places, turns = _world_poses(rig, poses, T_world_rest)
    ends = _ends(rig, parents, T_world_rest[:, :3, 3], vertices)
    if added := int((parents < 0).sum() > 1):
        names, parents = [*names, "Root"], np.r_[-1, parents + 1]
        at_rest, places = np.insert(at_rest, 0, 0, axis=0), np.insert(places, 0, 0, axis=1)
        turns = np.insert(turns, 0, (0, 0, 0, 1), axis=1)
    names = np.roll(distinct_names(names), added).tolist()  # The rig's own names go first.

    above = np.maximum(parents, 0)  # The root, whose parent is the world, is set right below.
    offsets, undo = at_rest - at_rest[above], inverse(turns[:, above])
    rotations, translations = multiply(undo, turns), rotate(undo, places - places[:, above])
    still = np.abs(translations - offsets).max(axis=(0, 2)) <= STILL * np.ptp(at_rest, axis=0).max()
    translations[:, still] = offsets[still]
    rotations[:, 0], translations[:, 0] = turns[:, 0], places[:, 0]

    tips = tuple(
        Tip(joint + added, tuple((end * metres_per_unit).tolist())) for joint, end in ends.items()
    )
    skeleton = Skeleton(tuple(names), tuple(parents.tolist()), offsets * metres_per_unit, tips)
    return Clip(skeleton, make_continuous(rotations), translations * metres_per_unit, rate)


def _names(rig: Rig) -> list[str]:
    """Without spaces, at which many readers end a name."""
    roles = {node: role for role, node in rig.roles.items()}
    return [
        "_".join(rig.names[node].split()) or roles.get(node, f"node{node}")
        for node in rig.joints.tolist()
    ]


def _parents(rig: Rig) -> Ints:
    """The nearest joint above each joint, both counted as in `rig.joints`."""
    numbers = {node: number for number, node in enumerate(rig.joints.tolist())}
    nearest = {-1: -1}
    for node in rig.order:
        nearest[node] = numbers.get(node, nearest[int(rig.parents[node])])
    return np.array([nearest[parent] for parent in rig.parents[rig.joints].tolist()])


def _world_poses(rig: Rig, poses: RigPose, T_world_rest: Floats) -> tuple[Floats, Floats]:
    """The joints' places (T, J, 3) and their turns away from rest (T, J, 4).

    Scales and mirrors cancel between a pose and the rest, and leave a rotation.
    """
    at_rest = T_world_rest[rig.joints, :3, :3]
    undo_rest, flat = np.linalg.pinv(at_rest), np.linalg.matrix_rank(at_rest) < 3
    places, turns = [], []
    for start in range(0, len(poses.rotations), _FRAMES_AT_ONCE):
        some = slice(start, start + _FRAMES_AT_ONCE)
        pose = RigPose(poses.rotations[some], poses.translations[some], poses.weights[some])
        world = rig.world(pose)[:, rig.joints]
        changes = world[..., :3, :3] @ undo_rest
        changes[:, flat] = np.eye(3)
        places.append(world[..., :3, 3])
        turns.append(from_matrix(changes))
    return np.concatenate(places), np.concatenate(turns)


def _ends(rig: Rig, parents: Ints, places: Floats, vertices: Floats) -> dict[int, Floats]:
    """From each outermost joint to a node below it, else through the middle of its skin."""
    ends = {}
    for joint in np.setdiff1d(np.arange(len(parents)), parents).tolist():
        node = rig.joints[joint]
        below, skin = places[rig.parents == node], vertices[rig.bones == node]
        if len(below) and (below[0] != places[node]).any():
            ends[joint] = below[0] - places[node]
        elif len(skin):
            ends[joint] = 2 * (skin.mean(axis=0, dtype=np.float64) - places[node])
    return ends

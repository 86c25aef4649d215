"""What a cloth needs to know of its wearer: rigid parts, capsules on them, and a few landmarks.

A body is measured as if it were as large as a person, so that one cloth suits all units.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from ...motion import BunrakuError
from ...motion.arrays import Floats, Ints
from ...motion.roles import FINGERS
from ...motion.rotations import nearest_rotation
from ..rig import Rig
from .capsules import Piece, jointed, split_skin

PERSON_M = 1.7
MOST_CAPSULES = 28
HANDLES = 6  # The vertices that tell how a part of a mesh has moved.

_SHOULDERS = ("leftUpperArm", "rightUpperArm")


@dataclass(frozen=True, eq=False)
class Body:
    """At rest, in its own axes and in metres.

    Attributes:
        unit: How many of the character's units make such a metre.
        skin: (V, 3), with the part `skin_parts` (V,) that moves each vertex.
        capsules: (K, 7), with the parts `capsule_parts` (K, 2) that move their ends.
        axes: (3, 3), the rows are its left, up and forward.
        joints: A humanoid's roles, each as its part and its place (3,).
    """

    unit: float
    skin: Floats
    skin_parts: Ints
    capsules: Floats
    capsule_parts: Ints
    axes: Floats
    joints: Mapping[str, tuple[int, Floats]] = field(default_factory=dict)


def rig_body(rig: Rig, roles: Mapping[str, int]) -> Body:
    """Its parts are the rig's nodes."""
    unit, skin, kept = _measured(rig.vertices)
    places = rig.world(rig.rest)[:, :3, 3] / unit
    joints = {role: (node, places[node]) for role, node in roles.items()}
    axes = np.eye(3)
    if all(role in joints for role in _SHOULDERS):
        left = (joints[_SHOULDERS[0]][1] - joints[_SHOULDERS[1]][1]) * (1, 0, 1)
        if (width := np.linalg.norm(left)) > 1e-6:
            axes = np.array([left / width, axes[1], np.cross(left / width, axes[1])])
    else:
        joints = {}
    parts = rig.bones[kept]
    if joints:
        parts = _major_parts(rig, roles)[parts]
        if "head" in joints:  # Long hair swings by itself, and lies over a cape.
            head, place = joints["head"]
            solid = (parts != head) | (skin[:, 1] > place[1]) | (parts == head).all()
            skin, parts = skin[solid], parts[solid]
        groups = [np.flatnonzero(parts == part) for part in np.unique(parts)]
        pieces = split_skin(skin, sorted(groups, key=len)[-MOST_CAPSULES:], MOST_CAPSULES)
    else:  # Each bone of a creature may hold a mere ring of skin.
        pieces = _by_shape(skin)
    capsules = np.array([piece.capsule for piece in pieces])
    carriers = np.array([_carriers(piece, parts) for piece in pieces])
    return Body(unit, skin, parts, capsules, carriers, axes, joints)


def _by_shape(skin: Floats) -> list[Piece]:
    pieces = split_skin(skin, [np.arange(len(skin))], MOST_CAPSULES)
    return [each for piece in pieces for each in jointed(piece)]


def _major_parts(rig: Rig, roles: Mapping[str, int]) -> Ints:
    """Each node's part: fingers, twist bones, skirts and ears go with what they hang from."""
    minor = (*FINGERS, "Toes", "Eye", "jaw")
    major = {node for role, node in roles.items() if not any(word in role for word in minor)}
    parts = np.arange(len(rig.parents))
    for node in rig.order:
        if node not in major and (parent := rig.parents[node]) >= 0 and parts[parent] in major:
            parts[node] = parts[parent]
    return parts


def _carriers(piece: Piece, parts: Ints) -> list[int]:
    """For each end of the piece's capsule, the part that moves most of the skin near it."""
    ends, members = piece.capsule[:6].reshape(2, 1, 3), piece.members
    nearest = np.linalg.norm(piece.skin[members] - ends, axis=2).argsort(axis=1)
    return [
        int(np.bincount(parts[members[each[: 1 + len(each) // 2]]]).argmax()) for each in nearest
    ]


def mesh_body(vertices: Floats) -> tuple[Body, Ints]:
    """The body, facing +Z, and the vertices (parts, HANDLES) whose motion is each part's."""
    unit, skin, kept = _measured(vertices)
    pieces = _by_shape(skin)
    parts = np.empty(len(skin), int)
    for part, piece in enumerate(pieces):
        parts[piece.members] = part
    capsules = np.array([piece.capsule for piece in pieces])
    handles = kept[np.array([_far_apart(piece) for piece in pieces])]
    carriers = np.arange(len(pieces))[:, None].repeat(2, axis=1)
    return Body(unit, skin, parts, capsules, carriers, np.eye(3)), handles


def _far_apart(piece: Piece) -> Ints:
    """Spread widely, but not out to the piece's rim, which may belong to a limb or an ear."""
    points = piece.skin[piece.members]
    distances = np.linalg.norm(points - np.median(points, axis=0), axis=1)
    inner = np.argsort(distances)[: max(round(0.8 * len(points)), HANDLES)]
    points, distances, chosen = points[inner], distances[inner], []
    for _ in range(HANDLES):
        chosen.append(int(distances.argmax()))
        distances = np.linalg.norm(points[:, None] - points[chosen], axis=2).min(axis=1)
    return piece.members[inner[chosen]]


def _measured(vertices: Floats) -> tuple[float, Floats, Ints]:
    """The unit, the skin thinned to an even density, and which vertices that is."""
    sound = np.flatnonzero(np.isfinite(vertices).all(axis=1))
    points = np.asarray(vertices[sound], float)
    size = float(np.ptp(points, axis=0).max()) if len(points) else 0.0
    if size <= 0:
        raise BunrakuError("This character has no body to hang a cloth on. Choose another.")
    unit = size / PERSON_M
    cells = ((points - points.min(axis=0)) / (0.02 * unit)).astype(int)
    first = np.unique(cells @ (1, 128, 128**2), return_index=True)[1]
    return unit, points[first] / unit, sound[first]


def rigid_motions(rest: Floats, now: Floats) -> Floats:
    """The transforms (P, 3, 4) that best carry points `rest` (P, H, 3) to `now` (Kabsch, 1976)."""
    before, after = rest.mean(axis=1, keepdims=True), now.mean(axis=1, keepdims=True)
    turns = nearest_rotation((now - after).transpose(0, 2, 1) @ (rest - before))
    shifts = after.transpose(0, 2, 1) - turns @ before.transpose(0, 2, 1)
    return np.concatenate([turns, shifts], axis=2)

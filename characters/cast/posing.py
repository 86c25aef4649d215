"""Joints, and a run of frames in which they are bent by angles or by reaching."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from ...motion.arrays import Floats, dot, unit
from .vectors import Amount, Vector, rotation


class Armature:
    """Named joints at rest, each given as (parent, position in metres), parents first."""

    def __init__(self, joints: Mapping[str, tuple[str | None, Vector]]) -> None:
        self.index = {name: number for number, name in enumerate(joints)}
        self.parent = {name: parent for name, (parent, _) in joints.items()}
        self.rest = {name: np.array(position, float) for name, (_, position) in joints.items()}
        self.subtree: dict[str, list[int]] = {name: [] for name in joints}
        for name, number in self.index.items():
            ancestor = name
            while ancestor is not None:
                self.subtree[ancestor].append(number)
                ancestor = self.parent[ancestor]


class Poses:
    """N frames of an armature, at rest to begin with. Every move carries the joints below it.

    Attributes:
        T_world_rest: (N, J, 3, 4), from the figure at rest to where each joint has taken it.
    """

    def __init__(self, armature: Armature, frames: int) -> None:
        self.armature = armature
        self.T_world_rest = np.tile(np.eye(3, 4), (frames, len(armature.index), 1, 1))

    def orientation(self, joint: str) -> Floats:
        """(N, 3, 3), how far the joint has turned from rest."""
        return self.T_world_rest[:, self.armature.index[joint], :, :3].copy()

    def carried(self, joint: str, point: Vector) -> Floats:
        """(N, 3), where the joint takes a `point`, (3,) or (N, 3), of the figure at rest."""
        origin = self.T_world_rest[:, self.armature.index[joint], :, 3]
        return _apply(self.orientation(joint), point) + origin

    def position(self, joint: str) -> Floats:
        """(N, 3), metres, world."""
        return self.carried(joint, self.armature.rest[joint])

    def shift(self, joint: str, offset: Vector) -> None:
        """Move by `offset`, (3,) or (N, 3), metres, world."""
        self.T_world_rest[..., 3][:, self.armature.subtree[joint]] += np.reshape(offset, (-1, 1, 3))

    def turn(self, joint: str, pitch: Amount = 0.0, yaw: Amount = 0.0, roll: Amount = 0.0) -> None:
        """Turn about the joint's own axes by the angles of `rotation`, each one or (N,)."""
        self.orient(joint, self.orientation(joint) @ rotation(pitch, yaw, roll))

    def orient(self, joint: str, orientation: Floats) -> None:
        """Turn in place to `orientation`, (3, 3) or (N, 3, 3), world."""
        subtree, pivot = self.armature.subtree[joint], self.position(joint)
        change = orientation @ self.orientation(joint).swapaxes(1, 2)
        self.T_world_rest[:, subtree] = change[:, None] @ self.T_world_rest[:, subtree]
        self.shift(joint, pivot - self.position(joint))

    def reach(self, joint: str, target: Floats, give: float = 0.0) -> None:
        """Put the end of a two-bone limb exactly on `target` (N, 3), stretching if it must.

        The middle joint bends the way it is bent at rest, so it must not be straight there.

        Args:
            give: How many metres the top of the limb may slide to spare the middle joint, as a
                shoulder blade does. Without it a straight leg buckles at the slightest dip.
        """
        middle = self.armature.parent[joint]
        top = None if middle is None else self.armature.parent[middle]
        if middle is None or top is None:
            raise ValueError(f"Joint '{joint}' does not end a limb of two bones.")
        rest = self.armature.rest
        upper, lower = rest[middle] - rest[top], rest[joint] - rest[middle]
        upper_length, lower_length = np.linalg.norm(upper), np.linalg.norm(lower)

        line = target - self.position(top)
        direction, distance = unit(line), np.linalg.norm(line, axis=1, keepdims=True)
        if give:
            slide = give * np.tanh((distance - np.linalg.norm(upper + lower)) / give)
            self.shift(top, direction * slide)
            distance = distance - slide

        rest_hinge = unit(np.cross(upper, lower))
        hinge = _apply(self.orientation(top), rest_hinge)
        hinge = unit(hinge - direction * dot(hinge, direction)[:, None])
        along = (distance**2 + upper_length**2 - lower_length**2) / (2 * distance)
        out = np.sqrt(np.maximum(upper_length**2 - along**2, 0))
        bend = self.position(top) + direction * along + np.cross(direction, hinge) * out

        for start, end, bone, goal in ((top, middle, upper, bend), (middle, joint, lower, target)):
            aimed = _bone_frame(goal - self.position(start), hinge)
            self.orient(start, aimed @ _bone_frame(bone, rest_hinge).T)
            self.shift(end, goal - self.position(end))


def _apply(matrices: Floats, vectors: Vector) -> Floats:
    return (matrices @ np.asarray(vectors)[..., None])[..., 0]


def _bone_frame(bone: Floats, hinge: Floats) -> Floats:
    along = unit(bone)
    return np.stack([along, hinge, np.cross(along, hinge)], axis=-1)

"""A performer's body as the few numbers that the wire and the log keep of it."""

from __future__ import annotations

import math

import numpy as np

from ...mapping import Avatar, AvatarPlayer
from ...mapping.rig_shape import RigShape
from ...motion import Frame
from ...motion.rotations import from_rotvec, multiply, to_rotvec
from ..spells import HEIGHT_STEP_M, MIDDLE_HEIGHT_M, POSED_JOINTS, TURN_STEP, Poses


class Mime:
    def __init__(self, human: Avatar) -> None:
        self._player = AvatarPlayer(human)
        self._joints = [human.rig.names.index(name) for name in POSED_JOINTS]

    def step(self, frame: Frame) -> Poses:
        """One pose (POSE_SIZE,), facing +Z, since the match gives a player his heading."""
        shape = self._player.step(frame).shape
        assert isinstance(shape, RigShape)
        turns = shape.pose.rotations[self._joints]
        heading = 2 * math.atan2(turns[0, 1], turns[0, 3])
        turns[0] = multiply(from_rotvec(np.array([0, -heading, 0])), turns[0])
        height = shape.pose.translations[self._joints[0], 1] - MIDDLE_HEIGHT_M
        steps = np.append(to_rotvec(turns) / TURN_STEP, height / HEIGHT_STEP_M)
        return np.rint(np.nan_to_num(steps)).clip(-127, 127).astype(np.int8)

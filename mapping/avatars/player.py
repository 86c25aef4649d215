"""The live path of one avatar: a frame in, a pose out."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ...characters.rig import RigPose
from ...motion import BunrakuError, Frame
from ...motion.arrays import Floats, present
from ...motion.filters import USUAL_STEP_S
from ..posing import Pose
from ..retarget import Retargeter
from ..rig_shape import RigShape
from .avatar import Avatar
from .expression import Expression
from .nodding import Neck, Nodder

_NOTHING = np.empty((0, 3))


class AvatarPlayer:
    """Plays an avatar frame by frame. It reads no clock."""

    def __init__(self, avatar: Avatar) -> None:
        self.avatar = avatar
        self._recentred: Frame | None = None
        body = avatar.body
        self.body = Nodder(body) if isinstance(body, Neck) else Retargeter(body)
        self.expression = avatar.face and Expression(avatar.face)

    def step(self, frame: Frame) -> Pose:
        if frame.neutral is not self._recentred:
            self._recentred = frame.neutral
            self.recentre(frame.neutral)
        try:
            pose = self.body.step(frame)
        except BunrakuError:
            if frame.weights is None or present(frame.points).any():
                raise
            pose = self.body.coast(USUAL_STEP_S)  # Some face apps send weights alone.
        return self._staged(pose, self.expression and self.expression.step(frame))

    def coast(self, dt: float) -> Pose:
        pose = self.body.coast(dt)
        return self._staged(pose, self.expression and self.expression.coast(dt))

    def recentre(self, frame: Frame | None = None) -> None:
        """Go back to the origin, and take the face in `frame` as neutral."""
        if self.expression:
            self.expression.recentre(frame)
        self.body.recentre(frame)

    def _staged(self, pose: RigPose, weights: Floats | None) -> Pose:
        if self.expression and weights is not None:
            pose = replace(pose, weights=weights)
            if isinstance(self.avatar.body, Neck):
                pose = self.avatar.body.looking(pose, self.expression.amounts)
        x, z = travel = np.array(self.body.travel)
        shape = RigShape(pose, self.avatar.channels, np.array([-x, 0, -z]), _NOTHING)
        return Pose(_NOTHING[:, 0], shape, travel, self.body.confidence)

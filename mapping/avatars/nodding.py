"""A model without a body follows the performer's head."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from ...characters.face import ARKIT
from ...characters.rig import Rig, RigPose
from ...motion import Frame
from ...motion.arrays import Floats, Ints
from ...motion.filters import StepTimer, decay
from ...motion.human.layout import HEAD, HIPS
from ...motion.human.reader import HumanReader
from ...motion.rotations import from_matrix, from_rotvec, identity, inverse, multiply, rotate, slerp
from ..puppeteer import EASE_HALF_LIFE_S, HOLD_S
from ..rig_shape import carried, carrying_roots

FOLLOW_HALF_LIFE_S = 0.03
EYES = ("lefteye", "righteye")
GAZE_RAD = 0.45  # At a full look.
_LOOKS = np.array(
    [
        [ARKIT.index(f"eyeLook{way}{side}") for side in ("Left", "Right")]
        for way in ("Down", "Up", "In", "Out")
    ]
)
PIVOT = (0.5, 0.3, 0.4)  # In the model's box: about where a skull meets its spine.


@dataclass(frozen=True, eq=False)
class Neck:
    """Turns the joint that is called Head, or if there is none the whole model about `pivot` (3,).

    Attributes:
        turning: The head or the roots, and then the `eyes`, the left one first.
        parents: (len(turning), 4), the rotation in the world of each one's parent.
    """

    rig: Rig
    turning: Ints
    sliding: Ints
    eyes: int
    parents: Floats
    pivot: Floats

    @classmethod
    def of(cls, rig: Rig) -> Neck:
        pivot = rig.vertices.min(axis=0) + np.ptp(rig.vertices, axis=0) * PIVOT
        named = {rig.names[at].lower(): at for at in rig.joints if rig.parents[at] >= 0}
        if "head" not in named:
            roots = carrying_roots(rig)
            return cls(rig, roots, roots, 0, identity(len(roots)), pivot)
        eyes = [named[name] for name in EYES] if set(EYES) <= set(named) else []
        turning = np.array([named["head"], *eyes])
        axes = rig.world(rig.rest)[rig.parents[turning], :3, :3]
        axes = axes / np.maximum(np.linalg.norm(axes, axis=1, keepdims=True), 1e-12)
        return cls(rig, turning, np.empty(0, int), len(eyes), from_matrix(axes), pivot)

    def pose(self, turn: Floats) -> RigPose:
        if len(self.sliding):
            return carried(self.rig.rest, self.sliding, self.pivot - rotate(turn, self.pivot), turn)
        return self._turned(self.rig.rest, slice(0, 1), turn)

    def looking(self, pose: RigPose, amounts: Floats) -> RigPose:
        """`pose` with its eyes turned as the `amounts` (52,) of ARKit's shapes say."""
        if not self.eyes:
            return pose
        down, up, inward, outward = GAZE_RAD * amounts[_LOOKS]
        rotvecs = np.c_[down - up, (outward - inward) * [1, -1], [0, 0]]
        return self._turned(pose, slice(1, None), from_rotvec(rotvecs))

    def _turned(self, pose: RigPose, which: slice, turns: Floats) -> RigPose:
        rotations, nodes, parents = (
            np.array(pose.rotations),
            self.turning[which],
            self.parents[which],
        )
        local = multiply(inverse(parents), multiply(turns, parents))
        rotations[nodes] = multiply(local, rotations[nodes])
        return replace(pose, rotations=rotations)


class Nodder:
    """What a `Retargeter` is to a humanoid."""

    travel: Floats = np.zeros(2)

    def __init__(self, neck: Neck) -> None:
        self.confidence = 0.0
        self._neck, self._reader = neck, HumanReader()
        self._turn = self._level = identity()
        self._timer, self._lost_s = StepTimer(), 0.0

    def step(self, frame: Frame) -> RigPose:
        dt = self._timer.step(frame.t)
        if (turn := self._head_turn(frame)) is None:
            return self.coast(dt)
        self.confidence, self._lost_s = 1.0, 0.0
        self._turn = slerp(multiply(self._level, turn), self._turn, decay(dt, FOLLOW_HALF_LIFE_S))
        return self._neck.pose(self._turn)

    def coast(self, dt: float) -> RigPose:
        self.confidence, self._lost_s = 0.0, self._lost_s + dt
        if self._lost_s > HOLD_S:
            self._turn = slerp(identity(), self._turn, decay(dt, EASE_HALF_LIFE_S))
        return self._neck.pose(self._turn)

    def recentre(self, frame: Frame | None = None) -> None:
        if frame is not None and (turn := self._head_turn(frame)) is not None:
            self._level = inverse(turn)

    def _head_turn(self, frame: Frame) -> Floats | None:
        """Away from where the body faces, or a dancer's pirouette would wring the neck."""
        turns = self._reader.sense(frame).turns
        if np.isnan(turns[HEAD]).any():
            return None
        x, _, z = np.nan_to_num(rotate(turns[HIPS], np.array([0.0, 0.0, 1.0])))
        return multiply(from_rotvec(np.array([0, -np.arctan2(x, z), 0])), turns[HEAD])

"""The live path of one humanoid: a frame in, a pose of its rig out."""

from __future__ import annotations

import functools

import numpy as np

from ...characters.rig import RigPose
from ...motion import Frame, Joints, Skeleton
from ...motion.arrays import Floats
from ...motion.filters import LONGEST_STEP_S, USUAL_STEP_S, StepTimer
from ...motion.human.layout import COUNT, EYE, HEAD, HIPS, NECK, UPPER_CHEST
from ...motion.human.reader import HumanReader
from ...motion.roles import HumanPose
from ...motion.scalar import (
    UNTURNED,
    Quat,
    Y,
    about,
    either,
    heading,
    inverse,
    kernel,
    known,
    multiply,
    put,
    quat,
    rotate,
    slerp,
)
from .figure import Figure
from .footing import STANCE, Footing
from .humanoid import Humanoid


class Retargeter:
    """Plays a humanoid frame by frame. It reads no clock, so a take replays as it ran live.

    Poses are in the rig's own world and units, over a floor at y = 0.

    Attributes:
        confidence: 0 to 1, the share of the performer that is seen.
    """

    def __init__(self, humanoid: Humanoid) -> None:
        self.humanoid, self.confidence = humanoid, 0.0
        self._reader, self._footing, self._figure = HumanReader(), Footing(), Figure(humanoid)
        self._facing, self._head = UNTURNED, UNTURNED
        self._timer, self._fresh = StepTimer(2 * LONGEST_STEP_S), True
        _compile()
        self.coast(USUAL_STEP_S)
        self._fresh = True  # No one has seen that pose, so the first frame need not blend from it.

    @property
    def travel(self) -> Floats:
        """(2,), the x and z of the hips, in the rig's units."""
        return self._figure.travel

    @property
    def human(self) -> HumanPose:
        """What is shown."""
        return self._figure.human

    def step(self, frame: Frame) -> RigPose:
        """Raises:
        BunrakuError: Frames of this kind hold no person.
        """
        turns, legs = self._reader.sense(frame)
        dt, noisy = self._timer.step(frame.t), self._reader.noisy
        if not self._timer.follows:
            self._footing.forget()
        stance, cut = self._footing.step(turns, legs, dt, noisy)
        _recentre(turns, stance, self._facing, self._head)
        at_once, self._fresh = self._fresh or (cut and not noisy and self.confidence > 0), False
        pose = self._figure.show(turns, stance, dt, noisy=noisy, at_once=at_once)
        self.confidence = self._figure.seen
        return pose

    def coast(self, dt: float) -> RigPose:
        """The pose after `dt` more seconds without a performer: held, then eased to a stand."""
        at_once, self._fresh, self.confidence = self._fresh, False, 0.0
        self._timer.forget()
        turns, stance = np.full((COUNT, 4), np.nan), np.full(STANCE, np.nan)
        return self._figure.show(
            turns, stance, float(dt), noisy=self._reader.noisy, at_once=at_once
        )

    def recentre(self, frame: Frame | None = None) -> None:
        """Go back to the origin. As the performer is in `frame`, face the audience, head level."""
        self._footing.centre()
        if frame is not None:
            turns, legs = self._reader.sense(frame)
            self._footing.centre(legs)
            hips, chest, head = (quat(turns[role]) for role in (HIPS, UPPER_CHEST, HEAD))
            if known(body := either(hips, chest)):
                self._facing = about(Y, -heading(body))
            if known(head):
                self._head = either(inverse(multiply(self._facing, head)), UNTURNED)
        self._figure.come_back()


@functools.cache
def _compile() -> None:
    """Load the kernels of every kind of source, before an audience waits for them."""
    head = Skeleton(("Head",), (-1,), np.zeros((1, 3)))
    for frame in (
        Frame(0.0, head.offsets, head.names, joints=Joints(head, np.array([UNTURNED]))),
        Frame(0.0, np.eye(4, 3), ("LASI", "RASI", "LKNE", "RKNE")),
    ):
        turns, legs = HumanReader().sense(frame)
        _recentre(turns, Footing().step(turns, legs, 1.0, False)[0], UNTURNED, UNTURNED)


@kernel
def _recentre(turns: Floats, stance: Floats, facing: Quat, head: Quat) -> None:
    for role in range(COUNT):
        put(turns[role], multiply(facing, quat(turns[role])))
    stance[0], _, stance[1] = rotate(facing, (stance[0], 0.0, stance[1]))
    was = quat(turns[HEAD])
    level = multiply(multiply(was, head), inverse(was))
    for role in (HEAD, HEAD + 1, EYE[0], EYE[1]):  # The jaw comes next.
        put(turns[role], multiply(either(level, UNTURNED), quat(turns[role])))
    put(turns[NECK], multiply(quat(turns[NECK]), slerp(UNTURNED, head, 0.45)))

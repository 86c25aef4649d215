"""From a performer's frames to a stick. It reads no clock."""

from __future__ import annotations

import math
from collections import deque

import numpy as np

from ...motion import BunrakuError, Frame
from ...motion.arrays import Floats
from ...motion.human.reader import HumanReader
from .lesson import Lesson
from .stance import LEGS, STANDING, stance_of
from .stick import Stick

DEAD_LEAN = 0.3
KICK, KICK_OVER = 0.7, 0.4
BETWEEN_KICKS_S = 0.5
STEP = 0.3  # Of a raised knee.
LONGEST_STEP_S, SPRINT_STEP_S = 0.9, 0.3
HOLD_S = 0.7  # A stance is the mean over this long.
STILL, UPRIGHT = 0.08, 0.45  # How far a bone's direction may stray, and be from standing.


class Pilot:
    """Until a rest is taught, it is the stance in which the performer first stands still."""

    def __init__(self, lesson: Lesson | None = None) -> None:
        self._reader = HumanReader()
        self._held: deque[tuple[float, Floats]] = deque()
        self._steps = [-math.inf, -math.inf]
        self._knee = 0.0
        self._kicked = -math.inf
        self._armed = False
        self.lesson, self._settled = lesson or Lesson(), lesson is not None

    def forget(self) -> None:
        self.lesson, self._settled = Lesson(), False

    def step(self, frame: Frame) -> Stick | None:
        """None if the frame shows nobody.

        Raises:
            BunrakuError: Frames of this kind never hold a person.
        """
        stance = stance_of(self._reader.sense(frame).turns)
        if stance is None or (self._held and frame.t < self._held[-1][0]):
            self.lose()
        if stance is None:
            return None
        self._hold(frame.t, stance)
        forward, left, stride, *legs = self.lesson.read(stance).tolist()
        lean = math.hypot(forward, left)
        gain = min(max(lean - DEAD_LEAN, 0) / (1 - DEAD_LEAN), 1) / max(lean, DEAD_LEAN)
        # Both legs out is sitting, not kicking.
        kicks = self._kicks(frame.t, max(legs) - max(min(legs), 0))
        pace = self._pace(frame.t, stride)
        return Stick(gain * forward, gain * left, pace, "any" if kicks else None)

    def lose(self) -> None:
        """The frames have stopped. A leg that is out when they return is no kick."""
        self._held.clear()
        self._steps, self._kicked, self._armed = [-math.inf, -math.inf], -math.inf, False

    def teach(self, name: str) -> None:
        """Pair the stance that is being held with "rest", or with a run or a kick."""
        if not self._held:
            raise BunrakuError("Nobody was in view. Step back until your feet show, and try again.")
        stances = np.array([stance for _, stance in self._held])
        self.lesson.teach(name, np.ma.masked_invalid(stances).mean(axis=0).filled(np.nan))
        self._settled |= name == "rest"
        self._armed = False

    def _hold(self, t: float, stance: Floats) -> None:
        self._held.append((t, stance))
        full = False
        while self._held[0][0] < t - HOLD_S:
            full = bool(self._held.popleft())
        if self._settled or not full or len(self._held) < 3:
            return
        stances = np.array([each for _, each in self._held])
        mean, body = stances.mean(axis=0), slice(LEGS.stop)
        if (
            abs(stances - mean)[:, body].max() < STILL
            and abs(mean - STANDING)[body].max() < UPRIGHT
        ):
            self.lesson.rest, self._settled = np.where(np.isnan(mean), STANDING, mean), True

    def _kicks(self, t: float, swing: float) -> bool:
        if self._armed and swing > KICK:
            self._armed, self._kicked = False, t
            return True
        self._armed |= swing < KICK_OVER and t > self._kicked + BETWEEN_KICKS_S
        return False

    def _pace(self, t: float, stride: float) -> float:
        """From the time between one knee's rise and the other's."""
        if abs(stride) > STEP and stride * self._knee <= 0:
            self._knee, self._steps = stride, [self._steps[1], t]
        before, last = self._steps
        step_s = max(t - last, last - before)
        return min(SPRINT_STEP_S / max(step_s, 1e-3), 1.0) if step_s < LONGEST_STEP_S else 0.0

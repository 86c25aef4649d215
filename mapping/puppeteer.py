"""The live path of one puppet: a frame of points in, a pose out."""

from __future__ import annotations

import contextlib
import math

import numpy as np

from ..motion import BunrakuError, Frame
from ..motion.arrays import Floats
from ..motion.filters import USUAL_STEP_S, StepTimer, decay
from .gaits.oscillators import Gaits
from .posing import Pose, Poser
from .puppet import Puppet
from .reading.matching import PointMatcher
from .reading.pose_map import Reading

HOLD_S = 0.5  # How long the pose is held after the performer is lost.
EASE_HALF_LIFE_S = 0.3  # Then toward rest; the same for a limb that is lost alone.


class Puppeteer:
    """Plays a puppet frame by frame. It reads no clock, so a take replays as it ran live.

    Args:
        soften: Whether to blend back after a loss, and to hold limbs that go missing.
        poser: One that has shown the character so far, to carry on from.
    """

    def __init__(self, puppet: Puppet, *, soften: bool = True, poser: Poser | None = None) -> None:
        if not puppet.taught:
            raise BunrakuError(f"{puppet.name} is not taught yet. Teach it in the Studio.")
        self.puppet = puppet
        self.gaits = Gaits(puppet.gestures)
        self._soften = soften
        self._map, self._volume = puppet.pose_map, puppet.volume
        self._matcher = PointMatcher(puppet.lesson.names, self._map.features.used)
        self._poser = poser or Poser(puppet.repertoire)
        self._neutral: Floats | float = 0.0
        self._recentred: Frame | None = None
        self._timer = StepTimer()
        self._reading: Reading | None = None
        self._lost_s = USUAL_STEP_S if poser else 0.0

    def step(self, frame: Frame) -> Pose:
        points = self._matcher.pick(frame)
        if frame.neutral is not self._recentred:
            self._recentred, self._neutral = frame.neutral, 0.0
            self.recentre(frame.neutral)
        dt = self._timer.step(frame.t)
        before = self._reading if self._timer.follows else None
        place = self._map.features.measure(points) - self._neutral
        whole = math.isfinite(place.sum())
        if not whole and np.isnan(place).all():
            return self.coast(dt)
        self.gaits.step(place, dt)
        self._reading = reading = self._read(None if whole else points, place, before, dt)
        latent = sum((gait.stride() for gait in self.gaits.moving), reading.latent)
        returning, self._lost_s = self._lost_s > 0 and self._soften, 0.0
        return self._poser.pose(self._volume.clip(latent), dt, reading.confidence, jump=returning)

    def coast(self, dt: float) -> Pose:
        """The pose after `dt` more seconds without a performer: held, then eased to rest."""
        self._reading = None
        self._lost_s += dt
        held = self._lost_s <= HOLD_S
        if not held:
            self.gaits.step(None, dt)
        return self._poser.ease(self._map.rest, 1.0 if held else decay(dt, EASE_HALF_LIFE_S), dt)

    def recentre(self, frame: Frame | None = None) -> None:
        """Go back to the origin, and take the performer's pose in `frame` as their rest pose."""
        self._poser.come_back()
        if frame is not None:
            with contextlib.suppress(BunrakuError):  # It was of other points.
                self._neutral = np.nan_to_num(self._map.features.measure(self._matcher.pick(frame)))

    def _read(
        self, gappy: Floats | None, place: Floats, before: Reading | None, dt: float
    ) -> Reading:
        """`gappy` are the points, if some of them are missing."""
        hold = decay(dt, EASE_HALF_LIFE_S) if self._soften else 0.0
        gesture = sum(gait.motion(place) for gait in self.gaits.moving)
        reading = self._map.read(place - gesture, before, dt, hold)
        if gappy is None:
            return reading
        # With gaps, the points are aligned to the pose that they seem to be part of, and read anew.
        for _ in range(3):
            aside = self._neutral + gesture
            place = self._map.features.measure(gappy, aside + self._map.explained(reading))
            reading = self._map.read(place - aside, before, dt, hold)
        return reading

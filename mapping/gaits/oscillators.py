"""Gaits that repeated gestures set going: the tempo gives the speed, and the size the stride."""

from __future__ import annotations

import math
import operator
from collections.abc import Sequence

import numpy as np

from ...motion.arrays import Floats
from ...motion.filters import decay
from .gestures import Gesture
from .rhythm import Beat, Listener

# A beat's fit, size, vigour and history. It takes more to start than to go on, or a gait flickers.
TO_START = (0.86, 0.25, 0.65, 0.6)
TO_GO_ON = (0.62, 0.15, 0.4, 0.0)
LARGEST_STRIDE = 1.25
FADE_HALF_LIFE_S = 0.09
FOLLOW_HALF_LIFE_S = 0.12
RIVALRY = 0.3  # Gestures that share more of their motion than this take turns.


class Gait:
    """One gait's oscillator, which a gesture pulls along.

    Attributes:
        going: Whether the performer is making the gesture.
        level: From 0, standing, to 1.
        tempo: Cycles a second.
        claim: How well the gesture as it was taught explains what the performer does.
    """

    def __init__(self, gesture: Gesture) -> None:
        self.gesture = gesture
        self.going = False
        self.level = self.phase = self.size = self.claim = 0.0
        self.tempo = gesture.tempo
        self._listener = Listener(gesture)
        self._beat: Beat | None = None
        self._wobble: Floats = np.zeros(len(gesture.axes))

    def listen(self, place: Floats | None, dt: float) -> None:
        """Take the features (D,), or None if the performer is lost."""
        signal = None if place is None else self.gesture.signal(place)
        if signal is None:
            self._listener.forget()
            self.going = False
            return
        beat = self._beat = self._listener.hear(signal, dt)
        least = TO_GO_ON if self.going else TO_START
        usual = math.exp(-0.25 * math.log(beat.tempo / self.gesture.tempo) ** 2)
        self.claim = beat.fit * beat.size * self.gesture.swing * usual * (1.05 if self.going else 1)
        self.going = all(map(operator.gt, (beat.fit, beat.size, beat.vigour, beat.history), least))
        self._wobble = signal - beat.middle

    def advance(self, dt: float) -> None:
        pull = 0.0
        if self.going and (beat := self._beat):
            if self.level < 0.02:
                self.tempo, self.size = beat.tempo, beat.size
                self.phase = beat.phase - dt * beat.tempo
            follow = 1 - decay(dt, FOLLOW_HALF_LIFE_S)
            self.tempo += follow * (beat.tempo - self.tempo)
            self.size += follow * (beat.size - self.size)
            pull = follow * ((beat.phase - self.phase - dt * self.tempo + 0.5) % 1 - 0.5)
        step = dt * self.tempo
        self.phase = (self.phase + step + min(max(pull, -step / 2), step / 2)) % 1
        self.level += (self.going - self.level) * (1 - decay(dt, FADE_HALF_LIFE_S))
        if self.level < 1e-3 and not self.going:
            self.level = 0.0

    def stride(self) -> Floats:
        """What it adds to the character's latent (K,)."""
        return self.level * min(self.size, LARGEST_STRIDE) * self.gesture.stride(self.phase)

    def motion(self, place: Floats) -> Floats:
        """The part (D,) of the features `place` that is the gesture, and so not a pose."""
        centre, swing = self.gesture.centre, self._wobble @ self.gesture.axes
        # A smaller gesture may be made about the same middle, or nearer to rest.
        held = np.nan_to_num(place - swing) @ centre / (centre @ centre + 1e-12)
        return self.level * (swing + min(max(held, self.size), 1.0) * centre)


class Gaits:
    """All of a puppet's gaits.

    Attributes:
        moving: Those that show.
    """

    def __init__(self, gestures: Sequence[Gesture]) -> None:
        self.all = [Gait(gesture) for gesture in gestures]
        self.moving: list[Gait] = []
        self._rivals = [
            (a, b)
            for at, a in enumerate(self.all)
            for b in self.all[:at]
            if _overlap(a.gesture, b.gesture) > RIVALRY
        ]

    def step(self, place: Floats | None, dt: float) -> None:
        for gait in self.all:
            gait.listen(place, dt)
        for a, b in self._rivals:
            if a.going and b.going:
                (a if a.claim < b.claim else b).going = False
        for gait in self.all:
            gait.advance(dt)
        self.moving = [gait for gait in self.all if gait.level]


def _overlap(a: Gesture, b: Gesture) -> float:
    return float(max(((x.axes[0] @ y.axes.T) ** 2).sum() for x, y in ((a, b), (b, a))))

"""What a move is written in: curves for the trunk and arms over time, and where the feet go."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.interpolate import PchipInterpolator

from ....motion.arrays import Floats, ease
from ..vectors import Amount, swell, vector
from .footwork import Foot, Footprint, foot_path, stance

RATE = 60.0
GRAVITY = 9.81
_PENDULUM_S = 0.22  # How long ahead of a step the weight starts to shift.


class Arm(NamedTuple):
    """An arm's pose in radians, the same for either side. The defaults hang at ease.

    Attributes:
        forward: Its swing from hanging, and `out` its lift to the side.
        twist: Turns a bent forearm outwards, or with the arm lifted, upwards.
        palm: Turns the palm down and back.
        wrist: Bends the hand towards its palm.
        curl: From flat fingers at 0 to a fist at 1. At `point` 1 the index stays straight.
    """

    forward: Amount = -0.03
    out: Amount = 0.17
    twist: Amount = -0.2
    elbow: Amount = 0.26
    palm: Amount = 0.15
    wrist: Amount = 0.08
    curl: Amount = 0.28
    point: Amount = 0.0

    def channels(self) -> Floats:
        """(..., 8), in the order of the fields."""
        return np.stack(np.broadcast_arrays(*self), axis=-1).astype(float)


AT_EASE = Arm()
Key = tuple[float, Amount | Sequence[Amount]]


def keyed(*keys: Key) -> Callable[[Floats], Floats]:
    """A curve through (time, value) keys, with no overshoot, and level at both ends."""
    times = [keys[0][0] - 1, *(time for time, _ in keys), keys[-1][0] + 1]
    values = np.array([keys[0][1], *(value for _, value in keys), keys[-1][1]], float)
    curve = PchipInterpolator(times, values)
    return lambda t: curve(np.clip(t, times[0], times[-1]))


class Manner:
    """How a move is done. Seed 0 does it as written, and each other seed in a way of its own."""

    def __init__(self, tempo: float, size: float, seed: int) -> None:
        self.tempo, self.size = tempo, size
        self._random = np.random.default_rng(seed) if seed else None

    def vary(self, value: float, spread: float) -> float:
        """`value`, give or take `spread`."""
        return value + self._random.uniform(-spread, spread) if self._random else value

    def order(self, count: int) -> list[int]:
        """The numbers below `count`, shuffled."""
        return self._random.permutation(count).tolist() if self._random else list(range(count))


class Act:
    """A move of N frames, which starts as standing at ease. Its last frame repeats its first.

    Attributes:
        t: (N,), the move's own time: seconds at tempo 1, each of which lasts `pace` real ones.
        mass: (N, 3), metres, world: the centre of mass, with y = 0 at its standing height.
        heading: (N,), radians to the left of +Z.
        pelvis: (N, 3), pitch, yaw and roll from the heading, as are `chest` and `head`.
        arms: The left and the right one's `Arm.channels`, (N, 8).
        feet: The left and the right one.
    """

    def __init__(self, duration: float, manner: Manner) -> None:
        # An even number of steps, so that a loop closes at 30 frames a second too.
        steps = 2 * round(duration / manner.tempo * RATE / 2)
        self.t = np.linspace(0, duration, steps + 1)
        self.pace = steps / RATE / duration
        self.mass: Floats = np.tile(_between(stance()), (steps + 1, 1))
        self.heading: Floats = np.zeros(steps + 1)
        self.pelvis: Floats = np.zeros_like(self.mass)
        self.chest: Floats = np.zeros_like(self.mass)
        self.head: Floats = np.zeros_like(self.mass)
        self.arms: list[Floats] = [np.tile(AT_EASE.channels(), (steps + 1, 1)) for _ in range(2)]
        self.feet: list[Foot] = [foot_path(self.t, start, []) for start in stance()]

    def curve(self, *keys: Key) -> Floats:
        """(N, ...), the curve that is `keyed` so, at each frame."""
        return keyed(*keys)(self.t)

    def during(self, start: float, end: float, fade: float = 0.4) -> Floats:
        """(N,), zero outside the span and one inside, but for a `fade` at each end of it."""
        return ease((self.t - start) / fade) * ease((end - self.t) / fade)

    def shift_weight(self) -> None:
        """Carry the mass over the planted feet, as an upside-down pendulum has to."""
        planted = np.array([foot.planted for foot in self.feet])[..., None]
        middles = np.array([foot.middle for foot in self.feet])
        support = (middles * planted).sum(axis=0) / planted.sum(axis=0)
        pull = np.exp(-np.abs(self.t[:, None] - self.t) / _PENDULUM_S)
        swayed = pull @ support / pull.sum(axis=1, keepdims=True)
        free = self.during(0, self.t[-1], 0.3)[:, None]
        self.mass[:, ::2] = (support + free * (swayed - support))[:, ::2]

    def add_life(self, manner: Manner) -> None:
        """Breath, and the leanings of this performer. Both fade out at the ends."""
        phase = self.t / self.t[-1]
        breath = swell(phase * max(round(self.t[-1] / 3), 1) % 1)
        self.chest[:, 0] -= 0.022 * breath
        for arm in self.arms:
            habit = Arm(*(manner.vary(0, 0.07) for _ in range(7))).channels()
            arm += swell(phase)[:, None] * habit
            arm[:, 1] += 0.02 * breath
        for angles in (self.chest, self.head):
            angles += swell(phase)[:, None] * vector(*(manner.vary(0, 0.06) for _ in range(3)))


def _between(prints: Sequence[Footprint]) -> Floats:
    return np.mean([footprint.middle for footprint in prints], axis=0)

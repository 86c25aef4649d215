"""Causal smoothing of points, and the steps in time that live filters take."""

from __future__ import annotations

import math

import numpy as np

from .arrays import Floats

DEFAULT_PROMPTNESS = 0.5
USUAL_STEP_S = 1 / 30
LONGEST_STEP_S = 0.25  # After a longer silence, what came before says nothing of the present.
TREND_HALF_LIFE_S = 0.05
TOLERANCE = 0.007  # The share of the performer's size at which the filter begins to open.


def decay(dt: float, half_life_s: float) -> float:
    """The share of a difference that is left after `dt` seconds."""
    return 0.5 ** (dt / half_life_s)


class StepTimer:
    """The time from one live frame to the next, by the frames' own clock.

    Attributes:
        follows: Whether the last frame followed on from the one before. It does not at the start,
            after a silence of over `longest_s`, or when the time stands still or goes back.
    """

    def __init__(self, longest_s: float = LONGEST_STEP_S) -> None:
        self._longest_s, self._t, self.follows = longest_s, -math.inf, False

    def step(self, t: float) -> float:
        """The seconds since the frame before, or `USUAL_STEP_S` if this one does not follow on."""
        dt, self._t = t - self._t, t
        self.follows = 1e-6 < dt <= self._longest_s
        return dt if self.follows else USUAL_STEP_S

    def forget(self) -> None:
        self._t = -math.inf


class AdaptiveFilter:
    """A low-pass filter that opens as a point moves: steady at rest, and prompt in a swing.

    Like the One Euro filter (Casiez et al., 2012), but the cutoff follows the square of the
    distance by which a point has fallen behind. Noise then hardly opens it, and the frame rate
    does not matter.

    Attributes:
        promptness: From 0, the steadiest, to 1, which changes nothing.
        fineness: How much smaller than usual, for the cloud's size, the moves that matter are.
    """

    def __init__(self, promptness: float = DEFAULT_PROMPTNESS, fineness: float = 1.0) -> None:
        self.promptness, self.fineness = promptness, fineness
        self._t = -math.inf
        self._points: Floats = np.empty((0, 3))
        self._behind: Floats = np.empty((0, 3))

    def step(self, t: float, points: Floats) -> Floats:
        """Smooth `points` (P, 3). Missing ones stay missing, and start afresh when they return."""
        dt, self._t = t - self._t, t
        fresh = points.shape != self._points.shape or not 0 < dt <= LONGEST_STEP_S
        if fresh or self.promptness >= 1:
            self._points, self._behind = points, np.zeros_like(points)
            return points
        steadiness = (1 - self.promptness) / 0.42
        error = points - self._points
        error[np.isnan(error)] = 0
        self._behind += (error - self._behind) * (1 - decay(dt, TREND_HALF_LIFE_S))
        tolerance = TOLERANCE * steadiness * self._size(points) / self.fineness
        opening = np.einsum("pi,pi->p", self._behind, self._behind) / tolerance**2
        cutoff_hz = 0.3 / steadiness**2 + opening * (1 + opening)
        self._points = points - error * np.exp(-2 * math.pi * dt * cutoff_hz)[:, None]
        return self._points

    def _size(self, points: Floats) -> float:
        """The performer's extent, so that a hand is filtered more finely than a body."""
        rows = points.T.copy()  # Reducing along them is quicker than across.
        highest = np.fmax.reduce(rows, axis=1, initial=-np.inf)
        lowest = np.fmin.reduce(rows, axis=1, initial=np.inf)
        return max(*(highest - lowest).tolist(), 1e-3)

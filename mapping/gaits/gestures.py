"""A repeated gesture, learned from one example, and the gait that it stands for."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...motion import BunrakuError
from ...motion.arrays import Floats
from ..phases import PHASES, find_period, fold, is_closed, sample

MAX_AXES = 4
FAINT = 0.15  # An axis with less than this share of the first one's swing is left out.
LEAST_SWING = 0.015  # In features, where a raised arm is about a half.


@dataclass(frozen=True, eq=False)
class Gesture:
    """At the size and tempo that were shown, the features are `centre + cycle[phase] @ axes`.

    Attributes:
        tempo: Cycles a second.
        centre: (D,).
        axes: (A, D), orthonormal.
        cycle: (PHASES, A).
        gait: (M, K), the character's cycle, from its rest pose. The last is the first again.
    """

    tempo: float
    centre: Floats
    axes: Floats
    cycle: Floats
    gait: Floats

    @property
    def swing(self) -> float:
        """The RMS distance from the centre."""
        return float(np.sqrt((self.cycle**2).sum() / PHASES))

    def signal(self, place: Floats) -> Floats | None:
        """Where the features `place` (D,) are along the axes (A,), or None if those are unseen."""
        seen = np.isfinite(place)
        if seen.all():
            return self.axes @ place
        axes = self.axes[:, seen]
        gram = axes @ axes.T
        if gram[0, 0] < 0.15:
            return None
        offset = np.linalg.solve(
            gram + 0.01 * np.eye(len(gram)), axes @ (place - self.centre)[seen]
        )
        return offset + self.axes @ self.centre

    def stride(self, phase: float) -> Floats:
        """The gait's latent (K,), from rest, at a phase from 0 to 1."""
        return sample(self.gait, np.asarray(phase * (len(self.gait) - 1)))


def learn_gesture(places: Floats, step_s: float, gait: Floats) -> Gesture:
    """From the features (T, D) of one whole cycle or of several, and a gait (M, K) from rest."""
    period = find_period(places) or (len(places) - 1 if is_closed(places) else None)
    if period is None:
        raise BunrakuError("the gesture does not repeat. Show it a few times, at an even tempo.")
    cycle = fold(places, period)
    centre = cycle.mean(axis=0)
    _, sizes, axes = np.linalg.svd(cycle - centre, full_matrices=False)
    axes = axes[: min(int((sizes >= FAINT * sizes[0]).sum()), MAX_AXES)]
    gesture = Gesture(1 / (period * step_s), centre, axes, (cycle - centre) @ axes.T, _closed(gait))
    if gesture.swing < LEAST_SWING:
        raise BunrakuError("the gesture is too small to follow. Show it larger.")
    return gesture


def _closed(gait: Floats) -> Floats:
    """Some animations repeat their first frame at the end, and some leave it to the loop."""
    steps = np.linalg.norm(np.diff(gait, axis=0), axis=1)
    repeated = np.linalg.norm(gait[-1] - gait[0]) < 0.5 * np.median(steps)
    return np.r_[gait[:-1] if repeated else gait, gait[:1]]

"""The path of a foot through a cycle of steps."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...motion.arrays import Floats, ease


@dataclass(frozen=True)
class Gait:
    """A pattern of footfalls at a steady speed along +Z.

    Attributes:
        stride: Metres travelled in one cycle.
        duty: The share of the cycle for which each foot is planted.
        lift: How high a foot swings, metres.
        landings: The phase, 0 to 1, at which each foot comes down.
    """

    stride: float
    duty: float
    lift: float
    landings: tuple[float, ...]

    def step(self, foot: int, phase: Floats) -> tuple[Floats, Floats]:
        """How far a foot is ahead of its place at rest (N,), metres, and how high (N,), 0 to 1.

        The body is `stride * phase` ahead, and passes over the foot in the middle of its stance.
        """
        steps, since_landing = np.divmod(phase - self.landings[foot], 1.0)
        swing = np.clip((since_landing - self.duty) / (1 - self.duty), 0, 1)
        # Part easing, part steady: a fully eased foot overshoots the reach of its leg.
        progress = 0.6 * ease(swing) + 0.4 * swing
        ahead = self.stride * (steps + self.landings[foot] + self.duty / 2 + progress)
        return ahead, np.sin(np.pi * swing)

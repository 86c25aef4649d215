"""Eyeballs, each on a joint of its own."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...motion.arrays import Floats, ease, unit
from ..cast.vectors import vector
from .pieces import Piece, globe, joined, pod
from .skin import Eyeball

_PUPIL = np.full(3, 0.004)


@dataclass(frozen=True, eq=False)
class EyeColors:
    """Attributes:
    iris: Linear RGB, as is the `white`.
    iris_m: Its radius, of which the pupil has the share `pupil` and the glint `glint`.
    """

    iris: Floats
    white: Floats
    iris_m: float
    pupil: float
    glint: float


def eyeball(ball: Eyeball, look: EyeColors, opening_m: float) -> Piece:
    """Looking along +Z, shaded by a lid `opening_m` above its middle, and with a glint."""
    edge = np.degrees(np.arcsin(min(look.iris_m / ball.radius, 0.7)))
    bands = [
        (0, _PUPIL),
        (edge * (look.pupil - 0.03), _PUPIL),
        (edge * (look.pupil + 0.03), look.iris),
        (edge * 0.85, look.iris),
        (edge * 0.97, 0.25 * look.iris),
        (edge * 1.04, look.white),
        (edge + 14, look.white),
        *((angle, look.white * (0.8, 0.72, 0.7)) for angle in (edge + 32, 100, 180)),
    ]
    sphere = globe([angle for angle, _ in bands], 20)
    height = sphere[..., 1:2] * ball.radius
    colors = np.array([color for _, color in bands])[:, None] * (1 - 0.4 * ease(height / opening_m))
    colors[2:4] *= 1 - 0.7 * height[2:4] / look.iris_m  # Light gathers low in an iris.
    toward = unit(vector(0.36 * look.iris_m, 0.36 * look.iris_m, ball.radius))
    disc = globe([0, 90, 180], 10) * (1, 1, 0.25) * look.glint * look.iris_m
    disc[..., 2] -= disc[..., :2] @ toward[:2] / toward[2]
    glint = pod(ball.center + ball.radius * toward + disc, np.ones(3))
    return joined([pod(ball.center + ball.radius * sphere, np.clip(colors, 0, 1)), glint])

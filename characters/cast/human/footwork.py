"""A foot's way from footprint to footprint: rolling on the floor, and swinging through the air."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.interpolate import CubicSpline

from ....motion.arrays import Bools, Floats, ease
from ..vectors import Amount, Vector, rotation, vector
from .skeleton import ANKLE, BALL, HEEL_M, SIDES, TOES_M

_TO_BALL, _TO_HEEL = BALL - ANKLE, vector(0, -ANKLE[1], -HEEL_M)
_TO_MIDDLE = vector(z=0.04)
_STANCE_WIDTH_M, _TOE_OUT = 0.115, 0.13
_LOW_ARC = ((0.25, 0.12, 0.026), (0.5, 0.5, 0.04), (0.75, 0.88, 0.024))  # Time, way, metres up.
_INSTANT = 1e-4


@dataclass(frozen=True, eq=False)
class Footprint:
    """Attributes:
    place: (3,), the point of the floor under the ankle when the foot is flat.
    yaw: Radians to the left of +Z.
    """

    place: Floats
    yaw: float

    @property
    def middle(self) -> Floats:
        """(3,), where the weight rests."""
        return self.place + rotation(yaw=self.yaw) @ _TO_MIDDLE

    def ankle(self, pitch: Amount) -> Floats:
        """(..., 3), with the foot tipped up on its ball, or at a negative pitch on its heel."""
        pivot = np.where(np.asarray(pitch)[..., None] > 0, _TO_BALL, _TO_HEEL)
        rolled = vector(y=ANKLE[1]) + pivot - (rotation(pitch) @ pivot[..., None])[..., 0]
        return self.place + rolled @ rotation(yaw=self.yaw).T


@dataclass(frozen=True, eq=False)
class Step:
    """A foot leaves the floor at the time `lift`, and comes down on `to` at `land`.

    Attributes:
        via: Times and the ankle's places on its way. With none it makes a low arc.
    """

    lift: float
    land: float
    to: Footprint
    via: Sequence[tuple[float, Vector]] = ()


@dataclass(frozen=True, eq=False)
class Foot:
    """A foot in N frames.

    Attributes:
        ankle: (N, 3), metres, world. `middle` (N, 3) is that of its latest footprint.
        yaw: (N,), radians, world, as is the `pitch`, which lifts the heel.
    """

    ankle: Floats
    middle: Floats
    yaw: Floats
    pitch: Floats
    planted: Bools


def stance(center: Vector = (0, 0, 0), heading: float = 0.0) -> list[Footprint]:
    """The left and the right footprint of standing at ease."""
    turn = rotation(yaw=heading)
    return [
        Footprint(
            center + turn @ vector(sign * _STANCE_WIDTH_M, 0, ANKLE[2]), heading + sign * _TOE_OUT
        )
        for _, sign in SIDES
    ]


def foot_path(
    t: Floats,
    start: Footprint,
    steps: Sequence[Step],
    pitch_at: Callable[[Floats], Floats] | None = None,
) -> Foot:
    """The foot at the times `t` (N,). By default it peels off the floor and lands on its ball."""
    pitch_at = pitch_at or (lambda times: _light_pitch(times, steps))
    pitch = pitch_at(t)
    ankle, yaw = start.ankle(pitch), np.full(len(t), start.yaw)
    middle, planted = np.tile(start.middle, (len(t), 1)), np.ones(len(t), bool)
    for step in steps:
        air, down = (t > step.lift) & (t < step.land), t >= step.land
        leaving = start.ankle(pitch_at(step.lift - np.array([0, _INSTANT])))
        arriving = step.to.ankle(pitch_at(step.land + np.array([0, _INSTANT])))
        air_time, way = step.land - step.lift, arriving[0] - leaving[0]
        arc = [
            (step.lift + share * air_time, leaving[0] + progress * way + vector(y=height))
            for share, progress, height in _LOW_ARC
        ]
        knots = [(step.lift, leaving[0]), *(step.via or arc), (step.land, arriving[0])]
        speeds = (leaving[0] - leaving[1]) / _INSTANT, (arriving[1] - arriving[0]) / _INSTANT
        ends = tuple((1, speed) for speed in speeds)
        swing = CubicSpline([time for time, _ in knots], [at for _, at in knots], bc_type=ends)  # pyright: ignore[reportArgumentType]
        ankle[air], ankle[down] = swing(t[air]), step.to.ankle(pitch[down])
        yaw += (step.to.yaw - start.yaw) * ease((t - step.lift) / (step.land - step.lift))
        middle[down], planted[air] = step.to.middle, False
        start = step.to
    lowest = Footprint(np.zeros(3), 0.0).ankle(pitch)[:, 1]
    ankle[:, 1] = np.maximum(ankle[:, 1], lowest)
    return Foot(ankle, middle, yaw, pitch, planted)


def toe_pitch(ankle: Floats, pitch: Floats) -> Floats:
    """(N,), radians, world. The toes lie flat on the floor, and straighten as they leave it."""
    clearance = np.maximum(ankle[:, 1] + (rotation(pitch) @ _TO_BALL)[:, 1] - BALL[1], 0)
    return np.minimum(pitch, 0.45 * clearance / TOES_M)


def _light_pitch(t: Floats, steps: Sequence[Step]) -> Floats:
    pitch = np.zeros(len(t))
    for step in steps:
        pitch += 0.32 * ease((t - step.lift + 0.14) / 0.2) * ease((step.land + 0.12 - t) / 0.3)
    return pitch

"""What collaborating graphs must agree on: a measure of poses, and limits to it."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass

import numpy as np

from ...motion import BunrakuError
from ...motion.arrays import Floats
from .ground import flat
from .poses import Poses

_LIMB_POINTS = ("hips", "chest", "head", "leftLowerLeg", "rightLowerLeg", "leftFoot", "rightFoot")


@dataclass(frozen=True)
class Constraint:
    """Holds on a frame if the measure lies from `low` to `high`.

    Attributes:
        measure: From `Poses` to (T,) numbers, each of one pose alone. If it is between
            `partners`, it is given the poses of both.
        unit: For messages. A measure in radians is shown in "degrees".
    """

    name: str
    measure: Callable[..., Floats]
    low: float = -math.inf
    high: float = math.inf
    _: KW_ONLY
    partners: bool = False
    unit: str = ""

    def __post_init__(self) -> None:
        if not self.low <= self.high or (self.low, self.high) == (-math.inf, math.inf):
            raise BunrakuError(
                f"The constraint '{self.name}' has the limits {self.shown(self.low)} and "
                f"{self.shown(self.high)}. Give it a least value, a greatest, or both in order."
            )

    def values(self, *poses: Poses) -> Floats:
        """(T,), the measure."""
        try:
            values = np.asarray(self.measure(*poses), float)
        except BunrakuError:
            raise
        except Exception as error:  # It may be a user's code.
            raise BunrakuError(
                f"The constraint '{self.name}' failed with {error!r}. Correct it."
            ) from error
        if values.shape != (len(poses[0].points),):
            raise BunrakuError(
                f"The constraint '{self.name}' gave an array of shape {values.shape} for "
                f"{len(poses[0].points)} poses. Make it give one number for each."
            )
        return values

    def excess(self, values: Floats) -> Floats:
        """By how much each of the values is outside the limits. 0 or less where it holds."""
        return np.fmin(np.maximum(values - self.high, self.low - values), 1e6)  # NaN fails.

    def shown(self, value: float) -> str:
        return f"{math.degrees(value) if self.unit == 'degrees' else value:.3g} {self.unit}".strip()


def twist(most: float) -> Constraint:
    """The shoulders turn no more than so many radians from the hips."""
    return Constraint("twist", _twist, high=most, unit="degrees")


def balance(most: float) -> Constraint:
    """The centre of mass stays within so many metres of the stretch between the feet."""
    return Constraint("balance", _imbalance, high=most, unit="m")


def rhythm(most: float, *, partners: bool = False) -> Constraint:
    """Groups stay within so many steps of the feet, up to 1. Or partners' feet do, up to 0.5."""
    measure = _out_of_step if partners else _off_beat
    return Constraint("rhythm", measure, high=most, partners=partners, unit="steps")


def distance(least: float = -math.inf, most: float = math.inf) -> Constraint:
    """Partners' hips stay so many metres apart on the ground."""
    return Constraint("distance", _hips_apart, least, most, partners=True, unit="m")


def facing(most: float) -> Constraint:
    """Each partner's hips point within so many radians of the other."""
    return Constraint("facing", _turned_away, high=most, partners=True, unit="degrees")


def clearance(least: float = 0.15) -> Constraint:
    """Partners do not collide: their trunks, heads, knees and feet stay so many metres apart."""
    return Constraint("clearance", _nearest, low=least, partners=True, unit="m")


def _twist(body: Poses) -> Floats:
    return body.twist


def _imbalance(body: Poses) -> Floats:
    return body.imbalance


def _off_beat(body: Poses) -> Floats:
    assert body.beats is not None
    return np.abs(np.angle(body.beats * body.beats[:, :1].conj())).max(axis=1) / np.pi


def _out_of_step(one: Poses, other: Poses) -> Floats:
    """Either foot will do, since partners who face each other step with opposite ones."""
    assert one.beats is not None and other.beats is not None
    return np.abs(np.angle((one.beats[:, 0] * other.beats[:, 0].conj()) ** 2)) / (2 * np.pi)


def _hips_apart(one: Poses, other: Poses) -> Floats:
    return np.abs(flat(one.hips - other.hips))


def _turned_away(one: Poses, other: Poses) -> Floats:
    line = flat(other.hips - one.hips)
    there, back = line * np.exp(-1j * one.heading), -line * np.exp(-1j * other.heading)
    return np.maximum(np.abs(np.angle(there)), np.abs(np.angle(back)))


def _nearest(one: Poses, other: Poses) -> Floats:
    def solid(body: Poses) -> Floats:
        roles, hidden = body.anatomy.roles, body.anatomy.hidden
        found = [roles[role] for role in _LIMB_POINTS if role in roles]
        return body.points[:, found] if len(found) > 3 else body.points[:, hidden:]

    gaps = solid(one)[:, :, None] - solid(other)[:, None]
    return np.sqrt(np.einsum("tabx,tabx->tab", gaps, gaps).min(axis=(1, 2)))

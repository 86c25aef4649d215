"""The pitch, and what a place on it is worth. `own` is a place in the frame of a side."""

from __future__ import annotations

import math

from ...record import PITCH_LENGTH, PITCH_WIDTH
from ..sport.compiling import kernel
from ..sport.plane import clamp, length, ramp, squared
from .tuning import Tuning
from .world import Side

GOAL_LINE, TOUCH_LINE = PITCH_LENGTH / 2, PITCH_WIDTH / 2
GOAL = complex(GOAL_LINE, 0.0)
POST, BAR, NET_DEPTH = 3.66, 2.44, 1.9
BOX_EDGE, BOX_SIDE = GOAL_LINE - 16.5, 20.16
PENALTY_SPOT = GOAL - 11.0
TEN_YARDS = 9.15


@kernel
def in_box(own: complex) -> bool:
    """In the penalty area that the side attacks."""
    return own.real >= BOX_EDGE and abs(own.imag) <= BOX_SIDE


@kernel
def on_pitch(place: complex, margin: float) -> bool:
    return abs(place.real) <= GOAL_LINE - margin and abs(place.imag) <= TOUCH_LINE - margin


@kernel
def kept_in(place: complex, margin: float) -> complex:
    x, y = GOAL_LINE - margin, TOUCH_LINE - margin
    return complex(clamp(place.real, -x, x), clamp(place.imag, -y, y))


@kernel
def sign(value: float) -> float:
    return 1.0 if value >= 0.0 else -1.0


@kernel
def to_safety(own: complex) -> complex:
    """Toward the touchline or his own goal line, and the longer the nearer a defender is to it."""
    behind = ramp(own.real, -34.0, -46.0) * ramp(abs(own.imag), 3.0, 8.0)
    return complex(-behind, sign(own.imag) * max(ramp(abs(own.imag), 12.0, 26.0), 0.5 * behind))


@kernel
def scoring_chance(own: complex) -> float:
    """About how often a shot from there goes in."""
    distance = length(GOAL - own) + 0.01
    square_on = max(GOAL_LINE - own.real, 0.0) / distance
    return 0.85 * math.exp(-distance / 6.5) * (0.15 + 0.85 * square_on)


@kernel
def worth(tuning: Tuning, own: complex) -> float:
    """About how often having the ball there leads to a goal."""
    ground = (own.real + GOAL_LINE) / PITCH_LENGTH
    value = tuning.worth_of_ball + tuning.worth_of_ground * ground * (0.4 + 0.6 * ground)
    if own.real < 10.0:
        return value
    byline = tuning.worth_of_byline * ramp(own.real, 22.0, 46.0)
    return value + byline + tuning.worth_of_chance * min(scoring_chance(own), 0.25)


@kernel
def room(opponents: Side, place: complex) -> float:
    """The distance to the nearest of them."""
    nearest = 1e9
    for opponent in opponents.players:
        nearest = min(nearest, squared(opponent.at - place))
    return math.sqrt(nearest)

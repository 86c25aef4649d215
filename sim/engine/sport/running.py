"""A body with a top speed, an acceleration, a limit to its turning, and stamina."""

from __future__ import annotations

import math

from .compiling import Record, kernel
from .plane import TICK_S, at_most, dot, length, squared, unit

GRIP = 5.5  # The hardest braking or turning, m/s².
RESPONSE_S = 0.3


class Body(Record):
    at: complex
    velocity: complex
    fresh_speed: float
    acceleration: float  # From a standstill.
    energy: float  # 1 when fresh.
    tiring: float  # The energy lost in a second, for each (m/s)² of speed.
    down_s: float  # How much longer it is off balance or on the ground.


@kernel
def top_speed(body: Body) -> float:
    return body.fresh_speed * (0.7 + 0.3 * body.energy)


@kernel
def run(body: Body, wanted: complex) -> None:
    """One tick toward the velocity `wanted`."""
    top = top_speed(body)
    if body.down_s > 0.0:
        body.down_s -= TICK_S
        wanted = 0j
    change = at_most((at_most(wanted, top) - body.velocity) * (1 / RESPONSE_S), GRIP)
    effort = squared(body.velocity)
    speed = math.sqrt(effort)
    heading = body.velocity * (1.0 / speed) if speed > 0.1 else unit(change)
    surplus = dot(change, heading) - body.acceleration * max(1.0 - 0.9 * speed / top, 0.0)
    if surplus > 0.0:
        change -= heading * surplus
    body.velocity += change * TICK_S
    body.at += body.velocity * TICK_S
    body.energy = max(body.energy - body.tiring * effort * TICK_S, 0.0)


@kernel
def toward(body: Body, place: complex, speed: float) -> complex:
    """The velocity that goes to `place` at `speed`, and slows in time to stop there."""
    return at_most((place - body.at) * 1.3, speed)


@kernel
def seconds_to(body: Body, place: complex) -> float:
    """About how long a sprint to `place` takes, given how the body moves now."""
    distance = length(place - body.at - body.velocity * 0.45)
    return max(body.down_s, 0.0) + distance / top_speed(body) + min(distance * 0.3, 0.75)

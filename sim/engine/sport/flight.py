"""A ball under gravity and air drag, which bounces and rolls."""

from __future__ import annotations

import math

from .compiling import Record, kernel
from .plane import TICK_S, length, squared

GRAVITY = 9.81
DRAG = (
    0.0133  # Per metre: half the air's density, by a drag coefficient of 0.25, by area over mass.
)
RADIUS = 0.11


class Surface(Record):
    rolling: float  # The slowing of a rolling ball, m/s².
    bounce: float  # The share of its fall that a bounce returns.
    skid: float  # The share of its speed along the ground that it keeps in a bounce.


class Flight(Record):
    at: complex
    velocity: complex
    height: float  # Of its centre.
    climb: float


@kernel
def fly(ball: Flight, surface: Surface) -> None:
    """One tick."""
    before = ball.velocity
    drag = 1.0 / (1.0 + DRAG * TICK_S * math.sqrt(squared(before) + ball.climb * ball.climb))
    if ball.height <= RADIUS and ball.climb == 0.0:
        ball.velocity *= max(drag - surface.rolling * TICK_S / (length(before) + 1e-9), 0.0)
    else:
        climb = ball.climb * drag - GRAVITY * TICK_S * (1.0 + drag) / 2
        height = ball.height + (ball.climb + climb) * (TICK_S / 2)
        ball.velocity *= drag
        if height < RADIUS:
            fall = math.sqrt(max(climb * climb - 2 * GRAVITY * (RADIUS - height), 0.0))
            since = (-climb - fall) / GRAVITY
            climb = surface.bounce * fall - GRAVITY * since
            height = RADIUS + max(climb + GRAVITY * since / 2, 0.0) * since
            ball.velocity *= 1.0 - (1.0 - surface.skid) * min(fall / 6.0, 1.0)
            if fall < 1.5:
                height, climb = RADIUS, 0.0
        ball.height, ball.climb = height, climb
    ball.at += (before + ball.velocity) * (TICK_S / 2)


@kernel
def rolling_speed(surface: Surface, distance: float, arrival: float) -> float:
    """How hard to roll a ball so that it still has the speed `arrival` after `distance`."""
    floor = surface.rolling / DRAG
    return math.sqrt((arrival * arrival + floor) * math.exp(2 * DRAG * distance) - floor)


@kernel
def launch(distance: float, rise: float, seconds: float) -> tuple[float, float]:
    """The speed along the ground and the climb that carry a ball `distance` on and `rise` up."""
    speed, climb = distance / seconds, rise / seconds + GRAVITY * seconds / 2
    step = seconds / 8
    for _ in range(4):
        x, z, along, up = 0.0, 0.0, speed, climb
        for _ in range(8):
            drag = 1.0 / (1.0 + DRAG * step * math.sqrt(along * along + up * up))
            next_up = up * drag - GRAVITY * step * (1.0 + drag) / 2
            x += along * (1.0 + drag) * step / 2
            z += (up + next_up) * step / 2
            along, up = along * drag, next_up
        gain = speed / (x + 1e-9)
        speed, climb = speed + (distance - x) * gain * 1.2, climb + (rise - z) * gain
    return speed, climb

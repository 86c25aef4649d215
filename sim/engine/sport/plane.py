"""Places and velocities on the ground are complex numbers: x is real, and y imaginary."""

from __future__ import annotations

import math

from .compiling import kernel

TICK_S = 0.1


@kernel
def squared(vector: complex) -> float:
    return vector.real * vector.real + vector.imag * vector.imag


@kernel
def length(vector: complex) -> float:
    return math.sqrt(vector.real * vector.real + vector.imag * vector.imag)


@kernel
def dot(a: complex, b: complex) -> float:
    return a.real * b.real + a.imag * b.imag


@kernel
def unit(vector: complex) -> complex:
    size = length(vector)
    return vector * (1.0 / size) if size > 1e-9 else 1.0 + 0j


@kernel
def at_most(vector: complex, limit: float) -> complex:
    size = squared(vector)
    return vector * (limit / math.sqrt(size)) if size > limit * limit else vector


@kernel
def turned(vector: complex, angle: float) -> complex:
    return vector * complex(math.cos(angle), math.sin(angle))


@kernel
def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


@kernel
def ramp(value: float, zero: float, one: float) -> float:
    """From 0 to 1 as `value` goes from `zero` to `one`, and level beyond them."""
    return clamp((value - zero) / (one - zero), 0.0, 1.0)


@kernel
def nearest_share(start: complex, way: complex, place: complex) -> float:
    """How far, from 0 to 1, along `way` from `start` one comes closest to `place`."""
    return clamp(dot(place - start, way) / (squared(way) + 1e-9), 0.0, 1.0)

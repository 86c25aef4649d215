"""Rotations `xyzw` from directions, over whole arrays. Where these decide nothing, they are NaN."""

from __future__ import annotations

import numpy as np

from ..arrays import Floats, dot
from ..rotations import from_matrix, inverse, multiply, rotate

X, Y, Z = np.eye(3)

_TINY = 1e-9


def unit(vectors: Floats) -> Floats:
    """The directions (..., 3) of `vectors`."""
    length = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / np.where(length > _TINY, length, np.nan)


def either(first: Floats, otherwise: Floats) -> Floats:
    """The vectors or rotations of `first`, and where they are NaN those of `otherwise`."""
    return np.where(np.isnan(first).any(axis=-1, keepdims=True), otherwise, first)


def orient(rest_main: Floats, main: Floats, rest_second: Floats, second: Floats) -> Floats:
    """The rotations that turn `rest_main` along `main`, and `rest_second` nearest to `second`."""
    return from_matrix(_basis(main, second) @ np.swapaxes(_basis(rest_main, rest_second), -1, -2))


def swing(start: Floats, end: Floats) -> Floats:
    """The smallest rotations that turn `start` (..., 3) along `end`."""
    start, end = np.broadcast_arrays(unit(start), unit(end))
    # Between opposite directions, any half turn will do.
    across = np.cross(start, np.where(np.abs(start[..., :1]) < 0.9, X, Y))
    half = either(unit(start + end), across + 0 * end)
    return unit(np.concatenate([np.cross(start, half), dot(start, half)[..., None]], axis=-1))


def aim(parent: Floats, rest: Floats, direction: Floats, via: Floats) -> Floats:
    """The world rotations that point a bone along `direction`, untwisted from its `parent`.

    Any rule for the twist whirls in one direction. This one does so opposite `via`.
    """
    local = rotate(inverse(parent), direction)
    return multiply(parent, multiply(swing(via, local), swing(rest, via)))


def _basis(main: Floats, second: Floats) -> Floats:
    first, third = np.broadcast_arrays(unit(main), unit(np.cross(unit(main), unit(second))))
    return np.stack([first, np.cross(third, first), third], axis=-1)

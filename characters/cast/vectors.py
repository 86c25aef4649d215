"""Small helpers for directions, turns and waves, all over whole arrays."""

from __future__ import annotations

import numpy as np

from ...motion.arrays import Floats

Vector = tuple[float, float, float] | Floats
Amount = float | Floats

# A figure faces +Z with Y up, so its left is +X.
SIDES = (("left", 1.0), ("right", -1.0))


def vector(x: Amount = 0.0, y: Amount = 0.0, z: Amount = 0.0) -> Floats:
    """(..., 3) from components that broadcast together."""
    return np.stack(np.broadcast_arrays(x, y, z), axis=-1).astype(float)


def rotation(pitch: Amount = 0.0, yaw: Amount = 0.0, roll: Amount = 0.0) -> Floats:
    """(..., 3, 3) from radians: roll first, then pitch, then yaw.

    Positive pitch lowers the nose, yaw turns it to the left, and roll tips the top to the right.
    """
    return _about(1, yaw) @ _about(0, pitch) @ _about(2, roll)


def wave(cycles: Amount) -> Floats:
    """A sine of period one."""
    return np.asarray(np.sin(2 * np.pi * cycles))


def swell(phase: Floats, start: float = 0.0, end: float = 1.0) -> Floats:
    """Zero outside `start` to `end`, rising smoothly to one half way between them."""
    return np.sin(np.pi * np.clip((phase - start) / (end - start), 0, 1)) ** 2


def _about(axis: int, angle: Amount) -> Floats:
    first, second = (axis + 1) % 3, (axis + 2) % 3
    matrix = np.zeros((*np.shape(angle), 3, 3))
    matrix[..., axis, axis] = 1
    matrix[..., first, first] = matrix[..., second, second] = np.cos(angle)
    matrix[..., second, first] = np.sin(angle)
    matrix[..., first, second] = -np.sin(angle)
    return matrix

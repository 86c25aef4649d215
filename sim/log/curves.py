"""A person's run as a uniform cubic B-spline on a grid, with bumps where that strays too far.

Unlike straight lines between keyframes it has no corners, so speeds and turns can be read from it.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .container import Integers

Path = NDArray[np.float64]  # (N, 2) metres, one row a tick

BUMP_GRID_M = 0.1
WIDEST_BUMP = 16


class Spacing(NamedTuple):
    ticks: int  # between control points
    grid_m: float

    def controls(self, rows: int) -> int:
        """How many control points a path of that many rows has."""
        return -(-rows // self.ticks) + 3


class Curve(NamedTuple):
    controls: Integers  # (K, 2), in steps of the grid
    bumps: Integers  # (B, 4): tick, half-width in ticks, and x and y in steps of BUMP_GRID_M


def draw(curve: Curve, rows: int, spacing: Spacing) -> Path:
    points = curve.controls.T * spacing.grid_m
    fours = np.lib.stride_tricks.sliding_window_view(points, 4, axis=1)
    path = (np.ascontiguousarray(fours) @ basis(spacing.ticks).T).reshape(2, -1)[:, :rows].T
    add_bumps(path, curve.bumps)
    return path


def basis(ticks: int) -> NDArray[np.float64]:
    """(ticks, 4): the weights of four control points at each tick of the stretch that they rule."""
    u = np.arange(ticks) / ticks
    v = 1 - u
    return np.stack([v**3, 3 * u**3 - 6 * u**2 + 4, 3 * v**3 - 6 * v**2 + 4, u**3], axis=1) / 6


def add_bumps(path: Path, bumps: Integers) -> None:
    for width in np.unique(bumps[:, 1]):
        alike = bumps[bumps[:, 1] == width]
        offsets = np.arange(1 - width, width)
        ticks = alike[:, :1] + offsets
        inside = (ticks >= 0) & (ticks < len(path))
        shape = BUMP_GRID_M * (1 - (offsets / width) ** 2) ** 2
        for axis in range(2):
            np.add.at(path[:, axis], ticks[inside], (alike[:, 2 + axis, None] * shape)[inside])

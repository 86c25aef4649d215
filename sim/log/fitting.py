"""Finds curves and keyframes that stay within a bound. Only writing a log needs it."""

from __future__ import annotations

import numba
import numpy as np
from numpy.typing import NDArray
from scipy.linalg import solveh_banded

from .container import Integers
from .curves import BUMP_GRID_M, Curve, Path, Spacing, add_bumps, basis, draw

_STIFFNESS = 0.006  # against jerk, which costs bits; it also settles the ends of a short path
# Half-width, and the share of the error that is taken out. The last mends whatever is left.
_BUMP_ROUNDS = ((5, 0.6), (4, 0.7), (3, 0.7), (2, 0.8), (1, 1.0))
_LONGEST_GAP = 100
_PATIENCE = 3


def fit_curve(path: Path, spacing: Spacing, bound_m: float) -> Curve:
    controls = np.rint(_least_squares(path, spacing) / spacing.grid_m).astype(np.int64)
    bumps = np.empty((0, 4), np.int64)
    error = draw(Curve(controls, bumps), len(path), spacing) - path
    for width, share in _BUMP_ROUNDS:
        squared = error[:, 0] ** 2 + error[:, 1] ** 2
        ticks = np.flatnonzero(squared > bound_m**2)
        if len(ticks) == 0:
            break
        if width > 1:
            around = np.clip(ticks[:, None] + np.arange(-2, 3), 0, len(path) - 1)
            ticks = ticks[squared[ticks] >= squared[around].max(axis=1)]
        steps = np.rint(-share * error[ticks] / BUMP_GRID_M).astype(np.int64)
        added = np.column_stack([ticks, np.full(len(ticks), width), steps])
        add_bumps(error, added)
        bumps = np.concatenate([bumps, added])
    return Curve(controls, bumps[np.argsort(bumps[:, 0], kind="stable")])


def _least_squares(path: Path, spacing: Spacing) -> Path:
    """(K, 2) control points, metres."""
    count = spacing.controls(len(path))
    stretches = count - 3
    padded = np.pad(
        path.T, ((0, 0), (0, stretches * spacing.ticks - len(path))), "reflect", reflect_type="odd"
    )
    weights, jerk = basis(spacing.ticks), np.array([1, -3, 3, -1])
    gram = weights.T @ weights + _STIFFNESS * np.outer(jerk, jerk)
    pulls = padded.reshape(2, stretches, spacing.ticks) @ weights
    bands, sums = np.zeros((4, count)), np.zeros((2, count))
    for first in range(4):
        sums[:, first : first + stretches] += pulls[..., first]
        for second in range(first, 4):
            bands[second - first, first : first + stretches] += gram[first, second]
    return solveh_banded(bands, sums.T, lower=True, check_finite=False)


@numba.njit(cache=True, nogil=True)
def _mark_keyframes(
    path: NDArray[np.float64], rounded: NDArray[np.float64], bound_m: float, keys: NDArray[np.bool_]
) -> None:
    """Sets `keys` (T,) so that lines between those rows of `rounded` stay near `path`, (T, 3)."""
    start, last = 0, len(path) - 1
    keys[0] = True
    while start < last:
        best = end = start + 1
        while end < last and end - best < _PATIENCE and end - start < _LONGEST_GAP:
            end += 1
            fits = True
            for tick in range(start + 1, end):
                share, squared = (tick - start) / (end - start), 0.0
                for axis in range(3):
                    drawn = rounded[start, axis] * (1 - share) + rounded[end, axis] * share
                    squared += (drawn - path[tick, axis]) ** 2
                if squared > bound_m**2:
                    fits = False
                    break
            if fits:
                best = end
        keys[best] = True
        start = best


def keyframes(path: NDArray[np.float64], grid_m: Path, bound_m: float) -> tuple[Integers, Integers]:
    """Ticks (K,) and places (K, 3), in steps of `grid_m` (3,), for a path (T, 3)."""
    steps, keys = np.rint(path / grid_m), np.zeros(len(path), np.bool_)
    _mark_keyframes(path, steps * grid_m, bound_m, keys)
    return np.flatnonzero(keys), steps[keys].astype(np.int64)

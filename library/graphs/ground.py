"""Places on the floor as complex numbers z + ix, so that a turn about Y is a product."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter1d

from ...motion.arrays import Floats

Spots = Any  # Arrays of complex numbers, whose parts NumPy's types cannot follow.


def flat(points: Floats) -> Spots:
    """(...,) from points (..., 3)."""
    return points[..., 2] + 1j * points[..., 0]


def raised(spots: Spots, heights: Floats | float = 0.0) -> Floats:
    """Points (..., 3) over `spots` (...,)."""
    points = np.empty((*np.shape(spots), 3))
    points[..., 0], points[..., 1], points[..., 2] = spots.imag, heights, spots.real
    return points


def smoothed(values: NDArray[Any], frames: float) -> NDArray[Any]:
    """A Gaussian mean along the first axis, whose deviation is so many `frames`."""
    return gaussian_filter1d(values, frames, axis=0, mode="nearest")


def ease(share: Floats) -> Floats:
    """From 0 to 1, with neither speed nor acceleration at the ends."""
    share = np.clip(share, 0, 1)
    return share - np.sin(2 * np.pi * share) / (2 * np.pi)

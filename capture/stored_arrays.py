"""Checks of the arrays in an archive, so that kernels, which check nothing, can trust them.

Each raises ValueError with the cause.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .formats.limits import MAX_VALUE


def check_shape(values: NDArray[Any], *shape: int) -> None:
    if values.shape != shape:
        raise ValueError(f"an array has the shape {values.shape}, not {shape}")


def check_numbers(
    values: NDArray[Any], *shape: int, largest: float = MAX_VALUE, gaps: bool = False
) -> None:
    """Floats no larger than `largest`. With `gaps`, some may be NaN."""
    check_shape(values, *shape)
    if values.dtype.kind != "f":
        raise ValueError(f"an array holds {values.dtype}, not fractions")
    if not gaps and np.isnan(values).any():
        raise ValueError("a number is missing")
    if (np.abs(values) > largest).any():
        raise ValueError("a number is far too large")


def check_indices(values: NDArray[Any], limit: int, *shape: int) -> None:
    """Whole numbers from 0 up to, but not at, `limit`."""
    check_shape(values, *shape)
    if values.dtype.kind not in "iu":
        raise ValueError(f"an array holds {values.dtype}, not indices")
    if values.size and not 0 <= int(values.min()) <= int(values.max()) < limit:
        raise ValueError("an index is out of range")

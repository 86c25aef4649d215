"""Names for the array types that all layers pass around, and small functions of whole arrays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]


def present(points: Floats) -> Bools:
    """Which (...,) of `points` (..., 3) are not missing."""
    return np.isfinite(points[..., 0] + points[..., 1] + points[..., 2])


def dot(a: Floats, b: Floats) -> Floats:
    """(...,) from two arrays (..., N)."""
    return np.einsum("...i,...i->...", a, b)


def unit(vectors: Floats | tuple[float, ...]) -> Floats:
    """(..., N) of length one. Zero stays zero."""
    vectors = np.asarray(vectors)
    return vectors / np.maximum(np.sqrt(dot(vectors, vectors)), 1e-12)[..., None]


def ease(share: Floats | float) -> Floats:
    """Rises from 0 to 1 as `share` does, level at both ends and constant beyond them."""
    clipped = np.clip(share, 0.0, 1.0)
    return np.asarray(clipped * clipped * (3 - 2 * clipped))


def median_of_known(values: Floats) -> Floats:
    """Along the last axis, and NaN without a warning where nothing is known."""
    middle = np.isfinite(values).sum(axis=-1, keepdims=True) // 2
    return np.take_along_axis(np.sort(values), np.minimum(middle, values.shape[-1] - 1), -1)[..., 0]

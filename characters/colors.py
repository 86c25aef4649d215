"""Files and photos hold colours in sRGB, as a screen shows them. Meshes hold them linear."""

from __future__ import annotations

import numpy as np

from ..motion.arrays import Floats


def to_linear(srgb: Floats) -> Floats:
    """From 0 to 1, in the same shape and precision."""
    return np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)


def to_srgb(linear: Floats) -> Floats:
    linear = np.clip(linear, 0, 1)
    return np.where(linear <= 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)


def linear_rgb(color: str) -> Floats:
    """(3,) linear RGB from sRGB "#rrggbb"."""
    return to_linear(np.array(list(bytes.fromhex(color[1:]))) / 255)


def linear_colors(srgb: Floats, full_scale: float | None = None) -> Floats:
    """Linear float32 colours from 0 to 1, of the same shape.

    Args:
        full_scale: The value of white. Without it, 1 or 255, whichever the values suggest.
    """
    values = np.nan_to_num(np.asarray(srgb, dtype=np.float64))
    if full_scale is None:
        full_scale = 255.0 if values.max(initial=0) >= 2 else 1.0
    return to_linear(np.clip(values / full_scale, 0, 1)).astype(np.float32)

"""What is behind the lips: a dark lining, two rows of teeth and a tongue."""

from __future__ import annotations

import numpy as np

from ...motion.arrays import Floats, ease
from ..cast.vectors import vector
from ..colors import linear_rgb
from .pieces import Piece, globe, pod, strips
from .skin import LIP_ANGLES

THROAT, TONGUE = linear_rgb("#2a0a0e"), linear_rgb("#d9626a")


def lining(rim: Floats, lip_color: Floats) -> Piece:
    """A pouch from the `rim` (N, 3) of the lips. Its vertices are rings of N."""
    depth = np.array([0, 0.0025, 0.012, 0.03, 0.045])[:, None]
    height = np.array([0, 0.0015, 0.009, 0.015, 0])[:, None] * np.sin(LIP_ANGLES)
    width = np.array([1, 1, 0.95, 0.62, 0])[:, None]
    rings = vector(rim[:, 0] * width, rim[:, 1] + height, rim[:, 2] - depth)
    colors = np.repeat([0.8 * lip_color, 0.3 * lip_color, THROAT, THROAT, THROAT], len(rim), axis=0)
    numbers = np.arange(len(colors)).reshape(len(rings), -1)
    return Piece(rings.reshape(-1, 3), strips(numbers[::-1]), colors)


def teeth(lips: Floats, color: Floats, gaps: float, *, upper: bool) -> Piece:
    """One row behind the line of the `lips` (N, 3), with `gaps` from 0 to 1 between the teeth."""
    edges = np.array([0, 0.29, 0.53, 0.73, 0.88, 1])
    half = (edges[:-1, None] + np.diff(edges)[:, None] * [0, 0.16, 0.84]).ravel()
    along = np.concatenate([[-1], -half[:0:-1], half, [1]])
    gap = gaps * np.isin(np.abs(along), edges)
    middle, half_width = lips[len(lips) // 2], (lips[-1, 0] - lips[0, 0]) / 2
    x = along * half_width * (1.0 if upper else 0.85)
    back = (0.0065 if upper else 0.009) + 0.004 * along**2
    z = np.interp(x, lips[:, 0], lips[:, 2]) - back
    # Around one tooth: up its front, and down its back.
    low, high = (-0.0045, 0.009) if upper else (-0.013, -0.004)
    y = np.array([high, high - 0.002, low + 0.002, low, low, high])
    out = np.array([-0.001, 0, 0, -0.0008, -0.003, -0.003])
    biting = (y == (low if upper else high)) * (1 if upper else -1)
    rise = middle[1] + 0.003 * along[:, None] ** 2 + 0.0008 * gap[:, None] * biting
    rings = vector(x[:, None], rise + y, z[:, None] + out)
    # No light of the stage is shut out by the lips, so their shadow is painted on.
    light = (1 - 0.85 * ease(along**2)) * (1 - 0.45 * gap) * (1 if upper else 0.7)
    return pod(rings[::-1], light[::-1, None, None] * color)


def tongue(lips: Floats) -> tuple[Piece, Floats]:
    """The tongue, and the offsets (V, 3) that put it out."""
    sphere = globe([0, 25, 50, 80, 110, 145, 180], 12)
    middle, half_width = lips[len(lips) // 2], (lips[-1, 0] - lips[0, 0]) / 2
    rings = middle + (0, -0.0065, -0.03) + sphere * (0.58 * half_width, 0.0055, 0.018)
    piece = pod(rings, TONGUE * (0.1 + 0.7 * ease((sphere[..., 2:] + 0.8) / 1.7)))
    tip = ease((piece.vertices[:, 2] - middle[2] + 0.048) / 0.036)
    return piece, vector(y=0.008 * tip**0.5 - 0.009 * tip**4, z=0.03 * tip)

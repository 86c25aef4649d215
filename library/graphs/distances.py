"""How far apart two windows of motion are, once one is turned and shifted onto the other.

The best turn and shift on the floor have a closed form (Kovar, Gleicher and Pighin, 2002), in which
a pair of windows meets only in dot products. So all pairs are a few matrix products.
"""

from __future__ import annotations

import numpy as np

from ...motion.arrays import Bools, Floats, Ints
from .ground import flat
from .kinematics import world_poses
from .material import Material
from .parts import Part

SAMPLES = 5  # Poses of a window that are compared.
_FEET = 2.0  # Feet count more, as a difference there must be stepped off.


class Windows:
    """The `blend` frames from each frame on, as weighted clouds of points.

    Attributes:
        whole: (N,), whether the window, and a frame on either side, lie inside one clip.
    """

    def __init__(self, material: Material, part: Part, blend: int) -> None:
        frames = np.arange(len(material))
        weights = np.concatenate([dancer.weights for dancer in material.dancers])
        weights[[at for foot in material.feet for at in set(foot)]] *= _FEET
        weights = weights[part.joints] * ~part.sockets
        if not weights.any():  # Only short bones, as in a hand.
            weights = 1.0 * ~part.sockets
        used = np.flatnonzero(weights)
        points = world_poses(part.parents, *part.local(material, frames))[0][:, used]
        spots, course = flat(points), material.course
        if part.carries:
            spots = spots * np.exp(1j * course.yaw)[:, None] + course.spot[:, None]
        clips = material.clip_of(frames)
        first, last = material.starts[clips], material.starts[clips + 1] - 1
        self.whole: Bools = (frames > first) & (frames + blend <= last)
        offsets = np.linspace(0, blend - 1, SAMPLES).round().astype(int)
        picks = np.minimum(frames[:, None] + offsets, last[:, None])
        shares = np.tile(weights[used], SAMPLES) / (SAMPLES * weights.sum())
        spots = spots[picks].reshape(len(frames), -1)
        heights = points[..., 1][picks].reshape(len(frames), -1)
        if part.carries:
            spots -= (spots @ shares)[:, None]
        self._turns = part.carries
        self._spots = (spots * np.sqrt(shares)).astype(np.complex64)
        self._heights = ((heights - heights.mean(axis=0)) * np.sqrt(shares)).astype(np.float32)
        self._sizes = (np.abs(self._spots) ** 2 + self._heights**2).sum(axis=1)

    def distances(self, rows: Ints, columns: Ints | slice = slice(None)) -> Floats:
        """(rows, columns), the RMS distance of the points, metres."""
        level = self._spots[rows].conj() @ self._spots[columns].T
        squares = np.abs(level) if self._turns else level.real.copy()
        squares += self._heights[rows] @ self._heights[columns].T
        squares *= -2
        squares += self._sizes[rows, None]
        squares += self._sizes[columns]
        return np.sqrt(np.maximum(squares, 0, out=squares), out=squares)

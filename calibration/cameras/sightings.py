"""Points in cameras' pictures. `sightings_file` reads them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...motion.arrays import Floats, Ints

UNLABELED = -1


@dataclass(frozen=True, eq=False)
class Sightings:
    """One row for each time that a camera saw a point, in any order.

    Attributes:
        cameras: The C names.
        points: The P names of the labeled points.
        frame: (N,) frame numbers.
        camera: (N,) indices into `cameras`.
        point: (N,) indices into `points`, or UNLABELED.
        pixels: (N, 2) from the top left, all finite.
    """

    cameras: tuple[str, ...]
    points: tuple[str, ...]
    frame: Ints
    camera: Ints
    point: Ints
    pixels: Floats

    @classmethod
    def from_dense(
        cls,
        pixels: Floats,
        cameras: Sequence[str],
        points: Sequence[str] | None = None,
        frames: Ints | None = None,
    ) -> Sightings:
        """From (T, C, P, 2), NaN where unseen. Without `points` they are unlabeled."""
        row, camera, point = np.nonzero(np.isfinite(pixels).all(axis=-1))
        return cls(
            tuple(cameras),
            tuple(points or ()),
            row if frames is None else np.asarray(frames)[row],
            camera,
            point if points else np.full(len(row), UNLABELED),
            pixels[row, camera, point],
        )

    def __len__(self) -> int:
        return len(self.frame)

    @property
    def frames(self) -> Ints:
        """(T,) the rising numbers of the frames in which anything was seen."""
        return np.unique(self.frame)

    def labeled(self) -> Floats:
        """(T, C, P, 2) over `frames`, NaN where unseen. A label given twice counts as unseen."""
        frames, row = np.unique(self.frame, return_inverse=True)
        named = self.point != UNLABELED
        shape = len(frames), len(self.cameras), len(self.points)
        cell = np.ravel_multi_index((row[named], self.camera[named], self.point[named]), shape)
        dense = np.full((np.prod(shape), 2), np.nan)
        dense[cell] = self.pixels[named]
        dense[cell[(dense[cell] != self.pixels[named]).any(axis=1)]] = np.nan
        return dense.reshape(*shape, 2)

    def blobs(self) -> Floats:
        """(T, C, K, 2) over `frames`: every point whatever its label, padded with NaN."""
        frames, row = np.unique(self.frame, return_inverse=True)
        view = row * len(self.cameras) + self.camera
        order = np.argsort(view, kind="stable")
        slot = np.arange(len(view)) - np.searchsorted(view[order], view[order])
        dense = np.full((len(frames), len(self.cameras), slot.max(initial=-1) + 1, 2), np.nan)
        dense[row[order], self.camera[order], slot] = self.pixels[order]
        return dense

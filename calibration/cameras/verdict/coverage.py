"""How much of each picture a target has visited, and where in the room the rig can measure."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ....motion.arrays import Floats, Ints
from ..camera import Camera, Rig
from ..fitting.bundle import slopes

GRID = (8, 6)  # Cells along a picture's longer and shorter side.
_MOST_CELLS = 60_000


def coverage_grid(camera: Camera, pixels: Floats) -> Ints:
    """How many of the pixels (..., 2) lie in each cell, (rows, columns). Grids add up."""
    columns, rows = GRID if camera.size[0] >= camera.size[1] else GRID[::-1]
    cells = (pixels[camera.contains(pixels)] + 0.5) / camera.size * (columns, rows)
    x, y = np.minimum(cells.astype(int), (columns - 1, rows - 1)).T
    return np.bincount(y * columns + x, minlength=rows * columns).reshape(rows, columns)


def emptiest_side(grid: Ints) -> str:
    """The half of the picture with the fewest cells visited."""
    rows, columns = (side // 2 for side in grid.shape)
    halves = {
        "top": grid[:rows],
        "bottom": grid[rows:],
        "left": grid[:, :columns],
        "right": grid[:, columns:],
    }
    return min(halves, key=lambda side: np.count_nonzero(halves[side]))


@dataclass(frozen=True, eq=False)
class Volume:
    """The N cubes of the room in which a marker can be measured.

    Attributes:
        cell_m: Their side.
        centres: (N, 3), metres.
        cameras: (N,) how many see each centre.
        error_mm: (N,) the RMS error that image noise gives a point there.
    """

    cell_m: float
    centres: Floats
    cameras: Ints
    error_mm: Floats

    @property
    def cubic_metres(self) -> float:
        return len(self.centres) * self.cell_m**3


def usable_volume(
    rig: Rig, *, noise_px: float = 0.3, within_mm: float = 3.0, least_cameras: int = 2
) -> Volume:
    """Where, between the floor and the highest camera, enough cameras fix a point well enough.

    The search reaches as far beyond the cameras as half the rig is wide. It knows of no walls.
    """
    places = np.array([camera.position for camera in rig] + [np.zeros(3)])
    margin = np.ptp(places, axis=0).max() / 2 + 1e-3
    low, high = places.min(axis=0) - margin, places.max(axis=0) + margin
    low[1], high[1] = 0.0, max(places[:, 1].max(), min(margin, 2.0))
    cell = float(np.prod(high - low) / _MOST_CELLS) ** (1 / 3)
    axes = [np.arange(start + cell / 2, end, cell) for start, end in zip(low, high, strict=True)]
    centres = np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1).reshape(-1, 3)
    counts, stiffness = np.zeros(len(centres), int), np.zeros((len(centres), 3, 3))
    for camera in rig:
        seen = camera.contains(camera.project(centres))
        shift = slopes(camera, centres[seen, None], centres[seen], lens=False)[1][:, 0, :, 3:]
        stiffness[seen] += shift.swapaxes(1, 2) @ shift
        counts += seen
    enough = counts >= max(least_cameras, 2)
    centres, counts = centres[enough], counts[enough]
    variance = np.einsum("nii->n", np.linalg.inv(stiffness[enough] + 1e-6 * np.eye(3)))
    error_mm = 1000 * noise_px * np.sqrt(variance)
    good = error_mm <= within_mm
    return Volume(cell, centres[good], counts[good], error_mm[good])

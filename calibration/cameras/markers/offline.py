"""Whole recordings of image points as takes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ....capture.formats.limits import MAX_SAMPLES
from ....capture.tracking.models import Progress
from ....motion import BunrakuError, Take
from ....motion.arrays import Floats, median_of_known
from ....motion.errors import warn
from ..camera import Rig
from ..markerless.filmed import Filmed
from ..sightings import UNLABELED, Sightings
from ..triangulation import triangulate
from .cloud import TOLERANCE_PX
from .tracker import TOLERANCES, MarkerTracker

LEFT_OUT = 0.5  # A camera with this share of its labeled points rejected is named.


def triangulate_sightings(
    rig: Rig,
    sightings: Sightings,
    rate: float,
    *,
    tolerance_px: float | None = None,
    progress: Progress | None = None,
) -> Filmed:
    """Every frame from the first to the last. Labeled points keep their names, and the others
    are matched across the cameras and follow as `*0`, `*1` and so on."""
    rig, frames = rig.select(sightings.cameras), sightings.frames
    if len(rig) < 2:
        raise BunrakuError(f"only camera '{rig.names[0]}' saw anything. It takes two or more.")
    first, count = int(frames[0]), int(frames[-1] - frames[0]) + 1
    if (
        count * len(rig) * max(len(sightings.points), len(sightings) // len(frames))
        > 8 * MAX_SAMPLES
    ):
        raise BunrakuError(
            f"its frames run from {first} to {frames[-1]}, which is too many. Count them by ones."
        )

    def spread(pixels: Floats, seen_in: np.ndarray) -> Floats:
        every = np.full((count, *pixels.shape[1:]), np.nan)
        every[seen_in - first] = pixels
        return every

    parts = []
    if sightings.points:
        pixels = spread(sightings.labeled(), frames)
        parts.append(_labeled(rig, pixels, sightings.points, rate, tolerance_px))
    if (nameless := sightings.point == UNLABELED).any():
        columns = ("frame", "camera", "point", "pixels")
        rest = replace(sightings, **{key: getattr(sightings, key)[nameless] for key in columns})
        parts.append(
            track_blobs(rig, spread(rest.blobs(), rest.frames), rate, tolerance_px, progress)
        )
    points = np.concatenate([part.take.points for part in parts], axis=1)
    names = tuple(name for part in parts for name in part.take.names)
    if not np.isfinite(points).any():
        raise BunrakuError(
            "no two cameras agree on any point. Check that the rig is theirs and that they are "
            "named alike, or raise --tolerance."
        )
    return replace(parts[0], take=Take(points, names, rate, first_frame=max(first, 0)))


def track_blobs(
    rig: Rig, blobs: Floats, rate: float, tolerance_px: float | None, progress: Progress | None
) -> Filmed:
    """The clouds of pixels (T, C, K, 2). A column of the take follows no one marker.

    A camera that is bumped on the way is named in a warning, and recovered if it can be.
    """
    tracker, clouds, noticed = MarkerTracker(rig, tolerance_px), [], {}
    residuals, used = np.empty(blobs.shape[:2]), np.isfinite(blobs[..., 0]).sum(axis=2) > 0
    for frame, views in enumerate(blobs):
        clouds.append(tracker.step(frame / rate, views))
        residuals[frame] = tracker.residuals_px
        noticed = {name: noticed.get(name, frame) for name in tracker.bumped}
        used[frame, [rig.index(name) for name in noticed]] = False
        for name in tracker.recoverable:
            try:
                recovery = tracker.recover(name)
            except BunrakuError:
                continue
            tracker.adopt(recovery.camera)
            warn(f"by frame {noticed[name]}, {recovery}")
        if progress:
            progress((frame + 1) / len(blobs))
    for name in tracker.bumped:
        warn(
            f"camera '{name}' does not fit the others from frame {noticed[name]} on, and is left "
            "out. It may have been bumped: calibrate the rig again."
        )
    points = padded(clouds)
    expected = np.sort(np.isfinite(blobs[..., 0]).sum(axis=2), axis=1)[:, -2].sum()
    if 0 < (made := sum(map(len, clouds))) < expected / 2:
        warn(
            f"only {made / expected:.0%} as many points were made as the cameras saw blobs. The "
            "rig may be out of date, reflections unmasked, or the cameras too few."
        )
    take = Take(points, tuple(f"*{column}" for column in range(points.shape[1])), rate)
    return Filmed(take, rig, used.mean(axis=0), median_of_known(residuals.T), np.zeros(len(rig)))


def padded(rows: Sequence[Floats]) -> Floats:
    """(N, K, D) of N arrays (k, D), with NaN after each one's last."""
    every = np.full((len(rows), max(map(len, rows)), rows[0].shape[1]), np.nan)
    for wide, row in zip(every, rows, strict=True):
        wide[: len(row)] = row
    return every


def _labeled(
    rig: Rig, pixels: Floats, names: tuple[str, ...], rate: float, tolerance_px: float | None
) -> Filmed:
    if tolerance_px is None:  # Twice, since wrong sightings swell the first estimate.
        tolerance_px = np.inf
        for _ in range(2):
            some = triangulate(rig, pixels[:: 1 + len(pixels) // 300], tolerance_px=tolerance_px)
            usual = float(median_of_known(some.errors_px.ravel()))
            tolerance_px = max(TOLERANCE_PX, TOLERANCES * usual)
    made = triangulate(rig, pixels, tolerance_px=tolerance_px)
    errors = np.swapaxes(made.errors_px, 0, 1).reshape(len(rig), -1)
    for name, kept, own in zip(rig.names, made.used.sum(axis=(0, 2)), errors, strict=True):
        if kept < LEFT_OUT * (seen := np.isfinite(own).sum()):
            warn(
                f"camera '{name}' disagrees with the others on {1 - kept / seen:.0%} of its "
                "points, which are left out. It may have been bumped: calibrate the rig again."
            )
    take, used = Take(made.points, names, rate), made.used.any(axis=2).mean(axis=0)
    return Filmed(take, rig, used, median_of_known(errors), np.zeros(len(rig)))

"""A few hundred frames that stand for a whole calibration."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...motion import BunrakuError
from ...motion.arrays import Floats, present
from ...motion.wording import listed
from ..solving.rigid import fit_rigid

MAX_POSES = 300
NEIGHBOURS = 4


def evenly(points: Floats, most: int) -> Floats:
    """Up to `most` evenly spaced frames of those that show anything, and all that it takes to
    show each marker."""
    seen = present(points)
    shown = np.flatnonzero(seen.any(axis=1))
    rows = shown[np.linspace(0, len(shown) - 1, min(most, len(shown))).round().astype(int)]
    return points[np.union1d(rows, seen.argmax(axis=0)[~seen[rows].any(axis=0)])]


def spanning_poses(points: Floats, names: Sequence[str], slack: Floats) -> Floats:
    """(S, M, 3) of `points` (T, M, 3). The first stands, and is made complete.

    `slack` (M, M) is low for markers that move together.
    """
    first = _completed(points[_standing(points)], points, slack)
    if lost := [name for name, seen in zip(names, present(first), strict=True) if not seen]:
        raise BunrakuError(
            f"no frame shows {listed(lost)} together with three other markers. "
            "Record the calibration again with these in view."
        )
    if len(points) == 1:
        return first[None]
    return np.concatenate([first[None], evenly(points, MAX_POSES - 1)])


def _standing(points: Floats) -> int:
    """The most usual of the frames that are about as tall as any, and as complete."""
    counts = present(points).sum(axis=1)
    rows = np.flatnonzero(counts >= 0.9 * counts.max())
    heights = points[rows, :, 1] - np.nanmean(points[rows, :, 1], axis=1, keepdims=True)
    tallness = np.nanstd(heights, axis=1)
    tall = tallness >= 0.95 * np.quantile(tallness, 0.9)
    rows, heights = rows[tall], heights[tall]
    heights = heights[:, np.isfinite(heights).any(axis=0)]
    oddness = np.nanmean(np.abs(heights - np.nanmedian(heights, axis=0)), axis=1)
    return int(rows[np.argmin(oddness - 0.02 * counts[rows])])


def _completed(pose: Floats, points: Floats, slack: Floats) -> Floats:
    """Each missing marker comes from the frame in which its neighbours lie most alike."""
    pose = pose.copy()
    for marker in np.tile(np.flatnonzero(~present(pose)), 2):
        if present(pose[marker]):
            continue
        donors = points[present(points[:, marker])]
        usable = np.flatnonzero(present(pose) & present(donors).any(axis=0))
        nearest = usable[np.argsort(slack[marker, usable])]
        for near in (nearest[:NEIGHBOURS], nearest[: 2 * NEIGHBOURS], nearest):
            rotation, shift = fit_rigid(donors[:, near], pose[near])
            moved = donors @ np.swapaxes(rotation, 1, 2) + shift[:, None]
            if (fitted := moved[present(moved[:, marker])]).size:
                misses = np.linalg.norm(fitted[:, near] - pose[near], axis=2)
                pose[marker] = fitted[np.nan_to_num(misses, nan=0.02).sum(axis=1).argmin(), marker]
                break
    return pose

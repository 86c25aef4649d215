"""The time between videos that were not started together.

Two cameras' sightings of a moving point lie on each other's epipolar lines only if they are of
the same instant. Each pair of videos is slid along the other, and then all pairs are reconciled.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from numba import njit

from ....motion.arrays import Floats
from ..camera import Rig
from ..triangulation import essential_matrices

OVERLAP = 0.4  # The least share of the shorter video that two have in common.
LONGEST_S = 30.0
COMPARED_FRAMES, COMPARED_BLOBS = 150, 12
# Farther than this from its line, as an angle, a sighting is just wrong: landmarks, then blobs.
LANDMARK_CAP, BLOB_CAP = 0.03, 0.002
LOST = 0.6
GAIN = 0.93  # An offset must leave less than this share of the error, or none is believed.


def find_offsets(rig: Rig, tracks: Sequence[Floats], rate: float, *, labeled: bool) -> Floats:
    """(C,), frames: camera c shows at `i + offsets[c]` what all show at one instant i.

    The least is 0. All are, if the videos fit as they are or nothing moves in them. Unlabeled
    blobs give whole frames.

    Args:
        tracks: Each camera's pixels (T, K, 2) at `rate`, NaN where unseen. T may differ.
    """
    rays = [camera.undistort(track) for camera, track in zip(rig, tracks, strict=True)]
    essentials, curves = essential_matrices(rig), {}
    most = min(round(LONGEST_S * rate), max(map(len, rays)))
    lags, cap = np.arange(-most, most + 1), LANDMARK_CAP if labeled else BLOB_CAP
    for a, b in combinations(range(len(rig)), 2):
        curves[a, b] = costs = np.empty(len(lags))
        _slide(essentials[a, b], rays[a], rays[b], labeled, cap, costs)
        curves[b, a] = costs[::-1]

    def costs_of(camera: int, offsets: Floats, placed: Sequence[int], at: Floats) -> Floats:
        others = [other for other in placed if other != camera]
        costs = (np.interp(at - offsets[o], lags, curves[o, camera], 1, 1) for o in others)
        return sum(costs, np.zeros(len(at)))

    def total(offsets: Floats) -> float:
        return sum(costs_of(c, offsets, every, offsets[[c]])[0] for c in every)

    every, guesses = range(len(rig)), []
    for first in every:  # Each starts once, as any one may have seen little.
        offsets, placed = np.zeros(len(rig)), [first]
        for camera in [c for c in every if c != first] + [*every] * 2:
            at = lags[np.argsort(np.abs(lags), kind="stable")].astype(float)
            offsets[camera] = at[np.argmin(costs_of(camera, offsets, placed, at))]
            placed = sorted({*placed, camera})
        guesses.append(offsets)
    offsets = min(guesses, key=total)
    if not total(offsets) < GAIN * total(np.zeros(len(rig))):
        return np.zeros(len(rig))
    # One that fits no other at any time must not cut their start off.
    best = np.array(
        [min(costs_of(c, offsets, [o], offsets[[c]])[0] for o in every if o != c) for c in every]
    )
    if (lost := best > max(LOST, best.min())).any():
        offsets[lost] = offsets[~lost].min()
    for camera in np.flatnonzero(~lost).tolist() * (4 if labeled else 0):
        near = offsets[camera] + np.array([-1.0, 0, 1])
        before, here, after = costs_of(camera, offsets, every, near)
        if (bend := before - 2 * here + after) > 0:
            offsets[camera] += np.clip((before - after) / (2 * bend), -0.5, 0.5)
    return offsets - offsets.min()


def aligned(tracks: Sequence[Floats], offsets: Floats, *, labeled: bool) -> Floats:
    """(T, C, K, ...) of each camera's (T, K, ...), over the time that two or more of them filmed.

    Frame 0 is the first instant that all filmed. Labeled points are interpolated.
    """
    ends = sorted(len(track) - offset for track, offset in zip(tracks, offsets, strict=True))
    count, widest = max(round(ends[-2]), 0), max(track.shape[1] for track in tracks)
    together = np.full((count, len(tracks), widest, *tracks[0].shape[2:]), np.nan)
    for camera, (track, offset) in enumerate(zip(tracks, offsets, strict=True)):
        whole = round(offset)
        nearest = track[whole : whole + count]
        if labeled and offset != whole:
            other = np.arange(len(nearest)) + whole + (1 if offset > whole else -1)
            step = track[other.clip(0, len(track) - 1)] - nearest
            nearest = nearest + abs(offset - whole) * np.nan_to_num(step)
        together[: len(nearest), camera, : track.shape[1]] = nearest
    return together


@njit(cache=True, nogil=True)
def _slide(e: Floats, a: Floats, b: Floats, labeled: bool, cap: float, costs: Floats) -> None:
    """For lags from -L to L, how far `b[i + lag]` is from the lines of `a[i]`, from 0 to 1.

    A landmark's steady error, from the tracker or the calibration, would pass for an offset
    whenever the body drifts one way, so it is taken off.
    """
    misses = np.empty(COMPARED_FRAMES)
    for at in range(len(costs)):
        lag = at - len(costs) // 2
        first, end = max(0, -lag), min(len(a), len(b) - lag)
        total, count, costs[at] = 0.0, 0, 1.0
        if end - first < max(OVERLAP * min(len(a), len(b)), 1):
            continue
        for p in range(0, a.shape[1], 1 if labeled else 1 + a.shape[1] // COMPARED_BLOBS):
            seen, near, steady = 0, 0, 0.0
            for i in range(first, end, 1 + (end - first) // COMPARED_FRAMES):
                x, y, least = a[i, p, 0], a[i, p, 1], np.inf
                u, v = e[0, 0] * x + e[0, 1] * y + e[0, 2], e[1, 0] * x + e[1, 1] * y + e[1, 2]
                w = e[2, 0] * x + e[2, 1] * y + e[2, 2]
                for q in range(p if labeled else 0, p + 1 if labeled else b.shape[1]):
                    apart = u * b[i + lag, q, 0] + v * b[i + lag, q, 1] + w
                    least = apart if abs(apart) < abs(least) else least
                if least < np.inf:
                    misses[seen] = miss = least / (cap * np.sqrt(u * u + v * v) + 1e-12)
                    seen += 1
                    if labeled and abs(miss) < 1:
                        near, steady = near + 1, steady + miss
            steady /= near + 3  # A glimpse shows nothing steady.
            for k in range(seen):
                total += min(abs(misses[k] - steady), 1.0)
            count += seen
        if count >= 20:
            costs[at] = total / count

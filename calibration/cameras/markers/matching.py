"""Kernels that match one frame's blobs across cameras.

Any two blobs that lie on each other's epipolar lines propose a point, which then gathers the
nearest blob in every other camera. Points with the most views choose their blobs first.

Here `blobs` (N, 2) are on the image planes, without distortion, and camera c has those from
`starts[c]` to `starts[c + 1]`. A point's `members` (C,) are its blobs, or -1.
"""

from __future__ import annotations

import numpy as np
from numba import njit

from ....motion.arrays import Bools, Floats, Ints
from ..triangulation import NEAREST_M, intersect, project

SURE_VIEWS = 4  # Chance seldom lines up so many blobs, so these need propose nothing more.
WIDER = 2.0  # A point from two views is rough, and first looks this much farther for blobs.
PROPOSALS_A_BLOB = 8


@njit(cache=True, nogil=True)
def match_blobs(
    poses: Floats,
    focals: Floats,
    essentials: Floats,
    blobs: Floats,
    starts: Ints,
    tolerance_px: float,
    points: Floats,
    members: Ints,
) -> int:
    """Fill the first rows of `points` (N, 3) and `members` (N, C), and tell how many."""
    cameras, room = len(poses), PROPOSALS_A_BLOB * len(blobs)
    taken = np.zeros(len(blobs), np.bool_)
    proposed = np.empty((room, cameras), np.int64)
    rays, weights, point = np.empty((cameras, 2)), np.empty(cameras), np.empty(3)
    found = 0
    for least in (3, 2):  # Only blobs that nothing better explains may make a point of two views.
        count = _propose(poses, focals, essentials, blobs, starts, tolerance_px, taken, proposed)
        views, costs = np.zeros(count, np.int64), np.zeros(count)
        rivals = np.zeros(len(blobs), np.int64)
        for p in range(count):
            views[p], costs[p] = _settle(
                poses, focals, blobs, proposed[p], tolerance_px, rays, weights, point
            )
            for blob in proposed[p]:
                if blob >= 0:
                    rivals[blob] += 1
        while True:
            best = -1
            for p in range(count):
                if views[p] >= least and (
                    best < 0
                    or views[p] > views[best]
                    or (views[p] == views[best] and costs[p] < costs[best])
                ):
                    best = p
            if best < 0:
                break
            own, lost, most_rivals = proposed[best], False, 0
            for c in range(cameras):
                if own[c] >= 0 and taken[own[c]]:
                    own[c], lost = -1, True
                elif own[c] >= 0:
                    most_rivals = max(most_rivals, rivals[own[c]])
            views[best], costs[best] = _settle(
                poses, focals, blobs, own, tolerance_px, rays, weights, point
            )
            if lost:
                continue
            # Two views cannot choose among blobs on one epipolar line.
            if views[best] > 2 or most_rivals == 1:
                for c in range(cameras):
                    members[found, c] = own[c]
                    if own[c] >= 0:
                        taken[own[c]] = True
                points[found, 0], points[found, 1], points[found, 2] = point[0], point[1], point[2]
                found += 1
            views[best] = 0
    return found


@njit(cache=True, nogil=True)
def _propose(
    poses: Floats,
    focals: Floats,
    essentials: Floats,
    blobs: Floats,
    starts: Ints,
    tolerance_px: float,
    taken: Bools,
    proposed: Ints,
) -> int:
    """Fill the first rows of `proposed` with the members of likely points, and tell how many."""
    cameras, count = len(poses), 0
    spent, latest = taken.copy(), np.full(len(blobs), -1, np.int64)
    rays, weights, point = np.empty((cameras, 2)), np.empty(cameras), np.empty(3)
    for a in range(cameras):
        for b in range(a + 1, cameras):
            e = essentials[a, b]
            for i in range(starts[a], starts[a + 1]):
                if spent[i]:
                    continue
                u = e[0, 0] * blobs[i, 0] + e[0, 1] * blobs[i, 1] + e[0, 2]
                v = e[1, 0] * blobs[i, 0] + e[1, 1] * blobs[i, 1] + e[1, 2]
                w = e[2, 0] * blobs[i, 0] + e[2, 1] * blobs[i, 1] + e[2, 2]
                reach = WIDER * tolerance_px / focals[b] * np.sqrt(u * u + v * v)
                for j in range(starts[b], starts[b + 1]):
                    if spent[j] or not abs(u * blobs[j, 0] + v * blobs[j, 1] + w) < reach:
                        continue
                    if latest[i] >= 0 and proposed[latest[i], b] == j:
                        continue
                    if count == len(proposed):
                        return count
                    own = proposed[count]
                    for c in range(cameras):
                        own[c] = i if c == a else j if c == b else -1
                    views = 2
                    for gate_px in (WIDER * tolerance_px, tolerance_px, 0.0):
                        views, _ = _settle(
                            poses, focals, blobs, own, tolerance_px, rays, weights, point
                        )
                        if views < 2 or gate_px == 0:
                            break
                        if _gather(poses, focals, blobs, starts, taken, point, gate_px, own) == 0:
                            break
                    if views >= 2:
                        for blob in own:
                            if blob >= 0:
                                latest[blob] = count if views > 2 else latest[blob]
                                spent[blob] |= views >= SURE_VIEWS
                        count += 1
    return count


@njit(cache=True, nogil=True)
def _gather(
    poses: Floats,
    focals: Floats,
    blobs: Floats,
    starts: Ints,
    taken: Bools,
    point: Floats,
    gate_px: float,
    own: Ints,
) -> int:
    """Give `point` the nearest free blob of each camera, and tell how many members changed."""
    changed = 0
    for c in range(len(poses)):
        x, y, depth = project(poses[c], point)
        if depth < NEAREST_M:
            continue
        nearest, least = own[c], (gate_px / focals[c]) ** 2
        for blob in range(starts[c], starts[c + 1]):
            apart = (blobs[blob, 0] - x) ** 2 + (blobs[blob, 1] - y) ** 2
            if apart < least and not taken[blob]:
                nearest, least = blob, apart
        changed += nearest != own[c]
        own[c] = nearest
    return changed


@njit(cache=True, nogil=True)
def _settle(
    poses: Floats,
    focals: Floats,
    blobs: Floats,
    own: Ints,
    tolerance_px: float,
    rays: Floats,
    weights: Floats,
    point: Floats,
) -> tuple[int, float]:
    """Fit `point`, dropping the worst member until all agree. Gives the views and their cost."""
    views = 0
    for c in range(len(poses)):
        weights[c] = 0.0
        if own[c] >= 0:
            rays[c, 0], rays[c, 1], weights[c] = blobs[own[c], 0], blobs[own[c], 1], 1.0
            views += 1
    while views >= 2 and intersect(poses, focals, rays, weights, point):
        worst, most, cost = 0, -1.0, 0.0
        for c in range(len(poses)):
            if own[c] >= 0:
                x, y, depth = project(poses[c], point)
                square = ((rays[c, 0] - x) ** 2 + (rays[c, 1] - y) ** 2) * focals[c] ** 2
                square = square if depth >= NEAREST_M else np.inf
                cost += square
                if square > most:
                    worst, most = c, square
        # Two rays share their miss, so each shows only half of it.
        if most <= (tolerance_px if views > 2 else tolerance_px / 2) ** 2:
            return views, cost
        own[worst], weights[worst], views = -1, 0.0, views - 1
    return 0, 0.0

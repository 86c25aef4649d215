"""A wand in two pictures and in many, whichever end is which."""

from __future__ import annotations

import numpy as np

from ....capture.tracking.libraries import load_opencv
from ....motion.arrays import Bools, Floats
from ..camera import Camera, Rig
from .bundle import Bundle, apart
from .linking import Link, spread

_LINK_FRAMES = 150
_EPIPOLAR = 0.004  # Radians: about five pixels, so that a lens need not be exact.
_LENGTH_SLACK = 0.05
_PAIRS_TRIED = 6


def whole_views(blobs: Floats) -> Bools:
    """(T, C): where blobs (T, C, K, 2) are the wand's two ends and nothing else."""
    return np.isfinite(blobs[..., 0]).sum(axis=2) == 2


def link_by_wand(first: Floats, second: Floats, length: float) -> Link:
    """From the ends (T, 2, 2) on two cameras' planes z = 1, by the five-point method in RANSAC."""
    cv2, (first, second), best = load_opencv(), _sample(first, second), Link()
    if len(first) < 5:
        return best
    # The second try pairs each end with both, so that half are right in any order.
    for orders in ([second], [second, second[:, ::-1]]):
        here, there = (np.reshape(each, (-1, 2)) for each in ([first] * len(orders), orders))
        essential, _ = cv2.findEssentialMat(
            here, there, np.eye(3), cv2.USAC_DEFAULT, 0.9999, _EPIPOLAR / 2, 2000
        )
        if essential is None or not np.isfinite(essential).all():
            continue
        *rotations, shift = cv2.decomposeEssentialMat(essential[:3])
        for rotation in rotations:
            for sign in (1, -1):
                link = _scaled(first, second, rotation, sign * shift[:, 0], length)
                best = link if link.agreement > best.agreement else best
        if best.agreement > 0.85:
            break
    return best


def locate_wand(rig: Rig, blobs: Floats, length: float, within_px: Floats) -> Bundle:
    """The wand in each frame of blobs (T, C, K, 2). Where no two cameras agree, it is unseen.

    Pairs of cameras propose a wand, in both orders of its ends. The one that most blobs lie near
    wins, and takes those within `within_px` (C,) as its sightings.
    """
    flat, whole = rig.undistort(blobs[:, :, :2]), whole_views(blobs)
    rays = _rays(flat) @ np.array([camera.rotation for camera in rig])
    origins, rows = np.array([camera.position for camera in rig]), np.arange(len(blobs))
    rng, ends = np.random.default_rng(0), np.zeros((len(blobs), 2, 3))
    least = np.full(len(blobs), np.inf)
    for _ in range(_PAIRS_TRIED if whole.sum(axis=1).max() > 2 else 1):
        a, b = np.argsort(rng.random(whole.shape) - whole, axis=1)[:, :2].T
        for order in (1, -1):
            trial, _ = _meet(
                origins[a, None], rays[rows, a], origins[b, None], rays[rows, b, ::order]
            )
            stretch = np.abs(np.linalg.norm(trial[:, 1] - trial[:, 0], axis=1) / length - 1)
            misses = _distances(rig.project(trial), blobs).min(axis=0) / within_px[:, None]
            cost = np.minimum(misses, 1).sum(axis=(1, 2)) + np.minimum(stretch / _LENGTH_SLACK, 4)
            better = cost < least
            ends[better], least[better] = trial[better], cost[better]
    distances = _distances(rig.project(ends), blobs)
    pixels = np.take_along_axis(blobs, distances.argmin(axis=0)[..., None], axis=2)
    pixels[distances.min(axis=0) > within_px[:, None]] = np.nan
    pixels[(pixels[:, :, 0] == pixels[:, :, 1]).all(axis=-1)] = np.nan  # One blob for both ends.
    axis = ends[:, 1] - ends[:, 0]
    found = (whole_views(pixels).sum(axis=1) >= 2) & np.isfinite(least)
    axis[~found], pixels[~found] = [1, 0, 0], np.nan
    shape = np.array([[-length / 2, 0, 0], [length / 2, 0, 0]])
    return Bundle(rig, shape, _along(axis), ends.mean(axis=1), pixels)


def is_line(camera: Camera, blobs: Floats) -> bool:
    """Whether a camera's blobs (..., 2) stay on one line of its picture, strays aside."""
    flat = camera.undistort(blobs).reshape(-1, 2)
    flat = flat[np.isfinite(flat[:, 0])]
    if len(flat) < 3:
        return False
    flat = flat[spread(np.arange(len(flat)), 500)]
    start, end = flat[np.random.default_rng(0).integers(len(flat), size=(2, 30))]
    normals = (end - start)[:, ::-1] * [1, -1] + 1e-12
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    off = np.abs(flat @ normals.T - (start * normals).sum(axis=1))
    return bool(np.quantile(off, 0.9, axis=0).min() < 0.015)


def is_plane(first: Floats, second: Floats) -> bool:
    """Whether one homography takes most ends (T, 2, 2) from one plane z = 1 to the other."""
    cv2, (first, second) = load_opencv(), _sample(first, second)
    if len(first) < 5:
        return False
    here, there = (np.reshape(each, (-1, 2)) for each in ([first] * 2, [second, second[:, ::-1]]))
    _, fits = cv2.findHomography(here, there, cv2.RANSAC, _EPIPOLAR, maxIters=300)
    return fits is not None and fits.sum() > 0.75 * 2 * len(first)


def _sample(first: Floats, second: Floats) -> tuple[Floats, Floats]:
    rows = spread(np.flatnonzero(np.isfinite(first + second).all(axis=(1, 2))), _LINK_FRAMES)
    return first[rows], second[rows]


def _scaled(first: Floats, second: Floats, rotation: Floats, shift: Floats, length: float) -> Link:
    """One reading of an essential matrix, judged by how steady it keeps the wand's length."""
    rays = _rays(second) @ rotation
    ends, gaps = _meet(
        np.zeros(3), _rays(first), -shift @ rotation, np.stack([rays, rays[:, ::-1]])
    )
    lengths = np.linalg.norm(ends[:, :, 1] - ends[:, :, 0], axis=-1)
    lengths[~(gaps < _EPIPOLAR).all(axis=-1)] = np.nan
    if not (lengths > 0).any():
        return Link()
    usual = np.nanmedian(lengths[lengths > 0])
    pose = np.eye(4)
    pose[:3] = np.column_stack([rotation, shift * length / usual])
    return Link(float((np.abs(lengths / usual - 1) < _LENGTH_SLACK).any(axis=0).mean()), pose)


def _meet(start: Floats, ray: Floats, other_start: Floats, other: Floats) -> tuple[Floats, Floats]:
    """Where unit rays (..., 3) pass closest, and the angle (...,) by which they miss each other.
    Both are NaN behind a camera."""
    base = other_start - start
    cosine, own, its = (
        np.einsum("...i,...i", *pair)[..., None]
        for pair in ((ray, other), (base, ray), (base, other))
    )
    sine2 = np.maximum(1 - cosine**2, 1e-12)
    reach, other_reach = (own - cosine * its) / sine2, (cosine * own - its) / sine2
    reach = np.where((reach > 0) & (other_reach > 0), reach, np.nan)
    here, there = start + reach * ray, other_start + other_reach * other
    gap = 2 * np.linalg.norm(here - there, axis=-1) / (reach + other_reach)[..., 0]
    return (here + there) / 2, gap


def _rays(flat: Floats) -> Floats:
    rays = np.concatenate([flat, np.ones_like(flat[..., :1])], axis=-1)
    return rays / np.linalg.norm(rays, axis=-1, keepdims=True)


def _distances(ends: Floats, blobs: Floats) -> Floats:
    """(K, T, C, 2) from ends (T, C, 2, 2) to each blob; infinite where either is missing."""
    return np.fmin([apart(ends, blobs[:, :, k, None]) for k in range(blobs.shape[2])], np.inf)


def _along(axis: Floats) -> Floats:
    """Rotations (T, 3, 3) that turn X along `axis` (T, 3)."""
    x = axis / np.linalg.norm(axis, axis=1, keepdims=True)
    y = np.cross(x, np.eye(3)[np.abs(x).argmin(axis=1)])
    y /= np.linalg.norm(y, axis=1, keepdims=True)
    return np.stack([x, y, np.cross(x, y)], axis=-1)

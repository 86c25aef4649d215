"""A seeded rig, a waved wand and an L-frame: all that calibration needs, without hardware."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...motion.arrays import Floats
from .camera import Camera, Rig
from .sightings import Sightings

WAND_LENGTH = 0.5
WAND_ENDS = ("a", "b")
L_FRAME = {"origin": (0.0, 0.0, 0.0), "x": (0.9, 0.0, 0.0), "z": (0.0, 0.0, 0.6)}
_SIZE = (1920, 1080)
_NEAREST_M = 0.5


def aimed_rig(places: Floats, aims: Floats, *, seed: int = 0) -> Rig:
    """Upright cameras `cam_01`... near `places` (C, 3) that look at `aims` (C, 3), in metres."""
    rng, cameras = np.random.default_rng(seed), []
    for number, (near, aim) in enumerate(zip(places, aims, strict=True), start=1):
        place, focal = near + rng.uniform(-0.3, 0.3, 3), rng.uniform(1100, 1300)
        ahead = aim - place
        right = np.cross(ahead, [0, 1, 0])
        axes = np.array([right, np.cross(ahead, right), ahead])
        axes /= np.linalg.norm(axes, axis=1, keepdims=True)
        cx, cy = np.array(_SIZE) / 2 + rng.uniform(-20, 20, 2)
        matrix = np.array([[focal, 0, cx], [0, focal, cy], [0, 0, 1]])
        lens = rng.uniform([-0.2, 0.03, -1e-3, -1e-3], [-0.1, 0.06, 1e-3, 1e-3])
        cameras.append(Camera(f"cam_{number:02}", _SIZE, matrix, lens, axes, -axes @ place))
    return Rig(cameras)


def ring_rig(count: int = 8, *, radius: float = 4.5, height: float = 2.5, seed: int = 0) -> Rig:
    """Cameras around the origin, aimed at a standing person's hips."""
    angles = 2 * np.pi * np.arange(count) / count
    places = np.c_[radius * np.cos(angles), np.full(count, height), radius * np.sin(angles)]
    return aimed_rig(places, np.tile([0, 0.9, 0], (count, 1)), seed=seed)


def waved_wand(
    frames: int = 3000,
    *,
    length: float = WAND_LENGTH,
    reach: Sequence[float] = (2.0, 0.9, 2.0),
    seed: int = 0,
) -> Floats:
    """The ends (T, 2, 3) of a turning wand, swung up, down and across while carried along X.

    Its middle stays within `reach` metres of a point 1.2 m above the origin.
    """
    rng, clock = np.random.default_rng(seed), np.linspace(0, 1, frames)[:, None]
    swings = np.sin(clock * rng.uniform([150, 90], [200, 130]))
    middle = np.c_[2 * clock - 1, swings] * reach + [0, 1.2, 0]
    heading, tilt = (clock * rng.uniform([100, 210], [190, 300])).T
    axis = np.c_[np.cos(tilt) * np.cos(heading), np.sin(tilt), np.cos(tilt) * np.sin(heading)]
    return middle[:, None] + axis[:, None] * [[-length / 2], [length / 2]]


def lying_l_frame(frames: int = 100) -> Floats:
    """The points (T, 3, 3) of L_FRAME, at the world's origin."""
    return np.tile(list(L_FRAME.values()), (frames, 1, 1))


def film(
    rig: Rig,
    points: Floats,
    *,
    noise_px: float = 0.3,
    outliers: float = 0.0,
    dropouts: float = 0.05,
    seed: int = 0,
) -> Floats:
    """Pixels (T, C, P, 2) of world points (T, P, 3), NaN where unseen.

    Args:
        outliers: The share of sightings that land anywhere in the picture.
        dropouts: The share that are hidden.
    """
    rng, views = np.random.default_rng(seed), []
    for camera in rig:
        pixels = camera.project(points)
        pixels += rng.normal(0, noise_px, pixels.shape)
        depth = points @ camera.rotation[2] + camera.translation[2]
        seen = camera.contains(pixels) & (depth > _NEAREST_M)
        stray = rng.random(seen.shape) < outliers
        pixels[stray] = rng.uniform(0, np.array(camera.size) - 1, (stray.sum(), 2))
        pixels[~seen | (rng.random(seen.shape) < dropouts)] = np.nan
        views.append(pixels)
    return np.stack(views, axis=1)


def film_sightings(
    rig: Rig,
    points: Floats,
    names: Sequence[str] | None = None,
    *,
    noise_px: float = 0.3,
    outliers: float = 0.0,
    dropouts: float = 0.05,
    seed: int = 0,
) -> Sightings:
    """As `film`. Without `names` the points are unlabeled, and shuffled in each picture."""
    pixels = film(rig, points, noise_px=noise_px, outliers=outliers, dropouts=dropouts, seed=seed)
    if names is None:
        order = np.random.default_rng([seed, 1]).random(pixels.shape[:3]).argsort(axis=2)
        pixels = np.take_along_axis(pixels, order[..., None], axis=2)
    return Sightings.from_dense(pixels, rig.names, names)

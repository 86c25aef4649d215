"""44 unlabeled markers in 8 cameras: finding their blobs, matching them, and a bumped camera."""

from __future__ import annotations

import time
from collections.abc import Sequence

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from ..calibration.cameras.camera import Rig
from ..calibration.cameras.markers.blobs import THRESHOLD, find_blobs
from ..calibration.cameras.markers.rehearsal import Rehearsal
from ..calibration.cameras.markers.tracker import MarkerTracker
from ..calibration.cameras.simulation import film, ring_rig
from ..calibration.cameras.triangulation import essential_matrices, triangulate
from ..capture.tracking.libraries import load_opencv
from ..capture.tracking.window import Picture
from ..characters.cast import demo_performance
from ..motion.arrays import Floats
from .figure import Figure, median_ms

RATE, FOUND_M = 60.0, 0.005
PAIR = "one pair of cameras, by epipolar distance"
PLAIN = "OpenCV's connected components"


def measure() -> list[Figure]:
    truth = demo_performance().points
    return [*_matching(truth[::3]), *_finding(), *_bumping(truth)]


def tally(clouds: Sequence[Floats], truth: Floats) -> tuple[float, float]:
    """The percentages of markers with a point within 5 mm, and of points that are no marker's."""
    apart = [cdist(real, cloud) for real, cloud in zip(truth, clouds, strict=True) if len(cloud)]
    found = sum(len(set(each.argmin(axis=1)[each.min(axis=1) < FOUND_M])) for each in apart)
    return 100 * found / truth[..., 0].size, 100 - 100 * found / max(sum(map(len, clouds)), 1)


def photograph(
    size: tuple[int, int], blobs: Floats, radius_px: float, rng: np.random.Generator
) -> Picture:
    """A dim, noisy grey picture with a soft-edged disc at each of `blobs` (N, 2)."""
    picture, reach = rng.normal(25, 3, size[::-1]), int(radius_px) + 4
    for x, y in blobs[((blobs >= reach) & (blobs < np.subtract(size, reach))).all(axis=1)]:
        rows, columns = (slice(int(at) - reach, int(at) + reach + 1) for at in (y, x))
        down, across = np.ogrid[rows, columns]
        picture[rows, columns] += 115 * (1 + np.tanh(radius_px - np.hypot(across - x, down - y)))
    return picture.clip(0, 255).astype(np.uint8)


def _matching(truth: Floats) -> list[Figure]:
    rig, rng = ring_rig(), np.random.default_rng(0)
    frames = [rng.permutation(views, axis=1) for views in film(rig, truth, outliers=0.02)]
    tracker, pair = MarkerTracker(rig), rig.select([rig.names[0], rig.names[2]])
    works = (
        lambda at: tracker.step(at / RATE, frames[at]),
        lambda at: _by_pair(pair, frames[at][[0, 2]]),
    )
    every = range(len(frames))
    (found, ghosts), plain = (tally([work(at) for at in every], truth) for work in works)
    ours, theirs = median_ms(works, every)
    return [
        Figure("Match and triangulate 44 markers in 8 cameras", ours, "ms", theirs, PAIR, 2),
        Figure("Found within 5 mm", found, "%", plain[0], PAIR, 99, "at least"),
        Figure("Ghosts", ghosts, "%", plain[1], PAIR, 1),
    ]


def _by_pair(pair: Rig, pixels: Floats) -> Floats:
    a, b = (view[np.isfinite(view[:, 0])] for view in pixels)
    lines = np.c_[pair[0].undistort(a), np.ones(len(a))] @ essential_matrices(pair)[0, 1].T
    lines *= pair[1].focal[0] / np.linalg.norm(lines[:, :2], axis=1, keepdims=True)
    apart_px = np.abs(lines @ np.c_[pair[1].undistort(b), np.ones(len(b))].T)
    rows, columns = linear_sum_assignment(np.fmin(apart_px, 2))
    near = apart_px[rows, columns] < 2
    return triangulate(pair, np.stack([a[rows[near]], b[columns[near]]])).points


def _finding() -> list[Figure]:
    cv2, rng = load_opencv(), np.random.default_rng(0)
    grid = np.mgrid[160:1800:160, 200:1000:200].reshape(2, -1).T
    blobs = grid + rng.uniform(-50, 50, (10, *grid.shape))
    pictures = [photograph((1920, 1080), each, 3.0, rng) for each in blobs]

    def plain(picture: Picture) -> Floats:
        return cv2.connectedComponentsWithStats(cv2.compare(picture, THRESHOLD, cv2.CMP_GE))[3][1:]

    def rms_px(found: list[Floats]) -> float:
        errors = [cdist(a, b).min(axis=1) for a, b in zip(blobs, found, strict=True)]
        return float(np.sqrt(np.mean(np.square(errors))))

    error, plain_error = (rms_px([find(each) for each in pictures]) for find in (find_blobs, plain))
    ours, theirs = median_ms([find_blobs, plain], pictures * 3)
    return [
        Figure("Find 44 blobs in a picture of 1920 x 1080", ours, "ms", theirs, PLAIN),
        Figure("Their centres' error, RMS", error, "px", plain_error, PLAIN),
    ]


def _bumping(truth: Floats) -> list[Figure]:
    volume = Rehearsal()
    tracker, name, named_s = MarkerTracker(volume.rig), volume.rig.names[2], None
    for frame in range(-120, 600):
        if frame == 0:
            volume.bump(name, degrees=1.5, metres=0.02)
        tracker.step(frame / RATE, volume.see(truth[frame]))
        if named_s is None and tracker.bumped == (name,):
            named_s = frame / RATE
        if tracker.recoverable:
            break
    start = time.perf_counter()
    camera = tracker.recover(name).camera
    taken_s = time.perf_counter() - start
    off_mm = 1000 * float(np.linalg.norm(camera.position - volume.rig[name].position))
    return [
        Figure("A camera bumped by 1.5 degrees is named after", named_s, "s"),
        Figure("Recovering it takes", taken_s, "s"),
        Figure("Its place is then off by", off_mm, "mm", 20, "left as it was"),
    ]

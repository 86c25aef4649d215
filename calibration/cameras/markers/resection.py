"""The pose of a bumped camera, from points that the others place and its own unmatched blobs."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from scipy.optimize import least_squares
from scipy.spatial import KDTree
from scipy.spatial.transform import Rotation

from ....motion.arrays import Floats, unit
from ..camera import Camera

Sample = tuple[Floats, Floats]  # One instant's points (N, 3), and blobs (K, 2) on the plane z = 1.

PAIRS, GUESSES, JUDGES = 8, 160, 4
SPAN = 0.1  # By this share two markers may look nearer together or farther apart than before.
GATES_PX = (40.0, 20.0, 10.0, 6.0, 4.0, 3.0, 3.0)
SHIFT_M = 0.3  # Where the points say little about the camera's place, it stays about this near.
_APART = 1e3  # Keeps the instants from each other in one search tree.


def resect(camera: Camera, samples: Sequence[Sample]) -> tuple[Camera, float]:
    """The camera as it stands now, and the median distance in pixels from its blobs to points.

    A bump mostly turns a camera. Turns are guessed from two blobs and two points that are equally
    far apart, and the best few are refined in all six degrees of freedom.
    """
    samples = [(points, rays[np.isfinite(rays[:, 0])]) for points, rays in samples]
    local = [(points @ camera.rotation.T + camera.translation, rays) for points, rays in samples]
    focal = float(camera.focal.mean())
    few, every = _Scene(local[:: max(len(local) // JUDGES, 1)], focal), _Scene(local, focal)
    guesses = np.concatenate([np.eye(3)[None], *_guesses(local)])
    misses, _ = few.nearest(few.points @ guesses.transpose(0, 2, 1))
    ranked = guesses[np.argsort(np.minimum(misses, GATES_PX[0]).mean(axis=1))[:3]]
    moves = [every.refine(np.r_[Rotation.from_matrix(t).as_rotvec(), 0, 0, 0]) for t in ranked]
    move = min(moves, key=every.miss_px)
    turn = Rotation.from_rotvec(move[:3]).as_matrix()
    found = camera.posed(turn @ camera.rotation, turn @ camera.translation + move[3:])
    return found, every.miss_px(move)


class _Scene:
    """Samples in the camera's former axes. A move (6,) is a rotation vector and a shift."""

    def __init__(self, samples: Sequence[Sample], focal: float) -> None:
        points, rays = zip(*samples, strict=True)
        self.points, self._rays, self._focal = np.concatenate(points), np.concatenate(rays), focal
        self._instants, seen_at = (
            _APART * np.repeat(np.arange(len(samples)), [len(each) for each in rows])
            for rows in (points, rays)
        )
        self._tree = KDTree(np.c_[self._rays, seen_at])
        self._matchable = sum(min(len(a), len(b)) for a, b in samples)

    def nearest(self, points: Floats) -> tuple[Floats, np.ndarray]:
        """For the points (..., N, 3), each one's distance in pixels to a blob, and which."""
        instants = np.broadcast_to(self._instants[:, None], (*points.shape[:-1], 1))
        apart, blob = self._tree.query(np.concatenate([_flat(points), instants], axis=-1))
        return np.asarray(apart) * self._focal, np.asarray(blob)

    def miss_px(self, move: Floats) -> float:
        return float(np.sort(self.nearest(_moved(self.points, move))[0])[self._matchable // 2])

    def refine(self, move: Floats) -> Floats:
        for gate_px in GATES_PX:
            apart, blob = self.nearest(_moved(self.points, move))
            if (near := apart < gate_px).sum() < 6:
                break
            pairs = self.points[near], self._rays[blob[near]]
            move = least_squares(
                self._errors, move, args=pairs, loss="cauchy", f_scale=gate_px / 4, max_nfev=12
            ).x
        return move

    def _errors(self, move: Floats, points: Floats, rays: Floats) -> Floats:
        errors = (_flat(_moved(points, move)) - rays) * self._focal
        return np.r_[errors.ravel(), move[3:] / SHIFT_M]


def _guesses(samples: Sequence[Sample]) -> list[Floats]:
    """Rotations (G, 3, 3) for each of several pairs of blobs."""
    rng, guesses = np.random.default_rng(0), []
    usable = [(points, rays) for points, rays in samples if min(len(points), len(rays)) >= 2]
    for at in rng.integers(len(usable), size=PAIRS) if usable else ():
        points, rays = usable[at]
        was, now = unit(points), unit(np.c_[rays, np.ones(len(rays))])
        first = now[rng.integers(len(now))]
        spans = np.linalg.norm(now - first, axis=1)
        second = now[np.argsort(spans)[rng.integers(len(now) * 2 // 3, len(now))]]
        span = np.linalg.norm(second - first)
        unlike = np.abs(np.linalg.norm(was[:, None] - was, axis=2) - span)
        a, b = np.nonzero(unlike < SPAN * span)
        turns = _triad(first, second) @ np.swapaxes(_triad(was[a], was[b]), -1, -2)
        guesses.append(turns[np.argsort(-np.trace(turns, axis1=1, axis2=2))[:GUESSES]])
    return guesses


def _triad(a: Floats, b: Floats) -> Floats:
    middle, along = unit(a + b), unit(b - a)
    return np.stack([middle, along, np.cross(middle, along)], axis=-1)


def _moved(points: Floats, move: Floats) -> Floats:
    return points @ Rotation.from_rotvec(move[:3]).as_matrix().T + move[3:]


def _flat(points: Floats) -> Floats:
    return np.clip(points[..., :2] / np.maximum(points[..., 2:], 1e-3), -100, 100)

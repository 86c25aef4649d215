"""First guesses from a board: each lens alone, then cameras in pairs, then the board in the rig."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ....capture.tracking.libraries import load_opencv
from ....motion.arrays import Bools, Floats
from ....motion.rotations import from_rotvec, to_matrix
from ...solving.rigid import fit_rigid
from ..camera import Camera, Rig
from ..fitting.adjustment import FREEDOM, Lenses, adjust
from ..fitting.bundle import Bundle, apart
from ..fitting.linking import Link, spread
from .board import Board

_LENS_VIEWS, _LINK_VIEWS = 60, 40
_LINK_SLACK = 0.15  # Of the board's size, between where two cameras put a corner.


@dataclass(frozen=True, eq=False)
class Views:
    """What one camera made of the board.

    Attributes:
        pixels: (T, P, 2).
        points: (T, P, 3) all corners in the camera's axes, NaN in frames without the board.
    """

    camera: Camera
    pixels: Floats
    points: Floats

    @classmethod
    def of(cls, camera: Camera, board: Board, pixels: Floats) -> Views:
        cv2, flat, corners = load_opencv(), camera.undistort(pixels), board.corners
        points = np.full((*pixels.shape[:2], 3), np.nan)
        for frame, seen in enumerate(np.isfinite(flat[..., 0])):
            if seen.sum() >= 4:
                solved, turn, place = cv2.solvePnP(
                    corners[seen], flat[frame, seen], np.eye(3), None, flags=cv2.SOLVEPNP_IPPE
                )
                if solved:
                    points[frame] = corners @ to_matrix(from_rotvec(turn[:, 0])).T + place[:, 0]
        return cls(camera, pixels, points)

    @property
    def found(self) -> Bools:
        return np.isfinite(self.points.sum(axis=(1, 2)))


def plain_lens(name: str, size: tuple[int, int], focal: float) -> Camera:
    x, y = (np.array(size) - 1) / 2
    return Camera(name, size, np.array([[focal, 0, x], [0, focal, y], [0, 0, 1]]))


def first_lens(name: str, size: tuple[int, int], board: Board, pixels: Floats) -> Camera:
    """Focal length and radial distortion from one camera's corners (T, P, 2)."""
    pixels = pixels[spread(np.flatnonzero(np.isfinite(pixels).any(axis=(1, 2))), _LENS_VIEWS)]
    fits = []
    for focal in (0.6 * max(size), 1.5 * max(size)):
        views = Views.of(plain_lens(name, size, focal), board, pixels)
        bundle = locate_board(Rig([views.camera]), board, [views])
        if bundle.seen.any():
            fit = adjust(bundle, Lenses(bundle.rig, FREEDOM["distortion"]), tolerance=1e-3)
            fits.append((np.nanmean(fit.errors()), fit.rig[0]))
    return min(fits, key=lambda fit: fit[0])[1] if fits else plain_lens(name, size, max(size))


def link_by_board(first: Views, second: Views, board: Board) -> Link:
    """Each shared frame, in each order of the corners, proposes a pose. Most frames decide."""
    rows = spread(np.flatnonzero(first.found & second.found), _LINK_VIEWS)
    if not len(rows):
        return Link()
    here, there = first.points[rows], second.points[rows][:, board.orders]
    slack = _LINK_SLACK * np.linalg.norm(np.ptp(board.corners, axis=0))
    turns, shifts = fit_rigid(here[:, None], there)
    best, least = Link(), np.inf
    for turn, shift in zip(turns.reshape(-1, 3, 3), shifts.reshape(-1, 3), strict=True):
        for again in (True, False):
            misses = np.linalg.norm((here @ turn.T + shift)[:, None] - there, axis=-1).mean(axis=-1)
            order, misses = misses.argmin(axis=1), misses.min(axis=1) / slack
            near = np.flatnonzero(misses < 2)
            if again and len(near):
                pairs = here[near].reshape(-1, 3), there[near, order[near]].reshape(-1, 3)
                turn, shift = fit_rigid(*pairs)
            elif (cost := np.minimum(misses, 1).sum()) < least:
                pose = np.r_[np.column_stack([turn, shift]), [[0, 0, 0, 1]]]
                best, least = Link(float((misses < 1).mean()), pose), cost
    return best


def locate_board(rig: Rig, board: Board, views: list[Views]) -> Bundle:
    """In each frame the camera's guess that the others bear out best, and corners in its order."""
    pixels = np.stack([each.pixels for each in views], axis=1)[:, :, board.orders]
    frames = len(pixels)
    points, least = np.tile(board.corners, (frames, 1, 1)), np.full(frames, np.inf)
    orders = np.zeros((frames, len(rig)), int)
    for camera, own in zip(rig, views, strict=True):
        trial = (own.points - camera.translation) @ camera.rotation
        misses = np.fmin(apart(rig.project(trial)[:, :, None], pixels), 1e4)
        costs = (np.log1p(misses) * np.isfinite(pixels[..., 0])).sum(axis=-1)
        cost = costs.min(axis=2).sum(axis=1)
        better = own.found & (cost < least)
        points[better], least[better] = trial[better], cost[better]
        orders[better] = costs[better].argmin(axis=2)
    pixels = np.take_along_axis(pixels, orders[:, :, None, None, None], axis=2)[:, :, 0]
    pixels[np.isinf(least)] = np.nan
    return Bundle(rig, board.corners, *fit_rigid(board.corners, points), pixels)

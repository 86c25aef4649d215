"""A board's corners in a picture, also where the print is inverted or seen from its back."""

from __future__ import annotations

from dataclasses import replace
from itertools import product

import numpy as np

from ....capture.tracking.libraries import load_opencv
from ....motion.arrays import Floats, Ints
from .board import DICTIONARIES, Board

LEAST_CORNERS = 6
_LOOKS = tuple(product((False, True), repeat=2))  # Inverted, and mirrored.
_SEARCH_PX = 1280  # A chessboard is looked for in a picture no larger.
_WARP = 0.2  # Squares by which a corner may miss the board's homography.


class CornerFinder:
    """One for each camera, since it first tries what worked last."""

    def __init__(self, board: Board) -> None:
        self._cv2, self._board = load_opencv(), board
        self._looks = list(_LOOKS)
        self._size_votes = 0
        self._inverted: bool | None = None
        if board.dictionary:
            self._detector = self._cv2.aruco.CharucoDetector(board.opencv())

    def find(self, grey: Ints) -> Floats:
        """Pixels (P, 2) of `Board.corners`, NaN where unseen."""
        found = self._charuco(grey) if self._board.dictionary else self._chessboard(grey)
        if found is None:
            return np.full((len(self._board.corners), 2), np.nan)
        return _sharpened(grey, found, self._board)

    def _charuco(self, grey: Ints) -> Floats | None:
        for inverted, mirrored in self._looks:
            if self._inverted not in (None, inverted):
                continue
            corners, numbers, _, _ = self._detector.detectBoard(_look(grey, inverted, mirrored))
            if numbers is None or len(numbers) < min(LEAST_CORNERS, len(self._board.corners)):
                continue
            found = np.full((len(self._board.corners), 2), np.nan)
            found[np.ravel(numbers)] = np.reshape(corners, (-1, 2))
            if mirrored:
                found[:, 0] = grey.shape[1] - 1 - found[:, 0]
            if _is_flat_grid(self._board.corners[:, :2] / self._board.square, found):
                self._looks.sort(key=lambda look: look != (inverted, mirrored))
                self._inverted = inverted
                return found
        return None

    def _chessboard(self, grey: Ints) -> Floats | None:
        cv2, wanted = self._cv2, (self._board.rows - 1, self._board.columns - 1)
        if (grid := _largest_grid(grey, wanted)) is not None:
            grid = grid if grid.shape[:2] == wanted else grid.swapaxes(0, 1)
            self._size_votes += 1 if grid.shape[:2] == wanted else -1
            if grid.shape[:2] == wanted:
                return grid.reshape(-1, 2)
        if self._size_votes <= 0:
            return None
        # The size has proved right, so the older method may have what the newer one missed.
        flags = (
            cv2.CALIB_CB_ADAPTIVE_THRESH | cv2.CALIB_CB_NORMALIZE_IMAGE | cv2.CALIB_CB_FAST_CHECK
        )
        small, shrink = _shrunk(grey)
        found, corners = cv2.findChessboardCorners(small, wanted[::-1], flags=flags)
        return (corners.reshape(-1, 2) + 0.5) * shrink - 0.5 if found else None


def recognise(grey: Ints, given: Board) -> Board | None:
    """The board that a picture shows, as far as it is in view, with the given square."""
    aruco, most = load_opencv().aruco, (3, "", (), ())
    for name, look in product(DICTIONARIES, _LOOKS):
        words = aruco.getPredefinedDictionary(getattr(aruco, f"DICT_{name}"))
        corners, numbers, _ = aruco.ArucoDetector(words).detectMarkers(_look(grey, *look))
        if len(corners) > most[0]:
            most = len(corners), name, corners, numbers
    if most[1]:
        return _layout(replace(given, dictionary=most[1]), np.array(most[2]), np.ravel(most[3]))
    if (grid := _largest_grid(grey, (3, 3))) is not None:
        rows, columns = sorted(grid.shape[:2])
        return Board(columns + 1, rows + 1, given.square, None) if columns < 30 else None
    return None


def _layout(board: Board, corners: Floats, numbers: Ints) -> Board | None:
    """The number of columns that puts the markers' middles (from N, 1, 4, 2) on a flat grid."""
    middles = corners.reshape(-1, 4, 2).mean(axis=1)
    for legacy, columns in product((False, True), range(3, 31)):
        white = [(x, y) for y in range(30) for x in range(columns) if (x + y) % 2 != legacy]
        known = numbers < len(white)
        places = np.array(white, float)[numbers[known]]
        if known.sum() > 5 and _is_flat_grid(places, middles[known]):
            rows = max(int(places[:, 1].max()) + 1, 3)
            return replace(board, columns=columns, rows=rows + rows % 2 * legacy, legacy=legacy)
    return None


def _look(grey: Ints, inverted: bool, mirrored: bool) -> Ints:
    grey = load_opencv().flip(grey, 1) if mirrored else grey
    return 255 - grey if inverted else grey


def _shrunk(grey: Ints) -> tuple[Ints, float]:
    cv2, shrink = load_opencv(), max(max(grey.shape) / _SEARCH_PX, 1.0)
    return cv2.resize(
        grey, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA
    ), shrink


def _largest_grid(grey: Ints, least: tuple[int, int]) -> Floats | None:
    """(rows, columns, 2) inner corners. Asked for a size, OpenCV would find it in a larger board,
    and in another place for each camera."""
    cv2, (small, shrink) = load_opencv(), _shrunk(grey)
    found, corners, cells = cv2.findChessboardCornersSBWithMeta(
        small, least[::-1], cv2.CALIB_CB_LARGER
    )
    return (corners.reshape(*cells.shape, 2) + 0.5) * shrink - 0.5 if found else None


def _is_flat_grid(places: Floats, pixels: Floats) -> bool:
    """Whether a homography takes the seen `pixels` (N, 2) to `places` (N, 2), in squares."""
    cv2, seen = load_opencv(), np.isfinite(pixels[:, 0])
    places, pixels = places[seen], pixels[seen].astype(float)
    if np.linalg.matrix_rank(places - places[0], tol=0.01) < 2:
        return False
    homography, _ = cv2.findHomography(pixels, places)
    if homography is None:
        return False
    misses = np.linalg.norm(cv2.perspectiveTransform(pixels[None], homography)[0] - places, axis=1)
    return bool(np.quantile(misses, 0.8) < _WARP * max(1.0, np.ptp(places) / 6))


def _sharpened(grey: Ints, found: Floats, board: Board) -> Floats:
    """The corners at their saddles, from windows that stay clear of the markers."""
    cv2, seen = load_opencv(), np.isfinite(found[:, 0])
    corners = found[seen].astype(np.float32)
    apart = np.linalg.norm(corners[:, None] - corners, axis=-1)
    side = np.median(np.sort(apart, axis=1)[:, 1])
    half = int(
        np.clip(round(side * (0.4 * (1 - board.marker) if board.dictionary else 0.3)), 2, 15)
    )
    until = cv2.TERM_CRITERIA_EPS | cv2.TERM_CRITERIA_COUNT, 40, 0.005
    corners = np.clip(corners, 0, np.array(grey.shape[::-1], np.float32) - 1)
    sharp = cv2.cornerSubPix(grey, corners[:, None].copy(), (half, half), (-1, -1), until)
    found = found.astype(float)
    found[seen] = np.reshape(sharp, (-1, 2))
    return found

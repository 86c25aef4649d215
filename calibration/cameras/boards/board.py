"""A printed board, and the words that describe one: `charuco:5x7:40mm`, `chessboard:10x7:25mm`."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from ....capture.tracking.libraries import load_opencv
from ....motion import BunrakuError
from ....motion.arrays import Floats, Ints

# The smaller dictionaries of each size, such as 4X4_50, are the start of these.
DICTIONARIES = ("4X4_1000", "5X5_1000", "6X6_1000", "7X7_1000", "ARUCO_ORIGINAL", "APRILTAG_36h11")
_UNITS = {"mm": 0.001, "cm": 0.01, "m": 1.0, "in": 0.0254}
_MOST_SQUARES = 30
_EXAMPLE = (
    "Give its kind, its squares across and down and their side, as in charuco:5x7:40mm or "
    "chessboard:10x7:25mm. A ChArUco may add a dictionary such as 5x5_100, marker=0.75 or legacy."
)


@dataclass(frozen=True)
class Board:
    """Attributes:
    columns, rows: Squares, not inner corners.
    square: A side, metres.
    dictionary: One of DICTIONARIES for a ChArUco board, None for a chessboard.
    marker: A marker's side as a share of a square's.
    legacy: The layout of OpenCV before 4.6, which differs if the rows are even.
    """

    columns: int
    rows: int
    square: float
    dictionary: str | None = DICTIONARIES[0]
    marker: float = 0.75
    legacy: bool = False

    def __post_init__(self) -> None:
        least = 3 if self.dictionary else 4
        if not all(least <= side <= _MOST_SQUARES for side in (self.columns, self.rows)):
            raise BunrakuError(f"this board needs {least} to {_MOST_SQUARES} squares each way.")
        if not 0.001 <= self.square <= 2:
            raise BunrakuError(f"a square cannot be {self.square:g} m wide. Check its unit.")
        if not 0.3 <= self.marker <= 0.95:
            raise BunrakuError("a marker is 0.3 to 0.95 of a square wide. Give that share.")

    @classmethod
    def parse(cls, spec: str) -> Board:
        kind, *words = re.split(r"\s*:\s*", spec.strip().lower().replace("\u00d7", "x"))
        words += [""] * (2 - len(words))
        squares = re.fullmatch(r"([0-9]{1,4})\s*x\s*([0-9]{1,4})", words[0])
        side = re.fullmatch(r"([0-9]*[.,]?[0-9]+)\s*(mm|cm|m|in)", words[1])
        if kind not in ("charuco", "chessboard") or not squares or not side:
            raise BunrakuError(f"{spec!r} describes no board. {_EXAMPLE}")
        options: dict[str, Any] = {} if kind == "charuco" else {"dictionary": None}
        for word in words[2:]:
            if kind != "charuco" or not (option := _option(word)):
                raise BunrakuError(f"{spec!r}: a {kind} has no option {word!r}. {_EXAMPLE}")
            options |= option
        metres = float(side[1].replace(",", ".")) * _UNITS[side[2]]
        return cls(int(squares[1]), int(squares[2]), metres, **options)

    def __str__(self) -> str:
        words = [f"{self.columns}x{self.rows}", f"{1000 * self.square:g}mm"]
        if self.dictionary is None:
            return ":".join(["chessboard", *words])
        words += [self.dictionary.lower()] * (self.dictionary != DICTIONARIES[0])
        words += [f"marker={self.marker:g}"] * (self.marker != 0.75) + ["legacy"] * self.legacy
        return ":".join(["charuco", *words])

    @property
    def corners(self) -> Floats:
        """(P, 3) the inner corners about the middle, metres, row by row from the top left."""
        y, x = np.indices((self.rows - 1, self.columns - 1)).reshape(2, -1)
        return np.c_[x - x.mean(), y - y.mean(), 0 * x] * self.square

    @property
    def orders(self) -> Ints:
        """(S, P) the numberings of the corners that a picture cannot tell apart.

        A chessboard may be counted from any corner, and from behind.
        """
        grid = np.arange(len(self.corners)).reshape(self.rows - 1, -1)
        if self.dictionary:
            return grid.reshape(1, -1)
        grids = [grid, grid.T] if self.columns == self.rows else [grid]
        return np.array([g[::a, ::b].ravel() for g in grids for a in (1, -1) for b in (1, -1)])

    def opencv(self) -> Any:
        """The `cv2.aruco.CharucoBoard`, with squares of side 1."""
        aruco = load_opencv().aruco
        words = aruco.getPredefinedDictionary(getattr(aruco, f"DICT_{self.dictionary}"))
        board = aruco.CharucoBoard((self.columns, self.rows), 1.0, self.marker, words)
        board.setLegacyPattern(self.legacy)
        return board


def _option(word: str) -> dict[str, Any]:
    if share := re.fullmatch(r"marker=([0-9]*\.?[0-9]+)", word):
        return {"marker": float(share[1])}
    name = re.sub(r"^(\dx\d)(_(50|100|250))?$", r"\1_1000", word.removeprefix("dict_"))
    named = [{"dictionary": each} for each in DICTIONARIES if each.lower() == name]
    return {"legacy": True} if word == "legacy" else named[0] if named else {}

"""From videos or folders of pictures to the board's corners in every camera."""

from __future__ import annotations

import os
import threading
from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from ....motion import BunrakuError
from ....motion.arrays import Floats, Ints
from ....motion.errors import warn
from ..fitting.linking import spread
from .board import Board
from .finding import CornerFinder, recognise
from .footage import Footage, instants, open_footage, warn_if_unequal

MOST_FRAMES = 200
LEAST_VIEWS = 3
_GLANCES = 6


@dataclass(frozen=True, eq=False)
class BoardViews:
    """Attributes:
    names, sizes: Of the C cameras and their pictures.
    frames: (T,) numbers.
    pixels: (T, C, P, 2) of `board.corners`, NaN where unseen.
    """

    board: Board
    names: tuple[str, ...]
    sizes: tuple[tuple[int, int], ...]
    frames: Ints
    pixels: Floats


def find_board(
    board: Board,
    paths: Sequence[Path],
    *,
    starts: Mapping[str, int] | None = None,
    floor_frame: int | None = None,
) -> BoardViews:
    """Look in up to MOST_FRAMES frames, and in `floor_frame`. Cameras are named after the paths.

    A chessboard that was described by its inner corners is taken for what it is.

    Args:
        starts: For cameras that started early, the number of their picture of frame 0.
    """
    footage = open_footage(paths)
    names = tuple(each.name for each in footage)
    frames, numbers = instants(footage, MOST_FRAMES, floor_frame)
    for name, start in (starts or {}).items():
        if name not in names:
            raise BunrakuError(f"there is no camera '{name}' to start. Name {' or '.join(names)}.")
        numbers[names.index(name)] += start
    if not starts:
        warn_if_unequal(footage)
    stop = threading.Event()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        try:
            found = list(pool.map(lambda own, at: _search(board, own, at, stop), footage, numbers))
        finally:
            stop.set()
    sizes, pixels = zip(*found, strict=True)
    for each, wanted, own in zip(footage, numbers, pixels, strict=True):
        if (count := np.isfinite(own).any(axis=(1, 2)).sum()) >= LEAST_VIEWS:
            continue
        shown = _shown_board(board, each, wanted)
        if shown and _counts_corners(board, shown):
            message = f"{board} counts inner corners, not squares. It is read as {shown}."
            warn(message)
            return find_board(shown, paths, starts=starts, floor_frame=floor_frame)
        remedy = "Check the description, and hold the board nearer, still and well lit."
        if shown and shown != board:
            remedy = f"They seem to show {shown}: count its squares, and give that as the board."
        raise BunrakuError(
            f"{each.path}: {board} is in {count or 'none'} of the pictures of {each.name}. {remedy}"
        )
    return BoardViews(board, names, sizes, frames, np.stack(pixels, axis=1))


def _search(
    board: Board, footage: Footage, numbers: Ints, stop: threading.Event
) -> tuple[tuple[int, int], Floats]:
    finder, size = CornerFinder(board), None
    pixels = np.full((len(numbers), len(board.corners), 2), np.nan)
    for number, grey in footage.pictures(numbers.tolist()):
        if stop.is_set():
            break
        tall, wide = grey.shape
        if size not in (None, (wide, tall)) and size:
            raise BunrakuError(
                f"{footage.files.get(number, footage.path)}: picture {number} is {wide} x {tall}, "
                f"but those before it are {size[0]} x {size[1]}. A camera keeps one size and one "
                "way up: take out the others."
            )
        size, pixels[numbers == number] = (wide, tall), finder.find(grey)
    return size or (1, 1), pixels


def _shown_board(board: Board, footage: Footage, numbers: Ints) -> Board | None:
    glances = footage.pictures(spread(numbers, _GLANCES).tolist())
    votes = Counter(filter(None, (recognise(grey, board) for _, grey in glances)))
    return max(votes, key=lambda each: (votes[each], each.rows), default=None)


def _counts_corners(given: Board, shown: Board) -> bool:
    sides = sorted((given.columns + 1, given.rows + 1), reverse=True)
    return not given.dictionary and shown == replace(given, columns=sides[0], rows=sides[1])

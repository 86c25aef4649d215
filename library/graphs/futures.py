"""Marks on the combinations of two groups' frames from which play can go on forever.

Frames are taken in cells of about a tenth of a second. A pair of cells has a future if it meets the
constraints and leads to a pair that has one. The marks spare the planner whole dead ends. They are
coarse, so it still tests every frame, and may enter an unmarked pair if it finds a way on.
"""

from __future__ import annotations

from functools import lru_cache

import numpy as np
from scipy.ndimage import binary_dilation

from ...motion.arrays import Bools, Ints
from ...motion.scalar import kernel
from .constraints import Constraint
from .judging import excesses, poses_of
from .network import Network
from .tape import Tape

_CELL_S, _MOST_CELLS, _CHUNK = 0.1, 400, 4096


class Futures:
    """For a tape of one or two groups."""

    def __init__(self, tape: Tape, constraints: tuple[Constraint, ...]) -> None:
        self._tape, count, split = tape, len(tape.material), len(tape.networks) == 2
        self._size = size = max(
            round(_CELL_S * tape.material.rate), -(-count // _MOST_CELLS) * split, 1
        )
        cells = [_cells(network, size, tape.blend) for network in tape.networks]
        frames = [each[0] for each in cells]
        marks = np.logical_and.outer(frames[0] >= 0, frames[1] >= 0 if split else [True])
        pairs = np.argwhere(marks)
        for chunk in np.array_split(pairs, len(pairs) // _CHUNK + 1):
            rows = np.stack([each[chunk[:, at]] for at, each in enumerate(frames)], axis=1)
            poses = poses_of(tape, rows)
            marks[chunk[:, 0], chunk[:, 1]] = excesses(constraints, poses, poses).max(axis=0) <= 0
        stay = np.array([0, 1]), np.array([0])
        _unmark_dead_ends(marks, *cells[0][1:], *(cells[1][1:] if split else stay))
        self._marks = binary_dilation(marks, np.ones((3, 3), bool))
        self.any = bool(marks.any())

    def marked(self, rows: Ints) -> bool:
        """Whether these rows (G,) have a future."""
        cells = [
            frames[row] // self._size for frames, row in zip(self._tape.frames, rows, strict=True)
        ]
        return bool(self._marks[cells[0], cells[1] if len(cells) > 1 else 0])

    def nodes(self, group: int) -> Bools:
        """(nodes,), those that have a future with anything of the other group."""
        return self._marks.any(axis=1 - group)[(self._tape.networks[group].stop - 1) // self._size]


@lru_cache(maxsize=4)
def futures(tape: Tape, constraints: tuple[Constraint, ...]) -> Futures | None:
    """A crowd shares them. None if there is nothing to mark, or nothing has a future."""
    found = Futures(tape, constraints) if constraints and len(tape.networks) <= 2 else None
    return found if found and found.any else None


def _cells(network: Network, size: int, blend: int) -> tuple[Ints, Ints, Ints]:
    """A played frame of each cell or -1, and the cells that each leads to, as in a CSR matrix."""
    played, count = np.flatnonzero(network.played), -(-len(network.played) // size)
    frames = np.full(count, -1)
    by_offset = played[np.argsort(-np.abs(played % size - size // 2), kind="stable")]
    frames[by_offset // size] = by_offset
    leave, enter = network.leave[network.blended], network.enter[network.blended]
    source, target = (leave + blend // 2 - 1) // size, (enter - blend // 2) // size
    source, target = np.r_[: count - 1, source, source], np.r_[1:count, target, target + 1]
    order = np.argsort(source, kind="stable")
    return (
        frames,
        np.searchsorted(source[order], np.arange(count + 1)),
        np.minimum(target[order], count - 1),
    )


@kernel
def _unmark_dead_ends(
    marks: Bools, first_a: Ints, next_a: Ints, first_b: Ints, next_b: Ints
) -> None:
    changed = True
    while changed:
        changed = False
        for a in range(marks.shape[0] - 1, -1, -1):  # Backwards, so a whole run falls in one sweep.
            for b in range(marks.shape[1]):
                if marks[a, b]:
                    onward = False
                    for i in range(first_a[a], first_a[a + 1]):
                        for j in range(first_b[b], first_b[b + 1]):
                            onward = onward or marks[next_a[i], next_b[j]]
                    if not onward:
                        marks[a, b], changed = False, True

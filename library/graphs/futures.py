"""Marks on the combinations of two groups' frames from which play can go on forever.

Frames are taken in cells of about a tenth of a second. A pair of cells has a future if it meets the
constraints and leads to a pair that has one. The marks spare the planner whole dead ends. They are
coarse, so it still tests every frame, and may enter an unmarked pair if it finds a way on.
"""

from __future__ import annotations

import numpy as np
from scipy.ndimage import binary_dilation

from ...motion.arrays import Bools, Floats, Ints
from ...motion.scalar import kernel
from .constraints import Constraint
from .judging import bends, measured, poses_of
from .network import Network
from .tape import Tape

_CELL_S, _MOST_CELLS, _CHUNK = 0.1, 300, 1024
_REMEMBERED = 8  # Measures that no constraint has just now.


class Futures:
    """Which rows of a tape have a future together."""

    def __init__(self, tape: Tape, size: int, marks: Bools) -> None:
        self._frames, self._size = tape.frames, size
        self._marks = binary_dilation(marks, np.ones((3, 3), bool))
        self.nodes: list[Bools] = [  # For each group, those that have one with any of the other.
            self._marks.any(axis=1 - group)[(network.stop - 1) // size]
            for group, network in enumerate(tape.networks)
        ]

    def marked(self, rows: Ints) -> bool:
        """For a row of each group."""
        cells = [frames[row] // self._size for frames, row in zip(self._frames, rows, strict=True)]
        return bool(self._marks[cells[0], cells[1] if len(cells) > 1 else 0])


class Foresight:
    """What all players of a tape share. It keeps the measures, so a new limit is marked at once.

    Attributes:
        bends: The constraints that the tape's groups always have.
    """

    def __init__(self, tape: Tape) -> None:
        self._tape, self.bends, split = tape, bends(tape), len(tape.networks) > 1
        least = -(-len(tape.material) // _MOST_CELLS) if split else 1
        self._size = max(round(_CELL_S * tape.material.rate), least)
        self._cells = [_cells(network, self._size, tape.blend) for network in tape.networks[:2]]
        if not split:
            self._cells.append((np.array([0]), np.array([0, 1]), np.array([0])))
        self._played = np.logical_and.outer(*(cells[0] >= 0 for cells in self._cells))
        self._measures: dict[object, Floats] = {}
        self._last: tuple[object, Futures | None] = ((), None)

    def futures(self, constraints: tuple[Constraint, ...]) -> Futures | None:
        """None if nothing has a future, or if there are no constraints, or over two groups."""
        last = self._last
        if constraints != last[0]:
            marking = constraints and len(self._tape.networks) <= 2
            self._last = last = constraints, self._mark(constraints) if marking else None
        return last[1]

    def _mark(self, constraints: tuple[Constraint, ...]) -> Futures | None:
        known, pairs = self._measures, np.argwhere(self._played)
        if new := {each.measure: each for each in constraints if each.measure not in known}:
            groups = range(len(self._tape.networks))
            rows = np.stack([self._cells[group][0][pairs[:, group]] for group in groups], axis=1)
            chunks = (
                poses_of(self._tape, some) for some in np.array_split(rows, len(rows) // _CHUNK + 1)
            )
            values = [[measured(each, poses, poses) for each in new.values()] for poses in chunks]
            known = dict(list(known.items())[-_REMEMBERED:]) | {
                c.measure: known[c.measure] for c in constraints if c.measure in known
            }
            self._measures = known = known | dict(
                zip(new, map(np.hstack, zip(*values, strict=True)), strict=True)
            )
        marks = self._played.copy()
        marks[self._played] = np.all(
            [(c.excess(known[c.measure]) <= 0).all(axis=0) for c in constraints], axis=0
        )
        _unmark_dead_ends(marks, *self._cells[0][1:], *self._cells[1][1:])
        return Futures(self._tape, self._size, marks) if marks.any() else None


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

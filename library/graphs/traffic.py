"""Who will be where on a floor: for each dancer and frame, a disc that holds all the joints."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from ...motion.arrays import Bools, Floats, Ints
from ...motion.scalar import kernel
from .poses import Poses

_FASTEST_M_S = 12.0  # At which two discs can close in on each other.


class Traffic:
    """Past the end of a plan, a dancer is taken to stay at its last place.

    Args:
        ring: More frames than any plan has.
        margin: Metres to keep between two discs.
    """

    def __init__(self, dancers: int, ring: int, rate: float, margin: float) -> None:
        self._discs, self._last = np.zeros((dancers, ring, 3)), np.zeros(dancers, np.int64)
        self._closing, self._margin = _FASTEST_M_S / rate, margin
        self._met, self._troubled = np.zeros(dancers, bool), [False] * dancers

    def stand(self, dancers: slice, x: float, z: float, radius: float) -> None:
        """Hold a place from now on, for those who have no plan. Any plan may run into it."""
        self._discs[dancers], self._last[dancers] = (x, z, radius), 0
        self._troubled = [True] * len(self._troubled)

    def halt(self, dancers: slice, frame: int) -> None:
        """Tell the others that these dancers will get no further than this frame of their plan."""
        self._last[dancers] = frame

    def claim(self, dancers: slice, start: int, poses: Sequence[Poses], *, last: bool) -> Floats:
        """Put in these dancers' poses from the frame `start`, which may be the `last` planned.

        Returns:
            (T,), metres by which they come too near to anyone else.
        """
        for dancer, own in enumerate(poses, dancers.start):
            _enclose(np.ascontiguousarray(own.points), self._discs[dancer], start)
        stop = start + len(poses[0].points)
        if last:
            self._last[dancers] = stop - 1
        return self._overlaps(dancers, start, stop)

    def complain(self, dancers: slice, start: int, stop: int) -> None:
        """Ask these dancers, and all whom they run into in these frames, to plan again."""
        self._met[:] = False
        if self._overlaps(dancers, start, stop).any():
            for each in (dancers.start, *np.flatnonzero(self._met)):
                self._troubled[each] = True

    def answer(self, dancers: slice) -> bool:
        """Whether these dancers were asked to plan again since they last answered."""
        asked = self._troubled[dancers]
        self._troubled[dancers] = [False] * len(asked)
        return any(asked)

    def _overlaps(self, dancers: slice, start: int, stop: int) -> Floats:
        who, when = (dancers.start, dancers.stop), (start, stop - start)
        return _overlaps(self._discs, self._last, who, when, self._margin, self._closing, self._met)


@kernel
def _enclose(points: Floats, discs: Floats, start: int) -> None:
    for t in range(len(points)):
        west, east, south, north = math.inf, -math.inf, math.inf, -math.inf
        for j in range(points.shape[1]):
            west, east = min(west, points[t, j, 0]), max(east, points[t, j, 0])
            south, north = min(south, points[t, j, 2]), max(north, points[t, j, 2])
        x, z, square = (west + east) / 2, (south + north) / 2, 0.0
        for j in range(points.shape[1]):
            square = max(square, (points[t, j, 0] - x) ** 2 + (points[t, j, 2] - z) ** 2)
        at = (start + t) % len(discs)
        discs[at, 0], discs[at, 1], discs[at, 2] = x, z, math.sqrt(square)


@kernel
def _overlaps(
    discs: Floats,
    last: Ints,
    who: tuple[int, int],
    when: tuple[int, int],
    margin: float,
    closing: float,
    met: Bools,
) -> Floats:
    (first, end), (start, count) = who, when
    overlaps, ring = np.zeros(count), discs.shape[1]
    for own in range(first, end):
        for other in range(len(discs)):
            t = count if first <= other < end else 0
            while t < count:
                a, b = (start + t) % ring, min(start + t, last[other]) % ring
                dx, dz = (
                    discs[own, a, 0] - discs[other, b, 0],
                    discs[own, a, 1] - discs[other, b, 1],
                )
                room = math.sqrt(dx * dx + dz * dz) - discs[own, a, 2] - discs[other, b, 2] - margin
                overlaps[t] = max(overlaps[t], -room)
                met[other] = met[other] or room < 0
                t += max(int(room / closing), 1)
    return overlaps

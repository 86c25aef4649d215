"""Find the points that a puppet was taught with among those of any source."""

from __future__ import annotations

import numpy as np

from ...motion import BunrakuError, Frame
from ...motion.arrays import Floats, Ints
from .alignment import LEAST_POINTS

LEAST_SHARE = 0.25  # With fewer names in common it is another marker set, not a few gaps.


class PointMatcher:
    """Picks by name, whatever the letter case or subject prefix; without names, by order."""

    def __init__(self, taught: tuple[str, ...], used: Ints) -> None:
        self._taught, self._used = taught, used
        self._names: tuple[str, ...] | None = taught
        self._columns = used
        self._absent: Ints = np.empty(0, int)

    def pick(self, frame: Frame) -> Floats:
        """The used points (U, 3) float64, NaN for any that the frame lacks."""
        if not len(frame.points):
            return np.full((len(self._used), 3), np.nan)
        if frame.names is None:
            if len(frame.points) != len(self._taught):
                raise BunrakuError(
                    f"{len(frame.points)} points came without names, and the puppet was taught "
                    f"with {len(self._taught)}. Send their names."
                )
            return frame.points[self._used].astype(np.float64)
        if frame.names is not self._names:
            if frame.names != self._names:
                self._match(frame.names)
            self._names = frame.names
        points = frame.points.take(self._columns, axis=0).astype(np.float64, copy=False)
        if len(self._absent):
            points[self._absent] = np.nan
        return points

    def _match(self, names: tuple[str, ...]) -> None:
        exact = {name: at for at, name in enumerate(names)}
        loose = {_bare(name): at for at, name in reversed(list(enumerate(names)))}
        wanted = [self._taught[at] for at in self._used]
        columns = np.array([exact.get(name, loose.get(_bare(name), -1)) for name in wanted])
        found = int((columns >= 0).sum())
        if found < max(LEAST_POINTS, LEAST_SHARE * len(wanted)):
            lacking = [name for name, at in zip(wanted, columns, strict=True) if at < 0]
            raise BunrakuError(
                f"only {found} of the {len(wanted)} points that the puppet was taught with are "
                f"here (not {', '.join(lacking[:3])}). Track those, or teach it from this source."
            )
        self._columns, self._absent = columns, np.flatnonzero(columns < 0)


def _bare(name: str) -> str:
    return name.rpartition(":")[2].strip().casefold()

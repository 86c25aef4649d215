"""A take on its way from raw to clean."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from ...capture.cropping import cropped_take
from ...capture.formats.limits import MAX_SAMPLES
from ...motion import BunrakuError, PointKind, Take
from ...motion.arrays import Bools, Floats, present
from ...motion.timing import MAX_DRIFT_S, drift_s


@dataclass(frozen=True, eq=False)
class Draft:
    """Attributes:
    take: The M labeled markers, of which there may be none.
    unused: (T, U, 3), metres: the points with no label, in no order, padded with NaN.
    subjects: Whom it was labeled as.
    """

    take: Take
    unused: Floats
    subjects: tuple[str, ...] = ()

    @classmethod
    def of(cls, raw: Take) -> Draft:
        """Model outputs are left out: the first edit would make them wrong."""
        every = range(len(raw.names))
        physical = [at for at in every if raw.kind(at) is PointKind.MARKER]
        raw = raw.select(physical) if physical else raw.markers()
        raw = _steady(replace(raw, confidence=None, weights=None, joints=None, neutrals=()))
        nameless = np.array([raw.is_unlabeled(at) for at in range(len(raw.names))], bool)
        take = replace(raw.select(np.flatnonzero(~nameless).tolist()), kinds=())
        return cls(take, packed(raw.points[:, nameless]))

    @property
    def filled(self) -> Bools:
        seen = present(self.take.points)
        return np.zeros_like(seen) if self.take.filled is None else self.take.filled & seen

    @property
    def percent_labeled(self) -> float:
        measured = present(self.take.points) & ~self.filled
        return 100 * int(measured.sum()) / max(measured.size, 1)

    @property
    def unused_points(self) -> float:
        return int(present(self.unused).sum()) / len(self.take)

    def measured(self) -> Take:
        """The markers without their filled samples."""
        points = np.where(self.filled[..., None], np.nan, self.take.points)
        return replace(self.take, points=points, filled=None)

    def cloud(self) -> Take:
        """Every measured point, without a name."""
        points = np.concatenate([self.measured().points, self.unused], axis=1)
        names = tuple(f"*{at}" for at in range(points.shape[1]))
        return replace(self.take, points=points, names=names, links=(), filled=None)

    def cropped(self, start: int, end: int) -> Draft:
        return replace(
            self, take=cropped_take(self.take, start, end), unused=self.unused[start:end]
        )


def packed(points: Floats) -> Floats:
    """(T, P, 3) with each frame's points first, and no more places than the fullest needs."""
    seen = present(points)
    order = np.argsort(~seen, axis=1, kind="stable")[:, : seen.sum(axis=1).max(initial=0)]
    return np.take_along_axis(points, order[..., None], axis=1)


def _steady(take: Take) -> Take:
    """Frames that a stream lost become empty ones. Nameless points cannot be interpolated."""
    if take.times is None or drift_s(take) <= MAX_DRIFT_S:
        return replace(take, times=None)
    count = np.arange(len(take))
    slots = count + np.maximum.accumulate(np.floor(take.times * take.rate + 0.1) - count)
    if slots[-1] * len(take.names) > MAX_SAMPLES:
        raise BunrakuError("the take pauses for too long. Convert a part of it to C3D first.")
    points = np.full((int(slots[-1]) + 1, *take.points.shape[1:]), np.nan)
    points[slots.astype(int)] = take.points
    return replace(take, points=points, times=None, filled=None)

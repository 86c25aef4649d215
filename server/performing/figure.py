"""The performer as viewers see them: some of the points, kept over the origin, and their links."""

from __future__ import annotations

import math

import numpy as np

from ...mapping.links import guess_links
from ...motion import Frame
from ...motion.arrays import Floats, Ints
from ...motion.filters import decay

MAX_SHOWN_POINTS = 112  # With one character, a frame then stays under 1 KB.
FOLLOW_HALF_LIFE_S = 0.15
SAMPLE_EVERY_S = 0.2
GUESS_AFTER_SAMPLES = (1, 12, 40)  # Each guess has seen more of how the points move.


class Figure:
    """Attributes:
    links: Pairs of the shown points. A new list whenever they change.
    """

    def __init__(self) -> None:
        self.links: list[tuple[int, int]] = []
        self._layout: object = None
        self._shown: Ints = np.empty(0, int)
        self._centre: complex | None = None  # On the floor: x and z.
        self._samples: list[Floats] | None = None
        self._sample_in_s = 0.0

    def points(self, frame: Frame, dt: float) -> Floats:
        """The points (N, 3) to show of `frame`, which came `dt` seconds after the one before."""
        layout = (len(frame.points), frame.names, frame.links)
        if layout != self._layout and len(frame.points):
            self._layout = layout
            self._lay_out(frame)
        points = frame.points.take(self._shown, axis=0) if len(frame.points) else frame.points
        # Plain floats, as NumPy takes microseconds over three numbers.
        count, (x, y, z) = len(points), points.sum(axis=0).tolist()
        if not math.isfinite(x + y + z):
            seen = points[np.isfinite(points).all(axis=1)]
            count, (x, y, z) = len(seen), seen.sum(axis=0).tolist()
        if not count:
            return points
        centre = complex(x, z) / count
        # A jump, as when a take loops, is followed at once.
        if self._centre is not None and abs(centre - self._centre) < 1:
            centre += (self._centre - centre) * decay(dt, FOLLOW_HALF_LIFE_S)
        self._centre = centre
        if self._samples is not None:
            self._study(self._samples, points, dt)
        return points - np.array((centre.real, 0.0, centre.imag))

    def _lay_out(self, frame: Frame) -> None:
        """Linked points come first, since they draw the figure."""
        count = len(frame.points)
        linked = np.unique(np.array(frame.links, int))
        others = np.setdiff1d(np.arange(count), linked)
        room = max(MAX_SHOWN_POINTS - len(linked), 0)
        spread = others[np.linspace(0, len(others) - 1, min(room, len(others))).astype(int)]
        self._shown = np.sort(np.r_[linked[:MAX_SHOWN_POINTS], spread])
        place = {point: at for at, point in enumerate(self._shown.tolist())}
        self.links = [(place[a], place[b]) for a, b in frame.links if a in place and b in place]
        self._samples = [] if frame.names and not frame.links else None

    def _study(self, samples: list[Floats], points: Floats, dt: float) -> None:
        self._sample_in_s -= dt
        if self._sample_in_s > 0:
            return
        self._sample_in_s = SAMPLE_EVERY_S
        samples.append(points)
        if len(samples) in GUESS_AFTER_SAMPLES:
            self.links = list(guess_links(np.array(samples)))
        if len(samples) == GUESS_AFTER_SAMPLES[-1]:
            self._samples = None

"""How long one stage takes, kept at a cost that no frame notices."""

from __future__ import annotations

from array import array
from bisect import bisect_left
from time import monotonic

BOUNDS_S = (
    *(0.00005, 0.0001, 0.0002, 0.0003, 0.0005),
    *(0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0),
)
RECENT_S = 10.0
MOST_RECENT = 1024


class Durations:
    """A histogram since the start, and the latest values as they were. One thread adds to it.

    Attributes:
        buckets: How many fell up to each of BOUNDS_S and past the one before. The last has no top.
    """

    def __init__(self) -> None:
        self.buckets = [0] * (len(BOUNDS_S) + 1)
        self.count, self.sum_s = 0, 0.0
        self._seconds, self._added_at = (array("d", bytes(8 * MOST_RECENT)) for _ in range(2))

    @property
    def latest_s(self) -> float:
        return self._seconds[(self.count - 1) % MOST_RECENT]

    def add(self, seconds: float) -> None:
        at = self.count % MOST_RECENT
        self._seconds[at], self._added_at[at] = seconds, monotonic()
        self.buckets[bisect_left(BOUNDS_S, seconds)] += 1
        self.sum_s += seconds
        self.count += 1

    def recent(self) -> list[float]:
        """Those of the last RECENT_S, shortest first."""
        since, kept = monotonic() - RECENT_S, self._seconds[: self.count]
        return sorted(each for each, at in zip(kept, self._added_at, strict=False) if at > since)

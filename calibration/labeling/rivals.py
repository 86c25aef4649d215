"""Lasting points that are no subject's, such as a cluster that the marker set leaves out.

A ghost gives itself away by its short life. These do not, and may suit a marker as well as its own.
"""

from __future__ import annotations

import numpy as np

from ...motion.arrays import Bools, Floats, Ints
from ...motion.scalar import kernel, length, minus
from .scoring import Terms, at, fit

LASTING_S = 0.6
MARGIN = 1.0  # Log odds. Points whose scores differ by less cannot be told apart.
# A nearer point is the marker seen twice, and a further one is no rival.
SAME_M, REACH_M = 0.015, 0.25
MEMORY_S = 4.0  # The lead is a mean over so long.
CROWD = 0.2  # Spare points for each marker. So many are no ghosts, however new.
BAR = 30.0  # Log odds that no fit makes up for.
DOUBT_S = 2.0  # A rival that is hidden for a moment has not lost.
SECONDS, LEAD, DOUBT = range(3)


class Rivals:
    """For each point's track and each marker: how long it was spare while the marker was labeled
    nearby, by how much the marker's own point then led it, and for how much longer it is in doubt
    as that own point.
    """

    def __init__(self, markers: int) -> None:
        self._records = np.zeros((0, markers, 3))

    def follow(self, onward: Ints, count: int) -> None:
        """`onward` is where each earlier point went among the `count` of this frame, or -1."""
        before, self._records = self._records, np.zeros((count + 1, *self._records.shape[1:]))
        self._records[onward[: len(before)]] = before
        self._records = self._records[:-1]

    def barred(self) -> Bools:
        """(M, N): a point that was long seen beside a marker cannot stand in for it."""
        seconds, lead, _ = self._records.T
        return (seconds > LASTING_S) & (lead > -MARGIN)

    def uncontested(self, terms: Terms, points: Floats, labels: Ints, dt: float) -> Ints:
        """The `labels` (M,) without those that a lasting point has as good a claim to."""
        return _uncontested(terms, self._records, points, labels, dt)


@kernel
def _uncontested(terms: Terms, records: Floats, points: Floats, labels: Ints, dt: float) -> Ints:
    spare, kept, trial = np.ones(len(points), np.bool_), labels.copy(), labels.copy()
    for own in labels:
        if own >= 0:
            spare[own] = False
    crowded = spare.sum() > 3 + CROWD * len(labels)
    for marker in range(len(labels)):
        own, score = labels[marker], np.nan
        if own < 0:
            continue
        mine = records[own, marker]
        mine[DOUBT] -= dt
        if mine[DOUBT] > 0 or (mine[SECONDS] > LASTING_S and mine[LEAD] > -MARGIN):
            kept[marker] = -1
        for point in range(len(points)):
            apart = length(minus(at(points, point), at(points, own))) if spare[point] else 0.0
            if SAME_M < apart < REACH_M:
                if np.isnan(score):
                    score = fit(terms, points, labels, marker)[0]
                trial[marker] = point
                lead = score - fit(terms, points, trial, marker)[0]
                record = records[point, marker]
                record[SECONDS] += dt
                record[LEAD] += (lead - record[LEAD]) * min(dt / min(record[SECONDS], MEMORY_S), 1)
                if record[LEAD] < MARGIN and record[SECONDS] > LASTING_S:
                    kept[marker], mine[DOUBT] = -1, DOUBT_S
                elif record[LEAD] < MARGIN and crowded:
                    kept[marker] = -1
        trial[marker] = own
    return kept

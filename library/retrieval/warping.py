"""Dynamic time warping over a matrix of costs: for a stretch inside a take, or end to end."""

from __future__ import annotations

import numpy as np

from ...motion.arrays import Floats, Ints
from ...motion.scalar import kernel

FAR = 1e6  # The cost of a step that nothing may match.
WORST = 50.0  # A match that costs more has such a step in it.
HURRY, LINGER = (
    0.06,
    0.03,
)  # Added for each row that is matched faster, or slower, than it was done.
SHARED = 0.25  # Of the shorter of two stretches, the most that they may have in common.


class Warp:
    """Subsequence DTW of patterns that lie one after another, fed any number of steps at a time.

    Each row of a pattern is matched once: to the step after that of the row before, to the same
    step, or to the next two. So costs are means over the rows, and compare across patterns.

    Args:
        bounds: (K + 1,), the row at which each pattern starts, and last their end.
    """

    def __init__(self, bounds: Ints) -> None:
        self._bounds, self._step = bounds, 0
        self._totals = np.full((4, bounds[-1]), np.inf, np.float32)
        self._starts = np.zeros((3, bounds[-1]), np.int64)

    def feed(self, costs: Floats) -> tuple[Floats, Ints]:
        """For `costs` (N, rows): the cost (K, N) of the best match to end at each step, and the
        step (K, N) at which it starts."""
        found = _advance(costs, self._bounds, self._totals, self._starts, self._step)
        self._step += len(costs)
        return found

    def under_way(self, since: int) -> Floats:
        """(K,): the cost so far of each pattern's best match that began by step `since`."""
        now = (self._step - 1) % 3
        done = np.arange(self._bounds[-1]) + 1 - np.repeat(self._bounds[:-1], np.diff(self._bounds))
        means = np.where(self._starts[now] <= since, self._totals[now] / done, np.inf)
        return np.minimum.reduceat(means, self._bounds[:-1])


def best_stretches(costs: Floats, most: int) -> tuple[Ints, Ints, Floats]:
    """The first steps, the exclusive last steps and the costs of separate matches, best first.

    Args:
        costs: (N, rows), of each step against each row of one pattern.
    """
    (ends,), (starts,) = Warp(np.array([0, costs.shape[1]])).feed(costs)
    padded = np.concatenate([[np.inf], ends, [np.inf]])
    dips = np.flatnonzero((ends < WORST) & (ends <= padded[:-2]) & (ends < padded[2:]))
    dips = dips[np.argsort(ends[dips], kind="stable")]
    dips = dips[separate(starts[dips], dips + 1, most)]
    return starts[dips], dips + 1, ends[dips]


@kernel
def separate(firsts: Ints, lasts: Ints, most: int) -> Ints:
    """Which stretches to keep, up to `most`: each that shares little with those before it."""
    kept, count, end = np.empty(len(firsts), np.int64), 0, 0
    for last in lasts:
        end = max(end, last)
    holder = np.zeros(end, np.int32)  # The length of the kept stretch that covers each step.
    for at in range(len(firsts)):
        size, shared = lasts[at] - firsts[at], 0.0
        for step in range(firsts[at], lasts[at]):
            if holder[step]:
                shared += 1 / min(size, holder[step])
        if shared <= SHARED and count < most:
            for step in range(firsts[at], lasts[at]):
                holder[step] = size
            kept[count] = at
            count += 1
    return kept[:count]


@kernel
def whole_path(costs: Floats) -> tuple[Ints, float]:
    """Classic DTW from corner to corner of `costs` (N, M): pairs (L, 2), and their mean cost."""
    n, m = costs.shape
    totals = np.full((n + 1, m + 1), np.inf)
    totals[0, 0] = 0.0
    for i in range(n):
        for j in range(m):
            aside = min(totals[i, j + 1], totals[i + 1, j]) + HURRY
            totals[i + 1, j + 1] = costs[i, j] + min(totals[i, j] + costs[i, j], aside)
    path, at, i, j = np.empty((n + m, 2), np.int64), n + m, n - 1, m - 1
    while i >= 0 and j >= 0:
        at -= 1
        path[at, 0], path[at, 1] = i, j
        up, back = totals[i, j + 1], totals[i + 1, j]
        if totals[i, j] + costs[i, j] <= min(up, back) + HURRY:
            i, j = i - 1, j - 1
        elif up <= back:
            i -= 1
        else:
            j -= 1
    return path[at:], totals[n, m] / (n + m)


@kernel
def _advance(
    costs: Floats, bounds: Ints, totals: Floats, starts: Ints, step: int
) -> tuple[Floats, Ints]:
    """`totals` and `starts` hold the last three steps in turn, and `totals[3]` the last costs."""
    ends = np.empty((len(bounds) - 1, len(costs)), np.float32)
    begins = np.empty(ends.shape, np.int64)
    half, hurry, linger = np.float32(0.5), np.float32(HURRY), np.float32(LINGER)
    for n in range(len(costs)):
        now, one, two = (step + n) % 3, (step + n + 2) % 3, (step + n + 1) % 3
        for pattern in range(len(bounds) - 1):
            first, last = bounds[pattern], bounds[pattern + 1]
            total, start = costs[n, first], step + n
            totals[now, first], starts[now, first] = total, start
            for before in range(np.uint64(first), np.uint64(last - 1)):  # Unsigned is quicker.
                row = before + np.uint64(1)
                cost = costs[n, row]
                even = totals[one, before] + cost
                slow = totals[two, before] + (cost + totals[3, row]) * half + linger
                late, early = starts[one, before], starts[two, before]
                best, since = min(even, slow), early if slow < even else late
                total += cost + hurry
                start = since if best <= total else start
                total = min(best, total)
                totals[now, row], starts[now, row], totals[3, row] = total, start, cost
            ends[pattern, n], begins[pattern, n] = total / (last - first), start
    return ends, begins

"""One group's nodes and edges, pruned to what can go on forever."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...motion.arrays import Bools, Floats, Ints
from .transitions import Candidates, islands

_LOWEST_M, _RUNGS = 0.04, 24  # Of the thresholds that are tried.
_ENOUGH_KEPT, _NEARLY_ALL = 0.8, 0.9
_ENOUGH_CHOICE = 0.5  # Transitions for each node.


@dataclass(frozen=True, eq=False)
class Network:
    """Edges are sorted by source. One that leaves and enters at the same frame just plays on.

    Attributes:
        start: (nodes,), frames of all clips end to end, and likewise `stop`.
        source: (edges,), a node, and likewise `target`.
        enter: (edges,), the frame of the target from which it is played plainly.
        played: (N,), the frames that some path plays, plainly or in a blend.
    """

    start: Ints
    stop: Ints
    source: Ints
    target: Ints
    enter: Ints
    distance: Floats
    played: Bools

    @property
    def leave(self) -> Ints:
        return self.stop[self.source]

    @property
    def blended(self) -> Bools:
        return self.leave != self.enter

    @property
    def first(self) -> Ints:
        """(nodes + 1,), each node's first edge, and the end."""
        return np.searchsorted(self.source, np.arange(len(self.start) + 1))


def pruned(
    found: Candidates,
    clip_starts: Ints,
    threshold: float,
    blend: int,
    spans: Sequence[tuple[int, int]] = (),
    jumps: Sequence[tuple[int, int]] = (),
) -> Network | None:
    """The largest set of nodes that all lead to each other, without deleted `spans` and `jumps`."""
    bounds, under = found.bounds, (found.distance <= threshold) | found.needed
    onward = np.setdiff1d(bounds, clip_starts)
    leave, enter = np.r_[onward, found.leave[under]], np.r_[onward, found.enter[under]]
    distance = np.r_[np.zeros(len(onward)), found.distance[under]]
    source, target = np.searchsorted(bounds, leave) - 1, np.searchsorted(bounds, enter, "right") - 1
    middles, gone = (bounds[:-1] + bounds[1:] - 1) / 2, np.zeros(len(bounds) - 1, bool)
    for start, stop in spans:
        gone |= (middles >= start) & (middles < stop)
    cut = np.isin(leave * bounds[-1] + enter, [a * bounds[-1] + b for a, b in jumps])
    live = ~(gone[source] | gone[target] | cut)
    labels = islands(len(gone), source[live], target[live])
    live &= labels[source] == labels[target]
    if not live.any():
        return None
    loops = np.isin(labels, labels[source[live]])
    kept = labels == np.bincount(labels, np.diff(bounds) * loops).argmax()
    edges = np.flatnonzero(live & kept[source])
    edges = edges[np.argsort(source[edges], kind="stable")]
    leave, enter, source, target = leave[edges], enter[edges], source[edges], target[edges]

    # A blend counts for the first half of what it leaves and the second half of what it enters.
    half, steps = np.where(leave != enter, blend // 2, 0), np.zeros(bounds[-1] + 1, int)
    np.add.at(steps, np.r_[enter - half, leave], 1)
    np.add.at(steps, np.r_[bounds[target + 1], leave + half], -1)
    number, played = np.cumsum(kept) - 1, np.cumsum(steps)[:-1] > 0
    start, stop = bounds[:-1][kept], bounds[1:][kept]
    return Network(start, stop, number[source], number[target], enter, distance[edges], played)


def choose_threshold(found: Candidates, clip_starts: Ints, blend: int) -> float:
    """The lowest that keeps most of the motion, or of what any would, and leaves a choice."""
    ladder = np.geomspace(_LOWEST_M, found.farthest, _RUNGS)
    networks = [pruned(found, clip_starts, each, blend) for each in ladder]
    kept = np.array([each.played.mean() if each else 0.0 for each in networks])
    choice = np.array([each.blended.sum() / len(each.start) if each else 0 for each in networks])
    enough = kept >= min(_ENOUGH_KEPT, _NEARLY_ALL * kept.max())
    enough &= choice >= min(_ENOUGH_CHOICE, choice[enough].max())
    return float(ladder[enough.argmax()] if kept.any() else ladder[-1])

"""Where one group's clips are cut, and the transitions that could leave each cut."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.ndimage import minimum_filter1d
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from ...motion.arrays import Bools, Floats, Ints
from .distances import Windows
from .material import Material

_OUT, _IN = 3, 2  # The best so many out of each node and into each are worth keeping.
_FEW_CLIPS = 24  # Each of so many also keeps its best way into each other.
_FASTEST_M_S = 0.75  # At which a blend closes its distance, unless a threshold is given.
_BLOCK = 4_000_000  # Distances held at once.


@dataclass(frozen=True, eq=False)
class Candidates:
    """Frames count through all clips end to end.

    Attributes:
        bounds: (nodes + 1,), the frame at which each node starts, and the end.
        leave: (E,), the first frame that is not played plainly. It is the end of a node.
        enter: (E,), the first frame that is played plainly again.
        distance: (E,), metres.
        needed: (E,), whether it joins a node that was cut by hand, whatever the threshold.
        farthest: The distance that a blend has time for, metres.
    """

    bounds: Ints
    leave: Ints
    enter: Ints
    distance: Floats
    needed: Bools
    farthest: float


def find_candidates(
    material: Material,
    windows: Windows,
    styles: Ints,
    spans: Sequence[tuple[int, int]],
    *,
    gap: int,
    blend: int,
) -> Candidates:
    """Local minima of the distance from each cut to all frames.

    Args:
        styles: (clips,), a number for each clip's style.
        spans: The nodes that were cut by hand.
    """
    count, starts = len(material), material.starts
    cuts, open_ = np.zeros(count + 1, bool), np.ones(count + blend + 1, bool)
    for start, stop in pairwise(starts):
        cuts[np.arange(stop - blend - 1, start + gap // 2, -gap)] = True
    for start, stop in spans:
        cuts[max(start - gap // 2, 0) : stop + gap // 2], open_[start + 1 : stop] = False, False
    cuts[[*starts, *(frame for span in spans for frame in span)]] = True
    bounds = np.flatnonzero(cuts)
    rows = bounds[:-1][windows.whole[bounds[:-1]]]
    closed = np.where(windows.whole & open_[blend : blend + count], 0, np.inf).astype(np.float32)
    by_hand = np.array([start - blend for start, _ in spans], int)

    found = [(np.zeros(0, int), np.zeros(0, int), np.zeros(0, np.float32))]
    for block in np.array_split(rows, len(rows) * count // _BLOCK + 1) if len(rows) else []:
        apart = windows.distances(block) + closed
        least = apart == minimum_filter1d(apart, 2 * max(gap, 2) + 1, axis=1)
        # A move that never comes back, such as raising the arms, can only be begun again.
        least[:, starts[:-1] + 1] = least[:, by_hand] = True
        row, column = np.nonzero(least & np.isfinite(apart))
        # Each window is nearest to itself, so the frames beside it are no minima.
        jumps = np.abs(column - block[row]) >= gap
        row, column = row[jumps], column[jumps]
        found.append((block[row], column + blend, apart[row, column]))
    leave, enter, distance = (np.concatenate(each) for each in zip(*found, strict=True))
    order = np.argsort(distance, kind="stable")
    leave, enter, distance = leave[order], enter[order], distance[order]

    node_at, clip_at = np.cumsum(cuts) - 1, material.clip_of(np.arange(count))
    source, target = node_at[leave - 1], node_at[enter]
    source_clip, target_clip = clip_at[leave], clip_at[enter]
    out, into = _ranks(source), _ranks(target)
    needed = (out == 0) & np.isin(leave, [stop for _, stop in spans])
    needed |= (into == 0) & np.isin(enter, by_hand + blend)
    kept = needed | (out < _OUT) | (into < _IN)
    kept |= _ranks(source * (styles.max() + 1) + styles[target_clip]) == 0
    if len(starts) <= _FEW_CLIPS:
        kept |= _ranks(source_clip * len(starts) + target_clip) == 0
    farthest = _FASTEST_M_S * blend / material.rate
    _join_islands(kept, bounds, starts, source, target, distance / farthest)
    return Candidates(
        bounds, leave[kept], enter[kept], distance[kept].astype(float), needed[kept], farthest
    )


def islands(nodes: int, source: Ints, target: Ints) -> Ints:
    """(nodes,), a number that those share which all lead to each other."""
    matrix = coo_array((np.ones(len(source)), (source, target)), shape=(nodes, nodes))
    return connected_components(matrix, connection="strong")[1]


def _join_islands(
    kept: Bools, bounds: Ints, starts: Ints, source: Ints, target: Ints, strain: Floats
) -> None:
    """A move that loops well spends its best edges on itself. Keep its best ways in and out."""
    onward = np.flatnonzero(~np.isin(bounds[1:], starts))
    for limit in np.geomspace(0.1, 4 / 3, 16):
        count = np.searchsorted(strain, limit)
        chosen, froms, tos = kept[:count], source[:count], target[:count]
        labels = islands(
            len(bounds) - 1, np.r_[onward, froms[chosen]], np.r_[onward + 1, tos[chosen]]
        )
        spare = np.flatnonzero((labels[froms] != labels[tos]) & ~chosen)
        loops = np.bincount(labels) > 1
        for own in (labels[froms[spare]], labels[tos[spare]]):
            kept[spare[(_ranks(own) < _OUT) & loops[own]]] = True
        between = spare[loops[labels[froms[spare]]] & loops[labels[tos[spare]]]]
        largest = np.bincount(labels).argmax()
        ends = labels[froms[between]], labels[tos[between]]
        firsts = _ranks(ends[0] * len(labels) + ends[1]) == 0
        kept[between[firsts & ((ends[0] == largest) | (ends[1] == largest))]] = True


def _ranks(keys: Ints) -> Ints:
    """For each key, how many of the same come before it."""
    if keys.max(initial=0) < 2**16:
        keys = keys.astype(np.uint16)  # These are sorted by radix, many times as fast.
    order, ranks = np.argsort(keys, kind="stable"), np.arange(len(keys))
    ordered = keys[order]
    ranks[order] = ranks - np.maximum.accumulate(ranks * (ordered != np.roll(ordered, 1)))
    return ranks

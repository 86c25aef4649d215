"""Where one group's clips are cut, and the transitions that could leave each cut."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.ndimage import minimum_filter1d

from ...motion.arrays import Bools, Floats, Ints
from .distances import Windows
from .material import Material

_OUT, _IN = 3, 2  # The best so many out of each node and into each are worth keeping.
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
    """

    bounds: Ints
    leave: Ints
    enter: Ints
    distance: Floats
    needed: Bools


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
        least[:, by_hand] = True
        row, column = np.nonzero(least & np.isfinite(apart))
        # Each window is nearest to itself, so the frames beside it are no minima.
        jumps = np.abs(column - block[row]) >= gap
        row, column = row[jumps], column[jumps]
        found.append((block[row], column + blend, apart[row, column]))
    leave, enter, distance = (np.concatenate(each) for each in zip(*found, strict=True))
    order = np.argsort(distance, kind="stable")
    leave, enter, distance = leave[order], enter[order], distance[order]

    target = np.searchsorted(bounds, enter, "right") - 1
    source_clip, target_clip = material.clip_of(leave), material.clip_of(enter)
    out, into = _ranks(leave), _ranks(target)
    needed = (out == 0) & np.isin(leave, [stop for _, stop in spans])
    needed |= (into == 0) & np.isin(enter, by_hand + blend)
    kept = needed | (out < _OUT) | (into < _IN)
    kept |= _ranks(leave * (styles.max() + 1) + styles[target_clip]) == 0
    # Clips that loop well by themselves must still lead to each other.
    kept |= _ranks(source_clip * len(starts) + target_clip) < (2 if len(starts) < 40 else 1)
    return Candidates(bounds, leave[kept], enter[kept], distance[kept].astype(float), needed[kept])


def _ranks(keys: Ints) -> Ints:
    """For each key, how many of the same come before it."""
    order = np.argsort(keys, kind="stable")
    ranks = np.empty(len(keys), int)
    ranks[order] = np.arange(len(keys)) - np.searchsorted(keys[order], keys[order])
    return ranks

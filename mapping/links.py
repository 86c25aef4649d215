"""A stick figure for markers, which come with no bones."""

from __future__ import annotations

import numpy as np

from ..motion.arrays import Floats, present
from ..motion.take import Links
from .reading.alignment import distance_changes

RIGID = 0.012  # Of the cloud's extent: the most that the length of a link may change.
NEAR = 0.3


def guess_links(samples: Floats) -> Links:
    """Join each point of `samples` (S, P, 3) to the near ones that keep their distance from it."""
    seen = present(samples)
    fullest = int(seen.sum(axis=1).argmax())
    shown = np.flatnonzero(seen[fullest])
    if len(shown) < 2:
        return ()
    lengths, change = distance_changes(np.roll(samples, -fullest, axis=0)[:, shown])
    cost = lengths + 12 * change
    np.fill_diagonal(cost, np.inf)

    links = set(_spanning_tree(cost))
    for point, partners in enumerate(np.argsort(cost, axis=1)[:, :2]):
        for partner in partners[partners != point]:
            extent = lengths.max()
            if change[point, partner] < RIGID * extent and lengths[point, partner] < NEAR * extent:
                links.add((point, int(partner)))
    ordered = {(int(shown[min(link)]), int(shown[max(link)])) for link in links}
    return tuple(sorted(ordered))


def _spanning_tree(cost: Floats) -> list[tuple[int, int]]:
    """By Prim's method."""
    best, parent = cost[0].copy(), np.zeros(len(cost), int)
    outside = np.arange(len(cost)) > 0
    tree = []
    while outside.any():
        point = int(np.where(outside, best, np.inf).argmin())
        tree.append((point, int(parent[point])))
        outside[point] = False
        parent[cost[point] < best] = point
        best = np.minimum(best, cost[point])
    return tree

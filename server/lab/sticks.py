"""Which markers to join with a line."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ...motion.arrays import Floats, Ints
from ...motion.human.marker_names import find_sites
from ...motion.roles import SIDES

SAMPLED_FRAMES = 100
STRETCH_COST = 12  # A centimetre of change in a stick's length is as bad as this many of length.
RIGID_M, SHORT_M, LONGEST_M = 0.012, 0.25, 0.6
MOST_MARKERS = 400
# The sites along each limb, from the trunk. In a standing pose, distances alone cannot tell them.
LIMBS = (
    ("waist_front", "thigh", "knee", "shin", "ankle", "heel", "toe"),
    ("shoulder", "upper_arm", "elbow", "forearm", "ulna", "radius", "knuckle"),
)


def sticks(names: Sequence[str], points: Floats) -> list[tuple[int, int]]:
    """From labeled frames (T, M, 3). None joins two subjects, however near they keep."""
    owners, pairs = np.array([name.rpartition(":")[0] for name in names]), []
    for owner in np.unique(owners):
        own = np.flatnonzero(owners == owner).tolist()
        pairs += [(own[a], own[b]) for a, b in _tree([names[at] for at in own], points[:, own])]
    return pairs


def _tree(names: Sequence[str], points: Floats) -> list[tuple[int, int]]:
    """Short steady pairs, braced within rigid parts."""
    from scipy.sparse.csgraph import minimum_spanning_tree

    if not 1 < points.shape[1] <= MOST_MARKERS:
        return []
    sample = points[:: max(1, len(points) // SAMPLED_FRAMES)].astype(np.float32)
    apart = np.linalg.norm(sample[:, :, None] - sample[:, None], axis=-1)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Of pairs that were never seen together.
        length, change = np.nanmean(apart, axis=0), np.nanstd(apart, axis=0)
    cost = np.where((length > 0) & (length < LONGEST_M), length + STRETCH_COST * change, np.inf)
    limb, bones = _limbs(names, cost)
    cost[(limb[:, None] != limb) & (np.minimum.outer(limb, limb) >= 0)] = np.inf
    ranks = np.where(cost < np.inf, cost, 0)
    for a, b in bones:
        ranks[a, b] = ranks[b, a] = 1e-3
    pairs = list(zip(*minimum_spanning_tree(ranks).nonzero(), strict=True))
    for a, nearest in enumerate(np.argsort(cost, axis=1)[:, :3]):
        pairs += [(a, b) for b in nearest if change[a, b] < RIGID_M and cost[a, b] < SHORT_M]
    return sorted({(int(min(pair)), int(max(pair))) for pair in pairs})


def _limbs(names: Sequence[str], cost: Floats) -> tuple[Ints, list[tuple[int, int]]]:
    """Each marker's limb (0 for the trunk, -1 if its name does not tell), and pairs along them."""
    sites, limb, bones = find_sites(names), np.full(len(names), -1), []
    chains = [(side, chain) for side in SIDES for chain in LIMBS]
    for number, (side, chain) in enumerate(chains, 1):
        groups = [sites[side, site] for site in chain if (side, site) in sites]
        for place, site in enumerate(chain):
            limb[sites.get((side, site), [])] = number if place else 0
        for upper, lower in pairwise(groups):
            bones.append(min(((a, b) for a in upper for b in lower), key=cost.__getitem__))
    return limb, bones

"""Local edits of a closed manifold mesh, many at a time."""

from __future__ import annotations

import numpy as np
from scipy import sparse

from ...motion.arrays import Bools, Floats, Ints, dot, unit

_SLIVER_COSINE = np.cos(np.radians(125))


def edges_of(faces: Ints) -> tuple[Ints, Ints]:
    """The lower (E,) and the higher (E,) vertex of every edge."""
    start, end = faces.ravel(), faces[:, [1, 2, 0]].ravel()
    forward = start < end
    return start[forward], end[forward]


def adjacency(faces: Ints) -> sparse.csr_array:
    """(V, V), one where an edge joins two vertices."""
    return sparse.csr_array((np.ones(faces.size), (faces.ravel(), faces[:, [1, 2, 0]].ravel())))


def smoothed(values: Floats, neighbours: sparse.csr_array, rounds: int) -> Floats:
    """Values (V, K) after `rounds` of moving half way to the mean of their neighbours."""
    valence = np.diff(neighbours.indptr)[:, None]
    for _ in range(rounds):
        values = (values + neighbours @ values / valence) / 2
    return values


def relaxed(vertices: Floats, normals: Floats, neighbours: sparse.csr_array) -> Floats:
    """Vertices (V, 3) slid along the surface towards the middle of their neighbours."""
    step = smoothed(vertices, neighbours, 1) - vertices
    return vertices + step - normals * dot(step, normals)[:, None]


def collapsible(start: Ints, end: Ints, neighbours: sparse.csr_array) -> Ints:
    """Indices of those edges that can all collapse at once and leave a manifold."""
    chosen = _disjoint(np.stack([start, end]), neighbours, spaced=True)
    shared = neighbours[start[chosen]].multiply(neighbours[end[chosen]]).sum(axis=1)
    return chosen[shared == 2]


def flipped(vertices: Floats, faces: Ints, pinned: Bools | None = None) -> Ints:
    """Faces after one round of Delaunay flips.

    An edge between two `pinned` (V,) vertices stays, unless it is the long side of a sliver.
    """
    start, end, apex = (faces[:, order].ravel() for order in ([0, 1, 2], [1, 2, 0], [2, 0, 1]))
    keys = np.minimum(start, end) * len(vertices) + np.maximum(start, end)
    order = np.argsort(2 * keys + (start > end))
    one, other = order[0::2], order[1::2]
    quads = np.stack([start[one], end[one], apex[one], apex[other]])
    a, b, c, d = vertices[quads]
    cosines = np.stack([dot(unit(a - c), unit(b - c)), dot(unit(a - d), unit(b - d))])
    wanted = cosines.sum(axis=0) < -0.05
    if pinned is not None:
        sliver = (pinned[quads[2:]] & (cosines < _SLIVER_COSINE)).any(axis=0)
        wanted &= sliver | ~pinned[quads[:2]].all(axis=0)
    flips = np.flatnonzero(wanted)
    new_keys = quads[2:, flips].min(axis=0) * len(vertices) + quads[2:, flips].max(axis=0)
    sorted_keys = keys[one]
    exists = sorted_keys.take(np.searchsorted(sorted_keys, new_keys), mode="clip") == new_keys
    flips = flips[~exists]
    flips = flips[_disjoint(quads[:, flips], adjacency(faces), spaced=False)]

    faces = faces.copy()
    faces[one[flips] // 3] = quads[[0, 3, 2]][:, flips].T
    faces[other[flips] // 3] = quads[[1, 2, 3]][:, flips].T
    return faces


def _disjoint(groups: Ints, neighbours: sparse.csr_array, *, spaced: bool) -> Ints:
    """Indices of groups (K, N) of vertices that share none, nor if `spaced` even an edge."""
    count = groups.shape[1]
    # A fixed shuffle: with ranks that vary smoothly over the mesh, few would be local winners.
    ranks = np.random.default_rng(0).permutation(count)
    waiting, winners = np.arange(count), []
    for _ in range(3):
        members = groups[:, waiting]
        best = np.full(len(neighbours.indptr) - 1, count)
        for row in members:
            np.minimum.at(best, row, ranks[waiting])
        if spaced:
            best = np.minimum.reduceat(best[neighbours.indices], neighbours.indptr[:-1])
        won = (best[members] == ranks[waiting]).all(axis=0)
        winners.append(waiting[won])
        taken = np.zeros(len(best))
        taken[members[:, won]] = 1
        if spaced:
            taken = neighbours @ taken
        waiting = waiting[~taken[members].any(axis=0)]
    return np.concatenate(winners)

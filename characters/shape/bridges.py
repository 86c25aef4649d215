"""Unseen triangles that tie a mesh's loose pieces, such as eyes and armour, into one surface."""

from __future__ import annotations

import numpy as np

from ...motion import BunrakuError
from ...motion.arrays import Floats, Ints

MAX_PIECES = 10_000
CANDIDATES = 2000  # About how many vertices are compared in the search for contacts.


def find_pieces(faces: Ints, count: int) -> tuple[int, Ints]:
    """How many pieces `count` vertices are in, and each one's piece. One in no face is a piece."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    edges = np.concatenate([faces[:, [0, 1]], faces[:, [1, 2]]])
    graph = coo_array((np.ones(len(edges)), edges.T), shape=(count, count))
    return connected_components(graph, directed=False)


def bridge_pieces(poses: Floats, faces: Ints) -> Ints:
    """Triangles (B, 3), each from an edge of one piece to a vertex of the next.

    A piece is tied to the one that stays nearest through `poses` (N, W, 3), the first of which is
    the rest pose.
    """
    count = poses.shape[1]
    pieces, piece_of = find_pieces(faces, count)
    if pieces > MAX_PIECES:
        raise BunrakuError(
            f"the mesh is in {pieces:,} loose pieces, and the limit is {MAX_PIECES:,}. "
            "Merge its vertices by distance in a modelling program."
        )
    if pieces == 1:
        return np.empty((0, 3), np.int32)
    corners = np.argsort(faces.ravel(), kind="stable")
    starts = np.searchsorted(faces.ravel()[corners], np.arange(count + 1))
    bridges = [
        _roundest_bridge(poses[0], faces[corners[starts[host] : starts[host + 1]] // 3], guest)
        for host, guest in _contacts(poses, piece_of)
    ]
    return np.array(bridges, np.int32)


def _contacts(poses: Floats, piece_of: Ints) -> list[tuple[int, int]]:
    """(host, guest) vertices along a minimum spanning tree of the pieces, by Prim's method."""
    from scipy.spatial.distance import cdist

    sizes = np.bincount(piece_of)
    members = np.split(np.argsort(piece_of, kind="stable"), np.cumsum(sizes)[:-1])
    quota = np.maximum(CANDIDATES * sizes // len(piece_of), max(1, CANDIDATES // len(sizes)))
    chosen = [each[:: -(-len(each) // most)] for each, most in zip(members, quota, strict=True)]
    candidates = np.concatenate(chosen)
    tracks = np.hstack(list(poses[:: max(1, len(poses) // 6)]))
    candidate_tracks, candidate_piece = tracks[candidates], piece_of[candidates]

    gaps, hosts = np.full(len(candidates), np.inf), np.zeros(len(candidates), int)
    loose = np.ones(len(candidates), bool)
    piece, contacts = int(sizes.argmax()), []
    for _ in range(len(sizes) - 1):
        loose &= candidate_piece != piece
        if sizes[piece] > 1:  # A lone vertex has no edge to build on.
            distances = cdist(tracks[chosen[piece]], candidate_tracks)
            nearer = distances.min(axis=0) < gaps
            gaps[nearer] = distances.min(axis=0)[nearer]
            hosts[nearer] = chosen[piece][distances.argmin(axis=0)[nearer]]
        guest = int(np.where(loose, gaps, np.inf).argmin())
        contacts.append((int(hosts[guest]), int(candidates[guest])))
        piece = int(candidate_piece[guest])
    return contacts


def _roundest_bridge(rest: Floats, around_host: Ints, guest: int) -> tuple[int, int, int]:
    first, second = around_host.ravel(), np.roll(around_host, 1, axis=1).ravel()
    sides = np.stack(
        [rest[first] - rest[guest], rest[second] - rest[guest], rest[first] - rest[second]]
    ).astype(np.float64)
    roundness = np.linalg.norm(np.cross(sides[0], sides[1]), axis=1) / (sides**2).sum(axis=(0, 2))
    best = roundness.argmax()
    return int(first[best]), int(second[best]), guest

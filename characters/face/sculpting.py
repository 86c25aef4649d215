"""The cast's clay, for things that do not stand on the floor."""

from __future__ import annotations

import numpy as np
from scipy.sparse.csgraph import connected_components

from ...motion.arrays import Floats, ease
from ..cast.clay import Clay
from ..cast.meshing import mesh_clay
from ..cast.shading import airbrushed
from ..cast.triangles import adjacency, smoothed
from ..cast.vectors import vector
from .pieces import Piece, trimmed
from .skin import Form

# Clay is cut off at y = 0, so a head is sculpted with its joint here.
BENCH = vector(0, 0.3, 0)
_CREASE_TINT = np.array([0.45, 0.36, 0.32])


def clay_form(clay: Clay, center: Floats) -> Form:
    """The skin of `clay` on the bench, as seen from `center` (3,) in the head."""

    def radius(directions: Floats) -> Floats:
        reach = np.full(len(directions), 0.11)
        for _ in range(10):
            reach -= 0.9 * clay.distance(BENCH + center + directions * reach[:, None], reach=0.1)
        return reach

    return Form(center, radius)


def clay_piece(clay: Clay, cell: float, vertex_count: int) -> Piece:
    """The skin of `clay`, taken off the bench and darkened in its creases."""
    surface = mesh_clay(clay, cell=cell, vertex_count=vertex_count)
    points, normals = clay.project(surface.vertices)
    neighbours = adjacency(surface.faces)
    rising = np.einsum("vi,vi->v", smoothed(points, neighbours, 3) - points, normals)
    crease = smoothed(ease(rising / 0.0012 + 0.55)[:, None], neighbours, 1)
    colors = airbrushed(clay, points, clay.color_indices(points))
    piece = Piece(points - BENCH, surface.faces, colors * (1 + crease * (_CREASE_TINT - 1)))
    # Bubbles that are trapped between lumps have skins of their own, which thinning scatters.
    labels = connected_components(neighbours)[1]
    return trimmed(piece, labels[piece.faces[:, 0]] == np.bincount(labels).argmax())

"""Clay to a mesh of a given size: fine where it curves, with edges along its colour borders."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...motion.arrays import Bools, Floats, Ints, dot, unit
from .clay import Clay
from .surface_nets import surface_nets
from .triangles import adjacency, collapsible, edges_of, flipped, relaxed, smoothed

# Vertices are dealt out by curvature, in 1/m, within these limits.
_FLATTEST, _SHARPEST = 4.0, 45.0
_ON_FLOOR_M = 5e-4


@dataclass(frozen=True, eq=False)
class Surface:
    """A closed piece of a figure.

    Attributes:
        vertices: (V, 3), metres.
        faces: (F, 3), counter-clockwise from outside.
        face_colors: (F,) into `palette`.
        palette: sRGB colours, as "#rrggbb".
    """

    vertices: Floats
    faces: Ints
    face_colors: Ints
    palette: list[str]


def mesh_clay(clay: Clay, *, cell: float, vertex_count: int) -> Surface:
    """The skin of `clay`, sampled every `cell` metres and thinned to at most `vertex_count`."""
    vertices, faces = surface_nets(clay, cell)
    vertices, normals = clay.project(vertices)
    vertices, faces = _thinned(
        vertices, normals, faces, _density(clay, vertices, normals, faces), vertex_count
    )
    vertices, faces = _evened(clay, vertices, faces, np.zeros(len(vertices), bool))
    vertices, on_border = _snapped_to_borders(clay, vertices, faces)
    vertices, faces = _evened(clay, vertices, faces, on_border)
    vertices[vertices[:, 1] < _ON_FLOOR_M, 1] = 0.0

    # A corner on a border says nothing about which side the face is on.
    votes = np.where(on_border[faces], 0.01, 1.0)
    samples = np.einsum("fc,fci->fi", votes / votes.sum(axis=1, keepdims=True), vertices[faces])
    return Surface(vertices, faces, clay.color_indices(samples), clay.palette)


def _density(clay: Clay, vertices: Floats, normals: Floats, faces: Ints) -> Floats:
    """(V,) in proportion to the vertices wanted on a square metre."""
    start, end = edges_of(faces)
    lengths = np.linalg.norm(vertices[start] - vertices[end], axis=1)
    bends = np.linalg.norm(normals[start] - normals[end], axis=1) / (lengths + 1e-6)
    colors = clay.color_indices(vertices)
    bends[colors[start] != colors[end]] = _SHARPEST
    curvature = np.full(len(vertices), _FLATTEST)
    for ends in (start, end):
        np.maximum.at(curvature, ends, np.minimum(bends, _SHARPEST))
    return smoothed(curvature[:, None], adjacency(faces), 3)[:, 0] ** 1.3


def _thinned(
    vertices: Floats, normals: Floats, faces: Ints, density: Floats, vertex_count: int
) -> tuple[Floats, Ints]:
    """Collapses the edges that are shortest for their place until `vertex_count` remain."""
    while (excess := len(vertices) - vertex_count) > 0:
        neighbours = adjacency(faces)
        vertices = relaxed(vertices, normals, neighbours)
        start, end = edges_of(faces)
        spans = vertices[start] - vertices[end]
        cost = dot(spans, spans) * (density[start] + density[end])
        cheap = np.flatnonzero(cost <= np.quantile(cost, 0.3))
        chosen = cheap[collapsible(start[cheap], end[cheap], neighbours)][:excess]
        if not len(chosen):
            break
        kept, gone = start[chosen], end[chosen]
        # The middle of the arc, not of the chord, or thin limbs would waste away.
        sagitta = dot(spans[chosen], normals[kept] - normals[gone]) / 8
        normals[kept] = unit(normals[kept] + normals[gone])
        vertices[kept] += normals[kept] * sagitta[:, None] - spans[chosen] / 2
        density[kept] = (density[kept] + density[gone]) / 2

        alive = np.ones(len(vertices), bool)
        alive[gone] = False
        renumbered = np.cumsum(alive) - 1
        renumbered[gone] = renumbered[kept]
        faces = renumbered[faces]
        faces = faces[(faces != faces[:, [1, 2, 0]]).all(axis=1)]
        vertices, normals, density = vertices[alive], normals[alive], density[alive]
    return vertices, faces


def _evened(clay: Clay, vertices: Floats, faces: Ints, pinned: Bools) -> tuple[Floats, Ints]:
    """Better shaped triangles on the exact skin. `pinned` (V,) vertices do not slide."""
    vertices, normals = clay.project(vertices)
    for _ in range(3):
        faces = flipped(vertices, faces, pinned)
        vertices = np.where(pinned[:, None], vertices, relaxed(vertices, normals, adjacency(faces)))
    return clay.project(vertices)[0], faces


def _snapped_to_borders(clay: Clay, vertices: Floats, faces: Ints) -> tuple[Floats, Bools]:
    """Moves the nearer end of each edge that crosses a colour border onto it, and says which."""
    colors = clay.color_indices(vertices)
    start, end = edges_of(faces)
    crosses = colors[start] != colors[end]
    start, end = start[crosses], end[crosses]
    spans = vertices[end] - vertices[start]
    fraction = np.full(len(start), 0.5)
    for step in 0.5 ** np.arange(2, 8):
        short = clay.color_indices(vertices[start] + fraction[:, None] * spans) == colors[start]
        fraction += np.where(short, step, -step)

    snapped, on_border = vertices.copy(), np.zeros(len(vertices), bool)
    for edge in np.argsort(np.minimum(fraction, 1 - fraction), kind="stable"):
        if not (on_border[start[edge]] or on_border[end[edge]]):
            nearer = start[edge] if fraction[edge] < 0.5 else end[edge]
            snapped[nearer] = vertices[start[edge]] + fraction[edge] * spans[edge]
            on_border[nearer] = True
    return snapped, on_border

"""Vertex colours: the clay's own, airbrushed, and darkened where light is shut out."""

from __future__ import annotations

import numpy as np

from ...motion.arrays import Floats, Ints, ease, unit
from ..colors import linear_rgb
from .clay import Clay
from .meshing import Surface
from .triangles import adjacency, smoothed

_PROBE_HEIGHTS_M = (0.02, 0.07)
# Light in a crease has bounced off clay, so it is warm, never grey.
_CREASE_TINT = np.array([0.42, 0.3, 0.24])


def airbrushed(clay: Clay, points: Floats, color_indices: Ints) -> Floats:
    """(N, 3) linear RGB at points (N, 3) of the skin, whose clay is `color_indices` (N,)."""
    palette = clay.palette
    colors = np.array([linear_rgb(color) for color in palette])[color_indices]
    for paint in clay.paints:
        if paint.softness > 0:
            under = color_indices == palette.index(paint.over)
            cover = ease(0.5 - paint.shape.distance(points[under].T) / paint.softness)
            colors[under] += cover[:, None] * (linear_rgb(paint.color) - colors[under])
    return colors


def ambient_light(clay: Clay, skin: Surface) -> Floats:
    """(V, 3) factors, one in the open and less where other clay stands close over the skin."""
    _, normals = clay.project(skin.vertices)
    across = unit(np.cross(normals, (0.48, 0.6, 0.64)))
    along = np.cross(normals, across)
    openness = []
    for height in _PROBE_HEIGHTS_M:
        # The probes lean out, since straight up from the bottom of a crease the view is clear.
        probes = skin.vertices + height * (normals + np.stack([across, -across, along, -along]))
        clearance = clay.distance(probes.reshape(-1, 3), reach=height).reshape(4, -1)
        openness.append(np.maximum(clearance / height, 0).mean(axis=0))
    light = smoothed(np.mean(openness, axis=0)[:, None], adjacency(skin.faces), 2)
    return _CREASE_TINT + (1 - _CREASE_TINT) * ease((light - 0.15) / 0.8)

"""How much each joint moves each vertex, and the vertices that follow."""

from __future__ import annotations

import numpy as np

from ...motion.arrays import Floats, ease
from .clay import Clay
from .meshing import Surface
from .posing import Armature
from .triangles import adjacency, smoothed

_FALLOFF_M = 0.012
_SMOOTHING_ROUNDS = 14
_RIGID_SOLE_M = 0.03


def skin_weights(clay: Clay, skin: Surface, armature: Armature, *, blur: float = 1.0) -> Floats:
    """(V, J), each row summing to one: the nearest lumps' joints, blurred along the skin.

    A `blur` below one suits parts as fine as fingers.
    """
    gaps = np.full((len(armature.index), len(skin.vertices)), np.inf)
    for lump, near, distance in clay.near_lumps(skin.vertices, reach=4 * _FALLOFF_M):
        if lump.joint is not None:
            row = gaps[armature.index[lump.joint]]
            row[near] = np.minimum(row[near], distance)
    nearness = np.exp((gaps.min(axis=0) - gaps) / (blur * _FALLOFF_M)).T
    weights = nearness / nearness.sum(axis=1, keepdims=True)
    weights = smoothed(weights, adjacency(skin.faces), round(blur * _SMOOTHING_ROUNDS))

    # A sole follows its foot alone, or a bending leg would drag it over the floor.
    freedom = ease(skin.vertices[:, 1:2] / _RIGID_SOLE_M - 1)
    return freedom * weights + (1 - freedom) * np.eye(len(gaps))[gaps.argmin(axis=0)]


def skinned(vertices: Floats, weights: Floats, T_world_rest: Floats) -> Floats:
    """(N, V, 3) float32 by linear blending of transforms (N, J, 3, 4) with weights (V, J)."""
    # Blending displacements keeps a vertex exact wherever its joints are at rest.
    moves = (T_world_rest - np.eye(3, 4)).astype(np.float32)
    homogeneous = np.concatenate([vertices, np.ones_like(vertices[:, :1])], axis=1)
    posed = np.empty((len(moves), len(vertices), 3), np.float32)
    for frame, move in zip(posed, moves, strict=True):
        blended = (weights @ move.reshape(-1, 12)).reshape(-1, 3, 4)
        frame[:] = vertices + np.einsum("vij,vj->vi", blended, homogeneous)
    return posed

"""Small coloured meshes, of which a head is put together."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...motion.arrays import Floats, Ints, unit
from ..cast.vectors import Vector, vector


@dataclass(frozen=True, eq=False)
class Piece:
    """Attributes:
    vertices: (V, 3), metres, with their `colors` (V, 3) in linear RGB.
    faces: (F, 3), counter-clockwise.
    """

    vertices: Floats
    faces: Ints
    colors: Floats


def strips(rings: Ints) -> Ints:
    """Faces (F, 3) between `rings` (K, N) of vertices, each counter-clockwise around the last."""
    turned = np.roll(rings, -1, axis=1)
    corners = [
        [rings[:-1], rings[1:], turned[1:]],
        [rings[:-1], turned[1:], turned[:-1]],
    ]
    return np.concatenate([np.stack(each, axis=-1).reshape(-1, 3) for each in corners])


def pod(rings: Floats, colors: Floats) -> Piece:
    """A closed surface over `rings` (K, N, 3), of which the first and the last shrink to a point.

    Args:
        colors: Broadcast to (K, N, 3).
    """
    count, sides = rings.shape[:2]
    numbers = np.arange(count * sides).reshape(count, sides)
    numbers[[0, -1]] = numbers[[0, -1], :1]
    faces = strips(numbers)
    vertices = rings.copy()
    vertices[[0, -1]] = rings[[0, -1]].mean(axis=1, keepdims=True)
    painted = np.broadcast_to(colors, rings.shape).reshape(-1, 3)
    whole = (faces != faces[:, [1, 2, 0]]).all(axis=1)
    return trimmed(Piece(vertices.reshape(-1, 3), faces, painted), whole)


def globe(degrees: Sequence[float] | Floats, sides: int) -> Floats:
    """Rings (K, N, 3) of the unit sphere, so many degrees from +Z."""
    polar = np.radians(degrees)[:, None]
    around = np.linspace(0, 2 * np.pi, sides, endpoint=False)
    return vector(np.sin(polar) * np.cos(around), np.sin(polar) * np.sin(around), np.cos(polar))


def roll(path: Floats, radii: Floats, color: Floats, flatness: float = 1.0) -> Piece:
    """A roll of `radii` (K,) along a `path` (K, 3) across the face, pressed flat along Z."""
    along = unit(np.gradient(path, axis=0))
    up = unit(np.cross((0.0, 0.0, 1.0), along))
    around = np.linspace(0, 2 * np.pi, 8, endpoint=False)[:, None]
    spokes = np.cos(around) * up[:, None] + flatness * np.sin(around) * np.cross(up, along)[:, None]
    return pod(path[:, None] + radii[:, None, None] * spokes, color)


def ear(center: Vector, radii: Vector, flare: float, color: Floats, hollow: Floats) -> Piece:
    """A left ear: a dish with a rolled rim, turned `flare` radians forward from facing +X."""
    profile = [(0, -0.2), (0.3, -0.1), (0.52, 0.35), (0.66, 0.9), (0.85, 0.95), (1, 0.3)]
    reach, height = np.array([*profile, (0.95, -0.6), (0.6, -1.6), (0, -2)]).T[..., None]
    around = np.linspace(0, 2 * np.pi, 14, endpoint=False)
    back, up = reach * np.cos(around), reach * np.sin(around)
    local = vector(back * (1 + 0.18 * up) + 0.12 * up, up, height) * radii
    sine, cosine = np.sin(flare), np.cos(flare)
    axes = np.array([[sine, 0, -cosine], [0, 1, 0], [cosine, 0, sine]])
    depth = np.array([1, 0.9, 0.55, 0.1, 0, 0, 0, 0, 0])[:, None, None]
    return pod(center + local @ axes, color + depth * (hollow - color))


def mirrored(piece: Piece) -> Piece:
    return Piece(piece.vertices * (-1, 1, 1), piece.faces[:, ::-1], piece.colors)


def trimmed(piece: Piece, kept: np.ndarray) -> Piece:
    """Only the faces that are `kept` (F,), and their vertices."""
    used, faces = np.unique(piece.faces[kept].ravel(), return_inverse=True)
    return Piece(piece.vertices[used], faces.reshape(-1, 3), piece.colors[used])


def joined(pieces: Sequence[Piece]) -> Piece:
    starts = np.cumsum([0, *(len(piece.vertices) for piece in pieces)])
    return Piece(
        np.concatenate([piece.vertices for piece in pieces]),
        np.concatenate([piece.faces + start for piece, start in zip(pieces, starts, strict=False)]),
        np.concatenate([piece.colors for piece in pieces]),
    )

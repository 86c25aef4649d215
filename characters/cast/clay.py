"""A figure as lumps of coloured clay, pressed together and standing on the floor."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ...motion.arrays import Floats, Ints, unit
from .shapes import Shape, Strand, curved
from .vectors import Vector

SOLE_ROUNDING_M = 0.015
_FAR_M = 10.0
_GRADIENT_STEP_M = 1e-3
_TETRAHEDRON = np.array([[1, -1, -1], [-1, -1, 1], [-1, 1, -1], [1, 1, 1]], float)


@dataclass(frozen=True)
class Lump:
    """One addition to the figure, or with no joint one hollow in it."""

    shape: Shape
    color: str
    joint: str | None
    blend: float


@dataclass(frozen=True)
class Paint:
    """A colour for the skin inside a shape, fading out over `softness` metres."""

    shape: Shape
    color: str
    over: str
    softness: float


class Clay:
    """A smooth union of shapes, cut off flat at y = 0. Colours are sRGB, as "#rrggbb"."""

    def __init__(self) -> None:
        self.lumps: list[Lump] = []
        self.paints: list[Paint] = []

    def add(self, shape: Shape, color: str, joint: str, blend: float = 0.04) -> None:
        """Press on a lump that moves with `joint`, with a fillet `blend` metres wide."""
        self.lumps.append(Lump(shape, color, joint, blend))

    def add_strand(
        self, stations: Sequence[tuple[Vector, float]], color: str, *joints: str, blend: float
    ) -> None:
        """Press on a curved roll through (centre, radius) stations, shared evenly by `joints`."""
        share = 3 * (len(stations) - 1) // len(joints)
        capsules = curved(stations, share * len(joints))
        for number, joint in enumerate(joints):
            self.add(Strand(capsules[number * share : (number + 1) * share]), color, joint, blend)

    def carve(self, shape: Shape, color: str, blend: float = 0.01) -> None:
        """Scoop a hollow, lined with `color`, out of all that was added before."""
        self.lumps.append(Lump(shape, color, None, blend))

    def paint(self, shape: Shape, color: str, *, over: str, softness: float = 0.0) -> None:
        """Recolour what is `over` inside `shape`: with a crisp edge, or airbrushed."""
        self.paints.append(Paint(shape, color, over, softness))

    @property
    def palette(self) -> list[str]:
        """Every colour in use, once."""
        return list(dict.fromkeys(item.color for item in (*self.lumps, *self.paints)))

    @property
    def bounds(self) -> Floats:
        """(2, 3), the low and the high corner of a box around the figure, fillets included."""
        corners = np.concatenate([lump.shape.bounds for lump in self.lumps])
        swelling = max(lump.blend for lump in self.lumps) / 2
        return np.array([corners.min(axis=0) - swelling, corners.max(axis=0) + swelling])

    def distance(self, points: Floats, reach: float = 0.02) -> Floats:
        """(N,) metres from points (N, 3) to the skin, negative inside and at most `reach`."""
        field = np.full(len(points), _FAR_M, np.float32)
        for lump, near, distance in self.near_lumps(points, reach):
            if lump.joint is None:
                field[near] = -_smooth_min(-field[near], distance, lump.blend)
            else:
                field[near] = _smooth_min(field[near], distance, lump.blend)
        return np.minimum(-_smooth_min(-field, points[:, 1], SOLE_ROUNDING_M), reach)

    def near_lumps(self, points: Floats, reach: float) -> Iterator[tuple[Lump, Ints, Floats]]:
        """Each lump, the indices of those points (N, 3) that it affects, and their distances."""
        order = np.argsort(points[:, 2])
        xyz = np.ascontiguousarray(points.T[:, order], np.float32)
        # A lump also shapes the fillets of all that come after it.
        fillets = np.maximum.accumulate([lump.blend for lump in self.lumps[::-1]])[::-1]
        for lump, fillet in zip(self.lumps, fillets, strict=True):
            margin = np.array([[-1], [1]]) * (reach + fillet)
            low, high = box = (lump.shape.bounds + margin).astype(np.float32)
            first, last = np.searchsorted(xyz[2], box[:, 2])
            x, y, _ = xyz[:, first:last]
            near = first + np.flatnonzero(
                (x > low[0]) & (x < high[0]) & (y > low[1]) & (y < high[1])
            )
            yield lump, order[near], lump.shape.distance(xyz.take(near, axis=1))

    def project(self, points: Floats) -> tuple[Floats, Floats]:
        """One Newton step of points (N, 3) close by onto the skin, and its normals (N, 3) there."""
        probes = points + _GRADIENT_STEP_M * _TETRAHEDRON[:, None]
        samples = self.distance(probes.reshape(-1, 3)).reshape(4, -1)
        gradient = samples.T @ _TETRAHEDRON / (4 * _GRADIENT_STEP_M)
        # Deep in a crease the gradient all but cancels, and a full step would overshoot.
        slope = np.maximum(np.linalg.norm(gradient, axis=1), 0.6)
        normals = unit(gradient)
        return points - normals * (samples.mean(axis=0) / slope)[:, None], normals

    def skin_points(self, inside: Vector, directions: Vector) -> Floats:
        """(..., 3) where rays from `inside` along `directions` (..., 3) first leave the figure."""
        steps = np.arange(0.0, 0.5, 0.002)
        rays = unit(directions).reshape(-1, 1, 3)
        probes = np.asarray(inside) + rays * steps[:, None]
        depth = self.distance(probes.reshape(-1, 3)).reshape(len(rays), -1)
        rows, leaving = np.arange(len(rays)), (depth > 0).argmax(axis=1)
        hits = probes[rows, leaving] - rays[:, 0] * depth[rows, leaving, None]
        return hits.reshape(np.shape(directions))

    def color_indices(self, points: Floats) -> Ints:
        """(N,) into `palette` for points (N, 3) on the skin, before any airbrushing."""
        palette = self.palette
        indices = np.zeros(len(points), int)
        nearest = np.full(len(points), _FAR_M, np.float32)
        for lump, near, distance in self.near_lumps(points, 0.0):
            if lump.joint is None:
                wins = distance < -nearest[near]
                distance = -distance
            else:
                wins = distance < nearest[near]
            indices[near[wins]] = palette.index(lump.color)
            nearest[near[wins]] = distance[wins]
        for paint in self.paints:
            if paint.softness == 0:
                under = np.flatnonzero(indices == palette.index(paint.over))
                inside = paint.shape.distance(points[under].T) < 0
                indices[under[inside]] = palette.index(paint.color)
        return indices


def _smooth_min(a: Floats, b: Floats, blend: float) -> Floats:
    overlap = np.maximum(blend - np.abs(a - b), 0)
    return np.minimum(a, b) - overlap * overlap * (0.25 / blend)

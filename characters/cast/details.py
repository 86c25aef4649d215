"""Features too small for the sculpting grid, each a closed piece set into the skin."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...motion.arrays import Floats, Ints, unit
from .meshing import Surface
from .vectors import Amount, Vector, vector

EYE_WHITE, PUPIL, GLINT, LASHES = "#fbf7ef", "#120d0c", "#ffffff", "#33201a"
_UP = np.array([0.0, 1.0, 0.0])


@dataclass(frozen=True, eq=False)
class Detail:
    """A piece that moves rigidly with one joint."""

    surface: Surface
    joint: str
    glossy: bool = False


def eye(skin_point: Floats, gaze: Vector, radius: float, iris: str, joint: str) -> list[Detail]:
    """An eyeball that bulges from the skin, with a lash line and a glint for any light."""
    axes = _facing(gaze)
    center = skin_point - 0.6 * radius * axes[:, 2]
    bands = [(15, PUPIL), (31, PUPIL), (42, iris), (45, PUPIL)]
    bands += [(angle, EYE_WHITE) for angle in (60, 78, 98, 130, 180)]
    ball = _banded_ball(center, axes * radius, bands, sides=20)
    glint = axes @ unit((0.24, 0.3, 1.0))
    size = radius * np.array([0.17, 0.17, 0.07])
    spark = bead(center + 0.97 * radius * glint, glint, size, GLINT)
    over = np.linspace(0.05, np.pi - 0.05, 13)
    lid = unit(vector(0.9 * np.cos(over), 0.8 * np.sin(over), 0.5)) @ axes.T
    lashes = cord(center + radius * lid, radius * (0.05 + 0.085 * np.sin(over)), LASHES)
    return [*(Detail(part, joint, glossy=True) for part in (ball, spark)), Detail(lashes, joint)]


def bead(center: Floats, direction: Vector, radii: Vector, color: str) -> Surface:
    """An ellipsoid whose `radii` are across, up, and along `direction`."""
    bands = [(angle, color) for angle in (35, 70, 110, 180)]
    return _banded_ball(center, _facing(direction) * np.asarray(radii), bands, sides=12)


def cord(path: Floats, radius: Amount, color: str) -> Surface:
    """A thin roll with rounded ends along a curved `path` (N, 3), of one radius or (N,)."""
    radii = np.broadcast_to(radius, len(path))[:, None]
    tangents = unit(np.gradient(path, axis=0))
    across = unit(np.cross(tangents, np.cross(tangents[0], tangents[-1]) + 1e-6 * _UP))
    angles = np.linspace(0, 2 * np.pi, 6, endpoint=False)[:, None]
    spokes = np.cos(angles) * across[:, None] + np.sin(angles) * np.cross(across, tangents)[:, None]
    rings = path[:, None] + radii[:, None] * spokes
    tips = path[[0, -1]] + (radii * tangents)[[0, -1]] * [[-1], [1]]
    faces, _ = _capped_tube(len(path), len(angles))
    vertices = np.concatenate([tips[:1], rings.reshape(-1, 3), tips[1:]])
    return Surface(vertices, faces, np.zeros(len(faces), int), [color])


def hoop(center: Vector, axes: Floats, thickness: tuple[float, float], color: str) -> Surface:
    """A closed roll, such as a cuff, along the ellipse with the two half `axes` (2, 3).

    Its `thickness` is its radius in the ellipse's plane, and then across it.
    """
    around, tube = (np.linspace(0, 2 * np.pi, count, endpoint=False) for count in (20, 6))
    spokes = (np.stack([np.cos(around), np.sin(around)], axis=1) @ axes)[:, None]
    outward = thickness[0] * np.cos(tube)[:, None] * unit(spokes)
    across = thickness[1] * np.sin(tube)[:, None] * unit(np.cross(*axes))
    grid = np.arange(around.size * tube.size).reshape(len(around), len(tube))
    a, b, c, d = (np.roll(grid, by, (0, 1)).ravel() for by in ((0, 0), (-1, 0), (-1, -1), (0, -1)))
    faces = np.concatenate([np.stack([a, b, c], axis=1), np.stack([a, c, d], axis=1)])
    vertices = (np.asarray(center) + spokes + outward + across).reshape(-1, 3)
    return Surface(vertices, faces, np.zeros(len(faces), int), [color])


def slab(outline: Floats, height: float, color: str) -> Surface:
    """A flat piece with round edges, on a convex `outline` (N, 3) that runs left from +Z."""
    middle = outline.mean(axis=0)
    inset, level = height * np.array([[0.5, 0.3, 0.08, 0, 0.08, 0.3], [1, 1, 0.8, 0.45, 0.12, 0]])
    rings = outline - inset[:, None, None] * unit(outline - middle) + level[:, None, None] * _UP
    faces, _ = _capped_tube(len(level), len(outline))
    vertices = np.concatenate([[middle + height * _UP], rings.reshape(-1, 3), [middle]])
    return Surface(vertices, faces, np.zeros(len(faces), int), [color])


def _facing(direction: Vector) -> Floats:
    """(3, 3), an upright frame whose third column is `direction`."""
    forward = unit(direction)
    across = unit(np.cross(_UP, forward))
    return np.stack([across, np.cross(forward, across), forward], axis=1)


def _banded_ball(
    center: Floats, axes: Floats, bands: Sequence[tuple[int, str]], sides: int
) -> Surface:
    """Coloured bands, each ending so many degrees from the pole on the third of `axes` (3, 3)."""
    polar = np.radians([angle for angle, _ in bands[:-1]])[:, None]
    around = np.linspace(0, 2 * np.pi, sides, endpoint=False)
    rings = np.broadcast_arrays(
        np.sin(polar) * np.cos(around), np.sin(polar) * np.sin(around), np.cos(polar)
    )
    sphere = np.concatenate([[[0, 0, 1]], np.stack(rings, axis=-1).reshape(-1, 3), [[0, 0, -1]]])
    faces, face_bands = _capped_tube(len(polar), sides)
    palette = list(dict.fromkeys(color for _, color in bands))
    band_colors = np.array([palette.index(color) for _, color in bands])
    return Surface(center + sphere @ axes.T, faces, band_colors[face_bands], palette)


def _capped_tube(rings: int, sides: int) -> tuple[Ints, Ints]:
    """Faces (F, 3) over a pole, the rings and another pole, and the band (F,) that each is in."""
    grid = 1 + np.arange(rings * sides).reshape(rings, sides)
    grid = np.concatenate([np.zeros((1, sides), int), grid, np.full((1, sides), grid.size + 1)])
    turned = np.roll(grid, -1, axis=1)
    lower = np.stack([grid[:-1], grid[1:], turned[1:]], axis=-1)[:-1]
    upper = np.stack([grid[:-1], turned[1:], turned[:-1]], axis=-1)[1:]
    bands = np.repeat(np.concatenate([np.arange(rings), 1 + np.arange(rings)]), sides)
    return np.concatenate([lower, upper]).reshape(-1, 3), bands

"""The skin of any head: one surface, with rings of vertices around the eyes and the mouth."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.spatial import ConvexHull

from ...motion.arrays import Floats, Ints, ease, unit
from ..cast.vectors import vector
from .pieces import globe, strips

# Where each ring lies, from the rim of its opening to the skin around.
EYE_RINGS = np.array([0, 0.07, 0.15, 0.21, 0.38, 0.58, 0.79, 1])
LIP_RINGS = np.array([0, 0.05, 0.14, 0.25, 0.36, 0.48, 0.64, 0.82, 1])
# The rims run counter-clockwise from the corner towards +X, the upper edge first.
EYE_ANGLES = np.linspace(0, 2 * np.pi, 24, endpoint=False)
LIP_ANGLES = np.linspace(0, 2 * np.pi, 36, endpoint=False)
LID_THICKNESS = 0.075  # Of the eyeball's radius.


@dataclass(frozen=True, eq=False)
class Form:
    """A shape of which every point can be seen from its `center` (3,).

    Attributes:
        radius: Takes unit directions (N, 3), and returns the metres (N,) to the skin.
    """

    center: Floats
    radius: Callable[[Floats], Floats]

    def toward(self, points: Floats) -> Floats:
        """(..., 3) on the skin, as seen from the centre behind or before `points` (..., 3)."""
        directions = unit(points - self.center).reshape(-1, 3)
        return self.center + (directions * self.radius(directions)[:, None]).reshape(points.shape)


@dataclass(frozen=True, eq=False)
class Opening:
    """Attributes:
    rim: (N, 3), at `EYE_ANGLES` or `LIP_ANGLES`.
    margin: Metres across and up from the rim to the last ring.
    """

    rim: Floats
    margin: tuple[float, float]


@dataclass(frozen=True, eq=False)
class Eyeball:
    center: Floats
    radius: float

    def under(self, points: Floats, lift: float = 0.0) -> Floats:
        """`points` (..., 3), pushed out to where a lid lies on the ball, or `lift` radii more."""
        offsets = points - self.center
        least = self.radius * (1 + LID_THICKNESS + lift)
        reach = np.maximum(np.linalg.norm(offsets, axis=-1, keepdims=True), least)
        return self.center + unit(offsets) * reach

    def rim(self, x: Floats, y: Floats) -> Floats:
        """(N, 3), the edge of lids that lie on the ball and are seen at `x` and `y` (N,)."""
        aside = (x - self.center[0]) ** 2 + (y - self.center[1]) ** 2
        ahead = np.sqrt(np.maximum((self.radius * (1 + LID_THICKNESS)) ** 2 - aside, 0))
        return vector(x, y, self.center[2] + ahead)


@dataclass(frozen=True, eq=False)
class Skin:
    """Attributes:
    lids: (2, len(EYE_RINGS), N), the vertices around the left and the right eye, from the rim.
    tucks: (2, N), those that turn from each rim in to the eyeball.
    lips: (len(LIP_RINGS), N), those around the mouth.
    """

    vertices: Floats
    faces: Ints
    center: Floats
    eyeballs: tuple[Eyeball, ...]
    lids: Ints
    tucks: Ints
    lips: Ints


def make_skin(
    form: Form,
    eyes: tuple[Opening, ...],
    eyeballs: tuple[Eyeball, ...],
    mouth: Opening,
    spacing: tuple[float, float, float],
) -> Skin:
    """Args:
    spacing: Radians between vertices at the nose, at the ears and at the back.
    """
    rings = [*(_rings(form, eye, EYE_RINGS) for eye in eyes), _rings(form, mouth, LIP_RINGS)]
    borders = [unit(each[-1] - form.center) for each in rings]
    directions = scattered(spacing)
    for border in borders:
        directions = directions[~_within(directions, border, 0.55 * spacing[0])]
    tucks = [
        ball.center + 0.85 * (each[0] - ball.center)
        for each, ball in zip(rings, eyeballs, strict=False)
    ]
    blocks = [form.toward(form.center + directions), *rings, *tucks]
    starts = np.cumsum([0, *(block.size // 3 for block in blocks)])
    free, left, right, lips, *tucked = (
        start + np.arange(block.size // 3).reshape(block.shape[:-1])
        for start, block in zip(starts, blocks, strict=False)
    )
    vertices = np.concatenate([block.reshape(-1, 3) for block in blocks])
    for ball in eyeballs:
        vertices[: starts[4]] = ball.under(vertices[: starts[4]])

    # The hull of directions is their Delaunay triangulation on the sphere.
    directions = np.concatenate([directions, *borders])
    hull = ConvexHull(directions).simplices
    hull = np.where(np.linalg.det(directions[hull])[:, None] > 0, hull, hull[:, ::-1])
    faces = np.concatenate([free, left[-1], right[-1], lips[-1]])[hull]
    for each in (left, right, lips):
        faces = faces[~np.isin(faces, each[-1]).all(axis=1)]
    lids = [np.vstack([tuck, each]) for tuck, each in zip(tucked, (left, right), strict=True)]
    faces = np.concatenate([faces, *map(strips, (*lids, lips))])
    return Skin(
        vertices, faces, form.center, eyeballs, np.stack([left, right]), np.stack(tucked), lips
    )


def _rings(form: Form, opening: Opening, shares: Floats) -> Floats:
    """(K, N, 3), from the rim to an ellipse around it."""
    offsets = opening.rim - form.center
    rim = offsets[:, :2] / offsets[:, 2:]
    low, high = rim.min(axis=0), rim.max(axis=0)
    angles = np.linspace(0, 2 * np.pi, len(rim), endpoint=False)
    half = (high - low) / 2 + np.array(opening.margin) / offsets[:, 2].mean()
    border = (low + high) / 2 + half * np.column_stack([np.cos(angles), np.sin(angles)])
    flat = rim + shares[:, None, None] * (border - rim)
    rings = form.toward(form.center + vector(flat[..., 0], flat[..., 1], 1))
    return rings + (opening.rim - rings[0]) * (1 - ease(shares))[:, None, None]


def scattered(spacing: tuple[float, float, float]) -> Floats:
    """(N, 3) directions, in circles about +Z, the same left and right."""
    circles, polar = [vector(z=np.array([1.0, -1.0]))], 0.9 * spacing[0]
    while polar < np.pi - spacing[2] / 2:
        step = float(np.interp(polar, (0.45, 1.5, 2.4), spacing))
        count = 2 * max(round(np.pi * np.sin(polar) / step), 2)
        circles.append(globe([np.degrees(polar)], count)[0][:, [1, 0, 2]])
        polar += 0.9 * step
    return np.concatenate(circles)


def _within(directions: Floats, border: Floats, clearance: float) -> np.ndarray:
    """Which `directions` (N, 3) are inside a convex `border` (B, 3), or close to it."""
    inside = (directions @ np.cross(border, np.roll(border, -1, axis=0)).T > 0).all(axis=1)
    # An edge is sure to be kept only if the circle across it is empty.
    before = np.roll(border, 1, axis=0)
    reach = np.maximum(0.55 * np.linalg.norm(border - before, axis=1), clearance)
    return inside | (directions @ unit(border + before).T > np.cos(reach)).any(axis=1)

"""The shape of a portrait's head: a plain skull drawn to the face's points, then put at rest."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from scipy.interpolate import PchipInterpolator, RBFInterpolator
from scipy.spatial import KDTree

from ....motion.arrays import Floats, ease, unit
from ...cast.clay import Clay
from ...cast.shapes import Ball
from ...cast.vectors import vector
from ..anatomy import lip_line
from ..sculpting import BENCH, clay_form
from ..skin import (
    EYE_ANGLES,
    LID_THICKNESS,
    LIP_ANGLES,
    Eyeball,
    Form,
    Opening,
    Skin,
    make_skin,
    scattered,
)
from .hairdo import CRANIUM, CRANIUM_RADII, Hairdo
from .portrait import EYES, FOREHEAD, LIPS, SKIN_POINTS, Portrait

CENTER = vector(0, 0.05, 0.012)
NARROWEST_EYE_M, LIP_GAP_M = 0.0095, 0.0001


def bald_form(portrait: Portrait) -> Form:
    """The face as the photo shows it, on a skull."""
    clay = Clay()
    lumps = [(CRANIUM, CRANIUM_RADII), ((0, 0.03, 0.03), (0.066, 0.066, 0.06))]
    lumps.append(((0, 0.125, 0.035), (0.058, 0.048, 0.052)))  # The forehead.
    for center, radii in (*lumps, ((0, 0.022, -0.004), (0.055, 0.048, 0.056))):
        clay.add(Ball(BENCH + center, radii), "#ffffff", "head", 0.02)
    skull, points = clay_form(clay, CENTER), portrait.points[SKIN_POINTS]
    known = unit(points - CENTER)
    misfit = np.linalg.norm(points - CENTER, axis=1) - skull.radius(known)
    far = scattered((0.3, 0.3, 0.3))
    far = far[(far @ known.T).max(axis=1) < np.cos(0.5)]
    fit = RBFInterpolator(
        np.concatenate([known, far]), np.pad(misfit, (0, len(far))), smoothing=3e-4
    )
    return Form(CENTER, lambda directions: skull.radius(directions) + fit(directions))


def with_hair(bald: Form, portrait: Portrait, hairdo: Hairdo) -> Form:
    face = KDTree(unit(portrait.points[SKIN_POINTS] - CENTER))

    def radius(directions: Floats) -> Floats:
        bare = bald.radius(directions)
        scalp = CENTER + directions * bare[:, None]
        grown = hairdo.cover(scalp, portrait.points[FOREHEAD, 1], 0.035)
        clear = ease((face.query(directions, k=12)[0].mean(axis=1) - 0.14) / 0.3)
        return bare + hairdo.depth(scalp) * grown * clear

    return Form(CENTER, radius)


def pictured_skin(portrait: Portrait, form: Form) -> Skin:
    """With the expression that the photo shows."""
    eyes, balls = zip(*(_eye(portrait.points[eye]) for eye in EYES), strict=True)
    rim = _resampled(portrait.points[LIPS], LIP_ANGLES)
    gap = np.ptp(rim[[len(rim) // 4, -len(rim) // 4], 1])
    # A little wider, or the photo's teeth would be left on the lips.
    rim[:, :2] += min(0.0009, 0.2 * gap) * np.column_stack([np.cos(LIP_ANGLES), np.sin(LIP_ANGLES)])
    mouth = Opening(form.toward(_parted(rim, LIP_ANGLES, LIP_GAP_M)), (0.012, 0.011))
    return make_skin(form, eyes, balls, mouth, (0.038, 0.085, 0.16))


def at_rest(skin: Skin, smile: float) -> Skin:
    """With the lips together, and most of the `smile`, from 0 to 1, taken out."""
    rim, line = skin.vertices[skin.lips[0]], lip_line(skin)
    opposite, sides = rim[-np.arange(len(rim))], np.sign(np.sin(LIP_ANGLES).round(6))
    upper, lower = np.where(sides[:, None] > 0, [rim, opposite], [opposite, rim])
    meeting = 0.62 * upper + 0.38 * lower
    middle = meeting[len(rim) // 4]
    meeting[:, 0] = line[[0, -1], 0].mean() + np.ptp(line[:, 0]) / 2 * np.cos(LIP_ANGLES)
    meeting += smile * (middle - meeting) * (0.2, 0.85, 0.25)
    steps = meeting + vector(y=LIP_GAP_M / 2 * sides) - rim

    points = skin.vertices
    above = points[:, 1] > np.interp(points[:, 0], line[:, 0], line[:, 1])
    above[skin.lips[:5]] = sides > 0
    # Skin follows its own lip, however near the other is.
    own = np.where(above[:, None], sides >= 0, sides <= 0)
    apart = np.linalg.norm(points[:, None] - rim, axis=2)
    pull = own / (apart + 1e-6) ** 4
    reach = np.where(above, 0.02, 0.02 + 0.03 * ease((line[:, 1].min() - points[:, 1]) / 0.02))
    fading = np.exp(-((np.where(own, apart, 1).min(axis=1) / reach) ** 2))
    return replace(skin, vertices=points + pull @ steps * (fading / pull.sum(axis=1))[:, None])


def _eye(points: Floats) -> tuple[Opening, Eyeball]:
    rim = _resampled(points, EYE_ANGLES)
    rim[:, 1] += 0.0003 * np.sin(EYE_ANGLES)
    rim = _parted(rim, EYE_ANGLES, NARROWEST_EYE_M)
    radius = 0.7 * float(np.ptp(rim[:, 0]))
    low, high = rim.min(axis=0), rim.max(axis=0)
    lids = radius * (1 + LID_THICKNESS)
    center = (low + high) / 2 + vector(y=0.001)
    center[2] = (rim[:, 2] - np.sqrt(lids**2 - ((rim - center)[:, :2] ** 2).sum(axis=1))).mean()
    # The rim settles on the ball along the rays that the texture is laid out by.
    rays = unit(rim - CENTER)
    nearest = rays @ (center - CENTER)
    rest = lids**2 - ((center - CENTER) ** 2).sum() + nearest**2
    rim = CENTER + rays * (nearest + np.sqrt(np.maximum(rest, 0)))[:, None]
    return Opening(rim, (0.008, 0.008)), Eyeball(center, radius)


def _resampled(outline: Floats, angles: Floats) -> Floats:
    """(N, 3) at the `angles` of a rim, along an `outline` (K, 3) that runs the same way."""
    half, closed = len(outline) // 2, np.concatenate([outline, outline[:1]])
    edges = []
    for edge in (closed[: half + 1], closed[half:][::-1]):
        travelled = np.cumsum([0, *np.maximum(-np.diff(edge[:, 0]), 1e-4)])
        edges.append(PchipInterpolator(travelled / travelled[-1], edge)((1 - np.cos(angles)) / 2))
    return np.where(np.sin(angles)[:, None] >= 0, *edges)


def _parted(rim: Floats, angles: Floats, least: float) -> Floats:
    """The `rim` (N, 3), opened to `least` metres in the middle where it is narrower."""
    sine = np.sin(angles).round(6)
    gap = np.sign(sine) * (rim[:, 1] - rim[-np.arange(len(rim)), 1])
    return rim + vector(y=np.sign(sine) * np.maximum(least * sine**2 - gap, 0) / 2)

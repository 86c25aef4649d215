"""From a photo to a head that blinks and speaks."""

from __future__ import annotations

import os
from pathlib import Path

import numpy as np

from ....capture.files import read_bytes
from ....capture.tracking.stills import MAX_PHOTO_BYTES, decode_photo, find_faces
from ....motion.arrays import Floats, ease
from ...cast.vectors import vector
from ...rig.parts import Head
from ..anatomy import Complexion, lip_line, make_head
from ..eyes import EyeColors
from ..muscles import Features
from ..pieces import Piece, ear, mirrored
from ..skin import EYE_ANGLES, Form, Skin
from .choice import choose
from .hairdo import find_hairdo
from .portrait import BROW, IRISES, LOWER_LIP, NOSTRIL, Portrait, measure
from .shape import at_rest, bald_form, pictured_skin, with_hair
from .texture import paint, texture_places

EAR_HEIGHT_M = 0.064
VIGOUR = 0.62


def photo_head(
    picture: str | os.PathLike[str] | bytes | np.ndarray, choice: int | None = None
) -> Head:
    """A textured head with ARKit's 52 morph targets.

    Args:
        picture: A JPEG, PNG or WebP file, its content, or BGR pixels (H, W, 3) uint8.
        choice: Which face, counted from the left and from 1.

    Raises:
        SeveralFacesError: It shows several faces, and there is no `choice`.
        BunrakuError: It cannot be read, or it shows no such face.
    """
    if isinstance(picture, str | os.PathLike):
        picture = read_bytes(Path(picture), MAX_PHOTO_BYTES)
    pixels = picture if isinstance(picture, np.ndarray) else decode_photo(picture)
    face = choose(find_faces(pixels), choice, (pixels.shape[1], pixels.shape[0]))
    return portrait_head(measure(pixels, face))


def portrait_head(portrait: Portrait) -> Head:
    hairdo = find_hairdo(portrait)
    bald = bald_form(portrait)
    form = with_hair(bald, portrait, hairdo)
    pictured = pictured_skin(portrait, form)
    skin, points = at_rest(pictured, portrait.smile), portrait.points
    texture, tone = paint(portrait, hairdo, form, bald)
    # Whites take the photo's own light, or they would glare from a dim or yellowed face.
    white = (0.55 * tone / tone.max() + 0.45) ** 0.6 * np.clip(0.18 + 0.62 * tone.max(), 0.3, 0.8)
    complexion = Complexion(
        colors=_shadows(skin),
        tone=tone,
        lips=np.median(portrait.colors(points[None, LOWER_LIP])[0], axis=0),
        teeth=1.15 * white,
        tooth_gaps=0.8,
        eyes=_eye_colors(portrait, white),
        texture=texture,
        uvs=texture_places(form, pictured.vertices),
    )
    features = Features(form.center, lip_line(skin), points[BROW], points[NOSTRIL], VIGOUR)
    ears = _ears(form, tone) if hairdo.bottom > EAR_HEIGHT_M else []
    return make_head(skin, features, complexion, on_skull=ears)


def _shadows(skin: Skin) -> Floats:
    """(V, 3) factors: dark between the lips, along the lashes and under the lids."""
    colors = np.ones_like(skin.vertices)
    colors[skin.lips[0]], colors[skin.lips[1]] = (0.4, 0.25, 0.25), (0.85, 0.75, 0.75)
    lashes = ease(3 * np.sin(EYE_ANGLES))[:, None]
    colors[skin.lids[:, 0]] = (0.9, 0.72, 0.7) * (1 - 0.7 * lashes)
    colors[skin.lids[:, 1]] = 1 - 0.4 * lashes
    colors[skin.tucks] = 0.6 * colors[skin.lids[:, 0]]
    return colors


def _eye_colors(portrait: Portrait, white: Floats) -> EyeColors:
    irises = np.array([portrait.points[iris] for iris in IRISES])
    radius = np.linalg.norm(irises[:, 1:, :2] - irises[:, :1, :2], axis=2).mean()
    below = np.linspace(-0.1, -np.pi + 0.1, 12)  # The lid hides the upper half.
    ring = irises[:, :1] + 0.6 * radius * vector(np.cos(below), 0.7 * np.sin(below))
    color = np.median(portrait.colors(ring).reshape(-1, 3), axis=0)
    return EyeColors(color, white, float(np.clip(radius, 0.006, 0.0075)), pupil=0.38, glint=0.13)


def _ears(form: Form, tone: Floats) -> list[Piece]:
    ears = []
    for sign in (1, -1):
        root = form.toward(vector(sign * 0.08, EAR_HEIGHT_M, 0.002)) * (sign, 1, 1)
        color, hollow = tone * (1, 0.92, 0.92), tone * (0.6, 0.42, 0.4)
        piece = ear(root + vector(0.005), (0.016, 0.027, 0.0045), 0.6, color, hollow)
        ears.append(piece if sign > 0 else mirrored(piece))
    return ears

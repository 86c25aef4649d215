"""The picture around a portrait's head: the photo where it shows it, and a good guess elsewhere."""

from __future__ import annotations

import numpy as np

from ....capture.tracking.libraries import load_opencv
from ....motion.arrays import Floats, ease, unit
from ...cast.vectors import vector
from ...colors import to_srgb
from ..skin import Form
from .hairdo import Hairdo
from .portrait import EYES, FOREHEAD, SKIN_POINTS, Portrait

SIDE_PX, _COARSE_PX = 1024, 160
BRIGHTENING = 1.3  # A lit surface sends back less than its colour, and the photo is already lit.
_CROWDING = 1.6  # Above 1 the face gets more of the picture than the back of the head.


def texture_places(form: Form, points: Floats) -> Floats:
    """(N, 2) in the texture for `points` (N, 3): by longitude and latitude."""
    x, y, z = unit(points - form.center).T
    angles = np.column_stack([np.arctan2(x, z) / np.pi, -np.arcsin(y) / (np.pi / 2)])
    return 0.5 + np.arctan(_CROWDING * angles) / (2 * np.arctan(_CROWDING))


def paint(portrait: Portrait, hairdo: Hairdo, form: Form, bald: Form) -> tuple[bytes, Floats]:
    """The texture as a JPEG, and the skin's linear RGB."""
    cv2, coarse = load_opencv(), _directions(_COARSE_PX)
    radii, scalp = (
        each.radius(coarse.reshape(-1, 3)).reshape(_COARSE_PX, -1, 1) for each in (form, bald)
    )
    colors = portrait.colors(form.center + _directions(SIDE_PX) * _enlarged(radii))
    points = form.center + coarse * radii
    cover = hairdo.cover(points, portrait.points[FOREHEAD, 1] + 0.008, 0.014)[..., None]
    trust = _trust(portrait, hairdo, points, cover[..., 0])[..., None]
    # The underside of long hair is hair too.
    cover = np.maximum(cover, ease(2 * _blurred(ease((radii - scalp) / 0.003), 1.5)))

    small = cv2.resize(colors, (_COARSE_PX,) * 2, interpolation=cv2.INTER_AREA)
    gain = _evening(small, trust * (1 - cover))
    colors, small = colors * _enlarged(gain), small * gain
    # What a turned head hides is taken from its other side.
    borrowed = np.maximum(trust[:, ::-1] - trust, 0)
    share = borrowed / np.maximum(trust + borrowed, 1e-6)
    colors += _enlarged(share) * (colors[:, ::-1] - colors)
    small += share * (small[:, ::-1] - small)
    trust = trust + borrowed

    cheeks = (np.abs(points[..., 1] - 0.04) < 0.025) & (np.abs(points[..., 0]) > 0.03)
    tone = np.median(small[cheeks & (points[..., 2] > 0.05)], axis=0)
    # The stage adds shadows of its own.
    colors *= _enlarged(1 + (1 - cover) * (_lift(_blurred(small, 1.5), tone) - 1))
    small = cv2.resize(colors, (_COARSE_PX,) * 2, interpolation=cv2.INTER_AREA)
    skin = _spread(small, trust * (1 - cover), tone, 4)
    hair = _enlarged(_spread(small, trust * cover, hairdo.color, 12)) * _strands(hairdo)
    guess = _enlarged(skin) + _enlarged(cover) * (hair - _enlarged(skin))
    colors = guess + _enlarged(trust) * (colors - guess)
    colors += _enlarged(_lids(portrait, points)) * np.maximum(0.6 * tone - colors, 0)
    exposure = float(np.clip(0.85 / (tone.max() + 1e-6), 1, BRIGHTENING))
    encoded = (255 * to_srgb(exposure * colors[..., ::-1]) + 0.5).astype(np.uint8)
    jpeg = cv2.imencode(".jpg", encoded, [cv2.IMWRITE_JPEG_QUALITY, 92])[1].tobytes()
    return jpeg, exposure * tone


def _directions(side: int) -> Floats:
    """(side, side, 3), from the head's centre to each texel."""
    angles = np.tan(((np.arange(side) + 0.5) / side - 0.5) * 2 * np.arctan(_CROWDING)) / _CROWDING
    around, up = np.pi * angles, -np.pi / 2 * angles[:, None]
    return vector(np.cos(up) * np.sin(around), np.sin(up), np.cos(up) * np.cos(around))


def _trust(portrait: Portrait, hairdo: Hairdo, points: Floats, cover: Floats) -> Floats:
    """(H, W), how well the photo shows `points` (H, W, 3)."""
    cv2, pixels = load_opencv(), portrait.pixels(points)
    normals = unit(np.cross(np.gradient(points, axis=0), np.gradient(points, axis=1)))
    outline = cv2.convexHull(portrait.pixels(portrait.points[SKIN_POINTS]).astype(np.float32))
    inside = [cv2.pointPolygonTest(outline, at, True) for at in pixels.reshape(-1, 2).tolist()]
    inside_m = np.reshape(inside, cover.shape) / np.linalg.norm(portrait.T_photo_head[:, 0])
    # Beside the face and below the temples, what is not hair is ears, neck or clothes.
    ours = np.maximum.reduce([ease(inside_m / 0.006), cover, ease((points[..., 1] - 0.09) / 0.015)])
    # The sides of the nose and of the lips are steep, but better smeared than made up.
    middle = ease((points[..., 2] - 0.07) / 0.015) * ease(inside_m / 0.015)
    facing = ease((normals @ portrait.to_camera - 0.12 + 0.4 * middle) / 0.3)
    before = ease((points @ portrait.to_camera + 0.01) / 0.02)
    return _blurred(facing * before * ours * hairdo.on_head(pixels), 0.8)


def _lids(portrait: Portrait, points: Floats) -> Floats:
    """(H, W, 1), the upper lids at `points` (H, W, 3), whose shadow a blink would stretch."""
    weight = np.zeros(points.shape[:2])
    for eye in EYES:
        x, y, _ = portrait.points[eye[8::-1]].T
        above = points[..., 1] - np.interp(points[..., 0], x, y)
        along = ease(np.minimum(points[..., 0] - x[0], x[-1] - points[..., 0]) / 0.006 + 0.3)
        weight += along * ease((above - 0.0008) / 0.002) * ease((0.0095 - above) / 0.004)
    return 0.7 * (weight * (points[..., 2] > 0.05))[..., None]


def _evening(colors: Floats, weight: Floats) -> Floats:
    """(H, W, 3) factors that take out most of a light from one side."""
    known = _blurred(weight, 7)
    light = _blurred(colors * weight, 7) / (known + 1e-6) + 0.01
    sure = ease(np.minimum(known, known[:, ::-1]) / 0.1)
    return np.clip(((light + light[:, ::-1]) / (2 * light)) ** (0.85 * sure), 0.5, 2.5)


def _lift(colors: Floats, tone: Floats) -> Floats:
    """(H, W, 1) factors that bring broad lights and shadows nearer to `tone`."""
    return np.clip((tone.mean() / (colors.mean(axis=2, keepdims=True) + 1e-3)) ** 0.3, 0.85, 1.4)


def _spread(colors: Floats, weight: Floats, usual: Floats, reach: float) -> Floats:
    """`colors` (H, W, 3) where they have `weight` (H, W, 1), fading to `usual` (3,) around."""
    return (_blurred(colors * weight, reach) + 0.08 * usual) / (_blurred(weight, reach) + 0.08)


def _strands(hairdo: Hairdo) -> Floats:
    """(H, W, 1) factors: streaks from the crown, as long as the hair is thick."""
    random, length = (
        np.random.default_rng(0),
        1 + 40 * ease(float(np.median(hairdo.thickness)) / 0.03 - 0.35),
    )
    streaks = np.zeros((SIDE_PX, SIDE_PX, 1), np.float32)
    for width, strength in ((1.2, 0.8), (5, 0.45)):
        cells = (max(round(SIDE_PX / (length * width**0.5 * 2)), 4), round(SIDE_PX / width))
        streaks += strength * _enlarged(random.standard_normal((*cells, 1)))
    return np.exp(min(0.7 * hairdo.contrast, 0.35) * streaks)


def _blurred(image: Floats, reach: float) -> Floats:
    return load_opencv().GaussianBlur(image.astype(np.float32), (0, 0), reach).reshape(image.shape)


def _enlarged(image: Floats) -> Floats:
    return np.atleast_3d(load_opencv().resize(image.astype(np.float32), (SIDE_PX, SIDE_PX)))

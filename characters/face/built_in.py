"""The built-in head: round cheeks, wide eyes, a button nose and a swept mop of hair."""

from __future__ import annotations

from functools import cache

import numpy as np

from ...motion.arrays import Floats, ease, unit
from ..cast.clay import Clay
from ..cast.shapes import Ball
from ..cast.vectors import vector
from ..colors import linear_rgb
from ..rig.parts import Head
from .anatomy import Complexion, lip_line, make_head
from .eyes import EyeColors
from .hair import HAIR, mop
from .muscles import SIDES, Features
from .pieces import Piece, ear, globe, mirrored, pod, roll
from .sculpting import BENCH, clay_form
from .skin import EYE_ANGLES, LIP_ANGLES, Eyeball, Form, Opening, Skin, make_skin

SKIN = "#f0b690"
TONE, BLUSH, LIPS, LASHES = map(linear_rgb, (SKIN, "#ea8672", "#cf6f62", "#2e1a14"))
EYES = EyeColors(linear_rgb("#8a5526"), linear_rgb("#fffaf2"), 0.0135, pupil=0.6, glint=0.22)

CENTER = vector(0, 0.065, 0.005)
EYE_Y, NOSE_Y, MOUTH_Y = 0.086, 0.054, 0.019


@cache
def built_in_head() -> Head:
    """About 27 cm from chin to hair, with ARKit's 52 morph targets. It is sculpted once."""
    form = clay_form(_skull(), CENTER)
    balls = tuple(Eyeball(vector(sign * 0.0355, EYE_Y, 0.069), 0.027) for _, sign in SIDES)
    eyes = tuple(_eye(ball, sign) for ball, (_, sign) in zip(balls, SIDES, strict=True))
    skin = make_skin(form, eyes, balls, _mouth(form), (0.062, 0.1, 0.22))
    pout = np.array([-0.0012, 0.0001, 0.001, 0.0012, 0.0008, 0.0003, 0, 0, 0])
    skin.vertices[skin.lips, 2] += pout[:, None] * np.abs(np.sin(LIP_ANGLES)) ** 0.7

    along = np.linspace(0, 1, 11)
    along = (along + ease(along)) / 2  # Closer together at the rounded ends.
    arch = EYE_Y + 0.0335 + 0.006 * np.sin(np.pi * along**0.9) - 0.003 * along
    path = _on_face(form, 0.016 + 0.046 * along, arch) + vector(z=0.0012)
    girth = 0.0052 * (1 - 0.35 * along) * (4 * along * (1 - along)) ** 0.25
    brow = roll(path, girth, 0.6 * linear_rgb(HAIR), flatness=0.7)
    left_ear = ear((0.095, 0.07, 0.002), (0.0175, 0.022, 0.0065), 0.7, TONE, 0.62 * BLUSH)

    features = Features(CENTER, lip_line(skin), path[[0, -1]], vector(0.014, NOSE_Y, 0.1), 1.0)
    return make_head(
        skin,
        features,
        Complexion(_colors(skin), TONE, LIPS, linear_rgb("#fffaf0"), 0.25, EYES),
        on_skin=[brow, mirrored(brow), _nose(form)],
        on_skull=[mop(form), left_ear, mirrored(left_ear)],
    )


def _skull() -> Clay:
    clay = Clay()
    lumps = [
        ((0, 0.1, 0.003), (0.089, 0.096, 0.097), 0.02),
        ((0, 0.028, 0.032), (0.075, 0.062, 0.071), 0.025),
        ((0, 0.022, -0.004), (0.054, 0.048, 0.054), 0.02),  # The nape, which hides the neck's end.
        ((0, 0.012, 0.064), (0.046, 0.046, 0.041), 0.016),
        *(((sign * 0.04, 0.042, 0.062), (0.035, 0.032, 0.033), 0.016) for _, sign in SIDES),
    ]
    for center, radii, blend in lumps:
        clay.add(Ball(BENCH + center, radii), SKIN, "head", blend)
    return clay


def _on_face(form: Form, x: Floats, y: Floats) -> Floats:
    """(N, 3), the skin that is seen from the front at `x` and `y` (N,)."""
    points = vector(x, y, 0.1)
    for _ in range(6):
        points[:, 2] = form.toward(points)[:, 2]
    return points


def _eye(ball: Eyeball, sign: float) -> Opening:
    across, up = np.cos(EYE_ANGLES), np.sin(EYE_ANGLES)
    x = ball.center[0] + sign * 0.0015 + 0.0192 * across
    y = EYE_Y - 0.0015 + np.where(up > 0, 0.0165, 0.013) * up + 0.001 * sign * across
    return Opening(ball.rim(x, y), (0.0115, 0.014))


def _mouth(form: Form) -> Opening:
    across = np.cos(LIP_ANGLES)
    y = MOUTH_Y + 0.0045 * across**2 + 0.00005 * np.sin(LIP_ANGLES)
    return Opening(_on_face(form, 0.026 * across, y), (0.016, 0.018))


def _nose(form: Form) -> Piece:
    sphere = globe([0, 18, 36, 54, 72, 90, 115, 180], 16)
    shape = sphere * (0.0155, 0.0125, 0.015)
    shape[..., 0] *= 1 - 0.22 * sphere[..., 1]
    root = _on_face(form, np.zeros(1), np.array([NOSE_Y]))[0]
    flush = 0.2 + 0.5 * ease(sphere[..., 2:])
    return pod(root + vector(z=0.003) + shape, TONE + flush * (BLUSH - TONE))


def _colors(skin: Skin) -> Floats:
    """(V, 3): rosy cheeks, lips, lids and a line of lashes."""
    x, y, z = skin.vertices.T
    flush = np.exp(-((np.hypot(np.abs(x) - 0.053, 1.2 * (y - 0.046)) / 0.019) ** 2)) * (z > 0)
    colors = TONE + 0.85 * flush[:, None] * (BLUSH - TONE)
    under_chin = ease((-unit(skin.vertices - CENTER)[:, 1] - 0.85) / 0.15)
    colors *= 1 - under_chin[:, None] * (0.05, 0.1, 0.12)

    fullness = np.abs(np.sin(LIP_ANGLES)) ** 0.6 * np.where(np.sin(LIP_ANGLES) > 0, 0.8, 1)
    lip = np.array([1, 1, 0.95, 0.7, 0.15, 0, 0, 0, 0])[:, None] * fullness
    colors[skin.lips] += lip[..., None] * (LIPS - colors[skin.lips])
    colors[skin.lips[0]] = 0.12 * LIPS
    colors[skin.lips[1]] *= (0.6, 0.45, 0.45)

    lid = np.array([1, 1, 1, 0.9, 0.7, 0.4, 0.1, 0])[:, None, None]
    colors[skin.lids] *= 1 - lid * (0.06, 0.14, 0.13) * ease(np.sin(EYE_ANGLES) + 0.5)[:, None]
    upper = ease(np.sin(EYE_ANGLES) * 3 + 0.7)
    lashes = np.array([0.55 + 0.45 * upper, upper, upper**4 * 0.95])
    colors[skin.lids[:, :3]] += lashes[..., None] * (LASHES - colors[skin.lids[:, :3]])
    colors[skin.tucks] = 0.7 * colors[skin.lids[:, 0]]
    return colors

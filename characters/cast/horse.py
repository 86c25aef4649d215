"""The horse: a young chestnut with a flaxen mane, a blaze and white socks."""

from __future__ import annotations

from functools import partial

import numpy as np

from ...motion.arrays import unit
from . import quadruped
from .clay import Clay
from .details import Detail, bead, cord, eye
from .figure import Figure, Move
from .gaits import Gait
from .posing import Armature
from .shapes import Ball, Capsule
from .vectors import SIDES, vector

COAT, BELLY, WHITE, MUZZLE = "#c4733a", "#e3a56a", "#f8efdf", "#eec4a6"
MANE, HOOF, INNER_EAR, LINE = "#fbdf9f", "#7a6052", "#e79c8c", "#5a3226"

SKULL = vector(0, 1.585, 0.74)
SNOUT = vector(0, 1.405, 1.035)

ARMATURE = Armature(
    {
        "hips": (None, (0, 0.98, -0.36)),
        "chest": ("hips", (0, 0.98, 0.05)),
        "neck": ("chest", (0, 1.04, 0.36)),
        "upper_neck": ("neck", (0, 1.33, 0.53)),
        "head": ("upper_neck", (0, 1.57, 0.67)),
        "left_ear": ("head", (0.11, 1.725, 0.68)),
        "right_ear": ("head", (-0.11, 1.725, 0.68)),
        "tail": ("hips", (0, 1.16, -0.6)),
        "tail_end": ("tail", (0, 1.0, -0.86)),
        **quadruped.leg_joints(
            front=((0.145, 0.82, 0.31), (0.145, 0.44, 0.335), (0.145, 0.15, 0.315)),
            hind=((0.16, 0.9, -0.37), (0.16, 0.47, -0.51), (0.16, 0.15, -0.475)),
        ),
    }
)

WALK = Gait(stride=0.8, duty=0.66, lift=0.1, landings=quadruped.WALK_LANDINGS)
TROT = Gait(stride=1.04, duty=0.5, lift=0.2, landings=quadruped.TROT_LANDINGS)
GALLOP = Gait(stride=1.8, duty=0.3, lift=0.28, landings=quadruped.GALLOP_LANDINGS)

MOVES = (
    Move("idle", 40, quadruped.idle),
    Move("walk", 32, partial(quadruped.walk, WALK)),
    Move("trot", 24, partial(quadruped.trot, TROT)),
    Move("gallop", 20, partial(quadruped.gallop, GALLOP)),
    Move("rear", 44, partial(quadruped.rear, 0.8)),
    Move("graze", 44, partial(quadruped.graze, 1.35)),
    Move("look", 48, quadruped.look),
    Move("shake", 28, quadruped.shake),
)


def horse() -> Figure:
    """About 1.25 m at the withers."""
    clay = Clay()
    _sculpt_body(clay)
    for side, sign in SIDES:
        _sculpt_legs(clay, side, sign)
    _sculpt_head(clay)
    face = _face(clay)
    _sculpt_mane(clay)
    _sculpt_tail(clay)
    return Figure("horse", ARMATURE, clay, face, MOVES, cell=0.017, skin_vertices=8500)


def _sculpt_body(clay: Clay) -> None:
    clay.add(Ball((0, 0.99, -0.36), (0.265, 0.26, 0.28)), COAT, "hips")
    clay.add(Ball((0, 0.935, -0.03), (0.28, 0.27, 0.38)), COAT, "chest", 0.09)
    clay.add(Ball((0, 0.97, 0.27), (0.235, 0.265, 0.25)), COAT, "chest", 0.09)
    clay.add(Capsule((0, 1.06, 0.33), (0, 1.33, 0.51), 0.22, 0.172, 0.84), COAT, "neck", 0.07)
    throat = Capsule((0, 1.33, 0.51), (0, 1.55, 0.65), 0.172, 0.142, 0.84)
    clay.add(throat, COAT, "upper_neck", 0.005)
    clay.paint(Ball((0, 0.66, 0.0), (0.18, 0.13, 0.42)), BELLY, over=COAT, softness=0.16)


def _sculpt_legs(clay: Clay, side: str, sign: float) -> None:
    front, hind = f"{side}_front", f"{side}_hind"
    shoulder = Ball((sign * 0.135, 0.89, 0.3), (0.11, 0.19, 0.14))
    haunch = Ball((sign * 0.15, 0.89, -0.39), (0.125, 0.24, 0.185), pitch=0.1)
    for leg, muscle, thickness in ((front, shoulder, 0.102), (hind, haunch, 0.125)):
        top, knee, foot = (ARMATURE.rest[f"{leg}_{part}"] for part in ("top", "knee", "foot"))
        clay.add(muscle, COAT, f"{leg}_top", 0.05)
        clay.add(Capsule(top - (0, 0.06, 0), knee, thickness, 0.062), COAT, f"{leg}_top", 0.04)
        clay.add(Ball(knee, (0.065, 0.07, 0.068)), COAT, f"{leg}_knee", 0.02)
        clay.add(Capsule(knee, foot, 0.056, 0.061), COAT, f"{leg}_knee", 0.02)
        clay.add(Ball(foot + vector(0, -0.02, 0.005), (0.079, 0.06, 0.083)), COAT, f"{leg}_foot")
        sole = foot * (1, 0, 1) + (0, -0.02, 0.022)
        hoof = Capsule(sole + vector(0, 0.09, -0.01), sole, 0.079, 0.098)
        clay.add(hoof, HOOF, f"{leg}_foot", 0.01)
        clay.paint(Ball(foot, (0.14, 0.15, 0.16)), WHITE, over=COAT)


def _sculpt_head(clay: Clay) -> None:
    clay.add(Ball(SKULL, (0.185, 0.195, 0.2)), COAT, "head", 0.04)
    clay.add(Capsule(SKULL + vector(0, -0.03, 0.04), SNOUT, 0.148, 0.112), COAT, "head", 0.04)
    clay.add(Ball(SNOUT, (0.142, 0.13, 0.138), pitch=0.4), MUZZLE, "head", 0.03)
    for side, sign in SIDES:
        root = ARMATURE.rest[f"{side}_ear"]
        middle, tip = root + vector(sign * 0.036, 0.1, 0), root + vector(sign * 0.06, 0.205, 0.01)
        ear = [(root, 0.04), (middle, 0.062), (tip, 0.018)]
        clay.add_strand(ear, COAT, f"{side}_ear", blend=0.015)
        hollow = middle + vector(sign * 0.022, 0.008, 0.052)
        clay.carve(Ball(hollow, (0.03, 0.06, 0.036), roll=-sign * 0.25), COAT, 0.025)
        lining = Ball(hollow - (0, 0, 0.012), (0.03, 0.058, 0.045), roll=-sign * 0.25)
        clay.paint(lining, INNER_EAR, over=COAT, softness=0.02)
    clay.paint(Capsule((0, 1.68, 0.93), (0, 1.51, 1.08), 0.042, 0.064), WHITE, over=COAT)


def _face(clay: Clay) -> list[Detail]:
    details = []
    for _, sign in SIDES:
        socket = clay.skin_points(SKULL, (sign * 0.7, 0.2, 0.68))
        details += eye(socket, (sign * 0.74, 0.24, 0.63), 0.068, "#7d4520", "head")
        flare = unit((sign * 0.45, 0.25, 0.85))
        nostril = bead(clay.skin_points(SNOUT, flare), flare, (0.017, 0.024, 0.007), LINE)
        details.append(Detail(nostril, "head"))
    around = np.linspace(-1.35, 1.35, 19)
    lips = vector(np.sin(around), -0.52 + 0.2 * around**2, np.cos(around))
    return [*details, Detail(cord(clay.skin_points(SNOUT, lips), 0.0055, LINE), "head")]


def _sculpt_mane(clay: Clay) -> None:
    crest = (
        (1.745, 0.615, "head"),
        (1.665, 0.525, "upper_neck"),
        (1.565, 0.455, "upper_neck"),
        (1.465, 0.385, "upper_neck"),
        (1.365, 0.305, "neck"),
    )
    for y, z, joint in crest:
        for _, sign in SIDES:
            lock = [
                ((0, y + 0.01, z), 0.066),
                ((sign * 0.075, y - 0.035, z - 0.02), 0.068),
                ((sign * 0.125, y - 0.125, z - 0.015), 0.052),
                ((sign * 0.15, y - 0.215, z - 0.045), 0.019),
            ]
            clay.add_strand(lock, MANE, joint, blend=0.016)
    for x, y, z in ((-0.085, 1.735, 0.875), (0.0, 1.69, 0.935), (0.09, 1.735, 0.875)):
        forelock = [((0, 1.78, 0.69), 0.048), ((0.3 * x, 1.795, 0.82), 0.052), ((x, y, z), 0.017)]
        clay.add_strand(forelock, MANE, "head", blend=0.012)


def _sculpt_tail(clay: Clay) -> None:
    for x, back, length in ((0.0, 0.05, 0.56), (0.06, -0.025, 0.63), (-0.06, -0.025, 0.6)):
        lock = [
            ((0, 1.13, -0.58), 0.044),
            ((0.3 * x, 1.175, -0.75 - 0.3 * back), 0.06),
            ((x, 1.0, -0.85 - back), 0.082),
            ((1.1 * x, 1.13 - 0.66 * length, -0.85 - back), 0.07),
            ((0.9 * x, 1.13 - length, -0.93 - 1.5 * back), 0.018),
        ]
        clay.add_strand(lock, MANE, "tail", "tail_end", blend=0.012)

"""The sheep: a cloud of wool on short legs, with a topknot and floppy ears."""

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
from .shapes import Ball, Capsule, puffs
from .vectors import SIDES, vector

WOOL, SKIN, MUZZLE, HOOF = "#fff4e0", "#a3857a", "#d6b9a8", "#5f4b45"
PINK, LINE = "#eba0a0", "#3a2624"

FLEECE = vector(0, 0.63, -0.03)
SKULL = vector(0, 0.92, 0.55)
SNOUT = vector(0, 0.835, 0.675)

_TUFT_BLEND_M = 0.018
_TOPKNOT = (  # Centre and radius of each curl.
    (0.0, 1.115, 0.54, 0.075),
    (0.088, 1.07, 0.545, 0.062),
    (-0.088, 1.07, 0.545, 0.062),
    (0.048, 1.068, 0.625, 0.052),
    (-0.04, 1.07, 0.63, 0.057),
)

ARMATURE = Armature(
    {
        "hips": (None, (0, 0.6, -0.24)),
        "chest": ("hips", (0, 0.64, 0.0)),
        "neck": ("chest", (0, 0.6, 0.16)),
        "upper_neck": ("neck", (0, 0.76, 0.34)),
        "head": ("upper_neck", (0, 0.88, 0.48)),
        "left_ear": ("head", (0.145, 0.96, 0.54)),
        "right_ear": ("head", (-0.145, 0.96, 0.54)),
        "tail": ("hips", (0, 0.74, -0.42)),
        "tail_end": ("tail", (0, 0.77, -0.52)),
        **quadruped.leg_joints(
            front=((0.135, 0.48, 0.19), (0.135, 0.26, 0.205), (0.135, 0.085, 0.19)),
            hind=((0.14, 0.5, -0.24), (0.14, 0.27, -0.285), (0.14, 0.085, -0.265)),
        ),
    }
)

WALK = Gait(stride=0.48, duty=0.66, lift=0.06, landings=quadruped.WALK_LANDINGS)
TROT = Gait(stride=0.68, duty=0.5, lift=0.12, landings=quadruped.TROT_LANDINGS)

MOVES = (
    Move("idle", 40, quadruped.idle),
    Move("walk", 28, partial(quadruped.walk, WALK)),
    Move("trot", 20, partial(quadruped.trot, TROT)),
    Move("hop", 28, quadruped.hop),
    Move("beg", 40, partial(quadruped.rear, 0.8)),
    Move("graze", 40, partial(quadruped.graze, 1.1)),
    Move("look", 48, quadruped.look),
    Move("shake", 28, quadruped.shake),
)


def sheep() -> Figure:
    """About 1 m at the back."""
    clay = Clay()
    _sculpt_head(clay)
    face = _face(clay)
    for leg in quadruped.LEGS:
        _sculpt_leg(clay, leg)
    _sculpt_wool(clay)
    return Figure("sheep", ARMATURE, clay, face, MOVES, cell=0.0145, skin_vertices=8400)


def _sculpt_head(clay: Clay) -> None:
    clay.add(Ball(SKULL, 0.165), SKIN, "head")
    clay.add(Ball(SNOUT, (0.115, 0.098, 0.115)), SKIN, "head", 0.07)
    clay.paint(Ball(SNOUT + vector(0, -0.02, 0.09), 0.095), MUZZLE, over=SKIN, softness=0.07)
    for side, sign in SIDES:
        center = ARMATURE.rest[f"{side}_ear"] + vector(sign * 0.1, -0.03, 0.0)
        droop = -sign * 0.35
        clay.add(Ball(center, (0.122, 0.06, 0.038), roll=droop), SKIN, f"{side}_ear", 0.02)
        hollow = center + vector(sign * 0.014, -0.006, 0.036)
        clay.carve(Ball(hollow, (0.074, 0.03, 0.022), roll=droop), SKIN, 0.02)
        lining = Ball(hollow, (0.08, 0.036, 0.04), roll=droop)
        clay.paint(lining, PINK, over=SKIN, softness=0.02)
        cheek = Ball((sign * 0.138, 0.85, 0.65), 0.035)
        clay.paint(cheek, "#e0948e", over=SKIN, softness=0.05)


def _face(clay: Clay) -> list[Detail]:
    details = []
    for _, sign in SIDES:
        socket = clay.skin_points(SKULL, (sign * 0.5, 0.2, 0.83))
        details += eye(socket, (sign * 0.47, 0.24, 0.85), 0.057, "#6b4526", "head")
    tip = unit((0, 0.22, 1))
    nose = bead(clay.skin_points(SNOUT, tip), tip, (0.03, 0.02, 0.014), PINK)
    details.append(Detail(nose, "head"))
    along = np.linspace(0, 1, 12)
    for _, sign in SIDES:
        # Down from the nose, then round and up into the cheek.
        lip = vector(sign * 0.62 * along**2, 0.1 - 0.46 * np.sin(2.35 * along), 1.0)
        details.append(Detail(cord(clay.skin_points(SNOUT, lip), 0.0042, LINE), "head"))
    return details


def _sculpt_leg(clay: Clay, leg: str) -> None:
    top, knee, foot = (ARMATURE.rest[f"{leg}_{part}"] for part in ("top", "knee", "foot"))
    clay.add(Capsule(top, knee, 0.064, 0.049), SKIN, f"{leg}_top", 0.01)
    clay.add(Capsule(knee, foot, 0.049, 0.046), SKIN, f"{leg}_knee", 0.01)
    for _, sign in SIDES:
        sole = foot * (1, 0, 1) + (sign * 0.018, 0.0, 0.016)
        toe = Capsule(foot + vector(sign * 0.006, -0.025, 0.002), sole, 0.048, 0.055, 0.85)
        clay.add(toe, HOOF, f"{leg}_foot", 0.005)
    clay.add(Ball(top - (0, 0.085, 0), 0.1), WOOL, f"{leg}_top", 0.012)


def _sculpt_wool(clay: Clay) -> None:
    radii = vector(0.265, 0.235, 0.335)
    clay.add(Ball(FLEECE + vector(z=-0.1), radii * (1.1, 1.1, 0.8)), WOOL, "hips", _TUFT_BLEND_M)
    clay.add(Ball(FLEECE + vector(z=0.1), radii * (1.1, 1.1, 0.8)), WOOL, "chest", _TUFT_BLEND_M)
    for puff in puffs(FLEECE, radii, count=54, size=0.114):
        joint = "chest" if puff.center[2] > FLEECE[2] else "hips"
        # The shoulders go down with the neck, so that grazing stretches no one tuft far.
        on_shoulders = puff.center[2] > 0.14 and puff.center[1] > 0.62
        clay.add(puff, WOOL, "neck" if on_shoulders else joint, _TUFT_BLEND_M)
    clay.add(Capsule((0, 0.7, 0.26), (0, 0.86, 0.42), 0.18, 0.15), WOOL, "upper_neck", 0.02)
    clay.add(Capsule((0, 0.74, -0.4), (0, 0.77, -0.52), 0.06, 0.06), WOOL, "tail", 0.02)
    tufts = {
        "upper_neck": puffs((0, 0.79, 0.37), (0.16, 0.16, 0.08), count=14, size=0.092),
        "head": [
            *puffs((0, 0.98, 0.43), (0.085, 0.075, 0.03), count=7, size=0.075),
            *(Ball((x, y, z), radius) for x, y, z, radius in _TOPKNOT),
        ],
        "tail_end": puffs((0, 0.78, -0.55), (0.04, 0.045, 0.035), count=6, size=0.056),
    }
    for joint, balls in tufts.items():
        for ball in balls:
            clay.add(ball, WOOL, joint, _TUFT_BLEND_M)

"""The caterpillar: a row of spotted green beads in little boots, its head held high."""

from __future__ import annotations

import numpy as np

from ...motion.arrays import unit
from .caterpillar_moves import ARMATURE, FEET, MOVES, RADII_M, SEGMENTS
from .clay import Clay
from .details import Detail, cord, eye
from .figure import Figure
from .shapes import Ball, Capsule
from .vectors import SIDES, vector

GREENS = ("#6dbb3c", "#93d048")
FACE, BELLY, SPOT, BOOT = "#a9dc55", "#e6ee94", "#ffc928", "#f2803a"
CHEEK, STALK, LINE = "#f79a7c", "#5c9e38", "#4a2a1e"

SKULL = vector(0, 0.68, 0.53)


def caterpillar() -> Figure:
    """About 1.5 m long, the size of a puppet."""
    clay = Clay()
    _sculpt_body(clay)
    _sculpt_head(clay)
    return Figure(
        "caterpillar", ARMATURE, clay, _face(clay), MOVES, cell=0.0125, skin_vertices=7800
    )


def _sculpt_body(clay: Clay) -> None:
    beads = [
        ("tail", vector(0, 0.26, -0.735), 0.055),
        ("tail", vector(0, 0.19, -0.645), 0.09),
        *((name, ARMATURE.rest[name], r) for name, r in zip(SEGMENTS, RADII_M, strict=True)),
        ("chest", vector(0, 0.3, 0.41), 0.145),
        ("neck", vector(0, 0.455, 0.47), 0.13),
    ]
    for number, (joint, center, radius) in enumerate(beads):
        green = GREENS[number % 2]
        squeeze = vector(1, 1, 0.84 if joint in SEGMENTS else 1)
        clay.add(Ball(center, radius * squeeze), green, joint, 0.028)
        underside = vector(0, -1, 0) if joint in (*SEGMENTS, "tail") else unit((0, -0.4, 1))
        belly = Ball(center + radius * underside, 0.75 * radius)
        clay.paint(belly, BELLY, over=green, softness=0.07)
        for _, sign in SIDES if number else ():
            spot = center + radius * unit(vector(sign * 0.9) - 0.45 * underside)
            clay.paint(Ball(spot, 0.3 * radius), SPOT, over=green)

    for segment, feet, radius in zip(SEGMENTS, FEET, RADII_M, strict=True):
        for _, sign in SIDES:
            hip = ARMATURE.rest[segment] + radius * vector(sign * 0.55, -0.6, 0)
            ankle = ARMATURE.rest[feet] + vector(sign * (0.62 * radius + 0.03), 0.04, 0)
            clay.add(Capsule(hip, ankle, 0.03, 0.026), STALK, feet, 0.012)
            boot = Ball(ankle + vector(sign * 0.006, -0.02, 0.012), (0.042, 0.036, 0.054))
            clay.add(boot, BOOT, feet, 0.008)
    for joint, center, _ in beads[-2:]:
        for _, sign in SIDES:
            hand = center + vector(sign * 0.115, -0.045, 0.135)
            arm = Capsule(center + vector(sign * 0.085, -0.02, 0.07), hand, 0.026, 0.022)
            clay.add(arm, STALK, joint, 0.012)
            clay.add(Ball(hand, 0.034), BOOT, joint, 0.008)


def _sculpt_head(clay: Clay) -> None:
    clay.add(Ball(SKULL, (0.205, 0.185, 0.185)), FACE, "head", 0.028)
    for side, sign in SIDES:
        cheek = SKULL + vector(sign * 0.135, -0.05, 0.135)
        clay.paint(Ball(cheek, 0.038), CHEEK, over=FACE, softness=0.035)
        antenna, root = f"{side}_antenna", ARMATURE.rest[f"{side}_antenna"]
        bow, tip = root + vector(sign * 0.02, 0.09, -0.005), root + vector(sign * 0.07, 0.17, 0.02)
        clay.add_strand([(root, 0.02), (bow, 0.016), (tip, 0.016)], STALK, antenna, blend=0.01)
        clay.add(Ball(tip, 0.042), BOOT, antenna, 0.008)
    clay.add(Ball(SKULL + vector(0, -0.022, 0.183), (0.028, 0.023, 0.023)), BOOT, "head", 0.008)


def _face(clay: Clay) -> list[Detail]:
    details = []
    for _, sign in SIDES:
        socket = clay.skin_points(SKULL, (sign * 0.42, 0.22, 0.89))
        details += eye(socket, (sign * 0.33, 0.22, 0.93), 0.068, "#6b4526", "head")
    across = np.linspace(-1, 1, 15)
    lips = vector(0.42 * across, -0.55 + 0.2 * across**2, 1.0)
    return [*details, Detail(cord(clay.skin_points(SKULL, lips), 0.0075, LINE), "head")]

"""Any body as one standard body that faces +Z: a row of numbers for each step of time."""

from __future__ import annotations

import math

import numpy as np

from ...motion.arrays import Floats
from ...motion.human.places import PLACES
from ...motion.scalar import (
    DOWN,
    ZERO,
    X,
    Y,
    add,
    cross,
    either,
    kernel,
    known,
    length,
    minus,
    mix,
    put,
    unit,
    vec,
)

RATE = 15.0  # Steps a second.
HEAD, SHOULDER, ELBOW, WRIST, HIP, KNEE, ANKLE, TOES = 0, 1, 3, 5, 7, 9, 11, 13  # Right is +1.
LINKS = (
    *((joint, joint + 1) for joint in (SHOULDER, HIP)),
    *((SHOULDER + side, other) for side in (0, 1) for other in (HEAD, HIP + side)),
    *((j + side, j + side + 2) for j in (SHOULDER, ELBOW, HIP, KNEE, ANKLE) for side in (0, 1)),
)
OTHER_SIDE = np.array([0, *(at + 1 if at % 2 else at - 1 for at in range(1, len(PLACES)))])

# The columns of a row. Places are in metres from the middle of the hips, and speeds `eased`.
POINTS = TOES  # Toes and the real head differ too much among sources to be compared.
SPEEDS, TRAVEL = 3 * POINTS, 6 * POINTS
TURN, HEIGHT, ABSENT = TRAVEL + 3, TRAVEL + 4, TRAVEL + 5
WIDTH = 88  # Padded for vector instructions.

TRUNK_M, NECK_M, HALF_SHOULDERS_M, HALF_HIPS_M = 0.5, 0.2, 0.18, 0.09
ARM_M, LEG_M = (0.28, 0.25), (0.42, 0.42)
SLOW = 0.3  # Metres a second.


def eased(speed: float) -> float:
    """A speed in m/s as rows hold it: nearer to 1, so that a slow squat is like a quick one."""
    return speed * math.sqrt((1 + SLOW) / (abs(speed) + SLOW))


def mirror_image(poses: Floats) -> Floats:
    """`poses` (S, len(PLACES), 3) with left and right exchanged."""
    return np.ascontiguousarray(poses[:, OTHER_SIDE] * np.array([-1, 1, 1], np.float32))


@kernel
def standard_rows(poses: Floats) -> Floats:
    """(S, WIDTH) from `poses` (S, len(PLACES), 3), both float32.

    Only the directions of the bones are kept, so size and proportions drop out. A limb that is not
    seen hangs down, and a step without shoulders is `ABSENT`.
    """
    count = len(poses)
    rows, roots = np.zeros((count, WIDTH), np.float32), np.zeros((count, 6))
    for step in range(count):
        _stand(poses[step], rows[step], roots[step])
    for step in range(count):
        before = step - 1 if step > 0 and rows[step - 1, ABSENT] == 0 else step
        after = step + 1 if step + 1 < count and rows[step + 1, ABSENT] == 0 else step
        if rows[step, ABSENT] or before == after:
            continue
        row, rate = rows[step], RATE / (after - before)
        for column in range(SPEEDS):
            row[SPEEDS + column] = (rows[after, column] - rows[before, column]) * rate
        x, y, z = either(minus(vec(roots[after]), vec(roots[before])), ZERO)
        cos, sin, scale = roots[step, 3], roots[step, 4], roots[step, 5] * rate
        row[TRAVEL], row[TRAVEL + 1] = (x * cos + z * sin) * scale, y * scale
        row[TRAVEL + 2] = (z * cos - x * sin) * scale
        turned = roots[after, 3] * roots[before, 4] - roots[after, 4] * roots[before, 3]
        row[TURN] = turned * rate
        for column in range(SPEEDS, TURN, 3):
            speed = math.sqrt(row[column] ** 2 + row[column + 1] ** 2 + row[column + 2] ** 2)
            for axis in range(3):
                row[column + axis] *= math.sqrt((1 + SLOW) / (speed + SLOW))
    return rows


@kernel
def _stand(pose: Floats, row: Floats, root: Floats) -> None:
    """Fill a row's places, and `root` with the hips, the way to the left, and the scale."""
    neck = mix(vec(pose[SHOULDER]), vec(pose[SHOULDER + 1]), 0.5)
    hips = mix(vec(pose[HIP]), vec(pose[HIP + 1]), 0.5)
    if not known(neck):
        row[ABSENT] = 1
        return
    up = either(unit(minus(neck, hips)), Y)
    shoulders = either(unit(minus(vec(pose[SHOULDER]), vec(pose[SHOULDER + 1]))), X)
    waist = either(unit(minus(vec(pose[HIP]), vec(pose[HIP + 1]))), shoulders)
    left = mix(waist, shoulders, 0.4)
    ahead = cross(left, up)  # It tells the heading while the body lies on its side.
    cos, _, sin = either(unit((left[0] + 0.5 * ahead[2], 0.0, left[2] - 0.5 * ahead[0])), X)

    put(row, add(ZERO, up, TRUNK_M + NECK_M))
    size = length(minus(neck, hips))
    for side in range(2):
        sign = 1.0 - 2 * side
        arm = add(add(ZERO, up, TRUNK_M), shoulders, sign * HALF_SHOULDERS_M)
        leg = add(ZERO, waist, sign * HALF_HIPS_M)
        for top, place, bones in ((SHOULDER + side, arm, ARM_M), (HIP + side, leg, LEG_M)):
            put(row[3 * top :], place)
            way = DOWN
            for bone in range(2):
                joint = top + 2 * bone + 2
                span = minus(vec(pose[joint]), vec(pose[joint - 2]))
                way = either(unit(span), way)
                place = add(place, way, bones[bone])
                put(row[3 * joint :], place)
                size += length(span) / 2 if top >= HIP else 0.0
    lowest = 0.0
    for point in range(POINTS):
        x, z = row[3 * point], row[3 * point + 2]
        row[3 * point], row[3 * point + 2] = x * cos + z * sin, z * cos - x * sin
        lowest = min(lowest, row[3 * point + 1])
    row[HEIGHT] = -lowest  # Over the body's own lowest point, since not every source has a floor.
    put(root, hips)
    root[3], root[4] = cos, sin
    root[5] = (TRUNK_M + LEG_M[0] + LEG_M[1]) / size if math.isfinite(size) and size > 0 else 0.0

"""Compiled steps from local poses to points: down a tree, down a leg, and across groups."""

from __future__ import annotations

import math

import numpy as np

from ...motion.arrays import Floats, Ints
from ...motion.scalar import (
    UNTURNED,
    Quat,
    Vec,
    about,
    add,
    cross,
    dot,
    inverse,
    kernel,
    length,
    minus,
    multiply,
    rotate,
    swing,
)

_DAMPING = 0.12  # Of the leg's length. A nearly straight knee would snap to gain a millimetre.


def world_poses(parents: Ints, rotations: Floats, translations: Floats) -> tuple[Floats, Floats]:
    """As `Skeleton.forward_kinematics` for (T, J, ...), but quick on a few frames too."""
    points, turns = np.array(translations, float, order="C"), np.array(rotations, float, order="C")
    _descend(parents, points, turns)
    return points, turns


@kernel
def _point(points: Floats, t: int, j: int) -> Vec:
    return np.float64(points[t, j, 0]), np.float64(points[t, j, 1]), np.float64(points[t, j, 2])


@kernel
def _turn(turns: Floats, t: int, j: int) -> Quat:
    x, y, z = _point(turns, t, j)
    return x, y, z, np.float64(turns[t, j, 3])


@kernel
def _set(points: Floats, turns: Floats, t: int, j: int, point: Vec, turn: Quat) -> None:
    points[t, j, 0], points[t, j, 1], points[t, j, 2] = point
    turns[t, j, 0], turns[t, j, 1], turns[t, j, 2], turns[t, j, 3] = turn


@kernel
def _descend(parents: Ints, points: Floats, turns: Floats) -> None:
    for t in range(len(points)):
        for j in range(len(parents)):
            if parents[j] >= 0:
                above = _turn(turns, t, parents[j])
                point = add(_point(points, t, parents[j]), rotate(above, _point(points, t, j)), 1.0)
                _set(points, turns, t, j, point, multiply(above, _turn(turns, t, j)))


@kernel
def reach(points: Floats, turns: Floats, bones: Ints, hinge: Vec, moves: Floats) -> None:
    """Move an ankle by `moves` (T, 3), as far as its knee can smoothly, and keep the foot's turn.

    Args:
        points: (T, J, 3), world, changed in place, and likewise `turns` (T, J, 4).
        bones: (J,): 0 for the hip, 1 for the knee, 2 for the ankle, 3 to 5 for whatever else
            each of them carries, and -1 off this leg.
        hinge: The knee's axis in the thigh's frame.
    """
    at_hip = at_knee = at_ankle = 0
    for j in range(len(bones)):
        at_hip = j if bones[j] == 0 else at_hip
        at_knee = j if bones[j] == 1 else at_knee
        at_ankle = j if bones[j] == 2 else at_ankle
    for t in range(len(points)):
        hip, knee = _point(points, t, at_hip), _point(points, t, at_knee)
        ankle = _point(points, t, at_ankle)
        thigh, shin = minus(knee, hip), minus(ankle, knee)
        line = add(minus(ankle, hip), (moves[t, 0], moves[t, 1], moves[t, 2]), 1.0)
        axis = rotate(_turn(turns, t, at_hip), hinge)
        damping, bend, leg = _DAMPING * (length(thigh) + length(shin)), 0.0, add(thigh, shin, 1.0)
        for _ in range(3):
            slope = dot(leg, cross(axis, minus(leg, thigh))) / length(leg)
            bend += (length(line) - length(leg)) * slope / (slope * slope + damping * damping)
            leg = add(thigh, rotate(about(axis, bend), shin), 1.0)
        upper = swing(leg, line)
        lower = multiply(upper, about(axis, bend))
        new_knee, new_ankle = add(hip, rotate(upper, thigh), 1.0), add(hip, rotate(upper, leg), 1.0)
        for j in range(len(bones)):
            if bones[j] >= 0:
                bone = bones[j] % 3
                old, new, turn = hip, hip, upper
                if bone == 1:
                    old, new, turn = knee, new_knee, lower
                elif bone == 2:
                    old, new, turn = ankle, new_ankle, UNTURNED
                point = add(new, rotate(turn, minus(_point(points, t, j), old)), 1.0)
                _set(points, turns, t, j, point, multiply(turn, _turn(turns, t, j)))


@kernel
def assemble(
    tape: tuple[Floats, Floats],
    live: tuple[Floats, Floats],
    wiring: Ints,
    rows: Ints,
    places: Floats,
    points: Floats,
    turns: Floats,
) -> None:
    """Fill `points` (T, J, 3) and `turns` (T, J, 4) with bodies made of a row for each group.

    Args:
        tape: Points (N, C, 3) and turns (N, C, 4), each in its group's frame. A row of -1 is
            taken from `live`, which is the same with N = 1.
        wiring: (C, 5), in the order of work: a column, its group, the joint that it fills, the
            joint that it hangs from or -1, and whether it turns with that joint's parent.
            A socket fills its joint first, and the column that hangs from it fills it last.
        rows: (T, G).
        places: (T, 3 or more), where each body is on the floor: x, z and yaw.
    """
    for t in range(len(rows)):
        yaw = 0.0, math.sin(places[t, 2] / 2), 0.0, math.cos(places[t, 2] / 2)
        for step in range(len(wiring)):
            column, row, socket = wiring[step, 0], rows[t, wiring[step, 1]], wiring[step, 3]
            if row < 0:
                point, turn = _point(live[0], 0, column), _turn(live[1], 0, column)
            else:
                point, turn = _point(tape[0], row, column), _turn(tape[1], row, column)
            origin, frame = (places[t, 0], 0.0, places[t, 1]), yaw
            if socket >= 0:
                origin = _point(points, t, socket)
                frame = _turn(turns, t, socket) if wiring[step, 4] else yaw
            point = add(origin, rotate(frame, point), 1.0)
            _set(points, turns, t, wiring[step, 2], point, multiply(frame, turn))


@kernel
def localise(parents: Ints, points: Floats, turns: Floats) -> None:
    """Undo `world_poses`, in place."""
    for t in range(len(points)):
        for j in range(len(parents) - 1, -1, -1):
            if parents[j] >= 0:
                back = inverse(_turn(turns, t, parents[j]))
                point = rotate(back, minus(_point(points, t, j), _point(points, t, parents[j])))
                _set(points, turns, t, j, point, multiply(back, _turn(turns, t, j)))

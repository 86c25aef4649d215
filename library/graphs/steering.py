"""Going somewhere: pieces are chosen by where they lead, and the way is bent a little besides."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from ...motion import BunrakuError
from ...motion.arrays import Floats, Ints
from ...motion.scalar import kernel

SPACING_M = 0.1  # Between the points of a path.
_AHEAD = 10  # The point that a body makes for is so many further on.
_CURVATURE = 0.45  # Radians a metre by which a way may be bent.
_PIVOT_RAD_S = 0.35  # How fast a body may be turned on the spot to face a partner.
_SETTLING_S = 0.25
_FORESIGHT_S, _TRIALS = 2.5, 24
_PROGRESS = 0.3  # What a metre along a path is worth, beside a metre off it.
_MOST_M = 10_000.0


class Aim(NamedTuple):
    """Attributes:
    path: (K, 2), x and z. One point is a target, and none leaves the body free.
    closed: Whether the path goes round and round.
    slack: Metres within which the body counts as there.
    standoff: If above 0, the target is a partner, to face from so many metres.
    """

    path: Floats
    closed: bool = False
    slack: float = 0.0
    standoff: float = 0.0


FREE = Aim(np.zeros((0, 2)))


def aim_along(points: object, slack: float = 0.0) -> Aim:
    """From corners (K, 2). A path that ends within 0.3 m of its start is closed."""
    try:
        corners = np.array(points, float).reshape(-1, np.shape(points)[-1])  # type: ignore[arg-type]
    except (ValueError, TypeError, IndexError):
        corners = np.zeros((0, 0))
    if corners.shape[1] != 2 or not len(corners) or not (np.abs(corners) < _MOST_M).all():
        raise BunrakuError(
            "A path or a target is points on the floor. Give each as x and z, metres."
        )
    closed = len(corners) > 3 and bool(np.linalg.norm(corners[0] - corners[-1]) < 0.3)
    along = np.r_[0, np.cumsum(np.linalg.norm(np.diff(corners, axis=0), axis=1))]
    if along[-1] > 10 * _MOST_M:
        raise BunrakuError(f"The path is {along[-1] / 1000:.0f} km long. Keep it under 100 km.")
    even = np.linspace(0, along[-1], round(along[-1] / SPACING_M) + 1)
    path = np.stack([np.interp(even, along, axis) for axis in corners.T], axis=1)
    return Aim(path, closed and along[-1] > 1, float(slack))


def walked(strides: Floats, rows: Ints) -> Floats:
    """(T, 5), the places along these rows, from the origin."""
    return walk(strides, rows, np.zeros(5), FREE, 1.0)


@kernel
def _progress(aim: Aim, x: float, z: float, reached: int, reach: int) -> tuple[int, float]:
    """The nearest point from `reached` to so many further on, and its distance."""
    best, least = reached, math.inf
    for at in range(reached, reached + reach + 1):
        if at >= len(aim.path) and not aim.closed:
            break
        dx, dz = aim.path[at % len(aim.path), 0] - x, aim.path[at % len(aim.path), 1] - z
        if dx * dx + dz * dz < least:
            best, least = at, dx * dx + dz * dz
    return best, math.sqrt(least)


@kernel
def _bearing(aim: Aim, x: float, z: float, yaw: float, reached: int) -> float:
    """Radians from `yaw` to the point that is made for."""
    at = (
        (reached + _AHEAD) % len(aim.path)
        if aim.closed
        else min(reached + _AHEAD, len(aim.path) - 1)
    )
    angle = math.atan2(aim.path[at, 0] - x, aim.path[at, 1] - z) - yaw
    return (angle + math.pi) % (2 * math.pi) - math.pi


@kernel
def walk(strides: Floats, rows: Ints, start: Floats, aim: Aim, rate: float) -> Floats:
    """(T, 5) after the place `start`: x, z, yaw, the bend a frame, and the path's point reached.

    The bend turns the body about the point that it stands on, so that foot does not slide.
    """
    places = np.empty((len(rows), 5))
    x, z, yaw, bend, reached = start[0], start[1], start[2], start[3], int(start[4])
    for t in range(len(rows)):
        row, wanted = rows[t], 0.0
        if len(aim.path):
            reached, away = _progress(aim, x, z, reached, _AHEAD)
            if aim.standoff > 0:
                wanted = math.tanh(_bearing(aim, x, z, yaw, reached)) * _PIVOT_RAD_S / rate
            elif away >= aim.slack:
                going = yaw + math.atan2(strides[row, 5], strides[row, 6])
                most = _CURVATURE * math.hypot(strides[row, 5], strides[row, 6])
                wanted = math.tanh(3 * _bearing(aim, x, z, going, reached)) * most
        bend += (wanted - bend) * min(1 / (_SETTLING_S * rate), 1.0)
        dx, dz = strides[row, 0] - bend * strides[row, 4], strides[row, 1] + bend * strides[row, 3]
        sine, cosine = math.sin(yaw), math.cos(yaw)
        x, z = x + cosine * dx + sine * dz, z + cosine * dz - sine * dx
        yaw += strides[row, 2] + bend
        places[t, 0], places[t, 1], places[t, 2], places[t, 3], places[t, 4] = (
            x,
            z,
            yaw,
            bend,
            reached,
        )
    return places


@kernel
def strays(
    journeys: Floats,
    first: Ints,
    targets: Ints,
    node: int,
    start: Floats,
    aim: Aim,
    rate: float,
    seed: int,
) -> Floats:
    """For each edge out of `node`, the metres astray of the best of some random ways on from it."""
    costs = np.empty(first[node + 1] - first[node])
    for option in range(len(costs)):
        costs[option] = math.inf
        for _ in range(_TRIALS):
            x, z, yaw, reached = start[0], start[1], start[2], int(start[4])
            edge, left, cost = first[node] + option, _FORESIGHT_S * rate, 0.0
            while left > 0:
                share = min(left / journeys[edge, 3], 1.0)
                dx, dz, sine, cosine = (
                    journeys[edge, 0],
                    journeys[edge, 1],
                    math.sin(yaw),
                    math.cos(yaw),
                )
                x, z = x + share * (cosine * dx + sine * dz), z + share * (cosine * dz - sine * dx)
                yaw += share * journeys[edge, 2]
                far = share * math.hypot(dx, dz)
                reached, away = _progress(aim, x, z, reached, int(far / SPACING_M) + _AHEAD)
                astray = max(abs(away - aim.standoff) - aim.slack, 0.0)
                if aim.standoff > 0:
                    astray += 0.3 * abs(_bearing(aim, x, z, yaw, reached))
                elif astray > 0:  # As the way will be bent.
                    most = _CURVATURE * far / 2
                    going = yaw - share * journeys[edge, 2] / 2 + math.atan2(dx, dz)
                    yaw += min(max(_bearing(aim, x, z, going, reached), -most), most)
                astray -= _PROGRESS * SPACING_M * (reached - start[4])
                cost += astray * share * journeys[edge, 3]
                left -= journeys[edge, 3]
                seed = (seed * 1103515245 + 12345) % 2147483648
                at = targets[edge]
                edge = first[at] + (seed >> 8) % (first[at + 1] - first[at])
            costs[option] = min(costs[option], cost / (_FORESIGHT_S * rate))
    return costs

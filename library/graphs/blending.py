"""A crossfade of two runs of motion in which planted feet stay planted.

The second run is laid so that its stillest foot agrees. Each other foot goes over from its place in
the first to its place in the second only while it swings, and its leg is bent to follow.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...motion.arrays import Floats, Ints
from ...motion.rotations import make_continuous
from .ground import Spots, ease, flat, raised
from .kinematics import reach, world_poses
from .material import Course, Material
from .parts import Part

_BLEND_S, _SLOWEST_S = 0.4, 1.0
_BRISK_M_S = 0.4  # Motion that is seldom this fast gets longer blends.
_CREEP = 0.04  # What a planted foot counts for beside a swinging one, if it must move.
_MOST_LIFT_M = 0.04


@dataclass(frozen=True, eq=False)
class Run:
    """L frames of a part: their course, and its local rotations and translations."""

    course: Course
    rotations: Floats
    translations: Floats


def blend_frames(material: Material) -> int:
    """How long all blends take. A quick one would stand out in slow motion."""
    course, step = material.course, max(round(0.2 * material.rate), 1)
    frames = np.arange(0, len(material), step)
    points = material.points[frames]
    spots = flat(points) * np.exp(1j * course.yaw[frames, None]) + course.spot[frames, None]
    squares = np.abs(np.diff(spots, axis=0)) ** 2 + np.diff(points[..., 1], axis=0) ** 2
    weights = np.concatenate([dancer.weights for dancer in material.dancers])
    speeds = np.sqrt(squares @ weights / weights.sum()) * material.rate / step
    speeds = speeds[np.diff(material.clip_of(frames)) == 0]
    brisk = max(float(np.quantile(speeds, 0.9)), 1e-6) if len(speeds) else _BRISK_M_S
    longest = min(_SLOWEST_S, np.diff(material.starts).max() / material.rate / 6)
    seconds = max(min(_BLEND_S * _BRISK_M_S / brisk, longest), _BLEND_S)
    return max(round(round(seconds, 1) * material.rate), 4)


def alignment(old: Course, new: Course) -> tuple[Floats, Spots]:
    """The yaw (...,) and then the shift (...,) that lay `new` on `old`, both (..., L)."""
    yaw = (old.yaw - new.yaw).mean(axis=-1)
    turn = np.exp(1j * yaw)[..., None]
    if not old.feet.shape[-1]:
        return yaw, (old.spot - new.spot * turn).mean(axis=-1)
    ways = _ways(old, new)
    gaps = ((old.feet - new.feet * turn[..., None]) * ways).sum(axis=-2) / ways.sum(axis=-2)
    stillest = ways.sum(axis=-2).argmin(axis=-1)
    return yaw, np.take_along_axis(gaps, stillest[..., None], axis=-1)[..., 0]


class Blender:
    """Crossfades runs of one part."""

    def __init__(self, material: Material, part: Part) -> None:
        self._part = part
        column = {int(joint): at for at, joint in enumerate(part.joints) if not part.sockets[at]}
        self._toes = [column.get(foot[-1], -1) for foot in material.feet]
        self._legs: dict[int, tuple[Ints, tuple[float, float, float]]] = {}
        self._pulls: dict[int, Floats] = {}
        foot = 0
        for dancer, first in zip(material.dancers, material.firsts, strict=False):
            for number, leg in enumerate(dancer.legs, foot):
                chain = [column.get(first + at, -1) for at in (leg.hip, leg.knee, leg.ankle)]
                if min(*chain, self._toes[number]) >= 0:
                    x, y, z = leg.hinge.tolist()
                    self._legs[number] = _bones(part.parents, chain), (x, y, z)
            for number, pull in enumerate([] if dancer.pulls is None else dancer.pulls, foot):
                if self._toes[number] >= 0:
                    whole = np.zeros(len(material.parents))
                    whole[first : first + len(pull)] = pull
                    self._pulls[number] = whole[part.joints]
            foot += len(dancer.feet)

    def blend(self, old: Run, new: Run) -> tuple[Course, Floats, Floats]:
        """From the first frame of `old` to the last of `new`: the course, in the world of `old`,
        and points (L, C, 3) and turns (L, C, 4) that are seen from it."""
        a, b = old.course, new.course
        share = ease(np.linspace(0, 1, len(a.yaw)))
        rotations = _crossfade(old.rotations, new.rotations, share)
        translations = _mix(old.translations, new.translations, share[:, None, None])
        points, turns = world_poses(self._part.parents, rotations, translations)

        yaw, shift = alignment(a, b)
        turn, ways = np.exp(1j * yaw), _ways(a, b)
        done = (np.cumsum(ways, axis=0) - ways / 2) / ways.sum(axis=0)
        feet = b.feet * turn + shift
        course = Course(
            _mix(a.spot, b.spot * turn + shift, share),
            _mix(a.yaw, b.yaw + yaw, share),
            _mix(a.feet, feet, done),
            _mix(a.air, b.air, share[:, None]),
            _mix(a.drift, b.drift, share),
            _mix(a.beat, b.beat, share),
        )
        if self._part.carries:
            wanted = (course.feet - course.spot[:, None]) * np.exp(-1j * course.yaw)[:, None]
            # A foot that must move, but swings in neither run, takes a small step.
            dragged = (np.abs(feet - a.feet) * ways * (1 - course.air)).sum(axis=0) / ways.sum(
                axis=0
            )
            lifts = np.clip(dragged / 2 - 0.01, 0, _MOST_LIFT_M) * (4 * done * (1 - done))
            moves = raised(wanted - flat(points[:, self._toes]), lifts)
            for foot, (bones, hinge) in self._legs.items():
                reach(points, turns, bones, hinge, np.ascontiguousarray(moves[:, foot]))
            for foot, pull in self._pulls.items():
                points += pull[:, None] * moves[:, foot, None]
        return course, points, turns


def _ways(old: Course, new: Course) -> Floats:
    """(..., L, F), how freely each foot may go over on each frame."""
    window = np.sin(np.linspace(0, np.pi, old.air.shape[-2]))[:, None] ** 2
    return ((old.air + new.air) / 2 + _CREEP) * window


def _mix(a: Spots, b: Spots, share: Floats) -> Spots:
    return a + share * (b - a)


def _crossfade(old: Floats, new: Floats, share: Floats) -> Floats:
    """Rotations (L, C, 4). Each goes one way round for the whole blend: were the short way taken on
    each frame, a joint that is about half a turn apart would flip in the middle."""
    old, new = make_continuous(old), make_continuous(new)
    agreement = (share * (1 - share)) @ (old * new).sum(axis=2)
    mixed = _mix(old, np.where(agreement[:, None] < 0, -new, new), share[:, None, None])
    return mixed / np.linalg.norm(mixed, axis=2, keepdims=True)


def _bones(parents: Ints, chain: list[int]) -> Ints:
    bones = np.full(len(parents), -1)
    for joint, parent in enumerate(parents):
        if joint in chain:
            bones[joint] = chain.index(joint)
        elif parent >= 0 and bones[parent] >= 0:
            bones[joint] = bones[parent] % 3 + 3
    return bones

"""A human performer of 44 points, posed by a few controls that add up."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ...motion.arrays import Floats
from ...motion.take import Links, Take
from .posing import Armature, Poses
from .vectors import SIDES, Vector, rotation, vector, wave

RATE = 60.0

# Each point's parent and its place when standing at ease, in metres.
_MIDLINE: dict[str, tuple[str | None, Vector]] = {
    "pelvis": (None, (0, 0.97, 0)),
    "waist": ("pelvis", (0, 1.1, 0.005)),
    "chest": ("waist", (0, 1.29, 0.0)),
    "neck": ("chest", (0, 1.46, -0.01)),
    "head": ("neck", (0, 1.535, 0.015)),
    "head_top": ("head", (0, 1.76, 0.015)),
    "forehead": ("head", (0, 1.67, 0.105)),
    "head_back": ("head", (0, 1.67, -0.08)),
}
_LEFT_SIDE: dict[str, tuple[str, Vector]] = {
    "jaw": ("head", (0.055, 1.57, 0.015)),
    "ear": ("head", (0.082, 1.645, 0.015)),
    "temple": ("head", (0.062, 1.725, 0.015)),
    "rib": ("chest", (0.135, 1.24, 0.0)),
    "shoulder": ("chest", (0.185, 1.43, -0.01)),
    "elbow": ("shoulder", (0.225, 1.145, -0.03)),
    "wrist": ("elbow", (0.245, 0.905, 0.055)),
    "thumb": ("wrist", (0.225, 0.85, 0.125)),
    "index": ("wrist", (0.25, 0.815, 0.115)),
    "fingertip": ("wrist", (0.24, 0.745, 0.105)),
    "pinky": ("wrist", (0.26, 0.81, 0.05)),
    "crest": ("pelvis", (0.125, 1.04, 0.0)),
    "hip": ("pelvis", (0.1, 0.93, 0.0)),
    "knee": ("hip", (0.1, 0.51, 0.045)),
    "ankle": ("knee", (0.1, 0.085, -0.01)),
    "heel": ("ankle", (0.095, 0.015, -0.065)),
    "toe": ("ankle", (0.095, 0.015, 0.18)),
    "little_toe": ("ankle", (0.16, 0.015, 0.13)),
}
_CHAINS = (
    "pelvis waist chest neck head jaw ear temple head_top",
    "head forehead head_top head_back head",
    "neck shoulder elbow wrist index fingertip pinky wrist thumb",
    "chest rib",
    "pelvis crest hip",
    "pelvis hip knee ankle heel little_toe toe ankle",
)


def _on(side: str, point: str) -> str:
    return point if point in _MIDLINE else f"{side}_{point}"


ARMATURE = Armature(
    _MIDLINE
    | {
        _on(side, point): (_on(side, parent), vector(sign, 1, 1) * position)
        for side, sign in SIDES
        for point, (parent, position) in _LEFT_SIDE.items()
    }
)
LINKS: Links = tuple(
    dict.fromkeys(
        (ARMATURE.index[_on(side, start)], ARMATURE.index[_on(side, end)])
        for side, _ in SIDES
        for chain in _CHAINS
        for start, end in pairwise(chain.split())
    )
)


@dataclass(frozen=True, eq=False)
class Controls:
    """What the performer does in each of N frames. All are (N,), and zero is standing at ease.

    Attributes:
        walk: The size of the steps, 0 to 1, of a walk on the spot.
        cycles: Pairs of steps taken. The left knee is highest at whole numbers.
        arms: 1 is both hands up like the forelegs of a rearing horse.
        bow: 1 is a deep bow.
        lean: 1 is far to the left, -1 to the right.
    """

    walk: Floats
    cycles: Floats
    arms: Floats
    bow: Floats
    lean: Floats


def perform(controls: Controls) -> Take:
    """The performer's points, at `RATE`."""
    poses = Poses(ARMATURE, len(controls.walk))
    _move_trunk(poses, controls)
    for side, sign in SIDES:
        cycles = controls.cycles + (0.0 if sign > 0 else 0.5)
        _move_leg(poses, side, controls.walk, cycles)
        _move_arm(poses, side, sign, controls, cycles)
    points = np.stack([poses.position(name) for name in ARMATURE.index], axis=1)
    return Take(points, tuple(ARMATURE.index), RATE, links=LINKS)


def _move_trunk(poses: Poses, controls: Controls) -> None:
    walk, arms, bow, lean = controls.walk, controls.arms, controls.bow, controls.lean
    left_ahead, left_up = walk * wave(controls.cycles), walk * wave(controls.cycles + 0.25)
    dip = walk * (0.02 - 0.016 * wave(2 * controls.cycles + 0.25))
    # The hips go the other way from the trunk, to keep the weight over the feet.
    x, y, z = -0.018 * left_up - 0.04 * lean, -dip - 0.02 * bow, -0.11 * bow
    poses.shift("pelvis", vector(x, y, z))
    poses.turn("pelvis", 0.36 * bow + 0.03 * walk, -0.08 * left_ahead)
    poses.turn("waist", 0.24 * bow - 0.05 * arms, 0.08 * left_ahead, -0.18 * lean)
    poses.turn("chest", 0.16 * bow - 0.06 * arms, 0.09 * left_ahead, -0.14 * lean)
    poses.turn("neck", 0.12 * bow - 0.12 * arms, -0.08 * left_ahead, -0.08 * lean)


def _move_leg(poses: Poses, side: str, walk: Floats, cycles: Floats) -> None:
    ankle = f"{side}_ankle"
    ahead = walk * wave(cycles)
    height = walk * np.maximum(wave(cycles + 0.25), 0) ** 1.25
    # The foot rolls: heel first in front, and off the toe behind.
    pitch = ahead**2 * (0.1 - 0.32 * ahead) + 0.3 * height
    tilt = rotation(pitch=pitch)
    sole = np.stack([ARMATURE.rest[f"{side}_{point}"] for point in ("heel", "toe")])
    sinking = sole[0, 1] - (tilt[:, 1] @ (sole - ARMATURE.rest[ankle]).T).min(axis=1)
    x, _, z = ARMATURE.rest[ankle]
    poses.reach(ankle, vector(x, sinking + 0.21 * height, z + 0.23 * ahead + 0.06 * height))
    poses.orient(ankle, tilt)


def _move_arm(poses: Poses, side: str, sign: float, controls: Controls, cycles: Floats) -> None:
    shoulder, elbow, wrist = (f"{side}_{point}" for point in ("shoulder", "elbow", "wrist"))
    raised, swing = controls.arms, -controls.walk * wave(cycles)
    poses.turn(shoulder, pitch=-0.36 * swing - 0.45 * controls.bow, roll=0.16 * controls.lean)
    poses.turn(elbow, pitch=-0.1 * controls.walk - 0.16 * swing - 0.14 * swing**2)
    # The hands rise along nearly a straight line and hardly turn, so that the way up is a blend
    # of its two ends. A linear map could make little of a swing through half a circle.
    hanging = poses.orientation(wrist)
    target = poses.position(wrist) + np.outer(raised, (sign * 0.15, 0.6, 0.23))
    poses.turn(shoulder, pitch=-0.6 * raised, yaw=sign * 0.3 * raised, roll=sign * 0.6 * raised)
    poses.reach(wrist, target)
    poses.orient(wrist, hanging @ rotation(pitch=-0.8 * raised, yaw=sign * 0.3 * raised))

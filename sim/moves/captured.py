"""A captured clip on the built-in human: on the spot, facing +Z, with its moment found."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ...capture import read_motion
from ...capture.files import blaming
from ...characters.cast.human.skeleton import ARMATURE, SKELETON
from ...mapping.retarget import Humanoid, retarget_take
from ...motion import BunrakuError, Clip
from ...motion.arrays import Floats
from ...motion.chaining import cropped, resampled
from ...motion.chaining.conforming import moved, yaw_of
from ...motion.rotations import inverse, rotate

GAITS = ("walk", "run", "sprint")
LOOPS = ("idle", "celebrate")
ACTS = ("kick", "trap", "header", "tackle", "slide", "fall", "dive", "catch", "throw")
MOVE_NAMES = (*GAITS, *LOOPS, *ACTS)

RATE = 30.0
SHORTEST_S, LONGEST_S, LONGEST_LOOP_S = 0.5, 30.0, 8.0
SLOWEST_WALK = 0.4  # Metres a second.
AROUND_S = 2.0  # Kept to each side of an act's moment.
_FEET = [ARMATURE.index[f"{side}Foot"] for side in ("Left", "Right")]
_HANDS = [ARMATURE.index[f"{side}Hand"] for side in ("Left", "Right")]


@dataclass(frozen=True, eq=False)
class Move:
    """Attributes:
    clip: At `RATE`. A gait is one cycle, from the left foot's mid-stance to the next.
    moment_s: When an act meets the ball, or a faller is struck.
    left: Whether it is done with the left foot, or to the left.
    """

    clip: Clip
    moment_s: float = 0.0
    left: bool = False


def captured_move(path: Path, name: str, human: Humanoid) -> Move:
    """The BVH or AMC file as the move `name`. `human` is the built-in one."""
    source = read_motion(path)
    if not isinstance(source, Clip) or len(source) / source.rate < SHORTEST_S:
        raise BunrakuError(f"{path}: it holds under {SHORTEST_S:g} s of motion. Use a longer clip.")
    with blaming(path):
        pose = retarget_take(cropped(source, 0, int(LONGEST_S * source.rate)).to_take(), human)
    joints = slice(len(SKELETON))
    clip = Clip(SKELETON, pose.rotations[:, joints], pose.translations[:, joints], source.rate)
    clip = resampled(clip, RATE)
    if name in GAITS:
        return Move(_on_the_spot(_cycle(clip, path), slice(None)))
    if name in LOOPS:
        return Move(_on_the_spot(cropped(clip, 0, int(LONGEST_LOOP_S * RATE)), slice(None)))

    moment, left = _moment(clip, name)
    first = max(moment - int(AROUND_S * RATE), 0)
    clip, moment = cropped(clip, first, moment + int(AROUND_S * RATE)), moment - first
    # Those who leave their feet have no heading by then.
    upright = max(moment - int(0.5 * RATE), 0) if name in ("slide", "fall", "dive") else moment
    return Move(_on_the_spot(clip, slice(upright, upright + 1)), moment / RATE, left)


def _from_hips(clip: Clip) -> Floats:
    """(T, J, 3), the joints in the frame of the hips."""
    points = clip.world_poses()[0]
    return rotate(inverse(clip.rotations[:, :1]), points - points[:, :1])


def _cycle(clip: Clip, path: Path) -> Clip:
    ahead = _from_hips(clip)[:, _FEET[0], 2]
    ahead -= ahead.mean()
    # At mid-stance the left foot passes back under the hips, at a walking pace or more.
    passing = (ahead[:-1] > 0) & (ahead[1:] <= 0)
    stances = np.flatnonzero(passing & (np.diff(ahead) * RATE < -SLOWEST_WALK))
    if len(stances) < 2:
        raise BunrakuError(f"{path}: it holds no whole stride. Use a clip of four steps or more.")
    middle = (len(stances) - 1) // 2
    return cropped(clip, stances[middle], stances[middle + 1] + 1)


def _moment(clip: Clip, name: str) -> tuple[int, bool]:
    points = clip.world_poses()[0]
    hips = points[:, 0]
    reach = points - hips[:, None]
    if name == "header":
        return int(hips[:, 1].argmax()), False
    if name in ("slide", "fall", "dive"):
        moment = int(np.gradient(hips[:, 1]).argmin())
        before = max(moment - int(0.5 * RATE), 0)
        aside = rotate(inverse(clip.rotations[before, 0]), hips[moment] - hips[before])[0]
        if name == "slide":
            stretch = np.linalg.norm(reach[moment, _FEET], axis=1)
            return moment, bool(stretch[0] > stretch[1])
        return (moment, bool(aside > 0)) if name == "dive" else (before, False)
    if name == "catch":
        return int(_from_hips(clip)[:, _HANDS, 2].sum(axis=1).argmax()), False
    limbs = _HANDS if name == "throw" else _FEET
    speeds = np.linalg.norm(np.gradient(reach[:, limbs], axis=0), axis=2)
    moment, limb = divmod(int(speeds.argmax()), 2)
    return moment, limb == 0 and name != "throw"


def _on_the_spot(clip: Clip, facing: slice) -> Clip:
    """Without its travel, and turned so that it faces +Z in the frames `facing`."""
    heading = np.angle(np.exp(1j * yaw_of(clip.rotations[facing, 0])).sum())
    clip = moved(clip, -float(heading), np.zeros(3))
    clip.translations[:, 0, ::2] = 0
    return clip

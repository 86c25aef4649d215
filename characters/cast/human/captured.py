"""A show reel from a folder of captured clips."""

from __future__ import annotations

import os
import warnings
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np

from ....capture import read_motion
from ....motion import BunrakuError, BunrakuWarning, Clip, Take
from ....motion.arrays import Floats
from ....motion.chaining import cropped, looped, refitted, resampled
from ....motion.rotations import inverse, rotate
from ....motion.wording import listed
from .acting import RATE

MAX_REEL_S = 120.0
MAX_FILES = 100
_SHORTEST_S, _FAIR_SHARE_S = 0.5, 12.0
_ADDED_FRAMES = 3  # So many at the start may be a T-pose, or not yet solved.
_JUMP = np.cos(np.radians(30) / 2)
_TRIM_S = 0.5

_Item = TypeVar("_Item")


def clips_reel(folder: str | os.PathLike[str]) -> Take:
    """The BVH and AMC files in `folder`, by name, as one loop near the origin.

    It uses the largest group of files with the same joints, on the bones of the first of them,
    for up to `MAX_REEL_S`. What it leaves out is a `BunrakuWarning`.
    """
    folder = Path(folder)
    groups: dict[object, dict[str, Clip]] = defaultdict(dict)
    for name, clip in _read_clips(folder).items():
        groups[clip.names, clip.skeleton.parents][name] = clip
    chosen, *others = sorted(groups.values(), key=len, reverse=True)
    _left_out(
        folder, [name for group in others for name in group], f"other joints than {min(chosen)}"
    )

    longest = round(max(_FAIR_SHARE_S, MAX_REEL_S / len(chosen)) * RATE)
    clips = {name: cropped(clip, 0, longest) for name, clip in chosen.items()}
    names = list(clips)
    while sum(len(clips[name]) for name in names) > MAX_REEL_S * RATE:
        names = _spread(list(clips), len(names) - 1)
    _left_out(folder, sorted(set(clips) - set(names)), f"the reel is full at {MAX_REEL_S:g} s")
    if cut := [name for name in names if len(chosen[name]) > longest]:
        _warn(folder, f"only the first {longest / RATE:.0f} s of {listed(cut, 4)} are played.")
    return looped(_trimmed([refitted(clips[name], clips[names[0]]) for name in names])).to_take()


def _read_clips(folder: Path) -> dict[str, Clip]:
    try:
        paths = sorted(
            path
            for path in folder.iterdir()
            if path.suffix.lower() in (".bvh", ".amc") and not path.name.startswith(".")
        )
    except OSError as error:
        raise BunrakuError(
            f"{folder}: {error.strerror}. Name a folder that holds BVH or AMC files."
        ) from error
    if not paths:
        raise BunrakuError(f"{folder}: it holds no BVH or AMC file. Name the folder of your clips.")
    read, clips, faults = _spread(paths, MAX_FILES), {}, []
    for path in read:
        try:
            clips[path.name] = _read_clip(path)
        except BunrakuError as error:
            faults.append(error)
    if not clips:
        raise BunrakuError(f"{folder}: none of its clips can be played. {faults[0]}")
    for fault in faults:
        warnings.warn(f"{fault} It is left out of the reel.", BunrakuWarning, stacklevel=3)
    unread = [path.name for path in paths if path not in read]
    _left_out(folder, unread, f"at most {MAX_FILES} are read")
    return clips


def _read_clip(path: Path) -> Clip:
    clip = read_motion(path)
    if not isinstance(clip, Clip) or len(clip) / clip.rate < _SHORTEST_S:
        raise BunrakuError(
            f"{path}: it holds under {_SHORTEST_S:g} s of motion. Use a longer clip."
        )
    start = clip.rotations[: _ADDED_FRAMES + 1]
    jumps = np.abs(np.sum(start[1:] * start[:-1], axis=2)).min(axis=1) < _JUMP
    first = int(np.flatnonzero(jumps).max(initial=-1)) + 1
    return resampled(cropped(clip, first, first + int((MAX_REEL_S + 1) * clip.rate)), RATE)


def _trimmed(clips: Sequence[Clip]) -> list[Clip]:
    """Each clip ended, and the next begun, where the two are most alike."""
    starts, stops = [0] * len(clips), [len(clip) for clip in clips]
    for number, clip in enumerate(clips):
        following = (number + 1) % len(clips)
        tail, head = (
            max(min(int(_TRIM_S * RATE), len(c) // 4), 2) for c in (clip, clips[following])
        )
        ends = _features(cropped(clip, -tail, None))
        beginnings = _features(cropped(clips[following], 0, head))
        unlike = np.linalg.norm(ends[:, None] - beginnings, axis=2)
        end, starts[following] = divmod(int(unlike.argmin()), head)
        stops[number] -= tail - 1 - end
    return [cropped(*arguments) for arguments in zip(clips, starts, stops, strict=True)]


def _features(clip: Clip) -> Floats:
    """(T, 6 J), where each joint is and is going, as seen from the hips."""
    points, to_hips = clip.world_poses()[0], inverse(clip.rotations[:, :1])
    ahead = 0.15 * clip.rate * np.gradient(points, axis=0)
    return rotate(to_hips, np.hstack([points - points[:, :1], ahead])).reshape(len(clip), -1)


def _spread(items: list[_Item], count: int) -> list[_Item]:
    """At most `count`, evenly from all over, since neighbours by name tend to be alike."""
    count = min(count, len(items))
    return [items[number * len(items) // count] for number in range(count)]


def _left_out(folder: Path, names: Sequence[str], reason: str) -> None:
    if names:
        _warn(folder, f"left out {listed(names, 4)}: {reason}.")


def _warn(folder: Path, message: str) -> None:
    warnings.warn(f"{folder}: {message}", BunrakuWarning, stacklevel=2)

"""Clips and takes made alike: one skeleton or one set of markers, one rate, no gap and no spike."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.ndimage import maximum_filter1d

from ...motion import BunrakuError, Clip, Take
from ...motion.chaining import cropped, refitted, resampled
from ...motion.errors import warn
from ...motion.human import Tree, find_roles
from ...motion.rotations import identity, make_continuous, rotate
from ...motion.wording import listed
from .ground import smoothed
from .kinematics import localise, world_poses
from .marker_gaps import sliding

_ADDED_FRAMES = 3  # So many at the start may be a T-pose, or not yet solved.
_LEAP = np.cos(np.radians(30) / 2)
_SPIKE_M_S2, _SPIKE_M = 350.0, 0.02  # More than a kick or a landing.
_MENDING_S = 0.025


def conformed(motions: Sequence[Clip | Take], names: Sequence[str], rate: float) -> list[Clip]:
    """A marker take becomes a clip in which each marker is a root that only slides."""
    takes = [motion for motion in motions if isinstance(motion, Take)]
    for motion, name in zip(motions, names, strict=True):
        if isinstance(motion, Take) != isinstance(motions[0], Take):
            raise BunrakuError(
                f"{names[0]} and {name}: one has a skeleton and the other bare markers. "
                "Build a graph of each kind, or solve the markers first."
            )
        if min(len(motion), len(motion) * rate / motion.rate) < 3:
            raise BunrakuError(
                f"{name}: at under three frames it is too short to loop. Leave it out."
            )
    if takes:
        clips = sliding(takes, names)
    else:
        clips = _on_one_skeleton([each for each in motions if isinstance(each, Clip)], names)
    return [clip if abs(clip.rate / rate - 1) < 1e-4 else resampled(clip, rate) for clip in clips]


def added_frames(clip: Clip) -> int:
    """How many frames at the start are no part of the motion."""
    start = clip.rotations[: _ADDED_FRAMES + 1]
    leaps = np.abs((start[1:] * start[:-1]).sum(axis=2)).min(axis=1) < _LEAP
    return int(np.flatnonzero(leaps).max(initial=-1)) + 1 if clip.rate >= 50 or leaps[0] else 0


def mended(clip: Clip, start: int) -> Clip:
    """The clip from frame `start`, smoothed only around the frames where a joint leaps."""
    clip = cropped(clip, min(start, len(clip) - 2), None)
    parents = np.array(clip.skeleton.parents)
    points, turns = world_poses(parents, clip.rotations, clip.translations)
    leaps = np.zeros(len(clip))
    leaps[1:-1] = np.linalg.norm(np.diff(points, 2, axis=0), axis=2).max(axis=1)
    spikes = leaps > max(_SPIKE_M_S2 / clip.rate**2, _SPIKE_M)
    if not spikes.any():
        return clip
    width = _MENDING_S * clip.rate
    near = maximum_filter1d(spikes.astype(float), 2 * round(3 * width) + 1)
    share = smoothed(near, width / 2)[:, None, None]
    # In the world, since a bone that flips about its own length is turned back by the next.
    turns = make_continuous(turns)
    turns += share * (smoothed(turns, width) - turns)
    turns /= np.linalg.norm(turns, axis=2, keepdims=True)
    localise(parents, points, turns)
    translations, slides = clip.translations.copy(), np.ptp(clip.translations, axis=0).any(axis=1)
    moving = translations[:, slides]
    translations[:, slides] += share * (smoothed(moving, width) - moving)
    return replace(clip, rotations=turns, translations=translations)


def _on_one_skeleton(clips: list[Clip], names: Sequence[str]) -> list[Clip]:
    first, resized = clips[0].skeleton, []
    hips = find_roles(Tree.of(first)).get("hips", 0)
    for at, (clip, name) in enumerate(zip(clips, names, strict=True)):
        own = clip.skeleton
        if (own.names, own.parents) != (first.names, first.parents):
            odd = sorted(set(own.names) ^ set(first.names))
            how = f"only one has '{odd[0]}'" if odd else "their joints are joined differently"
            raise BunrakuError(
                f"{names[0]} and {name} have different skeletons: {how}. "
                "Use clips of one skeleton, or build a graph for each."
            )
        if not (np.isfinite(clip.rotations).all() and np.isfinite(clip.translations).all()):
            raise BunrakuError(f"{name}: some joints are missing. Fill the gaps, or leave it out.")
        clips[at] = clip = _rooted(clip, hips)
        if np.abs(own.offsets - first.offsets)[1:].max(initial=0) > 1e-4:
            clips[at] = refitted(clip, clips[0])
            resized.append(name)
    if resized:
        warn(
            f"{listed(resized)}: the skeleton has other bone lengths than that of {names[0]}, "
            "and was resized to it. Put first the clip whose skeleton you want."
        )
    return clips


def _rooted(clip: Clip, hips: int) -> Clip:
    """Some skeletons hang the hips from a root that stays behind. Then it goes along instead."""
    root, *between = Tree.of(clip.skeleton).line(hips)
    if not between:
        return clip
    points, turns = (each[:, hips] for each in clip.world_poses())
    rotations, translations = clip.rotations.copy(), clip.translations.copy()
    rigid = ~np.ptp(translations[:, between], axis=0).any(axis=1)
    translations[:, between] *= rigid[:, None]
    rotations[:, root], rotations[:, between] = turns, identity()
    translations[:, root] = points - rotate(turns, translations[:, between].sum(axis=1))
    return replace(clip, rotations=rotations, translations=translations)

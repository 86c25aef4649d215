"""Three distances between poses, and the self-similarity matrix under any of them."""

from __future__ import annotations

import numpy as np

from ...motion import BunrakuError
from ...motion.arrays import Bools, Floats, Ints, unit
from ...motion.rotations import from_matrix
from .body import HEAD, HIP, POINTS, RATE, SHOULDER, SPEEDS, TRAVEL
from .features import NOBODY
from .motion import Motion
from .pattern import Pattern
from .warping import FAR

DISTANCES = ("pose", "cloud", "quaternion")


def cost_matrix(
    pattern: Pattern, rows: Floats, words: Ints, steps: Ints, distance: str = "pose"
) -> Floats:
    """(N, R), float32: these `steps` of a motion's `rows` and `words` against a pattern's rows."""
    if distance not in DISTANCES:
        raise BunrakuError(f"No distance {distance[:40]!r}. Choose from {', '.join(DISTANCES)}.")
    if distance == "pose":
        return pattern.costs(rows, words, steps)
    used = pattern.weights[:, :SPEEDS:3].max(axis=0) > 0
    measure = cloud_distances if distance == "cloud" else quaternion_distances
    costs = np.ascontiguousarray(measure(rows[steps], pattern.rows, used), np.float32)
    costs[words[steps] == NOBODY] = FAR
    return costs


def self_similarity(motion: Motion, distance: str = "pose", most: int = 600) -> Floats:
    """(M, M) distances among up to `most` evenly spread steps. NaN where nobody is seen."""
    steps = np.linspace(0, len(motion) - 1, min(len(motion), most)).round().astype(np.int64)
    seen = motion.words[steps] != NOBODY
    steps, matrix = steps[seen], np.full((len(seen), len(seen)), np.nan, np.float32)
    pattern = Pattern.of(motion).picked(
        np.searchsorted(np.flatnonzero(motion.words != NOBODY), steps)
    )
    matrix[np.ix_(seen, seen)] = cost_matrix(pattern, motion.rows, motion.words, steps, distance)
    return matrix


def clouds(rows: Floats, used: Bools) -> Floats:
    """(S, 3 * points, 3): the `used` points a step before, at, and a step after each row."""
    places = rows[:, :SPEEDS].reshape(-1, POINTS, 3)[:, used].astype(float)
    speeds = (
        rows[:, SPEEDS:TRAVEL].reshape(-1, POINTS, 3)[:, used] + rows[:, None, TRAVEL : TRAVEL + 3]
    )
    return np.concatenate([places - speeds / RATE, places, places + speeds / RATE], axis=1)


def cloud_distances(a: Floats, b: Floats, used: Bools) -> Floats:
    """(A, B), metres: the root of the summed squares between clouds, for each of their three
    instants, after the best turn and shift on the floor (Kovar and Gleicher, 2002)."""
    first, second = clouds(a, used), clouds(b, used)
    for cloud in (first, second):
        cloud[..., ::2] -= cloud[..., ::2].mean(axis=1, keepdims=True)
    floors = [cloud[..., 0] + 1j * cloud[..., 2] for cloud in (first, second)]
    shared = np.abs(floors[0] @ floors[1].conj().T) + first[..., 1] @ second[..., 1].T
    squares = (first**2).sum(axis=(1, 2))[:, None] + (second**2).sum(axis=(1, 2))
    return np.sqrt(np.maximum(squares - 2 * shared, 0) / 3)


def bone_turns(rows: Floats) -> Floats:
    """(S, 9, 4), `xyzw`: the trunk's tilt, then each limb's two bones in the trunk's frame."""
    places = rows[:, :SPEEDS].reshape(-1, POINTS, 3).astype(float)
    up = unit(places[:, HEAD] + [0, 1e-9, 0])
    ahead = unit(np.cross(places[:, SHOULDER] - places[:, SHOULDER + 1] + [1e-9, 0, 0], up))
    trunk = np.stack([np.cross(up, ahead), up, ahead], axis=-1)
    bones = unit((places[:, _BONE_ENDS] - places[:, _BONE_ENDS - 2]) @ trunk)
    # Points do not show how a bone twists, so each takes the shortest turn from its rest.
    swings = unit(np.dstack([np.cross(_RESTS, bones), 1 + (_RESTS * bones).sum(axis=-1)]))
    return np.concatenate([from_matrix(trunk)[:, None], swings], axis=1)


def quaternion_distances(a: Floats, b: Floats, used: Bools) -> Floats:
    """(A, B), radians: the mean angle between the turns of the bones that end in `used` points."""
    bones = np.flatnonzero(used[[HEAD, *_BONE_ENDS]])
    first, second = bone_turns(a), bone_turns(b)
    cosines = (np.abs(first[:, bone] @ second[:, bone].T) for bone in bones)
    return 2 * np.mean([np.arccos(np.minimum(each, 1)) for each in cosines], axis=0)


_BONE_ENDS = np.array([top + below for top in (SHOULDER, HIP) for below in range(2, 6)])
_RESTS = np.array([[1.0, 0, 0], [-1, 0, 0]] * 2 + [[0, -1, 0]] * 4)

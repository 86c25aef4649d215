"""Which axis of a file points up.

Headers seldom say, and those that do are often wrong, so several signs vote. None decides alone:
a performer may lie down, a lab may put its origin above the floor, and points may have no names.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...motion.arrays import Floats
from ...motion.axes import Up

_AXES: tuple[Up, ...] = ("x", "y", "z")

# Parts of the body from the top down, in the words of rigs and of the common marker sets.
_LEVELS = tuple(
    re.compile(pattern)
    for pattern in (
        r"head|skull|nose|^[lr]?(eye|ear)$|^[lr][fb]hd$",
        r"neck|shoulder|acrom|clav|chest|thorax|stern|^(c7|t\d\d?|strn?|xiph|[lr]sho)$",
        r"hip|pelvi|waist|sacr|[ap]sis|^[lr]([ap]si|[fb]wt)$",
        r"knee|shin|shank|tibia|^[lr](kne|tib|shn)$",
        r"foot|heel|ankle|toe|^[lr](ank|hee|mt[15])$",
    )
)

_BODY_VOTE = 2.5  # The head is above the feet.
_SHAPE_VOTE = 1.0  # Failing names: a body is longest from head to foot.
_FLOOR_VOTE = 2.0  # The lowest point stays just above 0.
_ROOM_VOTE = 0.5  # Everything lies between a floor at 0 and a ceiling.
_TRAVEL_VOTE = -1.5  # People go far along the floor, but not upwards.

_FLOOR_M = (-0.04, 0.2)
_STEADY_M = 0.05
_ROOM_M = (-0.1, 3.0)
_TRAVEL_M = (1.0, 2.5)  # From what a crouch explains to what only walking does.
_SAMPLED_FRAMES = 200


@dataclass(frozen=True)
class UpHint:
    """What the format or its header suggests, with a vote to set against those of the data."""

    up: Up
    vote: float

    @classmethod
    def habit(cls, up: Up) -> UpHint:
        """Most files of this format are so. It settles only what the data leave open."""
        return cls(up, 0.6)

    @classmethod
    def stated(cls, up: Up) -> UpHint:
        """The header or the program's convention says so. Only clear data overrule it."""
        return cls(up, 1.5)

    @classmethod
    def certain(cls, up: Up) -> UpHint:
        return cls(up, np.inf)


def sample_frames(frames: Floats) -> Floats:
    """Enough of (T, ...) to judge a take by, spread evenly."""
    return frames[:: max(1, -(-len(frames) // _SAMPLED_FRAMES))]


def infer_up(points: Floats, names: Sequence[str], hint: UpHint) -> Up:
    """The axis that most likely points up.

    Args:
        points: (T, P, 3), metres, in the file's axes, NaN where missing.
        names: One for each point.
        hint: What the file suggests.
    """
    return _AXES[int(np.argmax(_votes(sample_frames(points), names, hint)))]


def _votes(points: Floats, names: Sequence[str], hint: UpHint) -> Floats:
    votes = np.zeros(3)
    votes[_AXES.index(hint.up)] = hint.vote
    points = points[np.isfinite(points[..., 0]).any(axis=1)]
    if not len(points):
        return votes
    lowest, highest = np.fmin.reduce(points, axis=1), np.fmax.reduce(points, axis=1)
    body = _body_directions(points, names)
    if len(body):
        votes += _BODY_VOTE * (np.maximum(body, 0) ** 2).mean(axis=0)
    else:
        spans = np.median(highest - lowest, axis=0) ** 2
        votes += _SHAPE_VOTE * spans / max(spans.sum(), 1e-4)
    # Passing by the origin also brings a coordinate near 0, but not to rest there.
    steady = np.abs(lowest - np.median(lowest, axis=0)) < _STEADY_M
    votes += _FLOOR_VOTE * (steady & (lowest > _FLOOR_M[0]) & (lowest < _FLOOR_M[1])).mean(axis=0)
    votes += _ROOM_VOTE * ((lowest > _ROOM_M[0]) & (highest < _ROOM_M[1])).mean(axis=0)
    near, far = np.quantile(_centres(points), (0.05, 0.95), axis=0)
    return votes + _TRAVEL_VOTE * np.interp(far - near, _TRAVEL_M, (0.0, 1.0))


def _body_directions(points: Floats, names: Sequence[str]) -> Floats:
    """Unit vectors (N, 3) from the lowest named part to the highest, in frames that show both."""
    words = [re.sub(r"[^a-z0-9]", "", name.rpartition(":")[2].lower()) for name in names]
    seen = np.isfinite(points[..., 0]).sum(axis=0)
    levels = [[i for i, w in enumerate(words) if seen[i] and part.search(w)] for part in _LEVELS]
    # "Head" also names the end of a bone, as in "FibulaHead" and "ToeHead".
    levels[0] = [i for i in levels[0] if not re.search(r"fib|meta|toe|fem|rad|uln|hum", words[i])]
    levels = [level for level in levels if level]
    if len(levels) < 2:
        return np.empty((0, 3))
    spans = _centres(points[:, levels[0]]) - _centres(points[:, levels[-1]])
    lengths = np.linalg.norm(spans, axis=1)
    return spans[lengths > 0] / lengths[lengths > 0, None]


def _centres(points: Floats) -> Floats:
    """The median (T, 3) of each frame's present points; NaN where it has none."""
    ordered = np.sort(points, axis=1)  # NaN goes last.
    counts = np.isfinite(points[..., 0]).sum(axis=1)
    frames = np.arange(len(points))
    return (ordered[frames, (counts - 1) // 2] + ordered[frames, counts // 2]) / 2

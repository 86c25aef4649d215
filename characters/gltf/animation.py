"""Animation clips, sampled at any times."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ...capture.formats.names import distinct_names
from ...motion import BunrakuError
from ...motion.arrays import Floats
from ...motion.rotations import slerp
from .accessors import Accessors
from .constants import Json
from .fields import name_of
from .scene import Motion

MAX_DURATION_S = 3600.0

_WIDTHS = {"translation": 3, "rotation": 4, "scale": 3}
_VALUES_A_KEY = {"STEP": 1, "LINEAR": 1, "CUBICSPLINE": 3}
_KEY_TIME_ERROR = 2.0**-22  # Keys are float32, so one at 1/30 s lies just beside frame 1.


@dataclass(frozen=True, eq=False)
class Track:
    """One property of one node over time.

    Attributes:
        times: (K,) seconds, never falling.
        values: (K, 1, width), or (K, 3, width) for in-tangent, value and out-tangent.
        turns: Whether the values are `xyzw` quaternions.
    """

    times: Floats
    values: Floats
    interpolation: str
    turns: bool

    def sample(self, seconds: Floats) -> Floats:
        """(N, width) float64, held before the first key and after the last.

        Quaternions may be off unit length.
        """
        last = len(self.times) - 1
        reached = np.searchsorted(self.times, seconds * (1 + _KEY_TIME_ERROR), "right")
        before = np.maximum(reached - 1, 0)
        start = self.values[before].astype(np.float64)
        if self.interpolation == "STEP" or not last:
            return start[:, start.shape[1] // 2]
        after = np.minimum(reached, last)
        end = self.values[after].astype(np.float64)
        span = (self.times[after] - self.times[before])[:, None]
        elapsed = (seconds - self.times[before])[:, None]
        t = np.clip(elapsed, 0, span) / np.where(span > 0, span, 1)
        if self.interpolation == "CUBICSPLINE":
            tangents = span * t * (1 - t) * ((1 - t) * start[:, 2] - t * end[:, 0])
            return start[:, 1] + t * t * (3 - 2 * t) * (end[:, 1] - start[:, 1]) + tangents
        if self.turns:
            return slerp(start[:, 0], end[:, 0], t[:, 0])
        return start[:, 0] + t * (end[:, 0] - start[:, 0])


@dataclass(frozen=True, eq=False)
class Clip:
    """An animation. It runs from 0 to its last key, and its name is unique in its file."""

    name: str
    duration_s: float
    tracks: Mapping[tuple[int, str], Track]

    def sample(self, seconds: Floats) -> Motion:
        """What the clip sets at each of these times (N,)."""
        return {target: track.sample(seconds) for target, track in self.tracks.items()}


def read_clips(accessors: Accessors, morph_counts: Mapping[int, int]) -> list[Clip]:
    """All the file's animations. `morph_counts` gives the targets of each node that has some."""
    document = accessors.document
    count = len(document.entries("animations"))
    entries = [document.entry("animations", index) for index in range(count)]
    names = distinct_names(name_of(entry) or f"animation{at}" for at, entry in enumerate(entries))
    times: dict[int, Floats] = {}
    clips = []
    for name, entry in zip(names, entries, strict=True):
        with document.reading(f"the animation '{name}'"):
            inputs = [sampler["input"] for sampler in entry["samplers"]]
            times |= {index: _key_times(accessors, index) for index in {*inputs} - times.keys()}
            duration_s = max([0.0, *(float(times[index][-1]) for index in inputs)])
            if duration_s > MAX_DURATION_S:
                raise BunrakuError(
                    f"{document.path}: the animation '{name}' lasts {duration_s:.6g} s, over the "
                    f"limit of {MAX_DURATION_S:,.0f} s. Trim it and export the model again."
                )
            clips.append(Clip(name, duration_s, _tracks(accessors, entry, times, morph_counts)))
    return clips


def _key_times(accessors: Accessors, index: int) -> Floats:
    times = accessors.floats(index, 1)[:, 0].astype(np.float64)
    if not len(times) or (times[1:] < times[:-1]).any():
        raise ValueError("its key times are missing or run backwards")
    return times


def _tracks(
    accessors: Accessors, clip: Json, times: Mapping[int, Floats], morph_counts: Mapping[int, int]
) -> dict[tuple[int, str], Track]:
    samplers, tracks = dict(enumerate(clip["samplers"])), {}
    for channel in clip["channels"]:
        node, path = channel["target"].get("node"), channel["target"]["path"]
        width = morph_counts.get(node) if path == "weights" else _WIDTHS.get(path)
        if node is None or not width:
            continue  # It moves a material, a light or something else that has no vertices here.
        accessors.document.entry("nodes", node)
        sampler = samplers[channel["sampler"]]
        interpolation = sampler.get("interpolation", "LINEAR")
        if interpolation not in _VALUES_A_KEY:
            raise ValueError(f"the interpolation {interpolation!r:.20} is unknown")
        keys, values = times[sampler["input"]], accessors.read(sampler["output"])
        shape = (len(keys), _VALUES_A_KEY[interpolation], width)
        if values.size != shape[0] * shape[1] * width:
            raise ValueError(f"{values.size} numbers do not fit {len(keys)} keys of {path}")
        tracks[node, path] = Track(keys, values.reshape(shape), interpolation, path == "rotation")
    return tracks

"""A take as retrieval sees it: the main joints at a steady, low rate, and their features."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...motion import BunrakuError, Take
from ...motion.arrays import Bools, Floats, Ints, present
from ...motion.human.places import PLACES, PlaceReader
from ...motion.timing import frame_times
from .body import ANKLE, HEAD, HIP, LINKS, RATE, SHOULDER, TOES, mirror_image, standard_rows
from .features import unpacked, words_of

LONGEST_GAP_S = 1.0  # A joint that is hidden for longer counts as not seen.
MAX_HOURS = 12


@dataclass(frozen=True, eq=False)
class Motion:
    """S steps, `RATE` a second. Stretches are always named by the take's own frames.

    Attributes:
        poses: (S, len(PLACES), 3), float32, metres, Y up, NaN where not seen.
        edges: (S + 1,), the take's frame at which each step starts, and last its end.
        rate: The take's frames a second.
        words: (S,), the features of each step, as bits.
    """

    poses: Floats
    edges: Ints
    rate: float
    words: Ints

    @classmethod
    def of(cls, take: Take | Motion) -> Motion:
        """Raises:
        BunrakuError: The take lacks joints, which the message names, or shows nobody.
        """
        if isinstance(take, Motion):
            return take
        if not len(take):
            raise BunrakuError("it has no frames. Use a take with motion in it.")
        times = frame_times(take)
        seconds = float(times[-1] - times[0]) + 1 / take.rate
        if not seconds < 3600 * MAX_HOURS:
            raise BunrakuError(f"it lasts over {MAX_HOURS} hours. Check its rate, or split it.")
        ticks = times[0] + np.arange(max(round(seconds * RATE), 1) + 1) / RATE
        poses = _poses_at(take, times, ticks[:-1] + 0.5 / RATE)
        if not present(poses[:, SHOULDER] + poses[:, SHOULDER + 1]).any():
            lacking = [PLACES[at] for at in range(1, TOES) if not present(poses[:, at]).any()]
            raise BunrakuError(
                f"no whole person is seen: it never shows {', '.join(lacking) or 'both shoulders'}."
                " Use a take of the whole body."
            )
        edges = np.searchsorted(times, ticks - 1e-6)
        edges[-1] = len(take)
        return cls.from_poses(poses, edges, take.rate)

    @classmethod
    def from_poses(cls, poses: Floats, edges: Ints, rate: float) -> Motion:
        rows = standard_rows(poses)
        motion = cls(poses, edges, rate, words_of(rows))
        vars(motion)["rows"] = rows
        return motion

    def __len__(self) -> int:
        return len(self.poses)

    @cached_property
    def rows(self) -> Floats:
        """(S, WIDTH), the standard body's places and speeds."""
        return standard_rows(self.poses)

    @property
    def frames(self) -> int:
        """The frame at which it ends: for a whole take, their number."""
        return int(self.edges[-1])

    def features(self) -> Bools:
        """(S, len(FEATURES)), the feature matrix."""
        return unpacked(self.words)

    def stretch(self, start: int = 0, end: int | None = None) -> Motion:
        """From frame `start` up to frame `end`, to the nearest step."""
        asked = f"from {start} on" if end is None else f"{start} to {end}"
        end = self.frames if end is None else end
        if not self.edges[0] <= start < min(end, self.frames):
            raise BunrakuError(
                f"Frames {asked} are not in this take. "
                f"Choose from {self.edges[0]} to {self.frames}."
            )
        first = min(int(np.searchsorted(self.edges, start - self.rate / RATE / 2)), len(self) - 1)
        last = int(np.searchsorted(self.edges, end + self.rate / RATE / 2, "right")) - 1
        return self.steps(first, min(max(last, first + 1), len(self)))

    def steps(self, first: int, last: int) -> Motion:
        """From step `first` up to step `last`."""
        part = slice(first, last)
        motion = Motion(self.poses[part], self.edges[first : last + 1], self.rate, self.words[part])
        if "rows" in vars(self):
            vars(motion)["rows"] = self.rows[part]
        return motion

    def span(self, first: int, last: int) -> tuple[int, int]:
        """The frames from step `first` up to step `last`: at least one."""
        start = min(int(self.edges[first]), self.frames - 1)
        return start, max(int(self.edges[last]), start + 1)

    def mirrored(self) -> Motion:
        return Motion.from_poses(mirror_image(self.poses), self.edges, self.rate)

    def joints(self) -> Take:
        """The main joints with their links, one frame a step, to be drawn."""
        points = self.poses.astype(float)
        neck, hips = (points[:, at : at + 2].mean(axis=1) for at in (SHOULDER, HIP))
        points[:, HEAD] = np.where(
            np.isnan(points[:, HEAD]), 1.35 * neck - 0.35 * hips, points[:, HEAD]
        )
        points[:, TOES:] = np.where(
            np.isnan(points[:, TOES:]), points[:, ANKLE:TOES], points[:, TOES:]
        )
        return Take(points, PLACES, RATE, links=LINKS)


def _poses_at(take: Take, times: Floats, wanted: Floats) -> Floats:
    """Only the frames on either side of each wanted time are read."""
    after = np.minimum(np.searchsorted(times, wanted), len(times) - 1)
    used = np.union1d(np.maximum(after - 1, 0), after)
    places = PlaceReader(take.frame(0)).read(take.points[used])
    poses = np.full((len(wanted), len(PLACES), 3), np.nan, np.float32)
    seen = present(places)
    whole = seen.all(axis=0)
    for joints in (np.flatnonzero(whole), *np.flatnonzero(~whole & seen.any(axis=0))[:, None]):
        if len(joints):
            at = np.flatnonzero(seen[:, joints[0]])
            poses[:, joints] = _between(times[used[at]], places[at][:, joints], wanted)
    return poses


def _between(times: Floats, places: Floats, wanted: Floats) -> Floats:
    after = np.minimum(np.searchsorted(times, wanted), len(times) - 1)
    before = np.maximum(after - 1, 0)
    gap, late = times[after] - times[before], wanted - times[before]
    share = np.clip(late / np.maximum(gap, 1e-9), 0, 1)[:, None, None]
    result = places[before] + share * (places[after] - places[before])
    nearest = np.minimum(np.abs(late), np.abs(times[after] - wanted))
    result[(nearest > LONGEST_GAP_S / 2) | ((gap > LONGEST_GAP_S) & (nearest > 1 / RATE))] = np.nan
    return result

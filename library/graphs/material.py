"""All clips end to end, each pose seen from a place that follows the body over the floor."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np

from ...motion import Clip
from ...motion.arrays import Floats, Ints
from ...motion.chaining.conforming import yaw_of, yawed
from ...motion.rotations import multiply
from .anatomy import Anatomy
from .ground import Spots, ease, flat, raised, smoothed
from .kinematics import world_poses

_HEADING_S = 0.15  # The hips sway about the heading, and the chest sways the other way.
_DRIFT_S = _BEAT_S = 0.3
_PLANTED_M_S, _SWINGING_M_S = 0.1, 0.7


@dataclass(frozen=True, eq=False)
class Course:
    """How a body goes over the floor, for frames of any shape (...).

    Attributes:
        spot: (...,), under the hips, or between those of two partners.
        yaw: (...,), the smoothed heading, radians, without jumps inside a clip.
        feet: (..., F), where the toes are.
        air: (..., F), from 0 for a planted foot to 1 for a swinging one.
        drift: (...,), the smoothed travel, metres a frame, seen from the heading.
        beat: (...,), of length 1. Its angle is 0 as the first foot lands, and pi for the second.
    """

    spot: Spots
    yaw: Floats
    feet: Spots
    air: Floats
    drift: Spots
    beat: Spots

    def __getitem__(self, frames: Ints | slice) -> Course:
        return Course(*(getattr(self, each.name)[frames] for each in fields(self)))


class Material:
    """Args:
        troupe: For each dancer the clips, which match those of a partner frame for frame.

    Attributes:
        starts: (clips + 1,), the frame at which each clip starts, and the end.
        firsts: (dancers + 1,), the joint at which each dancer starts, and the end.
        rotations: (N, J, 4), local, with the roots seen from the course. Likewise `translations`,
            and `points` and `turns` that follow from them.
    """

    def __init__(self, troupe: Sequence[Sequence[Clip]], dancers: Sequence[Anatomy]) -> None:
        self.dancers: Sequence[Anatomy] = list(dancers)
        self.samples = [clips[0] for clips in troupe]
        self.rate = troupe[0][0].rate
        self.starts = np.cumsum([0, *map(len, troupe[0])])
        self.firsts: list[int] = np.cumsum([0, *(len(each.names) for each in dancers)]).tolist()
        self.parents = np.array(
            [
                parent + first if parent >= 0 else -1
                for clip, first in zip(self.samples, self.firsts, strict=False)
                for parent in clip.skeleton.parents
            ]
        )
        self.feet = [
            [first + at for at in foot]
            for dancer, first in zip(dancers, self.firsts, strict=False)
            for foot in dancer.feet
        ]
        self.rotations = np.hstack([np.vstack([c.rotations for c in each]) for each in troupe])
        self.translations = np.hstack([np.vstack([c.translations for c in e]) for e in troupe])
        courses = []
        for span in map(slice, self.starts, self.starts[1:]):
            rotations, translations = self.rotations[span], self.translations[span]
            courses.append(self._course(*world_poses(self.parents, rotations, translations)))
            spot, yaw, roots = courses[-1].spot[:, None], courses[-1].yaw[:, None], self.parents < 0
            rotations[:, roots] = multiply(yawed(-yaw), rotations[:, roots])
            seen = (flat(translations[:, roots]) - spot) * np.exp(-1j * yaw)
            translations[:, roots] = raised(seen, translations[:, roots, 1])
        self.course = Course(
            *(np.concatenate([getattr(c, each.name) for c in courses]) for each in fields(Course))
        )
        self.points, self.turns = world_poses(self.parents, self.rotations, self.translations)

    def __len__(self) -> int:
        return len(self.rotations)

    def clip_of(self, frames: Ints | int) -> Ints:
        return np.asarray(np.searchsorted(self.starts, frames, "right") - 1)

    def _course(self, points: Floats, turns: Floats) -> Course:
        spots = flat(points)
        roots = spots[:, self.firsts[:-1]]
        if len(self.dancers) > 1:
            forward = roots[:, 1] - roots[:, 0]
        elif self.dancers[0].headings:
            back, front, turn = self.dancers[0].headings[0]
            forward = (spots[:, front] - spots[:, back]) * turn
        else:
            forward = np.exp(1j * yaw_of(turns[:, 0]))
        # First as a vector, which is short where it tells little, as in a cartwheel.
        yaw = np.unwrap(np.angle(smoothed(forward, _HEADING_S / 3 * self.rate)))
        yaw, spot = smoothed(yaw, _HEADING_S * self.rate), roots.mean(axis=1)
        air = np.zeros((len(points), len(self.feet)))
        for number, foot in enumerate(self.feet):
            moves = np.gradient(smoothed(points[:, foot], 0.02 * self.rate), axis=0)
            speed = np.linalg.norm(moves, axis=2).min(axis=1) * self.rate
            air[:, number] = ease((speed - _PLANTED_M_S) / (_SWINGING_M_S - _PLANTED_M_S))
        drift = smoothed(np.gradient(spot) * np.exp(-1j * yaw), _DRIFT_S * self.rate)
        toes = spots[:, [foot[-1] for foot in self.feet]]
        return Course(spot, yaw, toes, air, drift, _beat(air[:, :2], self.rate))


def _beat(air: Floats, rate: float) -> Spots:
    """(T,), from the times at which the feet land. Before and after, the tempo is kept."""
    down = smoothed(air, 0.04 * rate) < 0.5
    frames, feet = np.nonzero(down[1:] & ~down[:-1])
    if len(frames) < 2 or frames[0] == frames[-1]:
        return np.ones(len(air), complex)
    steps = feet[0] + np.r_[0, np.cumsum(np.where(np.diff(feet) == 0, 2, 1))]
    time = np.arange(len(air))
    beyond = time - np.clip(time, frames[0], frames[-1])
    tempo = (steps[-1] - steps[0]) / (frames[-1] - frames[0])
    uneven = np.interp(time, frames, steps) + tempo * (beyond - time)
    return np.exp(1j * np.pi * (smoothed(uneven, _BEAT_S * rate) + tempo * time))

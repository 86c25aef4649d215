"""A performer's pose as one vector: how far each point is from rest, part by part.

A body, each hand and a face are aligned on their own. Fingers then count however the arm is held,
and a smile however the head is turned.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from ...capture.tracking import part_of
from ...motion import BunrakuError
from ...motion.arrays import Floats, Ints, present
from .alignment import LEAST_POINTS, Alignment, learn_alignment

# With these, a raised arm, a fist, an open mouth and a turned head all have a length near a half.
FACE_GAIN = 6.0
TURN_GAIN = 0.6


@dataclass(frozen=True, eq=False)
class Part:
    """Attributes:
    points: Where its points are among the used ones.
    gain: The weight of each of them.
    turns: Whether its turn is three more features, as it is if no body shows that.
    """

    points: slice
    alignment: Alignment
    gain: float
    turns: bool

    def measure(self, points: Floats, expected: Floats | None) -> Floats:
        rest = self.alignment.rest
        target = rest if expected is None else rest + expected.reshape(-1, 3) / self.gain
        aligned, turn = self.alignment.apply(points[self.points], target)
        shape = self.gain * (aligned - rest).ravel()
        return np.concatenate([shape, TURN_GAIN * _chord(turn)]) if self.turns else shape


@dataclass(frozen=True, eq=False)
class Features:
    """Attributes:
    used: (U,) the lesson's points that count, part after part.
    """

    used: Ints
    parts: tuple[Part, ...]

    def measure(self, points: Floats, expected: Floats | None = None) -> Floats:
        """The features (D,) of the used `points` (U, 3): 0 at rest, and NaN where not seen.

        Args:
            expected: (D,), the pose to align to. Points that are left of a part have a centre and
                a heading of their own, so they should be laid over the pose that they are part of.
        """
        measured, start = [], 0
        for part in self.parts:
            own = None if expected is None else expected[start : start + part.alignment.rest.size]
            measured.append(part.measure(points, own))
            start += len(measured[-1])
        return np.concatenate(measured)

    def noise(self, rest: Floats, jitter: float) -> float:
        """The variance of one feature, if the used points at `rest` (U, 3) have this RMS jitter."""
        spreads = [rest[part.points].var(axis=0).sum() / part.gain**2 for part in self.parts]
        return jitter**2 / float(max(spreads))


def learn_features(names: tuple[str, ...], poses: Floats, context: Floats) -> Features:
    """Use the points that all `poses` (N, P, 3) show. The first is the rest pose.

    Args:
        context: (S, P, 3), more poses, which may have gaps.
    """
    seen = present(poses.sum(axis=0))
    groups = {
        name: points
        for name, every in group_by_part(names).items()
        if len(points := every[seen[every]]) >= LEAST_POINTS and np.ptp(poses[0, points], 0).any()
    }
    if not groups:
        raise BunrakuError(
            f"only {seen.sum()} separate points are seen in every taught frame, and "
            f"{LEAST_POINTS} are needed. Pick frames in which the performer is in view."
        )
    samples, parts, start = np.concatenate([poses, context]), [], 0
    for name, points in groups.items():
        alignment = learn_alignment(poses[0, points], samples[:, points], upright=name == "body")
        gain = (FACE_GAIN if name == "face" else 1.0) / math.sqrt(len(points))
        parts.append(Part(slice(start, start + len(points)), alignment, gain, "body" not in groups))
        start += len(points)
    return Features(np.concatenate(list(groups.values())), tuple(parts))


def group_by_part(names: tuple[str, ...]) -> dict[str, Ints]:
    parts = np.array([part_of(name) for name in names])
    return {part: np.flatnonzero(parts == part) for part in dict.fromkeys(parts.tolist())}


def _chord(turn: Floats) -> Floats:
    """Like the rotation vector (3,), but it stays finite and fades out at a half turn."""
    twice_sine = turn[(2, 0, 1), (1, 2, 0)] - turn[(1, 2, 0), (2, 0, 1)]
    return twice_sine / math.sqrt(max(1 + turn.trace(), 0) + 0.01)

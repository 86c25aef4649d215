"""Judge a lesson while it is given: how new a pose is, and what is wrong with the pairs."""

from __future__ import annotations

import itertools
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..motion.arrays import Floats
from .lesson import Lesson
from .reading.features import Features
from .reading.pose_map import measure_pair

# In features, where a raised arm is about a half.
HALF_NEW = 0.13  # What the taught poses leave unexplained of a pose whose novelty is a half.
SAME_POSE = 0.05  # About as near as a performer comes when they take one pose twice.
TOO_ALIKE = 0.18  # The distance between two poses, over that of a typical one from rest.
WORTH_TELLING = 0.12  # The share of the points that one pair has to hide.


@dataclass(frozen=True)
class Verdict:
    """Attributes:
    novelty: From 0 to 1. It grows with the map's predictive variance.
    nearest: The pair that the pose is most like.
    repeats: Whether it is hardly another pose than that one.
    """

    novelty: float
    nearest: int
    repeats: bool


class Coach:
    """Knows the poses of a lesson that may have as little as its rest pose."""

    def __init__(self, lesson: Lesson, features: Features) -> None:
        poses = {at: pair for at, pair in enumerate(lesson.pairs) if pair.kind == "pose"}
        self._lesson = lesson
        self._pairs = np.array(list(poses))
        self._places = np.array([measure_pair(pair, features)[-1] for pair in poses.values()])
        self._latents = np.array([pair.latents[0] for pair in poses.values()])
        self._near = max(TOO_ALIKE * _typical(self._places), SAME_POSE)

    def judge(self, place: Floats, without: int | None = None) -> Verdict:
        """Compare the features `place` (D,) with the taught poses.

        Args:
            without: A pair to leave out, as when it is taught anew. The rest pose never is.
        """
        seen, kept = np.isfinite(place), (self._pairs != without) | (self._pairs == 0)
        known, x = self._places[kept][:, seen], place[seen]
        gram = known @ known.T + SAME_POSE**2 * np.eye(len(known))
        variance = max(float(x @ x - x @ known.T @ np.linalg.solve(gram, known @ x)), 0)
        distances = np.linalg.norm(known - x, axis=1)
        return Verdict(
            novelty=variance / (variance + HALF_NEW**2),
            nearest=int(self._pairs[kept][distances.argmin()]),
            repeats=bool(distances.min() < max(self._near, 2 * SAME_POSE)),
        )

    @cached_property
    def alike(self) -> list[tuple[int, int]]:
        """The pairs, counted from 0, that stand for different poses and cannot be told apart."""
        different = TOO_ALIKE * _typical(self._latents)
        return [
            (int(self._pairs[a]), int(self._pairs[b]))
            for a, b in itertools.combinations(range(len(self._pairs)), 2)
            if np.linalg.norm(self._places[a] - self._places[b]) < self._near
            and np.linalg.norm(self._latents[a] - self._latents[b]) > different
        ]

    @cached_property
    def hiding(self) -> dict[int, list[str]]:
        """The pairs that lack many of the points that most pairs show, with those points' names."""
        seen = np.array([np.isfinite(pair.points).all(axis=(0, 2)) for pair in self._lesson.pairs])
        usual = seen.mean(axis=0) >= 0.5
        return {
            at: [self._lesson.names[point] for point in np.flatnonzero(lacking)]
            for at, lacking in enumerate(usual & ~seen)
            if lacking.sum() > WORTH_TELLING * usual.sum()
        }


def _typical(rows: Floats) -> float:
    """The RMS distance of the other rows (N, D) from the first."""
    return float(np.sqrt(((rows - rows[0]) ** 2).sum() / max(len(rows) - 1, 1)))

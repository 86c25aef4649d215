"""What a performer showed, as it was captured. The map is fitted from this when needed."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from ..capture.tracking import TrackingSettings
from ..motion import BunrakuError, Take
from ..motion.arrays import Floats, present
from ..motion.take import Links
from .reading.features import Features, learn_features

MAX_POINTS = 1000
CONTEXT_FRAMES = 60
BORROW_S = 0.2  # A point that is missing in a taught frame is taken from this near in time.
LEAST_SEEN = 0.6  # A point that a motion shows for less of its time is not filled in.
MOTION_RATE = 60.0  # The most at which a motion is kept.

Kind = Literal["pose", "stretch", "cycle"]


@dataclass(frozen=True, eq=False)
class Pair:
    """Something that the performer did, and what it stands for.

    Attributes:
        kind: A pose for a pose; a stretch of motion that the character follows phase by phase; or
            a cycle, a repeated gesture that sets a gait going.
        label: The character's half, as ANIMATION:FRAME or ANIMATION:START-END.
        frame: Where in its take the performer's half begins, if it came from one.
        points: (N, P, 3), metres, `step_s` apart, NaN where missing. A pose has two frames: the
            one before, and itself.
        latents: (M, K), evenly spaced in time. A pose has one.
    """

    kind: Kind
    label: str
    frame: int | None
    points: Floats
    step_s: float
    latents: Floats


@dataclass(frozen=True, eq=False)
class Lesson:
    """The pairs, the first of them the rest pose. A character that is not taught yet has none.

    Attributes:
        context: (S, P, 3), other poses of the performer, which show what is rigid and steady.
        jitter: The RMS noise of one coordinate, metres.
        tracking: How the points were found, if in pictures.
    """

    names: tuple[str, ...] = ()
    links: Links = ()
    pairs: tuple[Pair, ...] = ()
    context: Floats = field(default_factory=lambda: np.empty((0, 0, 3)))
    jitter: float = 0.0
    tracking: TrackingSettings | None = None

    @classmethod
    def from_take(cls, take: Take, pairs: tuple[Pair, ...]) -> Lesson:
        if len(take.names) > MAX_POINTS:
            raise BunrakuError(
                f"the take has {len(take.names):,} points, and a puppet may use {MAX_POINTS:,}."
            )
        context = take.points[:: -(-len(take) // CONTEXT_FRAMES)].astype(np.float64)
        return cls(take.names, take.links, pairs, context, measure_jitter(take.points))

    def features(self) -> Features:
        poses = [pair.points[:: -max(len(pair.points) // 4, 2)] for pair in self.pairs]
        return learn_features(self.names, np.concatenate(poses), self.context)


def pair_at(take: Take, frame: int, label: str, latent: Floats) -> Pair:
    """Pair one frame of a take with a latent (K,)."""
    before, now = (_bridged(take, at) for at in (max(frame - 1, 0), frame))
    points = np.array([np.where(np.isnan(before), now, before), now])
    return Pair("pose", label, frame, points, 1 / take.rate, latent[None])


def pair_over(take: Take, frames: range, kind: Kind, label: str, latents: Floats) -> Pair:
    """Pair some frames of a take with latents (M, K)."""
    times = np.array([take.frame(at).t for at in frames])
    step_s = 1 / min(take.rate, MOTION_RATE)
    points = steady_motion(times, take.points[frames.start : frames.stop], step_s)
    return Pair(kind, label, frames.start, points, step_s, latents)


def steady_motion(times: Floats, points: Floats, step_s: float) -> Floats:
    """`points` (T, P, 3) at `times` (T,), sampled every `step_s` with their gaps filled."""
    wanted = np.arange(times[0], times[-1] + step_s / 2, step_s)
    steady = np.full((len(wanted), *points.shape[1:]), np.nan)
    seen = present(points)
    anyone = max(int(seen.any(axis=1).sum()), 1)
    for point in np.flatnonzero(seen.sum(axis=0) >= LEAST_SEEN * anyone):
        at = seen[:, point]
        steady[:, point] = np.transpose(
            [np.interp(wanted, times[at], x) for x in points[at, point].T]
        )
    return steady


def _bridged(take: Take, frame: int) -> Floats:
    """The frame's points (P, 3), with short gaps filled by interpolation."""
    points = take.points[frame].astype(np.float64)
    reach = round(BORROW_S * take.rate)
    near = np.arange(max(frame - reach, 0), min(frame + reach + 1, len(take)))
    for point in np.flatnonzero(np.isnan(points).any(axis=1)):
        seen = near[np.isfinite(take.points[near, point]).all(axis=1)]
        if len(seen):
            points[point] = [np.interp(frame, seen, axis) for axis in take.points[seen, point].T]
    return points


def measure_jitter(points: Floats) -> float:
    """Second differences cancel smooth motion and leave noise, of six times its variance."""
    bends = np.abs(np.diff(points[:2000], n=2, axis=0))
    bends = bends[np.isfinite(bends)]
    return float(1.4826 * np.median(bends) / np.sqrt(6)) if bends.size else 0.0

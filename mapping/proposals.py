"""Choose poses that are worth pairing: each as far as can be from all blends of those before."""

from __future__ import annotations

import numpy as np

from ..motion import BunrakuError, Take
from ..motion.arrays import Floats, present
from .reading.alignment import LEAST_POINTS
from .reading.features import learn_features
from .repertoire import Move, Repertoire

GAIT_NAMES = ("trot", "walk", "crawl", "swim", "fly", "flap", "run", "gallop", "hop")
CANDIDATE_FRAMES = 600
NEGLIGIBLE = 0.12  # A pose that adds less than this share of the first move adds nothing.


def key_poses(
    repertoire: Repertoire, count: int, *, besides_gaits: bool = False
) -> list[tuple[int, int]]:
    """Up to `count` (animation, frame) that span the latent volume, the rest pose first.

    Args:
        besides_gaits: Prefer other poses to strides, which a repeated gesture will give.
    """
    moves = repertoire.moves
    places = [(at, int(frame)) for at, move in enumerate(moves) for frame in move.frames]
    offsets = repertoire.examples - repertoire.rest
    rest = int(np.linalg.norm(offsets, axis=1).argmin())
    # Falling over spans much, and is seldom what a performer wants first.
    endings = [any(word in moves[at].name.lower() for word in ("death", "die")) for at, _ in places]
    offsets[endings] *= 0.1
    if besides_gaits:
        offsets[[_gait_rank(moves[at]) is not None for at, _ in places]] *= 0.4
    return [places[row] for row in [rest, *spanning(offsets, count - 1)]]


def main_gait(repertoire: Repertoire) -> int | None:
    """The index of the move that a repeated gesture should drive first, if any is named so."""
    ranks = {at: _gait_rank(move) for at, move in enumerate(repertoire.moves)}
    gaits = [
        (rank, len(repertoire.moves[at].name), at) for at, rank in ranks.items() if rank is not None
    ]
    return min(gaits)[2] if gaits else None


def _gait_rank(move: Move) -> int | None:
    ranks = (rank for rank, word in enumerate(GAIT_NAMES) if word in move.name.lower())
    return next(ranks, None) if move.loops else None


def key_frames(take: Take, count: int) -> list[int]:
    """Up to `count` frames that span what the performer does, the most ordinary one first."""
    frames = np.arange(0, len(take), -(-len(take) // CANDIDATE_FRAMES))
    seen = present(take.points[frames])
    shares = seen[seen.any(axis=1)].mean(axis=0) if seen.any() else np.zeros(seen.shape[1])
    steady = shares >= min(0.9, np.median(shares[shares > 0.3]) if (shares > 0.3).any() else 1)
    frames = frames[seen[:, steady].all(axis=1)]
    if steady.sum() < LEAST_POINTS or len(frames) < 2:
        raise BunrakuError("too few frames show the whole performer. Name frames with --pair.")
    if len(frames) > 10:
        frames = frames[1:]  # Many skeleton files start with an added T-pose.
    clouds = np.where(steady[:, None], take.points[frames], np.nan).astype(np.float64)
    samples = clouds[:: max(1, len(clouds) // 60)]
    features = learn_features(take.names, clouds[[len(clouds) // 2]], samples)
    poses = np.nan_to_num([features.measure(cloud) for cloud in clouds[:, features.used]])
    rest = int(np.linalg.norm(poses - np.median(poses, axis=0), axis=1).argmin())
    return [int(frames[row]) for row in [rest, *spanning(poses - poses[rest], count - 1)]]


def spanning(offsets: Floats, count: int) -> list[int]:
    """Up to `count` rows of `offsets` (N, D), by Gram-Schmidt with the longest residual first."""
    chosen: list[int] = []
    least = max(NEGLIGIBLE * np.linalg.norm(offsets, axis=1).max(), 1e-6)
    while len(chosen) < count:
        lengths = np.linalg.norm(offsets, axis=1)
        if lengths.max() <= least:
            break
        chosen.append(int(lengths.argmax()))
        direction = offsets[chosen[-1]] / lengths.max()
        offsets = offsets - np.outer(offsets @ direction, direction)
    return chosen

"""A stretch of motion as a few pairs for the Bayesian map."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...motion.arrays import Floats
from ..phases import PHASES, by_distance, find_period, fold, is_closed, sample

MAX_DIRECTIONS = 5
FAINT = 0.12  # A direction with less than this share of the first is mostly noise.


@dataclass(frozen=True, eq=False)
class Matched:
    """The performer's `places` (N, D) and `velocities` (N, D) with the character's `latents`."""

    places: Floats
    velocities: Floats
    latents: Floats


def match_phases(places: Floats, step_s: float, latents: Floats) -> Matched:
    """Align the performer's features (T, D) with the character's latents (M, K).

    If the character's move loops and the performer repeats, their typical cycle is used.
    """
    start, *_, end = by_distance(places, 200)[1:-1]  # Without the waiting before and after.
    places = places[max(int(start) - 1, 0) : int(end) + 3]
    if is_closed(latents) and (period := find_period(places)):
        cycle = fold(places, period)
        places, step_s = np.r_[cycle, cycle[:1]], step_s * period / PHASES
    ours, theirs = by_distance(places, PHASES + 1), by_distance(latents, PHASES + 1)
    reach = max(len(places) / 30, 1)
    early, late = np.maximum(ours - reach, 0), np.minimum(ours + reach, len(places) - 1)
    velocities = (sample(places, late) - sample(places, early)) / (step_s * (late - early))[:, None]
    return Matched(sample(places, ours), velocities, sample(latents, theirs))


def condense(inputs: Floats, outputs: Floats) -> tuple[Floats, Floats, float]:
    """The few independent pairs that `inputs` (N, D) and `outputs` (N, K) amount to.

    Also returns the share of the outputs' variance that no linear map of those can give.
    """
    mixes, sizes, _ = np.linalg.svd(inputs, full_matrices=False)
    mixes = mixes[:, : np.clip((sizes > FAINT * sizes[0]).sum(), 1, MAX_DIRECTIONS)]
    missed = outputs - mixes @ (mixes.T @ outputs)
    mixes = mixes * mixes[np.abs(mixes).argmax(axis=0), np.arange(mixes.shape[1])]
    unexplained = float((missed**2).mean(axis=0).sum() / (outputs.var(axis=0).sum() + 1e-20))
    return mixes.T @ inputs, mixes.T @ outputs, unexplained

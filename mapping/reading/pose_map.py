"""From a performer's features to a character's latent, by the Bayesian map."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...motion.arrays import Floats
from ..bayes import BayesianMap, fit_map
from ..lesson import Lesson, Pair
from .features import Features
from .stretches import Matched, condense, match_phases

# Velocity enters as the way that a point would go in one of these times.
HORIZONS_S = (0.0, 0.04, 0.08, 0.16)
WORTH_VELOCITY = 1.0  # The log evidence that a longer horizon has to add.
WORTH_IN_A_STRETCH = 0.1  # Or the share of a stretch's motion that it has to explain.


@dataclass(frozen=True, eq=False)
class Reading:
    """What the map makes of one frame.

    Attributes:
        place: (D,), the features that were read, NaN where missing.
        shares: (N,), how much of each taught pose is in it.
        latent: (K,), not yet bounded.
    """

    place: Floats
    shares: Floats
    latent: Floats
    confidence: float


@dataclass(frozen=True, eq=False)
class PoseMap:
    """Attributes:
    horizon_s: The weight of velocity; 0 if the poses alone tell the pairs apart.
    rest: (K,) the latent of the rest pose.
    """

    features: Features
    horizon_s: float
    regression: BayesianMap
    rest: Floats

    def read(self, place: Floats, before: Reading | None, dt: float, hold: float) -> Reading:
        """Map the features `place` (D,), of which some must be seen.

        Args:
            before: The reading `dt` seconds earlier, which gives the velocity.
            hold: The share of that reading to expect wherever points are missing.
        """
        x = place
        if self.horizon_s:
            earlier = before.place if before else np.nan
            x = np.concatenate([place, (place - earlier) * (self.horizon_s / dt)])
        seen = np.isfinite(x)
        if seen.all():
            shares, variance = self.regression.predict(x)
        else:
            expected = hold * before.shares if before else np.zeros(len(self.regression.inputs))
            shares, variance = self.regression.infer(x, seen, expected)
        latent = self.rest + shares @ self.regression.outputs
        return Reading(place, shares, latent, self.regression.confidence(variance))

    def explained(self, reading: Reading) -> Floats:
        """The features (D,), all of them, of the taught poses that make up a reading."""
        return reading.shares @ self.regression.inputs[:, : len(reading.place)]


def fit_pose_map(lesson: Lesson, features: Features) -> PoseMap:
    """Fit the map, giving velocity only as much weight as the evidence asks for.

    A pose that was picked from a moving take should also work when it is held. Velocity therefore
    counts only if it explains the pairs much better, as when two differ in direction alone.
    """
    first = lesson.pairs[0]
    rest, noise = first.latents[0], features.noise(first.points[-1, features.used], lesson.jitter)
    shown = [_match(pair, features, rest) for pair in lesson.pairs[1:] if pair.kind != "cycle"]
    if not shown:  # Gaits alone. One row that maps to rest still gives the confidence its scale.
        places = measure_pair(lesson.pairs[1], features)
        farthest = places[[np.linalg.norm(places, axis=1).argmax()]]
        shown = [Matched(farthest, 0 * farthest, 0 * rest[None])]

    def fit(horizon_s: float) -> tuple[PoseMap, float]:
        rows = [_rows(each, horizon_s) for each in shown]
        inputs, outputs, unexplained = zip(*rows, strict=True)
        amplified = noise * (1 + (horizon_s / lesson.pairs[-1].step_s) ** 2)
        regression = fit_map(np.concatenate(inputs), np.concatenate(outputs), amplified)
        if any(pair.kind == "stretch" for pair in lesson.pairs):
            merit = -max(unexplained) / WORTH_IN_A_STRETCH
        else:
            merit = regression.log_evidence / WORTH_VELOCITY
        return PoseMap(features, horizon_s, regression, rest), merit

    best, best_merit = fit(HORIZONS_S[0])
    for trial, merit in map(fit, HORIZONS_S[1:]):
        if merit > best_merit + 1:
            best, best_merit = trial, merit
    return best


def measure_pair(pair: Pair, features: Features) -> Floats:
    """The features (N, D) of each of a pair's frames."""
    return np.nan_to_num([features.measure(cloud) for cloud in pair.points[:, features.used]])


def _match(pair: Pair, features: Features, rest: Floats) -> Matched:
    places, latents = measure_pair(pair, features), pair.latents - rest
    if pair.kind == "stretch":
        return match_phases(places, pair.step_s, latents)
    return Matched(places[1:], np.diff(places, axis=0) / pair.step_s, latents)


def _rows(matched: Matched, horizon_s: float) -> tuple[Floats, Floats, float]:
    inputs = matched.places
    if horizon_s:
        inputs = np.hstack([inputs, horizon_s * matched.velocities])
    return condense(inputs, matched.latents) if len(inputs) > 1 else (inputs, matched.latents, 0.0)

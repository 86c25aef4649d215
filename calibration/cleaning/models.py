"""The models of a hidden marker, and the trials that weigh them.

Each is a Gaussian process in some frame of reference. The spline is one over time in the world.
A rigid model is one over time in the frame of three helpers. A whole-body model adds how the
marker's place in that frame depends on the places of all helpers.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from ...motion.arrays import Floats, unit
from .evidence import Evidence

TRIADS, TRIAD_HELPERS = 3, 6
NOISE_M = 2e-4
Wander = tuple[float, float]  # How far and how fast a marker strays: metres and seconds.
SKIN, SPLINE = (0.004, 0.25), (0.3, 1.0)
COUPLINGS = (0.1, 0.5)  # The metres that a marker may move for each metre that a helper does.
CURVE_M = 0.2  # Over such a change of pose, the dependence on it is no longer linear.
SHARPNESS = 3  # A model with twice the error of another gets an eighth of its weight.
UNPROVEN_A_METRE = 0.2
_CHUNK = 2000


@dataclass(frozen=True, eq=False)
class Guess:
    """Attributes:
    points: (G, 3), metres.
    doubts: (G,), metres, a rough estimate of the error.
    """

    points: Floats
    doubts: Floats


@dataclass(frozen=True, eq=False)
class _Model:
    """Attributes:
    origins: (N + G, 3), and `axes` (N + G, 3, 3) in rows: the frame of reference.
    pose: (N + G, F), metres: what else the marker's place in it depends on.
    """

    origins: Floats
    axes: Floats
    pose: Floats
    wander: Wander = SKIN
    coupling: float = 0.0


def best_guess(evidence: Evidence, *, bridged: bool) -> Guess | None:
    """Blend the models by how they do in the trials. A spline needs a gap that is `bridged`."""
    models = list(_models(evidence, bridged))
    if not models:
        return None
    examples = slice(len(evidence.marker))
    wanders = {each: _wandering(each, evidence, examples) for each in {m.wander for m in models}}
    fits = (_fit(model, evidence, wanders[model.wander]) for model in models)
    paths, errors = map(np.array, zip(*fits, strict=True))
    weights = ((errors.min() + 1e-6) / (errors + 1e-6)) ** SHARPNESS
    if not evidence.trials:
        weights[1:] = 0
    points = np.average(paths, axis=0, weights=weights)
    # Models that did alike in the trials and now disagree have met a pose that is new to them.
    discord = np.average(np.linalg.norm(paths - points, axis=2), axis=0, weights=weights**0.5)
    return Guess(points, errors.min() + discord + _unproven(evidence, points))


def _unproven(evidence: Evidence, points: Floats) -> Floats:
    """(G,), metres: a glimpse of a marker does not show that it stays with distant helpers."""
    known = len(evidence.marker)
    if evidence.calibrated.any() or not evidence.helpers.shape[1]:
        return np.zeros(len(points))
    seen, times = evidence.times[:known], evidence.times[known:]
    before, after = seen[seen < times[0]], seen[seen > times[-1]]
    away = np.minimum(times - before.max(initial=-np.inf), after.min(initial=np.inf) - times)
    reach = np.linalg.norm(evidence.helpers[known:, :3] - points[:, None], axis=2).mean(axis=1)
    return UNPROVEN_A_METRE * reach * np.minimum(away / (np.ptp(seen) + 1e-9), 1)


def _models(evidence: Evidence, bridged: bool) -> Iterator[_Model]:
    """The plainest and safest comes first, as it is taken if there can be no trial."""
    helpers = evidence.helpers
    rows, count = helpers.shape[:2]
    no_pose = np.empty((rows, 0))
    nearness = 1 / np.sqrt(1 + np.arange(count) / 3)[:, None]
    for origins, axes in _firmest_frames(evidence):
        yield _Model(origins, axes, no_pose)
        pose = ((helpers - origins[:, None]) @ axes.swapaxes(1, 2) * nearness).reshape(rows, -1)
        pose -= pose[len(evidence.marker) :].mean(axis=0)
        for coupling in COUPLINGS:
            yield _Model(origins, axes, pose, coupling=coupling)
    if bridged:
        upright = np.broadcast_to(np.eye(3), (rows, 3, 3))
        yield _Model(np.zeros((rows, 3)), upright, no_pose, SPLINE)
        if count:
            yield _Model(helpers[:, 0], upright, no_pose, SPLINE)


def _firmest_frames(evidence: Evidence) -> list[tuple[Floats, Floats]]:
    """The origins and axes of the triads of helpers among which the marker moves least."""
    triads = list(combinations(range(min(evidence.helpers.shape[1], TRIAD_HELPERS)), 3))
    if not triads:
        return []
    a, b, c = (evidence.helpers[:, corner].swapaxes(0, 1) for corner in np.array(triads).T)
    along, normal = unit(b - a), np.cross(b - a, c - a)
    height = np.linalg.norm(np.cross(along, c - a), axis=2)
    normal = unit(normal)
    axes = np.stack([along, np.cross(normal, along), normal], axis=2)
    known = len(evidence.marker)
    local = np.einsum("knij,knj->kni", axes[:, :known], evidence.marker - a[:, :known])
    # Where a triad is nearly a line, even in the gap alone, noise spins the marker about it.
    lever = np.linalg.norm(local[..., 1:], axis=2).mean(axis=1) / (height.min(axis=1) + 1e-9)
    reach = np.linalg.norm(local, axis=2).mean(axis=1)
    looseness = np.linalg.norm(local.std(axis=1), axis=1) + 1e-3 * lever + 0.01 * reach
    looseness += 2e-4 * np.sum(triads, axis=1)  # In a still take only the helpers' order tells.
    firmest = np.argsort(looseness, kind="stable")[:TRIADS]
    return [(a[k], axes[k]) for k in firmest if height[k].min() > 1e-3]


def _fit(model: _Model, evidence: Evidence, wandering: Floats) -> tuple[Floats, float]:
    """The path (G, 3) through the gap, and the mean error in the trials, both in metres."""
    from scipy.linalg import lapack

    known = len(evidence.marker)
    local = np.einsum("nij,nj->ni", model.axes[:known], evidence.marker - model.origins[:known])
    in_take = ~evidence.calibrated[:known]
    usual = (local[in_take] if in_take.any() else local).mean(axis=0)
    covariance = wandering + _coupled(model, known, slice(known)) + NOISE_M**2 * np.eye(known)
    # The precision is `root.T @ root`, and only small blocks of it are needed.
    root = lapack.dtrtri(np.linalg.cholesky(covariance), lower=True)[0]
    weights = root.T @ (root @ (local - usual))
    # The errors with a group of examples left out follow from the fit to all of them.
    columns = ((root[:, trial], weights[trial]) for trial in evidence.trials)
    misses = [lapack.dposv(part.T @ part, pull)[1] for part, pull in columns]
    error = np.linalg.norm(np.concatenate(misses), axis=1).mean() if misses else 0.0
    chunks = (slice(first, first + _CHUNK) for first in range(known, len(model.origins), _CHUNK))
    across = (_wandering(model.wander, evidence, c) + _coupled(model, known, c) for c in chunks)
    guess = usual + np.concatenate([each @ weights for each in across])
    points = model.origins[known:] + np.einsum("nij,ni->nj", model.axes[known:], guess)
    return points, float(error)


def _wandering(wander: Wander, evidence: Evidence, rows: slice) -> Floats:
    """The covariance over time of the marker's place in `rows` and in each example, m²."""
    (metres, seconds), known = wander, slice(len(evidence.marker))
    apart = np.abs(evidence.times[rows, None] - evidence.times[known]) * (3**0.5 / seconds)
    apart = np.minimum(apart, 40)  # Underflow is slow.
    covariance = metres**2 * (1 + (1 + apart) * np.exp(-apart))  # Matérn 3/2.
    # Markers may have shifted since the calibration.
    return covariance + 1e-4 * np.outer(evidence.calibrated[rows], evidence.calibrated[known])


def _coupled(model: _Model, known: int, rows: slice) -> Floats | float:
    """What the pose adds to that covariance."""
    if not model.coupling:
        return 0.0
    ours, theirs = model.pose[rows], model.pose[:known]
    linear = ours @ theirs.T
    squared = (ours**2).sum(axis=1)[:, None] + (theirs**2).sum(axis=1) - 2 * linear
    curved = CURVE_M**2 / (1 + squared / (2 * CURVE_M**2))
    return model.coupling**2 / 2 * (linear + curved)

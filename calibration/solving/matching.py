"""Finding a subject's markers in a labeled take, and telling when they are someone else's."""

from __future__ import annotations

import warnings
from itertools import combinations

import numpy as np

from ...motion import BunrakuWarning, Take
from ...motion.arrays import Floats, present
from ...motion.wording import listed
from ..subject import Subject, WrongSubjectError
from ..subjects.choosing import by_prefix

COMPARED_FRAMES = 500
MOST_MISFIT = 1.2  # In spreads. On real takes, a subject's own reach 0.6 and others start near 2.


def markers_of(take: Take, subject: Subject) -> Floats:
    """(T, M, 3) in the subject's order, by its own names or the usual ones, whatever the prefix.

    Of several performers, it is the one that fits and has the subject's name, else the best fit.
    """
    found = []
    for prefix, markers in by_prefix(take).items():
        points, unused = _in_order(markers, subject, len(take))
        counts = present(points).sum(axis=1)
        if counts.max(initial=0) >= 3 and 2 * present(points).any(axis=0).sum() >= points.shape[1]:
            misfit, off_m = _misfit(points, subject)
            stranger = prefix.casefold() != subject.name.casefold()
            found.append((misfit > MOST_MISFIT, stranger, misfit, off_m, points, unused))
    if not found:
        raise WrongSubjectError(
            f"the take shows under half of the markers of the subject {subject.name!r} "
            f"({listed(subject.names)}), so this is the wrong subject or the take has no labels. "
            "Use the subject that was calibrated for it, or run `bunraku label` first."
        )
    wrong, _, _, off_m, points, unused = min(found, key=lambda each: each[:3])
    if wrong:
        raise WrongSubjectError(
            f"{subject.name!r} is the wrong subject for this take: markers that share a bone are "
            f"typically {1000 * off_m:.0f} mm nearer or farther apart than in its calibration. "
            "Use the performer's own subject, or calibrate again if the markers were moved."
        )
    if lacking := [subject.names[at] for at in np.flatnonzero(~present(points).any(axis=0))]:
        warnings.warn(f"the take never shows {listed(lacking)}.", BunrakuWarning, stacklevel=3)
    if unused:
        message = f"the subject has no {listed(unused)}, so the solve leaves these markers out."
        warnings.warn(message, BunrakuWarning, stacklevel=3)
    return points


def _in_order(
    markers: dict[str, Floats], subject: Subject, frames: int
) -> tuple[Floats, list[str]]:
    names = max(subject.names, subject.usual_names, key=lambda each: len(markers.keys() & each))
    points = np.full((frames, len(names), 3), np.nan)
    for at, name in enumerate(names):
        points[:, at] = markers.get(name, np.nan)
    return points, [name for name in markers if name not in names and present(markers[name]).any()]


def _misfit(points: Floats, subject: Subject) -> tuple[float, float]:
    """How far distances within segments typically are from the subject's: spreads, and metres."""
    pairs = {pair for segment in subject.segments for pair in combinations(segment, 2)}
    points = points[present(points).sum(axis=1) >= 3]
    points = points[:: len(points) // COMPARED_FRAMES + 1]
    offs = []
    for a, b in pairs:
        lengths = np.linalg.norm(points[:, a] - points[:, b], axis=1)
        if np.isfinite(lengths).any():
            off = abs(np.nanmedian(lengths) - subject.distances[a, b])
            offs.append((off / max(subject.spreads[a, b], 1e-6), off))
    misfit, off_m = np.median(offs or [(0.0, 0.0)], axis=0)
    return float(misfit), float(off_m)

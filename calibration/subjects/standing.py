"""Labels for a take of someone who has no subject yet."""

from __future__ import annotations

import warnings
from collections.abc import Sequence

import numpy as np

from ...motion import BunrakuError, BunrakuWarning, PointKind, Take
from ...motion.arrays import Floats, present
from ...motion.wording import listed
from ..labeling import label, label_standing
from ..subject import Subject
from .learning import calibrate_subject

TRIED_S = (0.0, 0.5, 1.0, 2.0, 4.0)
# The shares of the markers that a standing pose must show, and of its distances that must fit.
LEAST_FOUND, LEAST_MERIT = 0.8, 0.4
NEAR_M = 0.12


def label_from_standing(takes: Sequence[Take], template: Subject) -> list[Take]:
    """The takes of one person, who stands near the start of the first, under the template's names.

    The template labels that frame, and what is measured there labels the others.

    Raises:
        BunrakuError: Nobody in this marker set stands in the frames that were tried.
    """
    tried = [(_standing_pose(cloud, template), cloud) for cloud in _early_clouds(takes[0])]
    nobody = (template.poses[0] * np.nan, np.empty((0, 3)))
    pose, cloud = max(tried, key=lambda each: _merit(each[0], template), default=nobody)
    found = present(pose)
    if found.mean() < LEAST_FOUND or _merit(pose, template) < LEAST_MERIT:
        raise BunrakuError(
            f"nobody was found standing in the {len(found)} markers of {template.name}. Start the "
            "take upright with the arms away from the body, and check the marker set and --up."
        )
    if lost := [name for name, seen in zip(template.names, found, strict=True) if not seen]:
        message = f"{listed(lost)} could not be found on the standing pose, and will be left out."
        warnings.warn(message, BunrakuWarning, stacklevel=2)
    _warn_of_spares(pose, cloud, template)
    standing = Take(pose[None], template.names, takes[0].rate)
    first = calibrate_subject(standing, template.name, aliases=template.aliases)
    return [label(take, [first]) for take in takes]


def _warn_of_spares(pose: Floats, cloud: Floats, template: Subject) -> None:
    """A generic body cannot tell a marker from another point that is worn near it."""
    apart = np.nan_to_num(np.linalg.norm(cloud[:, None] - pose, axis=2), nan=np.inf)
    near = apart[apart.min(axis=1) > 0] < NEAR_M
    if doubtful := [template.names[at] for at in np.flatnonzero(near.any(axis=0))]:
        message = (
            f"{near.any(axis=1).sum()} point(s) on the body are not in {template.name}, and may "
            f"have been taken for {listed(doubtful)}. Check those names on the Lab page."
        )
        warnings.warn(message, BunrakuWarning, stacklevel=3)


def _early_clouds(take: Take) -> Floats:
    """(F, N, 3): a few of the first frames that show about as many points as any."""
    physical = [at for at in range(len(take.names)) if take.kind(at) is PointKind.MARKER]
    clouds = take.select(physical).points
    if not clouds.size:
        return clouds[:0]
    counts = present(clouds).sum(axis=1)
    rows = np.flatnonzero(counts >= 0.9 * np.quantile(counts, 0.9))
    return clouds[rows[sorted({min(round(t * take.rate), len(rows) - 1) for t in TRIED_S})]]


def _standing_pose(cloud: Floats, template: Subject) -> Floats:
    """(M, 3), NaN where no point suits a marker."""
    labels = label_standing(cloud, template)
    return np.where(labels[:, None] >= 0, cloud[labels], np.nan)


def _merit(pose: Floats, template: Subject) -> float:
    """The share of its distances that are about the template's."""
    distances = np.linalg.norm(pose[:, None] - pose, axis=2)
    fits = np.exp(-(((distances - template.distances) / template.spreads) ** 2))
    return float(np.nan_to_num(fits).mean())

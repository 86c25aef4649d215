"""A subject for someone who has not been measured yet."""

from __future__ import annotations

import os
from dataclasses import replace
from pathlib import Path

import numpy as np

from ...motion import BunrakuError
from ...motion.arrays import Floats
from ...motion.fitting.aiming import Y, swing, unit
from ...motion.human.marker_names import find_sites
from ...motion.roles import SIDES
from ...motion.rotations import from_rotvec, identity, rotate
from ..subject import Subject
from .distances import least_spreads
from .marker_set import MARKER_SETS, MarkerSet
from .vicon import VICON_SUFFIXES, read_vicon

# Ways to stand, in degrees: how far the arms hang below level, and how far the elbows bend.
STANCES = ((45, 10), (0, 0), (75, 10), (20, 80), (60, 80))
# What is added to each spread, as metres and as a share of the distance. A VSK is fitted to its
# wearer, so only its joints leave play.
ANY_BODY, FITTED_BODY = (0.015, 0.10), (0.006, 0.02)


def template_subject(marker_set: str | os.PathLike[str] | Subject) -> Subject:
    """A generic standing body with wide spreads. Its poses hold the arms in several ways.

    Args:
        marker_set: A name in `MARKER_SETS`, a VST or VSK file, or someone who wore the same set.
    """
    if isinstance(marker_set, Subject):
        spreads = marker_set.spreads + ANY_BODY[0] + ANY_BODY[1] * marker_set.distances
        return replace(marker_set, spreads=spreads, seen=None, absent=())
    if marker_set in MARKER_SETS:
        return _subject(MARKER_SETS[str(marker_set)], ANY_BODY)
    path = Path(marker_set)
    if path.suffix.lower() not in VICON_SUFFIXES:
        raise BunrakuError(
            f"{path}: this is no marker set. "
            f"Use {', '.join(MARKER_SETS)}, or a VST, VSK or subject file."
        )
    return _subject(read_vicon(path), ANY_BODY)


def vicon_subject(path: Path) -> Subject:
    """The wearer of a VSK. A VST has none, so it gives a template."""
    return _subject(read_vicon(path), FITTED_BODY if path.suffix.lower() == ".vsk" else ANY_BODY)


def _subject(markers: MarkerSet, doubt: tuple[float, float]) -> Subject:
    poses = np.array([_stance(markers, *np.radians(angles)) for angles in STANCES])
    poses = poses[:1] if (poses == poses[0]).all() else poses
    lengths = np.linalg.norm(poses[:, :, None] - poses[:, None], axis=3)
    titles = list(dict.fromkeys(markers.carriers))
    segments = tuple(
        tuple(at for at, each in enumerate(markers.carriers) if each == title) for title in titles
    )
    nearest = [[each for each in _above(markers, title) if each in titles][:1] for title in titles]
    joined = [(titles.index(above), at) for at, found in enumerate(nearest) for above in found]
    spreads = np.maximum(lengths.std(axis=0), least_spreads(lengths[0], segments, joined))
    carriers = np.array(markers.carriers)
    unsure = (carriers[:, None] != carriers) | (doubt != FITTED_BODY)
    spreads += unsure * (doubt[0] + doubt[1] * lengths[0])
    return Subject(markers.name, markers.names, poses, lengths[0], spreads, segments)


def _above(markers: MarkerSet, segment: str) -> list[str]:
    """From its parent to the root."""
    chain = [segment]
    while (parent := markers.parents[chain[-1]]) is not None:
        chain.append(parent)
    return chain[1:]


def _stance(markers: MarkerSet, drop: float, bend: float) -> Floats:
    """The points with the arms lowered from a T-pose. What has no such arms stays as it is."""
    points, sites = markers.points.copy(), find_sites(markers.names)
    for side, sign in zip(SIDES, (1, -1), strict=True):
        if (side, "shoulder") not in sites or (side, "elbow") not in sites:
            continue
        top, outer = sites[side, "shoulder"][0], sites[side, "elbow"][0]
        arm, out = markers.carriers[outer], unit(points[outer] - points[top])
        if not abs(out[1]) < 0.5 or arm in _above(markers, markers.carriers[top]):
            continue
        forearm = np.array([arm in _above(markers, each) for each in markers.carriers])
        whole = forearm | (np.array(markers.carriers) == arm)
        shoulder, elbow = points[top] - 0.05 * Y, points[outer] - 0.03 * Y
        wrist = sites.get((side, "radius"), []) + sites.get((side, "ulna"), [])
        reach = points[wrist].mean(axis=0) - elbow if wrist else out
        # Vicon's skeletons rest with their elbows bent.
        straighten = swing(reach, out) if unit(reach) @ out < 0.8 else identity()
        for moved, pivot, turn in (
            (forearm, elbow, straighten),
            (forearm, elbow, from_rotvec(-sign * bend * Y)),
            (whole, shoulder, from_rotvec(drop * unit(np.cross(Y, out)))),
        ):
            points[moved] = pivot + rotate(turn, points[moved] - pivot)
    return points

"""Calibration from a waved wand of known length."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np
from scipy.spatial import KDTree

from ...motion import BunrakuError
from ...motion.arrays import Bools, Floats
from ...motion.wording import all_of
from .camera import Rig
from .fitting.adjustment import FREEDOM, Lenses, Refine, adjust
from .fitting.bundle import ROUGH_PX
from .fitting.linking import Link, balanced, flipped, join, spread
from .fitting.wand_geometry import is_line, is_plane, link_by_wand, locate_wand, whole_views
from .floor import check_pictures, stand
from .sightings import Sightings
from .verdict.findings import Calibration
from .verdict.judging import finish

LEAST_SHARED_FRAMES = 12
_ROUGH_FRAMES, _MOST_FRAMES = 400, 4000
_MOST_BLOBS = 4  # In one picture. With more, it is not clear what the wand is.
_STANDING_PX, _STANDING_SHARE = 2.0, 0.3


def calibrate_wand(
    waved: Sightings,
    length: float,
    lenses: Rig,
    l_frame: Sightings | None = None,
    *,
    refine: Refine = "none",
) -> Calibration:
    """Pose every camera of `lenses`, and judge the result.

    Args:
        waved: The wand's two ends, labeled or not, in any order in each picture.
        length: From centre to centre, metres.
        lenses: Their poses are ignored.
        l_frame: Points `origin`, `x` and `z`, or three unlabeled ones, lying on the floor.
        refine: What to adjust of the lenses as well.
    """
    if not (math.isfinite(length) and 0.001 <= length <= 20):
        raise BunrakuError(f"a wand cannot be {length:g} m long. Give its length in metres.")
    if len(lenses) < 2:
        raise BunrakuError("a wand calibrates two cameras or more. Add their lenses.")
    if len(waved.points) > 2:
        raise BunrakuError(
            f"a wand has two ends, but there are the points {all_of(waved.points[:6])}. "
            "Keep only the ends, a and b."
        )
    blobs = _moving(_in_rig_order(waved, lenses))
    _check_wave(lenses, blobs)
    views = whole_views(blobs)
    rows = balanced(views & (views.sum(axis=1, keepdims=True) >= 2), _MOST_FRAMES)
    blobs, views = blobs[rows], views[rows]

    def link(first: int, second: int, mirrored: bool) -> Link:
        both = blobs[views[:, first] & views[:, second], :, :2]
        other = flipped(lenses[second], both[:, second]) if mirrored else both[:, second]
        return link_by_wand(
            lenses[first].undistort(both[:, first]), lenses[second].undistort(other), length
        )

    _check_depth(lenses, blobs, views)
    rig, freedom = join(lenses, views, link, "wand", LEAST_SHARED_FRAMES), FREEDOM[refine]
    few, within_px = blobs[balanced(views, _ROUGH_FRAMES)], np.full(len(rig), ROUGH_PX)
    for _ in range(2):
        rough = locate_wand(rig, few, length, within_px)
        if not rough.seen.any():
            raise BunrakuError("no two cameras agree on the wand. Check the lenses and the names.")
        rough = adjust(rough, Lenses(lenses, freedom), tolerance=1e-3)
        rig, within_px = rough.rig, rough.tolerances()
    bundle = locate_wand(rig, blobs, length, within_px)
    bundle, result = finish(bundle, Lenses(lenses, freedom), 2 * views, waved.frames[rows], "wand")
    return stand(result, bundle, l_frame)


def _in_rig_order(waved: Sightings, lenses: Rig) -> Floats:
    """Blobs (T, C, K, 2), with end `a` before end `b` where they are labeled."""
    own, order = check_pictures(waved, lenses), np.argsort(waved.point, kind="stable")
    rows = {key: getattr(own, key)[order] for key in ("frame", "camera", "point", "pixels")}
    return replace(own, **rows).blobs()


def _moving(blobs: Floats) -> Floats:
    """Without standing reflections and crowded pictures; what is left comes first in each."""
    for own in blobs.swapaxes(0, 1):
        seen = np.isfinite(own[..., 0])
        if (seen.sum(axis=1) == 2).mean() > 0.9 or not seen.any():
            continue
        rows = spread(np.flatnonzero(seen.any(axis=1)), 100)
        near = KDTree(own[rows][seen[rows]]).query_ball_point(
            own[seen], _STANDING_PX, return_length=True
        )
        seen[seen] = near <= max(_STANDING_SHARE * len(rows), 5)
        own[~seen] = np.nan
    unseen = np.isnan(blobs[..., 0])
    blobs = np.take_along_axis(blobs, np.argsort(unseen, axis=2, kind="stable")[..., None], axis=2)
    counts = (~unseen).sum(axis=2)
    blobs[counts > _MOST_BLOBS] = np.nan
    return blobs[:, :, : np.clip(counts.max(initial=0), 2, _MOST_BLOBS)]


def _check_wave(lenses: Rig, blobs: Floats) -> None:
    counts = whole_views(blobs).sum(axis=0)
    if not counts.any():
        raise BunrakuError(
            "no camera saw both ends of a moving wand. Check that this is the wand's recording, "
            "not the L-frame's, and that nothing else that shines moves in view."
        )
    if blind := [name for name, count in zip(lenses.names, counts, strict=True) if not count]:
        raise BunrakuError(
            f"{all_of(blind)} never saw both ends of a moving wand. "
            "Wave it in every camera's view, or take unused cameras out of the lenses' file."
        )
    lined = sum(is_line(camera, blobs[:, at]) for at, camera in enumerate(lenses))
    if lined > len(lenses) / 2:
        raise BunrakuError(
            "the wand stayed on one line, about which the cameras could stand anywhere. "
            "Wave it high and low through the whole volume, turning it as you go."
        )


def _check_depth(lenses: Rig, blobs: Floats, views: Bools) -> None:
    shared, flat = (views.T.astype(int) @ views) * (1 - np.eye(len(lenses))), []
    for first, second in {
        tuple(sorted(pair)) for pair in enumerate(shared.argmax(axis=1).tolist())
    }:
        if shared[first, second] >= LEAST_SHARED_FRAMES:
            both = blobs[views[:, first] & views[:, second], :, :2]
            flat.append(is_plane(*(lenses[at].undistort(both[:, at]) for at in (first, second))))
    if sum(flat) > len(flat) / 2:
        raise BunrakuError(
            "the wand stayed in one plane, or the cameras stand in one place. "
            "Wave it high and low, near and far, turning it as you go."
        )

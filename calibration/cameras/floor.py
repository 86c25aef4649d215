"""The world's origin, floor and axes: from an L-frame, from a lying board, or else guessed."""

from __future__ import annotations

from dataclasses import replace
from itertools import permutations

import numpy as np

from ...motion import BunrakuError
from ...motion.arrays import Floats
from ...motion.wording import all_of
from .camera import Rig
from .fitting.bundle import Bundle, apart, median
from .sightings import Sightings
from .triangulation import triangulate
from .verdict.findings import Calibration, Finding

CORNERS = ("origin", "x", "z")
_SQUARE_DEGREES = 5.0
_BESIDE_PX = 50  # Distortion models and rounding put a point a little outside the picture.


def check_pictures(sightings: Sightings, rig: Rig) -> Sightings:
    """The sightings with their cameras numbered as in `rig`, if they fit in its pictures."""
    index = np.array([rig.index(name) for name in sightings.cameras], dtype=int)
    ordered = replace(sightings, cameras=rig.names, camera=index[sightings.camera])
    for at, camera in enumerate(rig):
        own = ordered.pixels[ordered.camera == at]
        outside = ((own < -_BESIDE_PX) | (own > np.add(camera.size, _BESIDE_PX))).any(axis=1)
        if outside.sum() > 0.02 * len(own):
            raise BunrakuError(
                f"{outside.mean():.0%} of the points of {camera.name} lie outside its picture of "
                f"{camera.size[0]} x {camera.size[1]}. Give the lens of the size and the way up "
                "that it recorded in, and pixels from the top left."
            )
    return ordered


def stand(result: Calibration, bundle: Bundle, l_frame: Sightings | None) -> Calibration:
    """The result in the L-frame's world, or without one in a world that is roughly upright."""
    if l_frame is None:
        return _guessed(result, bundle)
    try:
        return on_l_frame(result, l_frame)
    except BunrakuError as error:
        if result.grade != "fail":
            raise
        # The L-frame cannot be found with a bad rig, whose own faults matter more.
        return _guessed(result, bundle).noting(Finding("fail", str(error)))


def on_board(result: Calibration, turn: Floats, place: Floats) -> Calibration:
    """The world of a lying board, with Y toward the cameras and X along its rows."""
    above = np.mean([camera.position for camera in result.rig], axis=0) - place
    return _moved(result, place, turn[:, 0], turn[:, 2] * np.sign(turn[:, 2] @ above), "board")


def _guessed(result: Calibration, bundle: Bundle) -> Calibration:
    """Most cameras are level from side to side, whatever their tilt."""
    rights, downs, _ = np.array([camera.rotation for camera in result.rig]).swapaxes(0, 1)
    up = np.linalg.solve(rights.T @ rights / len(rights) + 0.01 * np.eye(3), -downs.mean(axis=0))
    up = up / np.linalg.norm(up) if np.linalg.norm(up) > 1e-6 else -downs[0]
    points = bundle.points[bundle.seen.any(axis=1)]
    middle = np.median(points, axis=0)
    origin = middle + up * np.quantile((points - middle) @ up, 0.01)
    across = min(result.rig[0].rotation[[0, 2]], key=lambda axis: abs(axis @ up) > 0.9)
    return _moved(result, origin, across - up * (across @ up), up, "guess")


def on_l_frame(result: Calibration, l_frame: Sightings) -> Calibration:
    """The result in the world of a lying L-frame."""
    rig, l_frame = result.rig, check_pictures(l_frame, result.rig)
    within_px = max(3.0, 6 * result.error_px)
    if l_frame.points:
        pixels = _resting(_labeled(l_frame))
    else:
        pixels = _matched(rig, _resting(_tracked(l_frame.blobs())), within_px)
    found = triangulate(rig, pixels, tolerance_px=within_px)
    seen = np.isfinite(pixels[..., 0])
    strays = [rig.names[at] for at in np.flatnonzero((seen & ~found.used).any(axis=1))]
    if not np.isfinite(found.points).all() or len(strays) >= seen.any(axis=1).sum() / 2:
        cause = f"{all_of(strays)} disagree" if len(strays) > 1 else "too few cameras see it"
        raise BunrakuError(
            f"the L-frame cannot be placed: {cause}. Lay it where two cameras or more see all "
            "three points, and move no camera between it and the wand."
        )
    positions = np.array([camera.position for camera in rig])
    origin, x, z = found.points if l_frame.points else _named(found.points, positions)
    x, z = x - origin, z - origin
    up = np.cross(z, x)
    angle = np.degrees(np.arctan2(np.linalg.norm(up), x @ z))
    if abs(angle - 90) > _SQUARE_DEGREES:
        raise BunrakuError(
            f"the L-frame's arms meet at {angle:.0f} degrees, not 90. "
            "Check that `origin` is its corner, and `x` and `z` the ends of its arms."
        )
    if np.median((positions - origin) @ up) < 0:
        raise BunrakuError(
            "the L-frame puts the cameras under the floor. Swap its points `x` and `z`: seen from "
            "above, `z` is a quarter turn clockwise from `x`. If it is, every picture is mirrored, "
            "or y counts from the bottom."
        )
    arms = float(np.linalg.norm(x)), float(np.linalg.norm(z))
    result = replace(_moved(result, origin, x, up, "l-frame"), l_frame_m=arms)
    advice = "does not see the L-frame where the others do. If it was moved, calibrate again."
    return result.noting(*(Finding("weak", f"{name} {advice}", (name,)) for name in strays))


def _moved(result: Calibration, origin: Floats, x: Floats, up: Floats, floor: str) -> Calibration:
    x, up = x / np.linalg.norm(x), up / np.linalg.norm(up)
    axes = np.array([x, up, np.cross(x, up)])
    return replace(result, rig=result.rig.moved(axes, -axes @ origin), floor=floor)


def _labeled(l_frame: Sightings) -> Floats:
    names = [name.casefold() for name in l_frame.points]
    if missing := [name for name in CORNERS if name not in names]:
        raise BunrakuError(
            f"the L-frame lacks {all_of(missing)}. Call its corner `origin`, and the ends of its "
            "arms `x` and `z`."
        )
    return l_frame.labeled()[:, :, [names.index(name) for name in CORNERS]]


def _resting(pixels: Floats) -> Floats:
    """(C, 3, 2) from (T, C, 3, 2): the mean of what lies near the median."""
    resting = np.full(pixels.shape[1:], np.nan)
    for at in np.ndindex(pixels.shape[1:3]):
        track = pixels[:, *at][np.isfinite(pixels[:, *at, 0])]
        if len(track):
            off = apart(track, np.median(track, axis=0))
            resting[at] = track[off <= 3 * np.median(off) + 1e-6].mean(axis=0)
    return resting


def _tracked(blobs: Floats) -> Floats:
    """(T, C, 3, 2): each camera's pictures of just three blobs, in the order of a typical one."""
    tracks = np.full((*blobs.shape[:2], 3, 2), np.nan)
    for at, own in enumerate(blobs.swapaxes(0, 1)):
        three = own[np.isfinite(own[..., 0]).sum(axis=1) == 3, :3]
        if len(three):
            middles = three.mean(axis=1)
            typical = three[apart(middles, np.median(middles, axis=0)).argmin()]
            nearest = apart(three[:, None], typical[:, None]).argmin(axis=2)
            tracks[: len(three), at] = np.take_along_axis(three, nearest[..., None], axis=1)
    return tracks


def _matched(rig: Rig, pixels: Floats, within_px: float) -> Floats:
    """Three blobs a camera, (C, 3, 2), put in the order on which most cameras agree."""
    orders, seeing = list(permutations(range(3))), np.flatnonzero(np.isfinite(pixels[:, 0, 0]))
    best, least = pixels, np.inf
    for first, second in zip(seeing, np.roll(seeing, 1), strict=True):
        trials = np.full((len(orders), *pixels.shape), np.nan)
        trials[:, first], trials[:, second] = pixels[first], pixels[second][orders]
        for shown in rig.project(triangulate(rig, trials).points):
            off = np.fmin(apart(pixels[:, orders], shown[:, None]), within_px).sum(axis=2)
            if (cost := off.min(axis=1).sum()) < least:
                chosen = np.array(orders)[off.argmin(axis=1)]
                best, least = np.take_along_axis(pixels, chosen[..., None], axis=1), cost
    return best


def _named(points: Floats, positions: Floats) -> Floats:
    """As origin, x and z: the corner faces the longest side, and the cameras are above."""
    sides = np.linalg.norm(np.roll(points, 1, axis=0) - np.roll(points, 2, axis=0), axis=1)
    origin, x, z = np.roll(points, -sides.argmax(), axis=0)
    upright = median((positions - origin) @ np.cross(z - origin, x - origin)) > 0
    return np.array([origin, x, z] if upright else [origin, z, x])

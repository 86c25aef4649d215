"""A skeleton's legs, found by what it stands on, and bent to put its feet in given places."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats, unit
from ..clip import Clip
from ..fitting.aiming import swing
from ..rotations import inverse, multiply, rotate

_LOW_SHARE = 0.2  # Of the body's height. The ends of limbs that stay below it are feet.
_SETTLING_S = 0.06


@dataclass(frozen=True, eq=False)
class Leg:
    """Attributes:
    toe: The joint after the ankle, or the ankle if none follows.
    length: Metres from the hip over the knee to the ankle.
    hinge: (3,), the axis about which the knee mostly bends, in the thigh's frame.
    """

    hip: int
    knee: int
    ankle: int
    toe: int
    length: float
    hinge: Floats


def find_legs(clips: Sequence[Clip]) -> list[Leg]:
    """The two long bones on the way to each end of the skeleton that is mostly near the floor."""
    skeleton = clips[0].skeleton
    picks = [slice(None, None, len(clip) // 24 + 1) for clip in clips]
    points, turns = skeleton.forward_kinematics(
        np.concatenate([clip.rotations[pick] for clip, pick in zip(clips, picks, strict=True)]),
        np.concatenate([clip.translations[pick] for clip, pick in zip(clips, picks, strict=True)]),
    )
    heights = np.median(points[..., 1], axis=0)
    bones = np.linalg.norm(points[0] - points[0, list(skeleton.parents)], axis=1)
    legs: dict[int, Leg] = {}
    for end in np.flatnonzero(heights < heights.min() + _LOW_SHARE * np.ptp(heights)).tolist():
        path = [end]
        while skeleton.parents[path[0]] >= 0:
            path.insert(0, skeleton.parents[path[0]])
        if end in skeleton.parents or len(path) < 4:
            continue
        at = 2 + int(np.argmax(np.minimum(bones[path[2:-1]], bones[path[3:]])))
        hip, knee, ankle = path[at - 1 : at + 2]
        if min(bones[knee], bones[ankle]) > 1e-6:
            axes = np.cross(points[:, knee] - points[:, hip], points[:, ankle] - points[:, knee])
            hinge = rotate(inverse(turns[:, hip]), axes).sum(axis=0) + np.array([1e-6, 0, 0])
            toe, length = path[min(at + 2, len(path) - 1)], float(bones[knee] + bones[ankle])
            legs.setdefault(hip, Leg(hip, knee, ankle, toe, length, unit(hinge)))
    return list(legs.values())


def with_feet_at(clip: Clip, legs: Sequence[Leg], toes: Floats, feet: Floats) -> Clip:
    """The clip with its toes at `toes` (T, L, 3) and the turns `feet`, as from `feet_of`.

    Where a leg would be too short, the body sinks.
    """
    points, turns = clip.world_poses()
    ankles, needed = [], np.zeros(len(clip))
    for number, leg in enumerate(legs):
        change = multiply(feet[:, number, 0], inverse(turns[:, leg.ankle]))
        ankles.append(toes[:, number] - rotate(change, points[:, leg.toe] - points[:, leg.ankle]))
        now = _length(points[:, leg.hip] - points[:, leg.ankle])
        x, y, z = (points[:, leg.hip] - ankles[-1]).T
        reach = np.maximum(now, 0.997 * leg.length)
        excess = y - np.sqrt(np.maximum(reach**2 - x * x - z * z, 0))
        needed = np.maximum(needed, np.minimum(excess, 0.2 * leg.length))
    drop = _envelope(needed, _SETTLING_S * clip.rate)
    rotations, translations = clip.rotations.copy(), clip.translations.copy()
    translations[:, 0, 1] -= drop
    points[..., 1] -= drop[:, None]

    for number, (leg, target) in enumerate(zip(legs, ankles, strict=True)):
        hip, knee, ankle = (points[:, joint] for joint in (leg.hip, leg.knee, leg.ankle))
        upper, lower = _length(knee - hip), _length(ankle - knee)
        # A foot that is folded up by the hip would swing the knee right round for a small move.
        unfolded = np.clip(_length(ankle - hip) / (0.25 * leg.length) - 0.8, 0, 1)
        target = ankle + unfolded[:, None] * (target - ankle)
        line = target - hip
        distance = np.clip(_length(line), np.abs(upper - lower) + 1e-9, upper + lower)
        along = (distance**2 + upper**2 - lower**2) / (2 * distance)
        # A straight knee shows no direction, so the further a foot moves, the more habit decides.
        habit = np.minimum(_length(target - ankle), 0.03 * leg.length)[:, None] * leg.length
        hinge = np.cross(knee - hip, ankle - knee) + habit * rotate(turns[:, leg.hip], leg.hinge)
        way_out = unit(np.cross(line, hinge).astype(float))
        out = way_out * np.sqrt(np.maximum(upper**2 - along**2, 0))[:, None]
        bent = hip + unit(line) * along[:, None] + out
        thigh = swing(knee - hip, bent - hip)
        shin = multiply(swing(rotate(thigh, ankle - knee), target - bent), thigh)
        above = turns[:, clip.skeleton.parents[leg.hip]]
        for joint, turn in {
            leg.hip: multiply(thigh, turns[:, leg.hip]),
            leg.knee: multiply(shin, turns[:, leg.knee]),
            leg.ankle: feet[:, number, 0],
            leg.toe: feet[:, number, 1],
        }.items():
            rotations[:, joint], above = multiply(inverse(above), turn), turn
    return replace(clip, rotations=rotations, translations=translations)


def feet_of(clip: Clip, legs: Sequence[Leg]) -> tuple[Floats, Floats]:
    """The toes' places (T, L, 3) and the turns (T, L, 2, 4) of ankles and toes, world."""
    points, turns = clip.world_poses()
    return points[:, [leg.toe for leg in legs]], turns[:, [(leg.ankle, leg.toe) for leg in legs]]


def _envelope(values: Floats, width: float) -> Floats:
    """A smooth curve (T,) on or over `values` (T,), whose humps are about `width` frames wide."""
    reach = int(3 * width) + 1
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(values, reach), 2 * reach + 1)
    return (windows * np.exp(-0.5 * (np.arange(-reach, reach + 1) / width) ** 2)).max(axis=1)


def _length(vectors: Floats) -> Floats:
    return np.linalg.norm(vectors, axis=-1)

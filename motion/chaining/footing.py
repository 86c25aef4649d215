"""The feet at a join: how each gets from its place in one clip to its place in the next.

A join is two runs of N + 1 frames that share one, and so has 2 N + 1 frames.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..arrays import Floats, ease
from ..clip import Clip
from ..rotations import from_rotvec, inverse, multiply, rotate, to_rotvec
from .conforming import LEVEL, UP, yaw_of, yawed
from .legs import Leg, feet_of

_PLANTED, _SWINGING = 0.3, 1.2  # A toe's speed, in leg lengths a second.
_ENOUGH_AIR_S = 0.07
_HALF_SWING_S = 0.16


def bridge(reach: int, before: int, after: int) -> tuple[Floats, Floats]:
    """Shares (2 `reach` + 1,) of a gap in place, and of one in speed a frame, that close both.

    They are zero from `before` frames ahead of the join, and from `after` frames past it.
    """
    frames = np.arange(-reach, reach + 1)
    side = np.where(frames > 0, after, before)
    away = np.minimum(np.abs(frames) / side, 1)
    by_place = ease((frames + before) / (before + after)) - (frames > 0)
    return by_place, -np.abs(frames) * (1 - away) ** 2 * side / (before + after)


def gaps(old: Floats, new: Floats) -> tuple[Floats, Floats]:
    """The jump in place and in speed a frame, from one run of places or rotations to the next."""

    def step(start: Floats, end: Floats) -> Floats:
        return to_rotvec(multiply(end, inverse(start))) if old.shape[-1] == 4 else end - start

    return step(old[-1], new[0]), step(new[0], new[1]) - step(old[-2], old[-1])


def airborne(old: Floats, new: Floats, legs: Sequence[Leg], rate: float) -> Floats:
    """(2 N, L) between the frames, from 0 for a planted toe to 1 for a swinging one."""
    lengths = np.array([leg.length for leg in legs])
    steps = np.concatenate([np.diff(old, axis=0), np.diff(new, axis=0)])
    speeds = np.linalg.norm(steps, axis=2) * rate / lengths
    heights = np.concatenate([old[1:], new[:-1]])[..., 1]
    clearance = (heights - heights.min()) / lengths
    moving = ease((speeds - _PLANTED) / (_SWINGING - _PLANTED)) * ease(clearance / 0.02)
    return np.maximum(moving, ease(clearance / 0.06 - 1))


def feet_across(before: Clip, after: Clip, legs: Sequence[Leg]) -> tuple[Floats, Floats]:
    """As `feet_of` for the 2 N + 1 frames of the join, with the gap closed."""
    (old, old_turns), (new, new_turns) = feet_of(before, legs), feet_of(after, legs)
    toes, feet = np.concatenate([old, new[1:]]), np.concatenate([old_turns, new_turns[1:]])
    air, reach, rate = airborne(old, new, legs, before.rate), len(before) - 1, before.rate
    floor = _foot_heights(before, legs, toes, feet).min(axis=(0, 1))
    lifts = np.zeros(toes.shape[:2])
    for number, leg in enumerate(legs):
        gap, speed_gap = gaps(old[:, number], new[:, number])
        yaw = yaw_of(multiply(new_turns[0, number, 0], inverse(old_turns[-1, number, 0])))
        lift = 0.6 * np.linalg.norm(gap * LEVEL) + 0.05 * abs(yaw) * leg.length
        if air[reach - 1 : reach + 1, number].max() > 0.5:
            by_time, by_speed, arc = _swing(air[:, number], rate)
            by_way, lift = by_time, min(lift + 0.01 * rate * np.linalg.norm(speed_gap), 0.03)
        else:
            by_time, by_speed = bridge(reach, reach, reach)[0], np.zeros(len(toes))
            by_way, arc = _step(air[:, number], rate, late=number % 2 == 1)
        way = np.outer(by_way, gap * LEVEL) + np.outer(by_time, gap * UP)
        toes[:, number] += way + np.outer(by_speed, speed_gap)
        lifts[:, number] = min(lift, 0.08 * leg.length) * arc

        # The tilt is in the foot's own frame and goes by time, as a planted foot may roll.
        turned = multiply(yawed(yaw), old_turns[:, number])
        tilt, spin = (rotate(inverse(turned[-1]), g) for g in gaps(turned, new_turns[:, number]))
        tilts = from_rotvec(np.multiply.outer(by_time, tilt) + np.multiply.outer(by_speed, spin))
        feet[:, number] = multiply(yawed(by_way * yaw)[:, None], multiply(feet[:, number], tilts))
    sunk = (floor - _foot_heights(before, legs, toes, feet)).max(axis=2)
    toes[..., 1] += np.maximum(sunk, 0) + lifts
    return toes, feet


def _foot_heights(clip: Clip, legs: Sequence[Leg], toes: Floats, feet: Floats) -> Floats:
    """(T, L, 3), the heights of each ankle, toe and toe's tip."""
    tips = {tip.joint: tip.offset for tip in clip.skeleton.tips}
    to_ankle = np.array([-clip.translations[0, leg.toe] * (leg.toe != leg.ankle) for leg in legs])
    to_tip = np.array([tips.get(leg.toe, (0.0, 0.0, 0.0)) for leg in legs])
    marks = (toes + rotate(feet[:, :, 0], to_ankle), toes, toes + rotate(feet[:, :, 1], to_tip))
    return np.stack(marks, axis=2)[..., 1]


def _swing(air: Floats, rate: float) -> tuple[Floats, Floats, Floats]:
    """The `bridge` and an arc over the swing at the join, begun sooner or ended later if short."""
    reach, least = len(air) // 2, max(round(_HALF_SWING_S * rate), 1)
    before, after = (int(np.cumprod(side > 0.2).sum()) for side in (air[:reach][::-1], air[reach:]))
    if before + after < 2 * least:
        before, after = min(max(before, least), reach), min(max(after, least), reach)
    before, after = max(before, 1), max(after, 1)
    phase = np.clip((np.arange(-reach, reach + 1) + before) / (before + after), 0, 1)
    return *bridge(reach, before, after), np.sin(np.pi * phase) ** 1.2 * (phase < 1)


def _step(air: Floats, rate: float, *, late: bool) -> tuple[Floats, Floats]:
    """Shares of the gap for a foot that is down at the join, and an arc if it takes an extra step.

    Two feet that both need one take turns: one before the join, and the `late` one after it.
    """
    crossed = np.arange(len(air) + 1) > len(air) // 2
    weights = air * np.sin(np.pi * (np.arange(len(air)) + 0.5) / len(air))
    if weights.sum() >= _ENOUGH_AIR_S * rate:
        return np.r_[0, np.cumsum(weights)] / weights.sum() - crossed, np.zeros(len(crossed))
    phase = np.clip(np.linspace(0, 2, len(crossed)) - late, 0, 1)
    return ease((phase - 0.15) / 0.7) - crossed, np.sin(np.pi * phase) ** 2

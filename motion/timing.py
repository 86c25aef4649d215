"""Frames that came unevenly: their times, their usual rate, and the same motion at that rate."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from .arrays import Floats
from .rotations import make_continuous
from .take import Joints, Take, Weights

PAUSE_S = 0.5  # A longer wait for a frame is a pause, unless the source is always that slow.
MAX_DRIFT_S = 0.25


def frame_times(take: Take) -> Floats:
    """(T,), seconds from the first frame."""
    return np.arange(len(take)) / take.rate if take.times is None else take.times


def usual_rate(times: Floats) -> float | None:
    """Frames a second outside the pauses, from rising `times` (T,). None if no time passes."""
    steps = np.diff(times)
    steps = steps[steps <= _longest_step(steps)]
    # Six digits, as Unix times hold no more of a frame's length.
    return float(f"{len(steps) / steps.sum():.6g}") if steps.sum() > 1e-9 else None


def drift_s(take: Take) -> float:
    """How early or late a frame would be at worst, if the frames were played at the take's rate."""
    if take.times is None or not len(take):
        return 0.0
    return float(np.abs(take.times - np.arange(len(take)) / take.rate).max())


def steady_length(take: Take) -> int:
    """The number of frames that `at_steady_rate` gives."""
    if take.times is None or drift_s(take) <= MAX_DRIFT_S:
        return len(take)
    return round(float(take.times[-1]) * take.rate) + 1


def at_steady_rate(take: Take) -> Take:
    """The take without `times`, for whatever knows only a rate.

    If no frame would be more than `MAX_DRIFT_S` early or late, the frames stay as they are.
    Otherwise they are interpolated at the take's rate, and all is missing during a pause.
    """
    times = take.times
    if times is None:
        return take
    if drift_s(take) <= MAX_DRIFT_S or len(take) < 2:
        return replace(take, times=None)
    wanted = np.arange(steady_length(take)) / take.rate
    after = np.clip(np.searchsorted(times, wanted), 1, len(times) - 1)
    step = times[after] - times[after - 1]
    share = np.clip((wanted - times[after - 1]) / np.maximum(step, 1e-9), 0, 1)
    nearest = after - (share < 0.5)
    paused = step > _longest_step(np.diff(times))
    absent = paused & (np.abs(times[nearest] - wanted) > 0.5 / take.rate)

    def resample(values: Floats, missing: float) -> Floats:
        result = values[after] - values[after - 1]
        result *= share.reshape(-1, *[1] * (values.ndim - 1))
        result += values[after - 1]
        lone = np.isnan(result)  # Beside a gap there is nothing to blend with.
        lone[paused] = True
        np.copyto(result, values[nearest], where=lone)
        result[absent] = missing
        return result

    def resample_turns(turns: Floats) -> Floats:
        # Between neighbouring frames, a straight blend is as good as a spherical one.
        blend = resample(make_continuous(turns), np.nan)
        return blend / np.linalg.norm(blend, axis=-1, keepdims=True)

    return replace(
        take,
        points=resample(take.points, np.nan),
        confidence=None if take.confidence is None else resample(take.confidence, 0.0),
        filled=None if take.filled is None else take.filled[nearest] & ~absent[:, None],
        weights=take.weights and Weights(take.weights.names, resample(take.weights.values, np.nan)),
        joints=take.joints and Joints(take.joints.skeleton, resample_turns(take.joints.turns)),
        times=None,
    )


def _longest_step(steps: Floats) -> float:
    return max(PAUSE_S, 4 * float(np.median(steps))) if len(steps) else PAUSE_S

"""A whole video as a take."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ...motion import BunrakuError, Frame, Take, Weights
from ...motion.arrays import Floats, Ints
from ...motion.errors import warn
from .models import Progress
from .settings import TrackingSettings
from .tracker import Tracker
from .video_file import VideoFile

LONGEST_HOLD_S = 0.5  # A picture stands in for missing ones no farther from it than this.


def track_video(
    path: str | os.PathLike[str],
    settings: TrackingSettings,
    *,
    progress: Progress | None = None,
    downloading: Progress | None = None,
) -> Take:
    """Track every picture of a video. The take has its rate, and lasts as long.

    Args:
        progress: Told the share of the video that is done.
        downloading: Told the share of the models that has come, if they must be fetched.

    Raises:
        BunrakuError: The video cannot be read, it shows nobody, or tracking is not set up.
    """
    path, frames = Path(path), []
    with VideoFile(path) as video, Tracker(settings, downloading) as tracker:
        for t, picture in video:
            frames.append(tracker.step(picture, t))
            if progress and video.seconds:
                progress(min(t / video.seconds, 1))
    if not any(np.isfinite(frame.points).any() for frame in frames):
        raise BunrakuError(
            f"{path}: no {' or '.join(settings.parts)} can be seen in it. Choose what it shows "
            "with --track body, hands or face, or film closer and in better light."
        )
    take = steady_take(frames, video.rate)
    if len(take) / take.rate < 0.95 * video.seconds - 0.3:
        warn(
            f"{path}: only {len(take) / take.rate:.1f} s of {video.seconds:.1f} s could be read. "
            "The file may be cut off."
        )
    return take


def steady_take(frames: Sequence[Frame], rate: float) -> Take:
    """The nearest frame to each tick of `rate`, since phones film at a rate that varies."""
    times = np.array([frame.t for frame in frames]) - frames[0].t
    ticks, nearest = nearest_to_ticks(times, rate)
    gaps = np.abs(times[nearest] - ticks) > max(LONGEST_HOLD_S, 1 / rate)

    def stack(rows: list, missing: float) -> np.ndarray:
        stacked = np.array(rows, np.float64)[nearest]
        stacked[gaps] = missing
        return stacked

    first = frames[0]
    shapes = [frame.weights.values for frame in frames if frame.weights]
    return Take(
        stack([frame.points for frame in frames], np.nan),
        first.names or (),
        rate,
        links=first.links,
        confidence=stack([frame.confidence for frame in frames], 0),
        weights=first.weights and Weights(first.weights.names, stack(shapes, np.nan)),
    )


def nearest_to_ticks(times: Floats, rate: float) -> tuple[Floats, Ints]:
    """The ticks of `rate` up to the last of `times`, which start at 0, and the nearest to each."""
    ticks = np.arange(round(times[-1] * rate) + 1) / rate
    return ticks, np.searchsorted((times[1:] + times[:-1]) / 2, ticks)

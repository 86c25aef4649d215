"""Several videos on one clock."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np

from ...motion import BunrakuError
from ...motion.errors import warn
from ..files import blaming
from .models import Progress
from .offline import nearest_to_ticks
from .video_file import VideoFile
from .window import Picture

Seen = TypeVar("Seen")


def common_rate(paths: Sequence[Path]) -> float:
    """The highest of the videos' rates. Slower ones are named in a warning."""
    rates = []
    for path in paths:
        with VideoFile(path) as video:
            rates.append(video.rate)
    for path, rate in zip(paths, rates, strict=True):
        if rate < 0.99 * max(rates):
            warn(
                f"{path}: it has {rate:.4g} pictures a second, and another video {max(rates):.4g}. "
                "Its nearest picture stands in for the missing ones."
            )
    return max(rates)


def sample_video(
    path: Path, rate: float, look: Callable[[Picture, float], Seen], progress: Progress
) -> list[Seen]:
    """What `look` makes of each picture and its time, for each tick of `rate` from the first."""
    times, seen = [], []
    with VideoFile(path) as video:
        for t, picture in video:
            times.append(t)
            with blaming(path):
                seen.append(look(picture, t - times[0]))
            progress(min(t / (video.seconds or np.inf), 1))
    if not seen:
        raise BunrakuError(f"{path}: no picture can be read from it. Export it again.")
    return [seen[at] for at in nearest_to_ticks(np.array(times) - times[0], rate)[1]]

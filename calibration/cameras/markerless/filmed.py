"""What comes of triangulating a recording, and the steps that bodies and markers share."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ....capture.tracking.models import Progress
from ....motion import Take
from ....motion.arrays import Floats
from ....motion.errors import warn
from ..camera import Rig
from .offsets import find_offsets


@dataclass(frozen=True, eq=False)
class Filmed:
    """Attributes:
    rig: The C cameras that took part.
    used: (C,), the share of the frames to which each added something.
    residuals_px: (C,), medians, NaN for one that saw nothing.
    offsets_s: (C,), the time in each video at which the take starts.
    """

    take: Take
    rig: Rig
    used: Floats
    residuals_px: Floats
    offsets_s: Floats


def synchronise(
    rig: Rig,
    videos: Mapping[str, Path],
    tracks: Sequence[Floats],
    rate: float,
    *,
    labeled: bool,
    search: bool,
) -> Floats:
    """The offsets of `find_offsets`, or zeros without `search`. Short videos are named."""
    offsets = find_offsets(rig, tracks, rate, labeled=labeled) if search else np.zeros(len(rig))
    ends = np.array([len(track) for track in tracks]) - offsets
    last = np.sort(ends)[-2]
    if offsets.any():
        starts = ", ".join(f"{n} {at / rate:.3f} s" for n, at in zip(videos, offsets, strict=True))
        warn(f"the videos were not started together. The take begins at: {starts}.")
    for path, end in zip(videos.values(), ends, strict=True):
        if end < last - 1.5:
            warn(f"{path}: it ends {(last - end) / rate:.2f} s early. The others go on without it.")
        elif end > last + 1.5:
            warn(f"{path}: its last {(end - last) / rate:.2f} s are in no other video: left out.")
    return offsets


def part_of_progress(progress: Progress | None, part: int, parts: int) -> Progress:
    return lambda share: progress((part + share) / parts) if progress else None

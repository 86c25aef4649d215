"""Videos of bright markers from several cameras, as an unlabeled take."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from ....capture.tracking.models import Progress
from ....capture.tracking.sampling import common_rate, sample_video
from ....capture.tracking.window import Picture
from ....motion import BunrakuError
from ....motion.arrays import Floats
from ....motion.errors import warn
from ..camera import Rig
from ..markerless.filmed import Filmed, part_of_progress, synchronise
from ..markerless.offsets import aligned
from ..rig_files.footage import Framing, framings
from .blobs import THRESHOLD, Mask, find_blobs
from .cloud import Matcher
from .offline import padded, track_blobs

TRIED_FRAMES = 12


def triangulate_markers(
    rig: Rig,
    videos: Mapping[str, Path],
    *,
    sync: bool = True,
    threshold: int = THRESHOLD,
    mask_s: float = 0.0,
    tolerance_px: float | None = None,
    progress: Progress | None = None,
) -> Filmed:
    """The cloud of the blobs in `videos`, by camera name.

    Args:
        mask_s: What stands in each video for its first so many seconds is a reflection.
    """
    rig, rate = rig.select(videos), common_rate(list(videos.values()))
    tracks, ways = [], []
    for at, (camera, path) in enumerate(zip(rig, videos.values(), strict=True)):

        def look(picture: Picture, _: float, at: int = at) -> Floats:
            if len(ways) == at:
                ways.append(framings(rig[at], (picture.shape[1], picture.shape[0])))
            return find_blobs(picture, threshold)

        seen = sample_video(path, rate, look, part_of_progress(progress, at, len(rig)))
        mask = Mask.of_standing(seen[: round(mask_s * rate)])
        tracks.append(padded([mask.apply(blobs) for blobs in seen]))
        if not tracks[-1].size:
            warn(f"{path}: camera '{camera.name}' sees no marker. Try a lower --threshold.")
    chosen = _choose_turns(rig, ways, tracks)
    for camera, path, framing in zip(rig, videos.values(), chosen, strict=True):
        if remark := framing.remark(camera):
            warn(f"{path}: {remark}")
    tracks = [framing.to_camera(track) for framing, track in zip(chosen, tracks, strict=True)]
    offsets = synchronise(rig, videos, tracks, rate, labeled=False, search=sync)
    filmed = track_blobs(rig, aligned(tracks, offsets, labeled=False), rate, tolerance_px, None)
    if not filmed.take.names:
        raise BunrakuError(
            f"no two of {', '.join(path.name for path in videos.values())} show the same marker. "
            "Check that each is named after its own camera, and try another --threshold."
        )
    return replace(filmed, offsets_s=offsets / rate)


def _choose_turns(
    rig: Rig, ways: Sequence[tuple[Framing, Framing]], tracks: Sequence[Floats]
) -> list[Framing]:
    """Videos that lie on their side are turned the way in which the most blobs match."""
    matcher = Matcher(rig)
    frames = np.linspace(0, min(map(len, tracks)) - 1, TRIED_FRAMES).astype(int)

    def matches(chosen: list[Framing]) -> int:
        views = [way.to_camera(track[frames]) for way, track in zip(chosen, tracks, strict=True)]
        return sum((matcher.match(blobs).views ** 2).sum() for blobs in zip(*views, strict=True))

    sideways = [at for at, (way, _) in enumerate(ways) if way.turns]
    starts = [[pair[way if pair[0].turns else 0] for pair in ways] for way in (0, 1)]
    chosen = max(starts, key=matches) if sideways else starts[0]
    for at in sideways * 2:
        chosen = max(([*chosen[:at], way, *chosen[at + 1 :]] for way in ways[at]), key=matches)
    return chosen

"""Videos of one performer from several cameras, as a take."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

import numpy as np

from ....capture.tracking.models import Progress
from ....capture.tracking.names import layout
from ....capture.tracking.sampling import common_rate, sample_video
from ....capture.tracking.window import Picture
from ....motion import BunrakuError, Take
from ....motion.arrays import Floats, median_of_known
from ....motion.errors import warn
from ..camera import Rig
from ..rig_files.reading import has_floor
from .filmed import Filmed, part_of_progress, synchronise
from .fusing import exchanged_views, fuse
from .offsets import aligned
from .view import BodyView

SURE = 0.5  # Landmarks that time the videos have this confidence.
ASTRAY = 0.2  # A view that is rejected in this share of the frames is tracked again, and guided.


def triangulate_body(
    rig: Rig,
    videos: Mapping[str, Path],
    *,
    sync: bool = True,
    progress: Progress | None = None,
    downloading: Progress | None = None,
) -> Filmed:
    """The 33 landmarks of the person whom most of `videos`, by camera name, show.

    Raises:
        BunrakuError: A video cannot be read or does not fit its camera, or no two show one person.
    """
    floor, rig, paths = has_floor(rig), rig.select(videos), list(videos.values())
    rate = common_rate(paths)

    def track(at: int, guide: Floats | None = None, start_s: float = 0.0) -> Floats:
        def look(picture: Picture, t: float) -> Floats:
            nonlocal before_s
            dt, before_s, frame = t - before_s, t, round((t - start_s) * rate)
            if guide is not None and 0 <= frame < len(guide):
                return view.look(picture, dt, guide[frame])
            return view.look(picture, dt)

        before_s = -1 / rate
        with closing(BodyView(rig[at], floor=floor, downloading=downloading)) as view:
            told = part_of_progress(progress, at, len(rig))
            marks = np.array(sample_video(paths[at], rate, look, told))
        if guide is None and view.framing and (remark := view.framing.remark(rig[at])):
            warn(f"{paths[at]}: {remark}")
        return marks

    tracks = [track(at) for at in range(len(rig))]
    if pair := exchanged_views(rig, aligned(tracks, np.zeros(len(rig)), labeled=True)):
        raise BunrakuError(
            f"{paths[pair[0]]} and {paths[pair[1]]} each fit the other's camera. Exchange their "
            "names."
        )
    sure = [np.where(each[..., 2:] > SURE, each[..., :2], np.nan) for each in tracks]
    offsets = synchronise(rig, videos, sure, rate, labeled=True, search=sync)
    fused = fuse(rig, aligned(tracks, offsets, labeled=True))
    if len(astray := np.flatnonzero(fused.rejected.mean(axis=0) > ASTRAY)) and len(rig) > 2:
        for at in astray.tolist():
            tracks[at] = track(at, fused.points, offsets[at] / rate)
        fused = fuse(rig, aligned(tracks, offsets, labeled=True))

    seeing = np.isfinite(fused.residuals_px)
    if (fused.rejected.sum(axis=0) < 1.5 * ASTRAY * seeing.sum(axis=0)).sum() < 2:
        raise BunrakuError(
            f"no two of {', '.join(path.name for path in paths)} show the same person. Check that "
            "each is named after its own camera, and that the rig has not moved. For bright "
            "markers, add --markers."
        )
    used = (seeing & ~fused.rejected).mean(axis=0)
    for name, path, share, rejected in zip(rig.names, paths, used, fused.rejected.T, strict=True):
        if rejected.mean() > ASTRAY:
            warn(
                f"{path}: it disagrees with the others in {rejected.mean():.0%} of the frames, and "
                f"is left out there. Camera '{name}' may have been moved, or this is not its video."
            )
        elif not share:
            warn(f"{path}: the performer is not found in it.")
    body = layout(("body",))
    take = Take(fused.points, body.names, rate, links=body.links, confidence=fused.confidence)
    return Filmed(take, rig, used, median_of_known(fused.residuals_px.T), offsets / rate)

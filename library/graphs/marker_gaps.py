"""Marker takes with one set of markers and no gap, and a warning for whatever that costs."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress

import numpy as np

from ...motion import BunrakuError, Clip, Skeleton, Take
from ...motion.arrays import Floats, present
from ...motion.errors import warn
from ...motion.fitting.gaps import bridge
from ...motion.rotations import identity
from ...motion.timing import at_steady_rate
from ...motion.wording import listed

_SEEN_SHARE = 0.8
_UNTOLD_S = 0.1  # A shorter gap or loss is not worth a warning.


def sliding(takes: Sequence[Take], names: Sequence[str]) -> list[Clip]:
    """The markers that all takes mostly see, each as a root that only slides."""
    takes = [at_steady_rate(take).markers() for take in takes]
    shared = list(takes[0].names)
    for take, name in zip(takes, names, strict=True):
        if len(take.names) < 3:
            raise BunrakuError(f"{name}: it has under three markers. Leave it out.")
        seen = present(take.points).mean(axis=0) >= _SEEN_SHARE
        shared = [each for each in shared if each in take.names and seen[take.names.index(each)]]
        if len(shared) < max(3, len(takes[0].names) / 2):
            raise BunrakuError(
                f"{name}: only {len(shared)} of the {len(takes[0].names)} markers of {names[0]} "
                "are seen for most of it. Use takes of one marker set, and fill their gaps."
            )
    every = dict.fromkeys(each for take in takes for each in take.names)
    if lost := [each for each in every if each not in shared]:
        warn(f"Left out, as some take hardly sees them: {listed(lost)}.")
    skeleton = Skeleton(tuple(shared), (-1,) * len(shared), np.zeros((len(shared), 3)))
    clips = []
    for take, name in zip(takes, names, strict=True):
        points = take.points[:, [take.names.index(each) for each in shared]]
        points = _gapless(points, take.rate, shared, name)
        clips.append(Clip(skeleton, identity(*points.shape[:2]), points, take.rate, axes=take.axes))
    return clips


def _gapless(points: Floats, rate: float, markers: Sequence[str], name: str) -> Floats:
    """`points` (T, M, 3), filled from their neighbours, less any ends that cannot be."""
    missing = ~present(points)
    if not missing.any():
        return points
    from ...calibration.cleaning import fill

    # Under names of their own, since it would pass over points without a label.
    points = fill(Take(points, tuple(f"m{at}" for at in range(len(markers))), rate)).points
    seen = present(points)
    start, stop = seen.argmax(axis=0).max(), len(seen) - seen[::-1].argmax(axis=0).max()
    if gappy := list(compress(markers, missing[start:stop].sum(axis=0) > _UNTOLD_S * rate)):
        warn(f"{name}: gaps were filled in {listed(gappy)}.")
    if len(seen) - (stop - start) > _UNTOLD_S * rate:
        absent = list(compress(markers, ~(seen[0] & seen[-1])))
        warn(
            f"{name}: only {start / rate:.1f} to {stop / rate:.1f} s of {len(seen) / rate:.1f} s "
            f"is used, as the rest lacks {listed(absent)}. Fill those gaps to keep it all."
        )
    return np.stack([bridge(marker)[start:stop] for marker in points.swapaxes(0, 1)], axis=1)

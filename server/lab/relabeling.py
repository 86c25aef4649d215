"""Giving a picked point another name, or none."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ...motion import BunrakuError
from ...motion.arrays import Floats, Ints, present
from .draft import Draft, packed

REACH_M = 0.02  # How far from its expected place a point may be in the next frame,
REACH_M_S = 1.5  # and how much further for each second since it was last seen.
LOST_AFTER_S = 0.05


def relabeled(draft: Draft, frame: int, point: int, name: str, span: slice) -> Draft:
    """Within `span`, the point that has this index at `frame` becomes the marker `name`.

    A marker trades places with the one that has the name. An unused point is followed through
    the frames, and what had the name there becomes unused. No measured point is ever lost.
    """
    count = len(draft.take.names)
    if point >= count and not present(draft.unused[frame, point - count :][:1]).any():
        raise BunrakuError(f"frame {frame} has no point {point}. Pick the point again.")
    if point >= count and not (name and span.start <= frame < span.stop):
        raise BunrakuError("an unlabeled point needs a name, and frames that include its own.")
    names = draft.take.names
    if name and name not in names:
        if len(draft.subjects) > 1 and name.rpartition(":")[0] not in draft.subjects:
            raise BunrakuError(f"say whose marker it is, as in {draft.subjects[0]}:{name}.")
        names = (*names, name)
    extra = ((0, 0), (0, len(names) - count))
    points = np.pad(draft.take.points, (*extra, (0, 0)), constant_values=np.nan)
    filled, unused = np.pad(draft.filled, extra), draft.unused

    if point >= count:
        marker, unused = names.index(name), unused.copy()
        frames, places = _follow(unused, frame, point - count, span, draft.take.rate)
        displaced = np.where(filled[frames, marker, None], np.nan, points[frames, marker])
        points[frames, marker], filled[frames, marker] = unused[frames, places], False
        unused[frames, places] = displaced
    elif name:
        pair = [point, names.index(name)]
        points[span, pair], filled[span, pair] = points[span, pair[::-1]], filled[span, pair[::-1]]
    else:
        freed = np.full((len(points), 1, 3), np.nan)
        freed[span, 0] = np.where(filled[span, point, None], np.nan, points[span, point])
        unused = np.concatenate([unused, freed], axis=1)
        points[span, point], filled[span, point] = np.nan, False

    take = replace(draft.take, points=points, names=names, filled=filled)
    if take.is_unlabeled(len(names) - 1):
        raise BunrakuError(f"'{name}' is how an unlabeled point is named. Choose another name.")
    if point < count and not draft.subjects and not present(points[:, point]).any():
        take = take.select([at for at in range(len(names)) if at != point])  # It was renamed.
    return replace(draft, take=take, unused=packed(unused))


def _follow(cloud: Floats, frame: int, place: int, span: slice, rate: float) -> tuple[Ints, Ints]:
    """The frames in which one point of `cloud` (T, U, 3) goes on both ways, and its places."""
    found = {frame: place}
    for way, stop in ((1, span.stop), (-1, span.start - 1)):
        last, position, velocity = frame, cloud[frame, place], np.zeros(3)
        for at in range(frame + way, stop, way):
            steps = abs(at - last)
            if steps > max(LOST_AFTER_S * rate, 1):
                break
            away = np.linalg.norm(cloud[at] - position - steps * velocity, axis=1)
            nearest = int(np.nan_to_num(away, nan=np.inf).argmin())
            if away[nearest] < REACH_M + REACH_M_S * steps / rate:
                velocity = (cloud[at, nearest] - position) / steps
                found[at], last, position = nearest, at, cloud[at, nearest]
    return np.array(list(found)), np.array(list(found.values()))

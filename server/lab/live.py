"""A performer's newest cloud, for the Lab page."""

from __future__ import annotations

import asyncio
import itertools
import re
from collections import deque

import numpy as np
from fastapi import WebSocket

from ...calibration.marker_path import MarkerPath
from ...calibration.subject import side_by_side
from ...motion import Frame, Take
from ...motion.arrays import Bools, Floats, present
from ..messages.lab import LiveCloud
from ..performing.performer import LivePerformer
from ..performing.pipeline import Pipeline
from .sticks import sticks

RATE = 30
TELL_EVERY = 15  # Frames between two figures. Each is the mean of twice as many.
STICKS_EVERY = 90
TRIES = 8
Parts = tuple[tuple[str, ...], Floats, Bools, int]
_PASSWORD = re.compile(r"(?<=://)[^/]*@")


async def send_clouds(socket: WebSocket, performer: LivePerformer) -> None:
    """The newest frame wins: a slow page only gets fewer."""
    counts: deque[tuple[int, int]] = deque(maxlen=2 * TELL_EVERY)
    poses: deque[Floats] = deque(maxlen=100)
    last, names, links, silence = None, (), [], 0
    for tick in itertools.count():
        await asyncio.sleep(1 / RATE)
        raw, parts = await _newest(performer.runner.pipeline)
        silence = silence + 1 if raw is last else 0
        last, message, renamed = raw, None, False
        if raw and not silence and parts:
            labels, points, filled, count = parts
            if renamed := labels != names:
                names, links = labels, list(raw.links)
                poses.clear()
                counts.clear()
            counts.append((count, int((present(points) & ~filled)[: len(names)].sum())))
            if renamed or tick % 5 == 0:
                poses.append(points[: len(names)])
            if not raw.links and (renamed or tick % STICKS_EVERY == 0):
                links = await asyncio.to_thread(sticks, names, _examples(performer, names, poses))
            message = points.astype("<f4").tobytes() + filled.tobytes()
        elif silence == RATE:
            message = b""
            counts.clear()
        if renamed or tick % TELL_EVERY == 0:
            seen, labeled = np.mean(counts, axis=0) if counts else (0, 0)
            cloud = LiveCloud(
                names=list(names),
                links=links,
                subjects=[subject.name for subject in performer.subjects],
                source=_PASSWORD.sub("", performer.feed.spec),
                points=seen,
                percent_labeled=100 * labeled / len(names) if names else None,
            )
            await socket.send_text(cloud.model_dump_json())
        if message is not None:
            await socket.send_bytes(message)


async def _newest(pipeline: Pipeline) -> tuple[Frame | None, Parts | None]:
    for _ in range(TRIES):
        if (raw := pipeline.raw) is None:
            break
        if parts := _parts(raw, pipeline.markers):
            return raw, parts
        await asyncio.sleep(0.001)
    return pipeline.raw, None


def _parts(raw: Frame, markers: MarkerPath | None) -> Parts | None:
    """The names, their points and then the unlabeled ones, which were filled, and the count."""
    rest = present(raw.points)
    count = int(rest.sum())
    if markers:
        names, labeled, used = tuple(markers.names), markers.points, markers.indices
        mine = used >= 0
        if used.max(initial=-1) >= len(rest) or not np.allclose(
            raw.points[used[mine]], labeled[mine], atol=1e-6
        ):
            return None  # The runner has the frame, but has yet to label it.
    else:
        take = Take(raw.points[None], raw.names, 1) if raw.names else None
        every = range(len(rest)) if take else ()
        used = np.array([at for at in every if take and not take.is_unlabeled(at)], int)
        names, labeled = take.select(used.tolist()).names if take else (), raw.points[used]
    rest[used[used >= 0]] = False
    filled = np.pad((used < 0) & present(labeled), (0, int(rest.sum())))
    return names, np.concatenate([labeled, raw.points[rest]]), filled, count


def _examples(performer: LivePerformer, names: tuple[str, ...], poses: deque[Floats]) -> Floats:
    subjects = performer.subjects
    known = subjects and sum(len(each.names) for each in subjects) == len(names)
    return side_by_side(subjects) if known else np.array(poses)

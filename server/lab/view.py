"""A draft as the page sees it: a small sheet of JSON, and bytes for all that grows with time."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...motion import BunrakuError, Take
from ...motion.arrays import Bools, present
from ..messages.lab import Channel, Sheet
from .draft import Draft
from .history import History
from .sticks import sticks

MOST_FRAMES = 5000  # In one answer.
PLOT_BINS = 1200


@dataclass(frozen=True, eq=False)
class View:
    """Attributes:
    points: (T, width, 3), metres.
    spans: (N, 4): a marker, a start, an end, and 0 for a gap or 1 for a filled span.
    analog: (S, C).
    """

    sheet: Sheet
    points: NDArray[np.float32]
    spans: NDArray[np.uint32]
    analog: NDArray[np.float32]
    samples_a_frame: float

    def frames(self, start: int, end: int) -> bytes:
        return self.points[start : min(end, start + MOST_FRAMES)].tobytes()

    def envelope(self, channel: int, start: int, end: int) -> bytes:
        """The low and the high of each of some even parts of these frames."""
        if channel >= self.analog.shape[1]:
            raise BunrakuError(f"The take has no channel {channel}.")
        first, last = (
            round(min(at, len(self.points)) * self.samples_a_frame) for at in (start, end)
        )
        if not len(values := self.analog[first:last, channel]):
            return b""
        edges = np.linspace(0, len(values), min(len(values), PLOT_BINS), endpoint=False).astype(int)
        bounds = np.fmin.reduceat(values, edges), np.fmax.reduceat(values, edges)
        return np.stack(bounds, axis=1).tobytes()


def view_of(name: str, revision: str, draft: Draft, history: History) -> View:
    take, analog, clock = draft.take, draft.take.analog, draft.take.timecode
    missing, filled = gap_spans(draft), _spans(draft.filled, 1)
    points = np.concatenate([take.points, draft.unused], axis=1, dtype="<f4")
    channels = zip(analog.names, analog.units, strict=True) if analog else ()
    sheet = Sheet(
        name=name,
        revision=revision,
        frames=len(take),
        rate=take.rate,
        timecode_s=_clock_s(take),
        timecode_rate=clock.rate if clock and clock.rate >= 1 else 30,
        drop_frame=bool(clock and clock.drop_frame),
        names=list(take.names),
        width=points.shape[1],
        links=list(take.links) or sticks(take.names, take.points),
        subjects=list(draft.subjects),
        percent_labeled=draft.percent_labeled,
        percent_filled=100 * int(draft.filled.sum()) / max(draft.filled.size, 1),
        unused_points=draft.unused_points,
        gaps=len(missing),
        channels=[Channel(name=name, unit=unit) for name, unit in channels],
        events=[(round(e.t * take.rate), f"{e.context} {e.label}".strip()) for e in take.events],
        edits=history.edits,
        applied=history.applied,
        warnings=[],
    )
    values = analog.values.astype("<f4") if analog else np.empty((0, 0), "<f4")
    ratio = analog.rate / take.rate if analog else 0
    return View(sheet, points, np.concatenate([missing, filled]), values, ratio)


def gap_spans(draft: Draft) -> NDArray[np.uint32]:
    return _spans(~present(draft.take.points), 0)


def timecode_text(take: Take) -> str:
    """The studio clock's own reading, which a crop does not change."""
    if not (clock := take.timecode):
        return ""
    return "{:02}:{:02}:{:02}{}{:02}".format(
        *clock.reading[:3], ":;"[clock.drop_frame], clock.reading[3]
    )


def _spans(mask: Bools, kind: int) -> NDArray[np.uint32]:
    markers, edges = np.nonzero(np.diff(mask.T, axis=1, prepend=False, append=False))
    columns = markers[::2], edges[::2], edges[1::2], np.full(len(edges) // 2, kind)
    return np.stack(columns, axis=1).astype("<u4")


def _clock_s(take: Take) -> float | None:
    if not (clock := take.timecode) or clock.rate < 1:
        return None
    (hours, minutes, seconds, frames), whole = clock.reading, round(clock.rate)
    minutes += 60 * hours
    skipped = round(whole / 15) * (minutes - minutes // 10) if clock.drop_frame else 0
    since = (take.first_frame - clock.capture_frame) / take.rate * clock.rate
    return (60 * minutes + seconds + (frames - skipped + since) / whole) % 86_400

"""The columns of events. Their places are stored from the ball's, which they mostly share."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from ..record import AWAY, EVENT, NOBODY, BodyPart, EventType, Outcome, Technique
from .container import Columns, Header
from .movement import Places
from .states import renumber

Events = NDArray[np.void]

EVENT_WORDS = {"type": EventType, "outcome": Outcome, "body": BodyPart, "technique": Technique}
_WHO = ("side", "player", "other")
_PLACES = ("x", "y", "z", "end_x", "end_y", "end_z")
_GRID_M = 0.1


def encode_events(events: Events, ball: Places) -> Columns:
    """`ball` is (T, 3), as the log will give it back."""
    columns = {name: events[name] for name in (*EVENT_WORDS, *_WHO)}
    columns["gap"] = np.diff(events["tick"], prepend=0)
    columns["ticks"] = events["end_tick"] - events["tick"]
    columns["known"] = np.zeros(len(events), np.int64)
    for bit, name in enumerate(_PLACES):
        offsets = events[name] - _ball_then(events, ball, bit)
        known = np.isfinite(offsets)
        columns["known"] |= known << bit
        columns[name] = np.rint(offsets[known] / _GRID_M)
    return {f"event.{name}": column.astype(np.int64) for name, column in columns.items()}


def decode_events(header: Header, columns: Columns, ball: Places, shirts: int) -> Events:
    ticks = columns["event.gap"].cumsum()
    if ((ticks < 0) | (ticks >= len(ball))).any():
        raise ValueError("an event is outside the match")
    events = np.zeros(len(ticks), EVENT)
    events["tick"], events["end_tick"] = ticks, ticks + columns["event.ticks"]
    for name, kind in EVENT_WORDS.items():
        events[name] = renumber(columns[f"event.{name}"], name, header, kind)
    for name, last in zip(_WHO, (AWAY, shirts - 1, shirts - 1), strict=True):
        events[name] = who = columns[f"event.{name}"]
        if ((who < NOBODY) | (who > last)).any():
            raise ValueError("an event names somebody who did not play")
    for bit, name in enumerate(_PLACES):
        offsets = np.full(len(events), np.nan)
        offsets[columns["event.known"] >> bit & 1 == 1] = columns[f"event.{name}"] * _GRID_M
        events[name] = _ball_then(events, ball, bit) + offsets
    return events


def _ball_then(events: Events, ball: Places, place: int) -> Places:
    ticks = events["tick" if place < 3 else "end_tick"]
    return ball[np.clip(ticks, 0, len(ball) - 1), place % 3]

"""A match as plain tables, in the record's own metres and axes."""

from __future__ import annotations

import math
from collections.abc import Iterator
from enum import IntEnum
from pathlib import Path

import numpy as np

from ..record import (
    NOBODY,
    RATE,
    SIDES,
    Behaviour,
    Group,
    LineGoal,
    MatchRecord,
    Role,
    Strategy,
)
from ..teams import Line
from .cells import cells, write_cells, write_rows
from .events import EVENT_WORDS
from .states import States, words_of

_MAIN_TYPES = "pass shot goal tackle foul yellow red offside substitution"
_RESTARTS = "kick_off throw_in goal_kick corner free_kick penalty"
_USUAL = {*_MAIN_TYPES.split(), *_RESTARTS.split()}
_COLUMNS = ("t", "period", "team", "player", "type", "outcome", "x", "y", "end_x", "end_y")
_DETAILS = ("end_t", "z", "end_z", "body", "technique", "other_team", "other_player")


def export_csv(record: MatchRecord, folder: Path, stem: str, *, detail: bool = False) -> list[Path]:
    """`detail` adds the minor events, more about each event, and a table of intentions."""
    tracking, events, intentions = (
        folder / f"{stem}.{part}.csv" for part in ("tracking", "events", "intentions")
    )
    _write_tracking(tracking, record)
    columns = _COLUMNS + _DETAILS if detail else _COLUMNS
    chosen = (row for row in _events(record) if detail or row["type"] in _USUAL)
    write_rows(events, [columns, *([row[name] for name in columns] for row in chosen)])
    if not detail:
        return [tracking, events]
    write_rows(
        intentions, [("t", "period", "team", "agent", "tier", "intention"), *_changes(record)]
    )
    return [tracking, events, intentions]


def _write_tracking(path: Path, record: MatchRecord) -> None:
    rows = len(record.period)
    order = sorted(range(len(record.shirts)), key=record.shirts.__getitem__)
    people = [f"{SIDES[side]}_{shirt}" for side, shirt in sorted(record.shirts)] + ["referee"]
    heading = ["t", "period", "in_play", "ball_x", "ball_y", "ball_z"]
    heading += [f"{person}_{axis}" for person in people for axis in "xy"]
    places = [record.ball, record.players.take(order, axis=1).reshape(rows, -1), record.referee]
    blocks = [
        cells(np.arange(rows) / RATE, 1),
        cells(np.column_stack([record.period, record.in_play])),
        cells(np.concatenate(places, axis=1), 2),
    ]
    write_cells(path, [heading], blocks)


def _events(record: MatchRecord) -> Iterator[dict[str, object]]:
    words = {name: words_of(kind) for name, kind in EVENT_WORDS.items()}
    who = {NOBODY: ("", "")} | {
        column: (SIDES[side], shirt) for column, (side, shirt) in enumerate(record.shirts)
    }
    for values in record.events.tolist():
        event = dict(zip(record.events.dtype.names or (), values, strict=True))
        team = "" if event["side"] == NOBODY else SIDES[event["side"]]
        actor, other = who[event["player"]], who[event["other"]]
        if actor[0] != team:  # An own goal: its scorer's shirt would name one of the wrong team.
            actor, other = who[NOBODY], actor if actor[0] else other
        row: dict[str, object] = {
            "t": f"{event['tick'] / RATE:.1f}",
            "end_t": f"{event['end_tick'] / RATE:.1f}",
            "period": record.period[event["tick"]],
            "team": team,
            "player": actor[1],
            "other_team": other[0],
            "other_player": other[1],
        }
        for name, listed in words.items():
            row[name] = "" if listed[event[name]] == "none" else listed[event[name]]
        for name in ("x", "y", "z", "end_x", "end_y", "end_z"):
            row[name] = "" if math.isnan(event[name]) else f"{event[name]:z.2f}"
        yield row


def _changes(record: MatchRecord) -> list[tuple[object, ...]]:
    """A row each time that an agent's intention changes, in order of time."""
    changes = []
    for side, agent, tier, kind, states in _agents(record):
        words = words_of(kind)
        ticks = np.flatnonzero(np.diff(states.astype(np.int16), prepend=-1))
        for tick, state in zip(ticks.tolist(), states[ticks].tolist(), strict=True):
            changes.append((tick, SIDES[side], agent, tier, words[state]))
    changes.sort(key=lambda change: change[0])
    return [(f"{tick / RATE:.1f}", record.period[tick], *rest) for tick, *rest in changes]


def _agents(record: MatchRecord) -> Iterator[tuple[int, object, str, type[IntEnum], States]]:
    for side in range(2):
        yield side, "team", "strategy", Strategy, record.strategies[:, side]
        yield side, "team", "group", Group, record.groups[:, side]
        for line in (Line.DEFENCE, Line.MIDFIELD, Line.ATTACK):
            yield side, line.word, "goal", LineGoal, record.line_goals[:, side, line]
    if record.roles is not None and record.behaviours is not None:
        for column, (side, shirt) in enumerate(record.shirts):
            yield side, shirt, "role", Role, record.roles[:, column]
            yield side, shirt, "behaviour", Behaviour, record.behaviours[:, column]

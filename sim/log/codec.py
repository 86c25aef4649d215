"""A match as the bytes of its log, and of its side file. See docs/reference/match-log.md."""

from __future__ import annotations

import dataclasses
import zlib
from typing import get_args

import numpy as np

from ...motion import BunrakuError
from ..record import (
    RATE,
    SHOOT_OUT,
    Behaviour,
    Group,
    LineGoal,
    MatchRecord,
    Role,
    Strategy,
    Weather,
)
from ..teams import Team
from .container import pack, refusing_damage, unpack
from .curves import Spacing
from .events import EVENT_WORDS, decode_events, encode_events
from .movement import SPACING, decode_ball, decode_people, encode_ball, encode_people
from .performers import decode_spells, encode_spells
from .states import decode_intentions, decode_runs, encode_runs, words_of

_MOST_ROWS = 4 * 3600 * RATE
_TEAM_TIERS = {
    "strategies": (Strategy, (2,)),
    "line_goals": (LineGoal, (2, 3)),
    "groups": (Group, (2,)),
}
_PLAYER_TIERS = {"roles": Role, "behaviours": Behaviour}


def encode_match(record: MatchRecord) -> bytes:
    """Players come back within 0.25 m, the ball and events within 0.1 m, and all else exactly."""
    rows = len(record.period)
    if not np.isfinite(record.ball).all():
        raise ValueError("The ball of a match must have a place in every row.")
    people = np.concatenate([record.players, record.referee[:, None]], axis=1)
    columns = encode_runs("period", record.period) | encode_runs("in_play", record.in_play)
    columns |= encode_people(people, record.period) | encode_ball(record.ball)
    columns |= encode_events(record.events, decode_ball(columns, rows))
    for name in _TEAM_TIERS:
        columns |= encode_runs(name, getattr(record, name))
    kinds = EVENT_WORDS | {name: kind for name, (kind, _) in _TEAM_TIERS.items()}
    header = {
        "rows": rows,
        "seed": int(record.seed),
        "weather": record.weather,
        "cup": bool(record.cup),
        "teams": [team.model_dump(mode="json", exclude_none=True) for team in record.teams],
        "shirts": [[int(side), int(shirt)] for side, shirt in record.shirts],
        "spacing": SPACING._asdict(),
        "words": {name: words_of(kind) for name, kind in kinds.items()},
    }
    spells, poses = encode_spells(record.spells)
    return pack("match", header | spells, columns | poses)


def decode_match(log: bytes) -> MatchRecord:
    with refusing_damage():
        header, columns = unpack("match", log)
        rows, spacing = header["rows"], Spacing(**header["spacing"])
        home, away = (Team.model_validate(team) for team in header["teams"])
        shirts = tuple((side, shirt) for side, shirt in header["shirts"])
        squads = {(side, each.shirt) for side in (0, 1) for each in (home, away)[side].players}
        if not (0 < rows <= _MOST_ROWS and 0 < spacing.ticks <= 10 * RATE):
            raise ValueError("no match has such a size")
        if len(squads & set(shirts)) != len(shirts) or header["weather"] not in get_args(Weather):
            raise ValueError("no match has such shirts or weather")
        if ((columns["period.value"] < 1) | (columns["period.value"] > SHOOT_OUT)).any():
            raise ValueError("no match has such a period")
        people = decode_people(columns, rows, len(shirts) + 1, spacing)
        ball = decode_ball(columns, rows)
        intentions = {
            name: decode_intentions(name, header, columns, kind, (rows, *shape))
            for name, (kind, shape) in _TEAM_TIERS.items()
        }
        return MatchRecord(
            teams=(home, away),
            seed=int(header["seed"]),
            weather=header["weather"],
            cup=bool(header["cup"]),
            shirts=shirts,
            period=decode_runs("period", columns, (rows,)),
            in_play=decode_runs("in_play", columns, (rows,)) == 1,
            ball=ball,
            players=people[:, :-1],
            referee=people[:, -1],
            events=decode_events(header, columns, ball, len(shirts)),
            spells=decode_spells(header, columns),
            first_tick=0,
            **intentions,
        )


def encode_player_intentions(record: MatchRecord, log: bytes) -> bytes:
    """The side file of `log`, for a record that has roles and behaviours."""
    words = {name: words_of(kind) for name, kind in _PLAYER_TIERS.items()}
    columns = {}
    for name in _PLAYER_TIERS:
        columns |= encode_runs(name, getattr(record, name))
    return pack("intentions", {"log": zlib.crc32(log), "words": words}, columns)


def with_player_intentions(record: MatchRecord, log: bytes, side_file: bytes) -> MatchRecord:
    with refusing_damage():
        header, columns = unpack("intentions", side_file)
        if header["log"] != zlib.crc32(log):
            raise BunrakuError(
                "it belongs to another match. Remove it, or simulate again with --intentions."
            )
        intentions = {
            name: decode_intentions(name, header, columns, kind, record.players.shape[:2])
            for name, kind in _PLAYER_TIERS.items()
        }
        return dataclasses.replace(record, **intentions)

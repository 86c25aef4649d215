"""Soccer: the match engine, its teams and its log, and leagues."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from ..motion.lazy import lazy_names

if TYPE_CHECKING:
    from .engine import Match, Pass, Run, Shoot, Tackle, simulate
    from .record import EventType, MatchRecord, Outcome
    from .teams import Tactics, Team, default_teams
else:
    __getattr__, __dir__ = lazy_names(__name__)

__all__ = [
    "EventType",
    "Match",
    "MatchRecord",
    "Outcome",
    "Pass",
    "Run",
    "Shoot",
    "Tackle",
    "Tactics",
    "Team",
    "default_teams",
    "load_match",
    "load_team",
    "save_match",
    "save_team",
    "simulate",
]


def load_team(spec: str | os.PathLike[str]) -> Team:
    """The team of a TOML file, or the built-in one of that name."""
    from .teams import find_team

    return find_team(os.fspath(spec))


def save_team(team: Team, path: str | os.PathLike[str]) -> None:
    from .teams import write_team

    write_team(Path(path), team)


def load_match(path: str | os.PathLike[str]) -> MatchRecord:
    from .log import read_match

    return read_match(Path(path))


def save_match(record: MatchRecord, path: str | os.PathLike[str]) -> None:
    from .log import write_match

    write_match(Path(path), record)

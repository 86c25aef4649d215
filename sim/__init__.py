"""Soccer: the match engine, its teams and its log, and leagues."""

from typing import TYPE_CHECKING

from ..motion.lazy import lazy_names

if TYPE_CHECKING:
    from .engine import Match, Pass, Run, Shoot, Tackle, simulate
    from .log import load_match, save_match
    from .record import EventType, MatchRecord, Outcome
    from .teams import Tactics, Team, default_teams, load_team, save_team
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

"""Players, skills, tactics and teams."""

from .builtin import BUILT_IN, built_in_team, default_teams
from .formations import FORMATIONS, Line, Slot
from .player import SKILLS, Level, Player, Position, Skills
from .tactics import (
    AttackSide,
    Duties,
    Holding,
    Mentality,
    Passing,
    Rule,
    Score,
    Shooting,
    Tactics,
)
from .team import Kit, Team

__all__ = [
    "BUILT_IN",
    "FORMATIONS",
    "SKILLS",
    "AttackSide",
    "Duties",
    "Holding",
    "Kit",
    "Level",
    "Line",
    "Mentality",
    "Passing",
    "Player",
    "Position",
    "Rule",
    "Score",
    "Shooting",
    "Skills",
    "Slot",
    "Tactics",
    "Team",
    "built_in_team",
    "default_teams",
]

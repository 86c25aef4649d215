"""Players, skills, tactics and teams."""

from .builtin import BUILT_IN, built_in_team, default_teams
from .formations import FORMATIONS, Line, Slot
from .player import SKILLS, Level, Player, Position, Skills
from .season import read_season
from .selection import pick_team, strength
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
from .team_file import load_team, parse_team, save_team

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
    "load_team",
    "parse_team",
    "pick_team",
    "read_season",
    "save_team",
    "strength",
]

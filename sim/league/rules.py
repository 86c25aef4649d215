"""How a competition is played and decided."""

from __future__ import annotations

from typing import Annotated, Literal

from ..teams.values import Value, within

Kind = Literal["league", "groups", "knockout"]
TieBreak = Literal["goal_difference", "goals_for", "head_to_head", "away_goals", "wins", "play_off"]
Stage = Literal["table", "play_off", "knockout"]
Status = Literal["waiting", "played", "home_forfeit", "away_forfeit"]

WEEK = 7 * 24 * 3600
LONGEST_WAIT = 53 * WEEK
WIN, DRAW = 3, 1
FORFEIT_GOALS = 3


class Rules(Value):
    kind: Kind = "league"
    """Everybody meets everybody; or that in groups, and then a knockout; or a knockout alone."""
    legs: Annotated[int, within(1, 4)] = 2
    """How often two clubs of a league or a group meet. A knockout tie is one match."""
    groups: Annotated[int, within(1, 26)] = 2
    """How many groups, if it has groups."""
    advance: Annotated[int, within(1, 32)] = 2
    """How many of each group reach the knockout."""
    tie_breaks: tuple[TieBreak, ...] = ("goal_difference", "goals_for", "head_to_head", "play_off")
    """In order, between clubs that are level on points. After them the higher seed is first."""
    every: Annotated[int, within(1, LONGEST_WAIT)] = WEEK
    """Seconds from one round to the next."""

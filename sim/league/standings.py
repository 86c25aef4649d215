"""A table from results: 3 points a win, 1 a draw, and then the tie-breaks in their order."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .rules import DRAW, WIN, Stage, Status, TieBreak


class Game(NamedTuple):
    """A row of `fixtures`."""

    id: int
    competition_id: int
    round: int
    stage: Stage
    home_id: int
    away_id: int
    due: int
    status: Status
    home_goals: int | None = None
    away_goals: int | None = None
    home_kicks: int | None = None
    away_kicks: int | None = None
    extra_time: bool | None = None

    @property
    def winner(self) -> int | None:
        home = (self.home_goals or 0, self.home_kicks or 0)
        away = (self.away_goals or 0, self.away_kicks or 0)
        return None if home == away else self.home_id if home > away else self.away_id


@dataclass
class Tally:
    club: int
    results: str = ""  # W, D or L for each match, oldest first
    goals_for: int = 0
    goals_against: int = 0
    away_goals: int = 0
    behind_on: TieBreak | None = None  # what puts it below a club with the same points

    @property
    def points(self) -> int:
        return WIN * self.results.count("W") + DRAW * self.results.count("D")

    @property
    def goal_difference(self) -> int:
        return self.goals_for - self.goals_against

    @property
    def wins(self) -> int:
        return self.results.count("W")


def rank(
    clubs: Sequence[int], games: Iterable[Game], tie_breaks: Sequence[TieBreak]
) -> list[list[Tally]]:
    """Top first. Each inner list holds clubs that nothing separates, in the order of `clubs`."""
    over = [game for game in games if game.status != "waiting"]
    over.sort(key=lambda game: (game.due, game.round))
    places = _split(list(_tally(clubs, over).values()), None, over)
    for tie_break in tie_breaks:
        places = [part for level in places for part in _split(level, tie_break, over)]
    return places


def _split(level: list[Tally], by: TieBreak | None, games: list[Game]) -> list[list[Tally]]:
    if len(level) == 1:
        return [level]
    clubs = [each.club for each in level]
    if by == "head_to_head":
        among = _tally(clubs, games).values()
        merit = {each.club: (each.points, each.goal_difference, each.goals_for) for each in among}
    elif by == "play_off":
        winners = [game.winner for game in games if game.stage == "play_off"]
        merit = {club: (winners.count(club),) for club in clubs}
    else:
        merit = {each.club: (getattr(each, by or "points"),) for each in level}
    above, level[0].behind_on = level[0].behind_on, None
    ordered = sorted(level, key=lambda each: merit[each.club], reverse=True)
    parts = [list(part) for _, part in itertools.groupby(ordered, lambda each: merit[each.club])]
    for part in parts:
        part[0].behind_on = above if part is parts[0] else by
    return parts


def _tally(clubs: Sequence[int], games: list[Game]) -> dict[int, Tally]:
    """Over the games among these clubs."""
    tallies = {club: Tally(club) for club in clubs}
    for game in games:
        if game.stage == "table" and game.home_id in tallies and game.away_id in tallies:
            home, away = game.home_goals or 0, game.away_goals or 0
            for club, scored, conceded in ((game.home_id, home, away), (game.away_id, away, home)):
                tally = tallies[club]
                tally.results += "W" if scored > conceded else "L" if scored < conceded else "D"
                tally.goals_for += scored
                tally.goals_against += conceded
            tallies[game.away_id].away_goals += away
    return tallies

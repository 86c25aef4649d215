"""Storing each result once, and what a manager may do about a match."""

from __future__ import annotations

from typing import Literal

import sqlalchemy as sa

from ...motion import BunrakuError
from ..log import decode_match
from .club import load_club
from .competitions import checked_due, move_on
from .database import Database, change, fetch
from .errors import NotInLeagueError
from .matches import Engine, Job, Report, play_match
from .rules import FORFEIT_GOALS
from .schema import clubs, competitions, fixtures, goals, logs
from .standings import Game

Side = Literal["home", "away"]


def store_result(db: Database, league: int, game: Game, outcome: Report | Side) -> bool:
    """A match's report, or the side that forfeits. All of it is stored, or nothing is.

    False if the fixture is no longer waiting for that time: it has a result, or was delayed.
    """
    with db.changing(league) as connection:
        if Game(*fetch(connection, fixtures, game.id)) != game:
            return False
        if isinstance(outcome, Report):
            _store_match(connection, game, outcome)
            played, seed = outcome.played, outcome.seed
        else:
            home, away = (0, FORFEIT_GOALS) if outcome == "home" else (FORFEIT_GOALS, 0)
            status = f"{outcome}_forfeit"
            change(connection, fixtures, game.id, status=status, home_goals=home, away_goals=away)
            played, seed = [[], []], 0
        for side, appearances in zip((game.home_id, game.away_id), played, strict=True):
            club = load_club(connection, side)
            if not appearances and len(club.available()) >= 11:
                continue  # A forfeit serves no ban, unless the club could never play again.
            fitness = club.fitness.after_match(appearances, club.orders.training, str(seed))
            change(connection, clubs, side, fitness=fitness.model_dump_json())
        move_on(connection, game.competition_id)
    return True


def forfeit(db: Database, fixture: int, side: Side) -> None:
    """That side cannot play, and loses 0-3."""
    league, game = _waiting(db, fixture)
    if not store_result(db, league, game, side):
        raise BunrakuError(f"Match {fixture} has just been played or moved. Look at it again.")


def delay(db: Database, fixture: int, due: float) -> None:
    """Move a match to another time, Unix seconds."""
    league, _ = _waiting(db, fixture)
    with db.changing(league) as connection:
        _check_waiting(Game(*fetch(connection, fixtures, fixture)))
        change(connection, fixtures, fixture, due=checked_due(due))


def get_log(db: Database, fixture: int) -> bytes:
    """The content of a `.match` file."""
    with db.transaction() as connection:
        status = fetch(connection, fixtures, fixture).status
        log = connection.scalar(sa.select(logs.c.log).filter_by(fixture_id=fixture))
    if log is None:
        why = "is yet to be played" if status == "waiting" else "was forfeited"
        raise NotInLeagueError(f"Match {fixture} {why}, so it has no log.")
    return bytes(log)


def rerun(db: Database, fixture: int, *, engine: Engine | None = None) -> bytes:
    """The log of the match played again from its seed, by that day's teams. Nothing changes."""
    record = decode_match(get_log(db, fixture))
    return play_match(Job(*record.teams, record.seed, record.weather, record.cup, engine)).log


def _store_match(connection: sa.Connection, game: Game, report: Report) -> None:
    summary, sides = report.summary, {"home": game.home_id, "away": game.away_id}
    (home, away), (home_kicks, away_kicks) = summary["score"], summary["shoot_out"] or (None, None)
    change(
        connection,
        fixtures,
        game.id,
        status="played",
        home_goals=home,
        away_goals=away,
        home_kicks=home_kicks,
        away_kicks=away_kicks,
        extra_time=summary["extra_time"],
    )
    connection.execute(logs.insert(), {"fixture_id": game.id, "log": report.log})
    scored = [
        {"number": number, "club_id": sides[goal["team"]], "scorer": goal["scorer"] or ""}
        | {"minute": goal["minute"], "own_goal": goal["own_goal"]}
        for number, goal in enumerate(summary["goals"])
    ]
    if scored:
        adding = goals.insert().values(fixture_id=game.id, competition_id=game.competition_id)
        connection.execute(adding, scored)


def _waiting(db: Database, fixture: int) -> tuple[int, Game]:
    with db.transaction() as connection:
        game = Game(*fetch(connection, fixtures, fixture))
        _check_waiting(game)
        return fetch(connection, competitions, game.competition_id).league_id, game


def _check_waiting(game: Game) -> None:
    if game.status != "waiting":
        raise BunrakuError(f"Match {game.id} already has its result, which stands.")

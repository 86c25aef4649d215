"""Which matches are waiting, and each match as pages show it, within a caller's transaction."""

from __future__ import annotations

from collections.abc import Iterable

import sqlalchemy as sa

from . import views
from .competitions import load_games
from .database import fetch
from .draws import Draw
from .schema import clubs, competitions, fixtures
from .standings import Game

_LAST_ROUNDS = ("Final", "Semi-finals", "Quarter-finals")


def next_fixture(connection: sa.Connection, league: int, club: int) -> views.Fixture | None:
    games = waiting_games(connection, league, club)
    return describe(connection, games[0]) if games else None


def waiting_games(connection: sa.Connection, league: int, club: int | None = None) -> list[Game]:
    """In the order in which they are played."""
    running = sa.select(competitions.c.id).filter_by(league_id=league, champion_id=None)
    query = fixtures.select().where(
        fixtures.c.competition_id.in_(connection.scalars(running).all())
    )
    if club is not None:
        query = query.where((fixtures.c.home_id == club) | (fixtures.c.away_id == club))
    # The status is left to Python, or a planner might walk every league's waiting matches.
    games = [Game(*row) for row in connection.execute(query).all() if row.status == "waiting"]
    return sorted(games, key=lambda game: (game.due, game.competition_id, game.round, game.id))


def describe(connection: sa.Connection, game: Game) -> views.Fixture:
    row = fetch(connection, competitions, game.competition_id)
    others = load_games(connection, row.id) if game.stage == "knockout" else []
    return described([game], others, row, club_names(connection, row.league_id))[0]


def described(
    wanted: Iterable[Game], games: list[Game], competition: sa.Row, names: dict[int, str]
) -> list[views.Fixture]:
    knockout = sorted({game.round for game in games if game.stage == "knockout"})
    last = (len(Draw.model_validate_json(competition.draw).seeds) - 1).bit_length() - 1
    titles = {
        number: _LAST_ROUNDS[left] if (left := last - done) < 3 else f"Round of {2 << left}"
        for done, number in enumerate(knockout)
    }
    return [
        views.Fixture(
            id=game.id,
            competition=game.competition_id,
            round=game.round,
            stage=game.stage,
            title="Play-off"
            if game.stage == "play_off"
            else titles.get(game.round, f"Round {game.round}"),
            due=game.due,
            home=game.home_id,
            away=game.away_id,
            home_team=names[game.home_id],
            away_team=names[game.away_id],
            status=game.status,
            score=_pair(game.home_goals, game.away_goals),
            extra_time=bool(game.extra_time),
            shoot_out=_pair(game.home_kicks, game.away_kicks),
        )
        for game in wanted
    ]


def _pair(home: int | None, away: int | None) -> tuple[int, int] | None:
    return None if home is None or away is None else (home, away)


def club_names(connection: sa.Connection, league: int) -> dict[int, str]:
    query = sa.select(clubs.c.id, clubs.c.name).filter_by(league_id=league)
    return {row.id: row.name for row in connection.execute(query)}

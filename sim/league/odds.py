"""The chances in a match to come."""

from __future__ import annotations

import dataclasses

import sqlalchemy as sa

from ...motion import BunrakuError
from .club import Club, load_club
from .coaching import check_orders, club_of
from .database import Database, change, fetch
from .fixture_list import next_fixture
from .goal_model import GoalModel
from .matches import Engine
from .orders import Orders
from .schema import clubs, fixtures, leagues
from .usual_model import USUAL_MODEL
from .views import LineUp, Odds, Preview
from .workers import Workers


def get_odds(db: Database, fixture: int) -> Odds | None:
    """As the clubs and their orders are now. None if it is over, or if one cannot field eleven."""
    with db.transaction() as connection:
        row = fetch(connection, fixtures, fixture)
        if row.status != "waiting":
            return None
        return _odds(connection, *(load_club(connection, id) for id in (row.home_id, row.away_id)))


def preview(db: Database, secret: str, orders: Orders | None = None) -> Preview:
    """The coach's orders, or others that he tries, with their line-up and their odds."""
    with db.transaction() as connection:
        club = club_of(connection, secret)
        if orders is not None:
            check_orders(club, orders)
            club = dataclasses.replace(club, orders=orders)
        odds = None
        if fixture := next_fixture(connection, club.league, club.id):
            sides = (fixture.home, fixture.away)
            odds = _odds(
                connection, *(club if id == club.id else load_club(connection, id) for id in sides)
            )
    line_up = None
    if len(club.available()) >= 11:
        team, shirts = club.team(), {player.name: player.shirt for player in club.squad}
        line_up = LineUp(
            eleven=[shirts[player.name] for player in team.eleven],
            bench=[shirts[player.name] for player in team.bench],
        )
    return Preview(club=club.id, orders=club.orders, line_up=line_up, fixture=fixture, odds=odds)


def fit_odds(
    db: Database, workers: Workers, league: int, matches: int, *, engine: Engine | None = None
) -> GoalModel:
    """Give a league a goal model of its own, from so many friendlies among its clubs."""
    from .sparring import spar

    if matches < 1:
        raise BunrakuError(f"Nothing can be fitted to {matches} matches. Ask for more.")
    with db.transaction() as connection:
        fetch(connection, leagues, league)
        members = sa.select(clubs.c.id).filter_by(league_id=league).order_by(clubs.c.id)
        squads = [load_club(connection, club).squad for club in connection.scalars(members).all()]
    model = spar(USUAL_MODEL, squads, matches, workers, engine=engine)
    with db.changing(league) as connection:
        change(connection, leagues, league, goal_model=model.model_dump_json())
    return model


def _odds(connection: sa.Connection, home: Club, away: Club) -> Odds | None:
    if min(len(home.available()), len(away.available())) < 11:
        return None
    own = fetch(connection, leagues, home.league).goal_model
    return (GoalModel.model_validate_json(own) if own else USUAL_MODEL).odds(
        home.team(), away.team()
    )

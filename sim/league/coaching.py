"""A coach's hold on a club. The secret of his link names the club, so he can reach no other."""

from __future__ import annotations

import hashlib
import secrets

import sqlalchemy as sa

from ...motion import BunrakuError
from .club import Club, load_club
from .database import Database, change, fetch
from .errors import NotCoachError
from .fitness import Absence, Reason
from .names import checked_name, named
from .orders import Orders
from .schema import clubs


def claim_club(db: Database, club: int, coach: str) -> str:
    """Give the secret for the coach's private link. It cannot be had again."""
    coach, secret = checked_name(coach), secrets.token_urlsafe(24)
    with db.changing(_league_of(db, club)) as connection:
        row = fetch(connection, clubs, club)
        if row.coach is not None:
            raise BunrakuError(f"{row.name} already has a coach, {row.coach}. Choose another club.")
        change(connection, clubs, club, coach=coach, secret_hash=_hash(secret))
    return secret


def release_club(db: Database, club: int) -> None:
    """Its link stops working, and it can be claimed again. Its orders stay."""
    with db.changing(_league_of(db, club)) as connection:
        change(connection, clubs, club, coach=None, secret_hash=None)


def coached_club(db: Database, secret: str) -> int:
    with db.transaction() as connection:
        return club_of(connection, secret).id


def set_orders(db: Database, secret: str, orders: Orders) -> None:
    """They count from the next match that has not kicked off."""
    with db.transaction() as connection:
        league = club_of(connection, secret).league
    with db.changing(league) as connection:
        club = club_of(connection, secret)
        check_orders(club, orders)
        change(connection, clubs, club.id, orders=orders.model_dump_json())


def set_absence(db: Database, club: int, player: str, matches: int, reason: Reason) -> None:
    """The manager's word that a player sits out that many matches. With 0 he is back."""
    with db.changing(_league_of(db, club)) as connection:
        found = load_club(connection, club)
        name = named(player, {each.name: each.name for each in found.squad}, "player")
        absences = found.fitness.absences | {name: Absence(reason=reason, matches=matches)}
        out = {name: absence for name, absence in absences.items() if absence.matches > 0}
        change(connection, clubs, club, fitness=found.fitness.but(absences=out).model_dump_json())


def club_of(connection: sa.Connection, secret: str) -> Club:
    club = connection.scalar(sa.select(clubs.c.id).filter_by(secret_hash=_hash(secret)))
    if club is None:
        raise NotCoachError("This link is no coach's. Ask the league's manager to free the club.")
    return load_club(connection, club)


def check_orders(club: Club, orders: Orders) -> None:
    if strangers := orders.shirts() - {player.shirt for player in club.squad}:
        raise BunrakuError(f"{club.name} has no shirt {min(strangers)}. Choose from its squad.")


def _league_of(db: Database, club: int) -> int:
    with db.transaction() as connection:
        return fetch(connection, clubs, club).league_id


def _hash(secret: str) -> str:
    """192 random bits need neither salt nor a slow hash."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()

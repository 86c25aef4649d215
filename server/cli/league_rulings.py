"""bunraku league: what a manager decides about one match, player or club."""

from __future__ import annotations

from typing import Annotated, Literal

import typer

from . import league_options as given
from .league_options import ClubName, Db, LeagueName, MatchId
from .league_reports import print_fixtures
from .options import Json


def delay(
    match: MatchId,
    when: Annotated[str, typer.Argument(metavar="WHEN", help="+2h, now or '2027-08-20 18:30'.")],
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Move a match to another time."""
    from ...sim import league

    with given.database(db) as opened:
        due = league.get_result(opened, match).fixture.due
        league.delay(opened, match, given.moment(when, since=due))
        print_fixtures([league.get_result(opened, match).fixture], as_json)


def forfeit(match: MatchId, club: ClubName, db: Db = None, as_json: Json = False) -> None:
    """Record that a club cannot play a match, which it loses 0-3."""
    from ...sim import league
    from ...sim.league.names import named

    with given.database(db) as opened:
        fixture = league.get_result(opened, match).fixture
        sides: dict[str, Literal["home", "away"]]
        sides = {fixture.home_team: "home", fixture.away_team: "away"}
        league.forfeit(opened, match, named(club, sides, f"club in match {match} named"))
        print_fixtures([league.get_result(opened, match).fixture], as_json)


def absent(
    club: ClubName,
    player: Annotated[str, typer.Argument(metavar="PLAYER", show_default=False)],
    matches: Annotated[int, typer.Option(min=0, max=999, metavar="N", help="0 lifts it.")] = 1,
    reason: Annotated[
        Literal["injured", "suspended"], typer.Option(case_sensitive=False)
    ] = "injured",
    db: Db = None,
    league: LeagueName = None,
) -> None:
    """Have a player sit out his club's next matches."""
    from ...sim.league import set_absence

    with given.database(db) as opened:
        found = given.club_named(given.league_named(opened, league), club)
        set_absence(opened, found, player, matches, reason)


def release(club: ClubName, db: Db = None, league: LeagueName = None) -> None:
    """End a coach's link, so that his club can be claimed again."""
    from ...sim.league import release_club

    with given.database(db) as opened:
        release_club(opened, given.club_named(given.league_named(opened, league), club))

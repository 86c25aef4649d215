"""Answers for pages and commands. Each reads by an index, so other leagues cost it nothing."""

from __future__ import annotations

import itertools
import string

import sqlalchemy as sa

from ...motion import BunrakuError
from ..teams import Kit, strength
from . import views
from .club import load_club
from .competitions import load_games
from .database import Database, fetch
from .draws import Draw, bracket
from .errors import NotInLeagueError
from .fixture_list import club_names, describe, described, next_fixture
from .names import fold, storable
from .rules import Rules
from .schema import clubs, competitions, fixtures, goals, leagues
from .standings import Game, rank


def list_leagues(
    db: Database, search: str = "", *, after: str = "", limit: int = 50
) -> list[views.LeagueRow]:
    """By name, those that have `search` in it. For the next page, `after` is the last name."""
    if not storable(fold(search + after)):
        return []
    name = leagues.c.folded_name
    query = sa.select(leagues.c.id, leagues.c.name).where(name > fold(after))
    if search:
        query = query.where(name.contains(fold(search), autoescape=True))
    counting = sa.select(clubs.c.league_id, sa.func.count(), sa.func.count(clubs.c.coach))
    with db.transaction() as connection:
        found = connection.execute(query.order_by(name).limit(limit)).all()
        counting = counting.where(clubs.c.league_id.in_([row.id for row in found]))
        counts = {row[0]: row for row in connection.execute(counting.group_by(clubs.c.league_id))}
    return [
        views.LeagueRow(id=id, name=name, clubs=counts[id][1], coaches=counts[id][2])
        for id, name in found
    ]


def find_league(db: Database, name: str | None = None) -> int:
    """The league of that name, or with none the only one."""
    if name is not None and storable(fold(name)):
        with db.transaction() as connection:
            league = connection.scalar(sa.select(leagues.c.id).filter_by(folded_name=fold(name)))
        if league is not None:
            return league
    some = list_leagues(db, limit=8)
    if name is None and len(some) == 1:
        return some[0].id
    cause = "it has several leagues" if name is None else f"it has no league {name!r}"
    remedy = f"Name one, such as: {', '.join(each.name for each in some)}."
    if not some:
        cause, remedy = "it has no league", "Make one: bunraku league import PLAYERS.csv"
    raise NotInLeagueError(f"{db.name}: {cause}. {remedy}")


def get_league(db: Database, league: int) -> views.League:
    with db.transaction() as connection:
        row = fetch(connection, leagues, league)
        listing = sa.select(clubs.c.id, clubs.c.name, clubs.c.coach, clubs.c.kit)
        members = [
            views.ClubRow(id=id, name=name, coach=coach, kit=Kit.model_validate_json(kit))
            for id, name, coach, kit in connection.execute(listing.filter_by(league_id=league))
        ]
        held = [
            views.Competition(
                id=each.id,
                name=each.name,
                rules=Rules.model_validate_json(each.rules),
                champion=each.champion_id,
                bracket=_first_round(Draw.model_validate_json(each.draw)),
            )
            for each in connection.execute(competitions.select().filter_by(league_id=league))
        ]
    return views.League(
        id=league,
        name=row.name,
        revision=row.revision,
        clubs=sorted(members, key=lambda club: fold(club.name)),
        competitions=sorted(held, key=lambda each: each.id),
        current=max(held, key=lambda each: (each.rules.kind == "league", each.id)).id,
    )


def get_table(db: Database, competition: int) -> list[views.Standing]:
    """Group by group, top first. A knockout alone has no table."""
    with db.transaction() as connection:
        row = fetch(connection, competitions, competition)
        games, names = load_games(connection, competition), club_names(connection, row.league_id)
    rules, draw = Rules.model_validate_json(row.rules), Draw.model_validate_json(row.draw)
    return [
        views.Standing(
            group=letter if rules.kind == "groups" else None,
            position=position,
            club=each.club,
            team=names[each.club],
            played=len(each.results),
            won=each.wins,
            drawn=each.results.count("D"),
            lost=each.results.count("L"),
            goals_for=each.goals_for,
            goals_against=each.goals_against,
            points=each.points,
            form=each.results[-5:],
            behind_on=each.behind_on,
        )
        for letter, group in zip(string.ascii_uppercase, draw.groups, strict=False)
        for position, each in enumerate(itertools.chain(*rank(group, games, rules.tie_breaks)), 1)
    ]


def get_fixtures(
    db: Database, competition: int, *, round: int | None = None, club: int | None = None
) -> list[views.Fixture]:
    """By round. A knockout's later rounds appear as they are drawn."""
    with db.transaction() as connection:
        row = fetch(connection, competitions, competition)
        games, names = load_games(connection, competition), club_names(connection, row.league_id)
    wanted = [
        game
        for game in sorted(games, key=lambda game: (game.round, game.due, game.id))
        if round in (None, game.round) and club in (None, game.home_id, game.away_id)
    ]
    return described(wanted, games, row, names)


def get_result(db: Database, fixture: int) -> views.Result:
    with db.transaction() as connection:
        game = Game(*fetch(connection, fixtures, fixture))
        query = goals.select().filter_by(fixture_id=fixture).order_by(goals.c.number)
        scored = [
            views.Goal(
                club=row.club_id, minute=row.minute, scorer=row.scorer, own_goal=row.own_goal
            )
            for row in connection.execute(query)
        ]
        return views.Result(fixture=describe(connection, game), goals=scored)


def get_scorers(db: Database, competition: int, limit: int = 20) -> list[views.Scorer]:
    """Most goals first. Own goals and shoot-outs do not count."""
    if limit < 0:
        raise BunrakuError(f"A list cannot have {limit} scorers. Ask for 0 or more.")
    query = sa.select(goals.c.scorer, goals.c.club_id, sa.func.count())
    query = query.filter_by(competition_id=competition, own_goal=False)
    with db.transaction() as connection:
        names = club_names(connection, fetch(connection, competitions, competition).league_id)
        rows = connection.execute(query.group_by(goals.c.scorer, goals.c.club_id)).all()
    best = sorted(rows, key=lambda row: (-row[2], row[0], names[row[1]]))[:limit]
    return [views.Scorer(player=who, club=club, team=names[club], goals=n) for who, club, n in best]


def get_club(db: Database, club: int) -> views.ClubSheet:
    with db.transaction() as connection:
        found = load_club(connection, club)
        following = next_fixture(connection, found.league, club)
    squad = [
        views.SquadMember(
            player=(trained := found.fitness.trained(player)),
            untrained=player.skills,
            strength=round(strength(trained), 1),
            yellow_cards=found.fitness.yellows.get(player.name, 0),
            absence=found.fitness.absences.get(player.name),
        )
        for player in found.squad
    ]
    row = views.ClubRow(id=club, name=found.name, coach=found.coach, kit=found.kit)
    return views.ClubSheet(club=row, league=found.league, squad=squad, next_fixture=following)


def _first_round(draw: Draw) -> list[int | None]:
    return list(bracket(draw.seeds)) if len(draw.seeds) > 1 else []

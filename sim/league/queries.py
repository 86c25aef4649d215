"""Answers for pages and commands. Each reads by an index, so other leagues cost it nothing."""

from __future__ import annotations

import itertools
import string
from collections.abc import Iterable

import sqlalchemy as sa

from ...motion import BunrakuError
from ..teams import Kit, strength
from . import views
from .club import load_club
from .competitions import load_games
from .database import Database, fetch
from .draws import Draw, bracket
from .errors import NotInLeagueError
from .names import fold, storable
from .rules import Rules
from .schema import clubs, competitions, fixtures, goals, leagues
from .standings import Game, rank

_LAST_ROUNDS = ("Final", "Semi-finals", "Quarter-finals")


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
        games, names = load_games(connection, competition), _names(connection, row.league_id)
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
        games, names = load_games(connection, competition), _names(connection, row.league_id)
    wanted = [
        game
        for game in sorted(games, key=lambda game: (game.round, game.due, game.id))
        if round in (None, game.round) and club in (None, game.home_id, game.away_id)
    ]
    return _described(wanted, games, row, names)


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
        names = _names(connection, fetch(connection, competitions, competition).league_id)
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
    return _described([game], others, row, _names(connection, row.league_id))[0]


def _described(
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


def _first_round(draw: Draw) -> list[int | None]:
    return list(bracket(draw.seeds)) if len(draw.seeds) > 1 else []


def _pair(home: int | None, away: int | None) -> tuple[int, int] | None:
    return None if home is None or away is None else (home, away)


def _names(connection: sa.Connection, league: int) -> dict[int, str]:
    query = sa.select(clubs.c.id, clubs.c.name).filter_by(league_id=league)
    return {row.id: row.name for row in connection.execute(query)}

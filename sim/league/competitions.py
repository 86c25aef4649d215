"""Starting a season or a cup, and drawing each next stage as the last one ends."""

from __future__ import annotations

import itertools
import time
from collections.abc import Sequence

import sqlalchemy as sa

from ...motion import BunrakuError
from . import draws
from .database import Database, add, change, fetch
from .draws import Draw, Pair
from .fitness import Fitness
from .names import checked_name
from .rules import Rules, Stage
from .schema import clubs, competitions, fixtures
from .standings import Game, rank

LATEST_DUE = 32_503_680_000  # the year 3000


def new_competition(
    db: Database,
    league: int,
    rules: Rules | None = None,
    *,
    name: str | None = None,
    start: float | None = None,
    entrants: Sequence[int] = (),
) -> int:
    """Draw a season or a cup, and give its id. A league has one season at a time, and any cups.

    Args:
        start: When its first round is due, Unix seconds. By default, one interval from now.
        entrants: Clubs, top seed first. By default all, in the order of the newest season's table.
    """
    with db.changing(league) as connection:
        return begin(connection, league, rules or Rules(), name, start, entrants)


def begin(
    connection: sa.Connection,
    league: int,
    rules: Rules,
    name: str | None = None,
    start: float | None = None,
    entrants: Sequence[int] = (),
) -> int:
    query = competitions.select().where(competitions.c.league_id == league)
    earlier = connection.execute(query.order_by(competitions.c.id)).all()
    seasons = [each for each in earlier if Rules.model_validate_json(each.rules).kind == "league"]
    if rules.kind == "league" and seasons and seasons[-1].champion_id is None:
        raise BunrakuError(f"{seasons[-1].name} is not over. Play it out first, or start a cup.")
    taken = {each.name.casefold() for each in earlier}
    names = (f"{'Season' if rules.kind == 'league' else 'Cup'} {n}" for n in itertools.count(1))
    name = checked_name(name or next(each for each in names if each.casefold() not in taken))
    if name.casefold() in taken:
        raise BunrakuError(f"The league already has a competition '{name}'. Give another name.")

    members = connection.execute(clubs.select().where(clubs.c.league_id == league)).all()
    if len(set(entrants) & {club.id for club in members}) < len(entrants):
        raise BunrakuError("Only the league's own clubs can enter, each once. Check the list.")
    if not entrants:
        order = _final_order(connection, seasons[-1]) if seasons else {}
        listed = [club for club in members if club.listed]
        listed.sort(key=lambda club: (order.get(club.id, len(order)), club.name))
        entrants = [club.id for club in listed]
    draw = _draw(rules, entrants)
    values = {"rules": rules.model_dump_json(), "draw": draw.model_dump_json()}
    competition = add(connection, competitions, league_id=league, name=name, **values)
    due = checked_due(60 * ((time.time() + rules.every) // 60) if start is None else start)
    if draw.bracket:
        _add_rounds(connection, competition, "knockout", [draws.ties(draw)], 1, due, rules.every)
    else:
        rounds = _side_by_side([draws.round_robin(group, rules.legs) for group in draw.groups])
        _add_rounds(connection, competition, "table", rounds, 1, due, rules.every)
    for club in members if rules.kind == "league" and seasons else ():
        fitness = Fitness.model_validate_json(club.fitness).but(yellows={})
        change(connection, clubs, club.id, fitness=fitness.model_dump_json())
    return competition


def move_on(connection: sa.Connection, competition: int) -> None:
    """If no match is waiting: draw a play-off or the next knockout round, or name the champion."""
    games = load_games(connection, competition)
    if any(game.status == "waiting" for game in games):
        return
    row = fetch(connection, competitions, competition)
    rules, draw = Rules.model_validate_json(row.rules), Draw.model_validate_json(row.draw)
    last = max(game.round for game in games)
    following = (last + 1, max(game.due for game in games) + rules.every, rules.every)
    if draw.bracket:
        winners = [game.winner or 0 for game in games if game.round == last]
        draw = draws.next_round(draw, winners)
    else:
        tables = [rank(group, games, rules.tie_breaks) for group in draw.groups]
        through = rules.advance if rules.kind == "groups" else 1
        places = [[[each.club for each in level] for level in table] for table in tables]
        undecided = [level for table in places if (level := _across(table, through))]
        played_off = any(game.stage == "play_off" for game in games)
        if undecided and "play_off" in rules.tie_breaks and not played_off:
            rounds = _side_by_side([draws.round_robin(level, 1) for level in undecided])
            return _add_rounds(connection, competition, "play_off", rounds, *following)
        tops = [[club for level in table for club in level][:through] for table in places]
        seeds = tuple(club for place in zip(*tops, strict=True) for club in place)
        draw = draw.but(seeds=seeds, bracket=draws.bracket(seeds))
    champion = draw.bracket[0] if len(draw.bracket) == 1 else None
    change(connection, competitions, competition, draw=draw.model_dump_json(), champion_id=champion)
    if champion is None:
        _add_rounds(connection, competition, "knockout", [draws.ties(draw)], *following)


def load_games(connection: sa.Connection, competition: int) -> list[Game]:
    query = fixtures.select().where(fixtures.c.competition_id == competition)
    return [Game(*row) for row in connection.execute(query).all()]


def checked_due(due: float) -> int:
    if not 0 <= due < LATEST_DUE:
        raise BunrakuError("That time is out of range. Give one between the years 1970 and 3000.")
    return int(due)


def _draw(rules: Rules, entrants: Sequence[int]) -> Draw:
    groups = rules.groups if rules.kind == "groups" else 1
    needed = groups * (max(2, rules.advance) if rules.kind == "groups" else 2)
    if len(entrants) < needed:
        raise BunrakuError(
            f"This competition needs {needed} clubs, and has {len(entrants)}. "
            f"Enter more{', or ask for fewer groups' * (groups > 1)}."
        )
    if rules.kind == "knockout":
        return Draw(seeds=tuple(entrants), bracket=draws.bracket(entrants))
    return Draw(groups=draws.deal(entrants, groups))


def _final_order(connection: sa.Connection, season: sa.Row) -> dict[int, int]:
    (group,) = Draw.model_validate_json(season.draw).groups
    tie_breaks = Rules.model_validate_json(season.rules).tie_breaks
    places = rank(group, load_games(connection, season.id), tie_breaks)
    return {each.club: place for place, each in enumerate(itertools.chain(*places))}


def _across(table: list[list[int]], through: int) -> list[int]:
    """The level clubs of which some would go through and some not."""
    ends = itertools.accumulate(map(len, table))
    level, end = next(each for each in zip(table, ends, strict=True) if each[1] >= through)
    return level if end > through else []


def _side_by_side(schedules: list[list[list[Pair]]]) -> list[list[Pair]]:
    rounds = itertools.zip_longest(*schedules, fillvalue=[])
    return [list(itertools.chain(*pairs)) for pairs in rounds]


def _add_rounds(
    connection: sa.Connection,
    competition: int,
    stage: Stage,
    rounds: list[list[Pair]],
    first: int,
    due: int,
    every: int,
) -> None:
    rows = [
        {"round": first + later, "due": due + later * every, "home_id": home, "away_id": away}
        for later, pairs in enumerate(rounds)
        for home, away in pairs
    ]
    adding = fixtures.insert().values(competition_id=competition, stage=stage, status="waiting")
    connection.execute(adding, rows)

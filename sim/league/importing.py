"""Making a league from statistics or from teams, and bringing its squads up to date."""

from __future__ import annotations

import secrets
import warnings
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import sqlalchemy as sa

from ...capture.formats.job import Job, quoted
from ...motion import BunrakuError, BunrakuWarning
from ...motion.errors import warn
from ..teams import Kit, Team, pick_team, read_season
from ..teams.season_file import read_statistics
from ..teams.selection import BENCH
from ..teams.values import LAST_SHIRT
from .club import Club, Squad, load_club, store_squad
from .competitions import begin
from .database import Database, add, change
from .fitness import Absence, Fitness, Reason
from .names import checked_name, fold, storable
from .orders import Instruction, Orders
from .rules import Rules
from .schema import clubs, leagues

_ABSENCES: dict[str, Reason] = {"Injured": "injured", "Suspended": "suspended"}


class Entry(NamedTuple):
    """A club to import. Its kit and orders count only if it is new."""

    name: str
    squad: Squad
    kit: Kit
    orders: Orders
    absences: dict[str, Absence]


class Imported(NamedTuple):
    league: int
    new: bool
    clubs: int
    players: int


def read_entries(path: Path) -> list[Entry]:
    """The clubs of PLAYERS.csv. Its columns Injured and Suspended give matches to sit out."""
    squads = read_season(path)
    with warnings.catch_warnings(action="ignore", category=BunrakuWarning):  # They were given.
        season = read_statistics(path, _ABSENCES)
    absences: dict[str, dict[str, Absence]] = {club: {} for club in squads}
    for row, (club, name) in enumerate(zip(season.clubs, season.names, strict=True)):
        if not storable(club + name):
            raise Job(path).error(
                f"line {season.lines[row]} has a control character in {quoted(name)} or "
                f"{quoted(club)}. Remove it."
            )
        if out := [(n[row], column) for column, n in season.numbers.items() if n[row] > 0]:
            matches, column = max(out)
            absence = Absence(reason=_ABSENCES[column], matches=int(matches), imported=True)
            absences[club][name] = absence
    return [
        Entry(club, squad, pick_team(club, squad).kit, Orders(), absences[club])
        for club, squad in squads.items()
    ]


def team_entry(team: Team) -> Entry:
    """A club that starts with the team's own line-up and settings."""
    name, count = Counter(checked_name(each.name) for each in team.players).most_common(1)[0]
    if count > 1:
        raise BunrakuError(f"{team.name} has {count} players named {name}. Tell them apart.")
    orders = Orders(
        tactics=team.tactics,
        eleven=tuple(player.shirt for player in team.eleven),
        bench=tuple(player.shirt for player in team.bench[:BENCH]),
        duties=team.duties,
        rules=team.rules,
        instructions=tuple(
            Instruction(shirt=each.shirt, aggressiveness=each.aggressiveness, effort=each.effort)
            for each in team.players
            if each.aggressiveness or each.effort
        ),
    )
    plain = tuple(each.but(aggressiveness="normal", effort="normal") for each in team.players)
    return Entry(checked_name(team.name), plain, team.kit, orders, {})


def import_clubs(
    db: Database,
    name: str,
    entries: Sequence[Entry],
    *,
    rules: Rules | None = None,
    start: float | None = None,
) -> Imported:
    """Make the league with its first competition, or else replace its squads. All or nothing.

    Results, coaches, orders and training stay. The next season is of the clubs in `entries`.
    """
    name = checked_name(name)
    for club, count in Counter(entry.name for entry in entries).items():
        if count > 1:
            raise BunrakuError(f"{count} clubs are named {club}. Rename one.")
    with db.transaction() as connection:
        league = connection.scalar(sa.select(leagues.c.id).filter_by(folded_name=fold(name)))
    counts = len(entries), sum(len(entry.squad) for entry in entries)
    if league is not None:
        if rules is not None or start is not None:
            raise BunrakuError(
                f"The league {name} is already drawn. Leave out its rules and dates, or give them "
                "to a new season or cup."
            )
        with db.changing(league) as connection:
            _update(connection, league, name, entries)
        return Imported(league, False, *counts)
    with db.transaction() as connection:
        # Nobody can play the coming matches at home, as long as the seed is not known.
        values = {"folded_name": fold(name), "seed": secrets.randbits(62), "revision": 0}
        league = add(connection, leagues, name=name, **values)
        for entry in entries:
            _add_club(connection, league, entry)
        begin(connection, league, rules or Rules(), start=start)
    return Imported(league, True, *counts)


def _update(connection: sa.Connection, league: int, name: str, entries: Sequence[Entry]) -> None:
    query = sa.select(clubs.c.name, clubs.c.id).filter_by(league_id=league)
    known = {row.name: row.id for row in connection.execute(query)}
    if not any(entry.name in known for entry in entries):
        raise BunrakuError(
            f"None of these clubs is in the league {name}. For a new league, give another name."
        )
    connection.execute(clubs.update().filter_by(league_id=league).values(listed=False))
    for entry in entries:
        if entry.name in known:
            _replace_squad(connection, load_club(connection, known[entry.name]), entry)
        else:
            _add_club(connection, league, entry)
    if odd := sorted(known.keys() ^ {entry.name for entry in entries}):
        warn(
            f"these clubs are in only one of the import and the league: {', '.join(odd)}. "
            "Fixtures that are drawn stay, and the next season is of the imported clubs."
        )


def _add_club(connection: sa.Connection, league: int, entry: Entry) -> None:
    add(
        connection,
        clubs,
        league_id=league,
        name=entry.name,
        listed=True,
        squad=store_squad(connection, entry.squad),
        kit=entry.kit.model_dump_json(),
        orders=entry.orders.model_dump_json(),
        fitness=Fitness(absences=entry.absences).model_dump_json(),
    )


def _replace_squad(connection: sa.Connection, club: Club, entry: Entry) -> None:
    names = {player.name for player in entry.squad}
    kept = {player.name: player.shirt for player in club.squad if player.name in names}
    free = (shirt for shirt in range(1, LAST_SHIRT + 1) if shirt not in kept.values())
    squad = [player.but(shirt=kept.get(player.name) or next(free)) for player in entry.squad]
    absences = dict(entry.absences)
    for name, own in club.fitness.absences.items():
        longer = name not in absences or own.matches > absences[name].matches
        if name in names and not own.imported and longer:
            absences[name] = own
    change(
        connection,
        clubs,
        club.id,
        listed=True,
        squad=store_squad(connection, tuple(sorted(squad, key=lambda player: player.shirt))),
        orders=club.orders.only(set(kept.values())).model_dump_json(),
        fitness=club.fitness.but(absences=absences).model_dump_json(),
    )

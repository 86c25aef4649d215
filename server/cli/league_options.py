"""What the league's commands share: their options, and finding what those name."""

from __future__ import annotations

import re
import time
from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Literal

import typer

if TYPE_CHECKING:
    from ...sim.league import Competition, Database, League, Rules

DEFAULT_FILE = "league.db"
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 604800}

Db = Annotated[
    str | None,
    typer.Option(
        "--db",
        metavar="URL",
        envvar="BUNRAKU_LEAGUE_DB",
        help=f"A SQLite file, or postgresql:// or mysql://. By default the show's {DEFAULT_FILE}.",
    ),
]
LeagueName = Annotated[
    str | None, typer.Option("--league", metavar="NAME", help="If the database has several.")
]
CompetitionName = Annotated[
    str | None, typer.Option("--competition", metavar="NAME", help="By default the newest season.")
]
ClubName = Annotated[str, typer.Argument(metavar="CLUB", show_default=False)]
MatchId = Annotated[int, typer.Argument(metavar="MATCH", help="Its number in `league fixtures`.")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="tcp://HOST:8786", help="Play on this Dask scheduler.")
]
WorkerCount = Annotated[
    int | None,
    typer.Option("--workers", min=0, max=256, metavar="N", help="By default one for each core."),
]
Kind = Annotated[
    Literal["league", "groups", "knockout"] | None,
    typer.Option(case_sensitive=False, help="Groups lead to a knockout. By default a league."),
]
Legs = Annotated[
    int | None, typer.Option(min=1, max=4, metavar="N", help="How often two meet. By default 2.")
]
Groups = Annotated[int | None, typer.Option(min=1, max=26, metavar="N", help="How many groups.")]
Advance = Annotated[
    int | None, typer.Option(min=1, max=32, metavar="N", help="From each group. By default 2.")
]
TieBreaks = Annotated[
    str | None,
    typer.Option(
        metavar="RULE,...",
        help="In order, of goal_difference, goals_for, head_to_head, away_goals, wins, play_off.",
    ),
]
Start = Annotated[
    str | None,
    typer.Option(metavar="WHEN", help="Of round 1: now, +2d or '2027-08-20 18:30', local time."),
]
Every = Annotated[
    str | None,
    typer.Option(metavar="TIME", help="Between rounds: 90s, 10m, 2h, 3d. By default 1w."),
]


def database(url: str | None, *, create: bool = False) -> Database:
    from ...motion import BunrakuError
    from ...sim.league import Database

    if url is not None:
        return Database(url, create=create)
    from ..folder import ShowFolder

    root = ShowFolder.default().root
    try:
        if create:
            root.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BunrakuError(f"{root}: it cannot be made ({error.strerror}). Give --db.") from None
    return Database(root / DEFAULT_FILE, create=create)


def league_named(db: Database, name: str | None) -> League:
    from ...sim.league import find_league, get_league

    return get_league(db, find_league(db, name))


def competition_named(league: League, name: str | None) -> Competition:
    from ...sim.league.names import named

    if name is None:
        return next(each for each in league.competitions if each.id == league.current)
    return named(name, {each.name: each for each in league.competitions}, "competition")


def club_named(league: League, name: str) -> int:
    from ...sim.league.names import named

    return named(name, {club.name: club.id for club in league.clubs}, "club")


def rules_of(tie_breaks: str | None, every: str | None, **others: object) -> Rules | None:
    """None if no option was given."""
    from typing import get_args

    from ...motion import BunrakuError
    from ...sim.league import Rules
    from ...sim.league.rules import LONGEST_WAIT, TieBreak

    fields = {name: value for name, value in others.items() if value is not None}
    in_groups = fields.keys() & {"groups", "advance"}
    if in_groups and fields.setdefault("kind", "groups") != "groups":
        raise BunrakuError("--groups and --advance go with --kind groups. Leave one out.")
    if tie_breaks is not None:
        fields["tie_breaks"] = words = re.findall(r"[^,\s]+", tie_breaks.lower().replace("-", "_"))
        if unknown := [word for word in words if word not in get_args(TieBreak)]:
            choices = ", ".join(get_args(TieBreak))
            raise BunrakuError(f"--tie-breaks: {unknown[0]!r} is not one of {choices}.")
    if every is not None:
        fields["every"] = seconds = _seconds(every)
        if not seconds or seconds > LONGEST_WAIT:
            raise BunrakuError(f"--every: {every!r} is not from 1s to 53w. Write it as 10m or 3d.")
    return Rules.model_validate(fields) if fields else None


def moment(text: str, since: float | None = None) -> float:
    """Unix seconds. "+2d" counts from `since`, or from now."""
    from ...motion import BunrakuError

    text = text.strip()
    if text.lower() == "now":
        return time.time()
    if text.startswith("+") and (seconds := _seconds(text[1:])) is not None:
        return (time.time() if since is None else since) + seconds
    try:
        return datetime.fromisoformat(text).timestamp()
    except (ValueError, OverflowError, OSError):
        raise BunrakuError(
            f"{text!r} is not a time. Write now, +90m, +2d or '2027-08-20 18:30'."
        ) from None


def local_time(due: int) -> str:
    return datetime.fromtimestamp(due).strftime("%a %Y-%m-%d %H:%M")


def _seconds(text: str) -> int | None:
    found = re.fullmatch(r"(\d{1,9}(?:\.\d+)?) ?([smhdw])", text.strip().lower())
    return round(float(found[1]) * _SECONDS[found[2]]) if found else None

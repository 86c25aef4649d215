"""bunraku league: the commands that change nothing."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from . import league_options as given
from .console import check_output, print_json, print_table, working
from .league_options import ClubName, CompetitionName, Db, LeagueName, MatchId
from .options import Json

if TYPE_CHECKING:
    from pydantic import BaseModel

    from ...sim.league import Fixture

_LOG = typer.Option("--output", "-o", metavar="FILE.match")


def table(
    db: Db = None,
    league: LeagueName = None,
    competition: CompetitionName = None,
    as_json: Json = False,
) -> None:
    """Print the standings, top first."""
    from ...motion import BunrakuError
    from ...sim.league import get_table

    with given.database(db) as opened:
        found = given.league_named(opened, league)
        chosen = given.competition_named(found, competition)
        rows = get_table(opened, chosen.id)
    if as_json:
        return print_models(rows)
    if not rows:
        raise BunrakuError(f"{chosen.name} is a knockout, with no table. See `league fixtures`.")
    print_table(
        ["", "Club", "P", "W", "D", "L", "Goals", "+/-", "Points", "Form", "Behind on"],
        (
            (
                f"{row.group or ''}{row.position}",
                *(row.team, row.played, row.won, row.drawn, row.lost),
                f"{row.goals_for}:{row.goals_against}",
                f"{row.goals_for - row.goals_against:+}",
                *(row.points, row.form, (row.behind_on or "").replace("_", " ")),
            )
            for row in rows
        ),
    )
    order = ", ".join(["points", *chosen.rules.tie_breaks, "seeding"]).replace("_", " ")
    won = "".join(f" {club.name} won it." for club in found.clubs if club.id == chosen.champion)
    print(f"\n{found.name}, {chosen.name}.{won} In order of {order}.")


def fixtures(
    db: Db = None,
    league: LeagueName = None,
    competition: CompetitionName = None,
    number: Annotated[int | None, typer.Option("--round", metavar="N")] = None,
    club: Annotated[str | None, typer.Option(metavar="NAME")] = None,
    as_json: Json = False,
) -> None:
    """Print the calendar, with the results so far."""
    from ...sim.league import get_fixtures

    with given.database(db) as opened:
        found = given.league_named(opened, league)
        only = None if club is None else given.club_named(found, club)
        chosen = given.competition_named(found, competition).id
        print_fixtures(get_fixtures(opened, chosen, round=number, club=only), as_json)


def scorers(
    db: Db = None,
    league: LeagueName = None,
    competition: CompetitionName = None,
    top: Annotated[int, typer.Option(min=1, metavar="K")] = 20,
    as_json: Json = False,
) -> None:
    """Print who has scored most."""
    from ...sim.league import get_scorers

    with given.database(db) as opened:
        chosen = given.competition_named(given.league_named(opened, league), competition)
        rows = get_scorers(opened, chosen.id, top)
    if as_json:
        return print_models(rows)
    print_table(["Player", "Club", "Goals"], ((row.player, row.team, row.goals) for row in rows))


def squad(club: ClubName, db: Db = None, league: LeagueName = None, as_json: Json = False) -> None:
    """Print a club's players, and who sits out."""
    from ...sim.league import get_club

    with given.database(db) as opened:
        sheet = get_club(opened, given.club_named(given.league_named(opened, league), club))
    if as_json:
        return print_json(sheet.model_dump(mode="json"))
    print_table(
        ["Shirt", "Player", "Position", "Strength", "Yellow cards", "Matches out"],
        (
            (
                *(each.player.shirt, each.player.name, each.player.position.word.replace("_", " ")),
                *(each.strength, each.yellow_cards or ""),
                f"{out.matches}, {out.reason}" if (out := each.absence) else "",
            )
            for each in sheet.squad
        ),
    )


def leagues(
    search: Annotated[str, typer.Argument(metavar="[PART OF NAME]", show_default=False)] = "",
    db: Db = None,
    as_json: Json = False,
) -> None:
    """List the database's leagues."""
    from ...sim.league import list_leagues

    rows = []
    with given.database(db) as opened:
        while page := list_leagues(opened, search, after=rows[-1].name if rows else "", limit=500):
            rows += page
    if as_json:
        return print_models(rows)
    print_table(["League", "Clubs", "Coaches"], ((r.name, r.clubs, r.coaches) for r in rows))


def log(match: MatchId, output: Annotated[Path, _LOG], db: Db = None) -> None:
    """Write out a match's log, for `match watch` or `match export`."""
    from ...sim.league import get_log

    with given.database(db) as opened:
        _check_log_name(output, opened.name)
        _write(output, get_log(opened, match))


def rerun(
    match: MatchId,
    output: Annotated[Path | None, _LOG] = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Play a match again from its seed. Status 3 if it differs from its log. The result stands."""
    from ...sim import league
    from ...sim.log import decode_match, summarise

    with given.database(db) as opened, working("Playing"):
        if output:
            _check_log_name(output, opened.name)
        logs = league.get_log(opened, match), league.rerun(opened, match)
    if output:
        _write(output, logs[1])
    stored, again = (summarise(decode_match(each)) for each in logs)
    same = logs[0] == logs[1]
    if as_json:
        print_json({"same": same, "stored": stored, "rerun": again})
    elif same:
        print(f"Seed {stored['seed']} gives the same match, byte for byte: {stored['result']}.")
    else:
        print(
            f"Seed {stored['seed']} gives another match, {again['result']} for {stored['result']}. "
            "It may have been played by another version of Bunraku, or on another kind of machine."
        )
    raise typer.Exit(0 if same else 3)


def print_fixtures(rows: Sequence[Fixture], as_json: bool) -> None:
    if as_json:
        return print_models(rows)
    print_table(
        ["Match", "", "Due", "Home", "Result", "Away"],
        (
            (
                row.id,
                row.title,
                given.local_time(row.due),
                row.home_team,
                result(row),
                row.away_team,
            )
            for row in rows
        ),
    )


def result(fixture: Fixture) -> str:
    if fixture.score is None:
        return ""
    score = "{}-{}".format(*fixture.score)
    if fixture.shoot_out:
        return "{}, {}-{} on penalties".format(score, *fixture.shoot_out)
    if fixture.status != "played":
        return f"{score} by forfeit"
    return f"{score} after extra time" if fixture.extra_time else score


def print_models(rows: Iterable[BaseModel]) -> None:
    print_json([row.model_dump(mode="json") for row in rows])


def _check_log_name(output: Path, database: str) -> None:
    from ...motion import BunrakuError

    if output.suffix.lower() != ".match":
        raise BunrakuError(f"{output}: a log's name ends in .match. Name such a file.")
    check_output(output, database)


def _write(output: Path, content: bytes) -> None:
    from ...capture.files import atomic_output

    with atomic_output(output) as partial:
        partial.write_bytes(content)

"""bunraku league."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from . import league_options as given
from . import league_reports as reports
from . import league_rulings as rulings
from .console import blaming, print_json, print_table, progress, working
from .league_options import Db, LeagueName
from .options import Json

if TYPE_CHECKING:
    from ...sim.league import Database, Entry, Fixture

commands = typer.Typer(
    no_args_is_help=True, rich_markup_mode=None, help="Run a league of engine matches."
)


@commands.command("import")
def import_(
    sources: Annotated[
        list[str],
        typer.Argument(
            metavar="PLAYERS.csv|TEAM...", help="A season's statistics, or TOML or built-in teams."
        ),
    ],
    db: Db = None,
    league: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="By default the only one, or else the file's name."),
    ] = None,
    kind: given.Kind = None,
    legs: given.Legs = None,
    groups: given.Groups = None,
    advance: given.Advance = None,
    tie_breaks: given.TieBreaks = None,
    start: given.Start = None,
    every: given.Every = None,
    as_json: Json = False,
) -> None:
    """Make a league and draw its fixtures, or bring its squads up to date."""
    from ...sim.league import find_league, get_league, import_clubs, list_leagues

    rules = given.rules_of(tie_breaks, every, kind=kind, legs=legs, groups=groups, advance=advance)
    first = None if start is None else given.moment(start)
    entries = [entry for source in sources for entry in _entries(source)]
    with given.database(db, create=True) as opened:
        if league is None and list_leagues(opened, limit=1):
            league = get_league(opened, find_league(opened)).name
        elif league is None:
            league = Path(sources[0]).stem[:80] if len(sources) == 1 else "League"
        with blaming(", ".join(sources)):
            done = import_clubs(opened, league, entries, rules=rules, start=first)
        found = get_league(opened, done.league)
        if as_json:
            return print_json(done._asdict() | {"name": found.name, "database": opened.name})
        print(
            f"{'Made' if done.new else 'Updated'} {found.name} in {opened.name}: "
            f"{done.clubs} clubs, {done.players} players. {_next_match(opened, done.league)}"
        )


@commands.command()
def new(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", show_default=False)] = None,
    db: Db = None,
    league: LeagueName = None,
    kind: given.Kind = None,
    legs: given.Legs = None,
    groups: given.Groups = None,
    advance: given.Advance = None,
    tie_breaks: given.TieBreaks = None,
    start: given.Start = None,
    every: given.Every = None,
    club: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Once for each that enters, top seed first. Else all."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Draw the next season, or with --kind a cup, seeded by the newest season's table."""
    from ...sim.league import get_fixtures, new_competition

    rules = given.rules_of(tie_breaks, every, kind=kind, legs=legs, groups=groups, advance=advance)
    first = None if start is None else given.moment(start)
    with given.database(db) as opened:
        found = given.league_named(opened, league)
        entrants = [given.club_named(found, each) for each in club or ()]
        drawn = new_competition(opened, found.id, rules, name=name, start=first, entrants=entrants)
        reports.print_fixtures(get_fixtures(opened, drawn, round=1), as_json)
        if not as_json:
            print(f"\n{given.league_named(opened, league).competitions[-1].name} is drawn.")


@commands.command()
def play(
    db: Db = None,
    league: Annotated[str | None, typer.Option(metavar="NAME", help="By default, all.")] = None,
    seed: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="One seed gives one season. It is kept.")
    ] = None,
    rounds: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only so many.")] = None,
    when_due: Annotated[
        bool, typer.Option("--when-due", help="Stay, and play each round at its time.")
    ] = False,
    due: Annotated[bool, typer.Option("--due", help="Only what is due now, as from cron.")] = False,
    scheduler: given.Scheduler = None,
    workers: given.WorkerCount = None,
    as_json: Json = False,
) -> None:
    """Play the remaining rounds now, or by the calendar. Stop it at any time: nothing is lost."""
    from ...motion import BunrakuError
    from ...sim import league as leagues

    if (rounds is not None) + when_due + due > 1:
        raise BunrakuError("--rounds, --when-due and --due do not go together. Give one of them.")
    with given.database(db) as opened, leagues.Workers(workers, scheduler) as pool:
        only = None if league is None else leagues.find_league(opened, league)
        played = []
        if when_due:
            if not as_json:
                print(_next_match(opened, only), flush=True)
            with contextlib.suppress(KeyboardInterrupt):
                for each in leagues.follow(opened, pool, only, seed=seed):
                    played.append(each)
                    if not as_json:
                        cells = [each.home_team, reports.result(each), each.away_team]
                        print(f"{each.title}, match {each.id}:", *cells, flush=True)
        else:
            due_by = time.time() if due else None
            results = leagues.play(opened, pool, only, rounds=rounds, due_by=due_by, seed=seed)
            total = leagues.count_waiting(opened, only, rounds=rounds, due_by=due_by)
            played = list(progress(_Counted(results, total), "Playing"))
        played.sort(key=lambda each: (each.due, each.id))
        if as_json or (played and not when_due):
            reports.print_fixtures(played, as_json)
        if not as_json:
            print(f"Played {len(played)}. {_next_match(opened, only)}")


@commands.command()
def fit(
    db: Db = None,
    league: LeagueName = None,
    matches: Annotated[int, typer.Option(min=1, max=10_000, metavar="N")] = 1000,
    scheduler: given.Scheduler = None,
    workers: given.WorkerCount = None,
    as_json: Json = False,
) -> None:
    """Fit the odds to friendlies among the league's own clubs."""
    from ...sim.league import Workers, find_league, fit_odds

    with given.database(db) as opened, Workers(workers, scheduler) as pool, working("Playing"):
        model = fit_odds(opened, pool, find_league(opened, league), matches)
    if as_json:
        return print_json(model.model_dump())
    print_table(["Term", "Weight"], ((term, f"{w:+.3f}") for term, w in model.weights.items()))


for command in (reports.table, reports.fixtures, reports.scorers, reports.squad):
    commands.command()(command)
commands.command("list")(reports.leagues)
for command in (rulings.delay, rulings.forfeit, rulings.absent, rulings.release):
    commands.command()(command)
commands.command()(reports.log)
commands.command()(reports.rerun)


@dataclass
class _Counted:
    """Tells a progress bar how long it is."""

    results: Iterator[Fixture]
    total: int

    def __iter__(self) -> Iterator[Fixture]:
        return self.results

    def __length_hint__(self) -> int:
        return self.total


def _entries(source: str) -> list[Entry]:
    from ...sim.league import read_entries, team_entry
    from ...sim.teams import load_team

    path = Path(source)
    if path.suffix.lower() == ".toml" or not (path.suffix or path.is_file()):
        team = load_team(source)
        with blaming(source):
            return [team_entry(team)]
    return read_entries(path)


def _next_match(db: Database, league: int | None) -> str:
    from ...sim.league import next_due

    if (due := next_due(db, league)) is None:
        return "No match is waiting: `league new` draws the next season or a cup."
    return f"The next match is due on {given.local_time(due)}."

"""bunraku match."""

from __future__ import annotations

from collections import Counter
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from .console import check_output, make_folder, print_json, print_table, progress, working
from .options import Json
from .watching import watch

commands = typer.Typer(
    no_args_is_help=True, rich_markup_mode=None, help="Play soccer matches, watch and export them."
)

Logs = Annotated[list[Path], typer.Argument(metavar="FILE.match...", show_default=False)]
Side = Annotated[
    str | None,
    typer.Option(metavar="TEAM", help="A TOML file, or a built-in team: see `match teams`."),
]
LARGEST_SEED = 2**53 - 1  # A page's numbers hold no more.

commands.command()(watch)


@commands.command()
def simulate(
    output: Annotated[
        Path,
        typer.Option(
            "--output", "-o", metavar="FILE.match|FOLDER", help="A folder gets SEED.match."
        ),
    ],
    seed: Annotated[
        int, typer.Option(min=0, max=LARGEST_SEED, metavar="N", help="One seed gives one match.")
    ] = 1,
    count: Annotated[
        int | None, typer.Option(min=1, metavar="K", help="Play seeds N to N+K-1 into a folder.")
    ] = None,
    home: Side = None,
    away: Side = None,
    weather: Annotated[Literal["dry", "rain", "snow"], typer.Option(case_sensitive=False)] = "dry",
    cup: Annotated[bool, typer.Option("--cup", help="Extra time and penalties if level.")] = False,
    intentions: Annotated[
        bool, typer.Option("--intentions", help="Keep each player's in FILE.intentions.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Play a match, or many, and write the log of each."""
    from ...sim.log import save_match, summarise
    from ...sim.teams import default_teams, load_team

    teams = [
        load_team(name) if name else default
        for name, default in zip((home, away), default_teams(), strict=True)
    ]
    paths = _log_paths(output, seed, count, home, away)

    from ...sim import engine

    def play(seed: int) -> dict[str, Any]:
        record = engine.simulate(
            *teams, seed=seed, weather=weather, cup=cup, player_intentions=intentions
        )
        save_match(record, paths[seed])
        return _about(paths[seed], summarise(record))

    with working("Playing. The first match after an install also compiles the engine."):
        summaries = [play(seed)]
    summaries += [play(each) for each in progress(list(paths)[1:], "Playing")]
    _print_matches(summaries, as_json)


@commands.command()
def summary(logs: Logs, as_json: Json = False) -> None:
    """Print the score, the goals and the figures of logs."""
    from ...sim.log import load_match, summarise

    summaries = [_about(log, summarise(load_match(log))) for log in progress(logs, "Reading")]
    _print_matches(summaries, as_json)


@commands.command()
def export(
    logs: Logs,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FOLDER")],
    layout: Annotated[
        Literal["csv", "metrica"],
        typer.Option("--format", case_sensitive=False, help="kloppy loads metrica."),
    ] = "csv",
    detail: Annotated[
        bool, typer.Option("--detail", help="With csv: every touch, and the agents' intentions.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Write the tracking and the events of logs as tables."""
    from ...motion import BunrakuError
    from ...sim.log import export_csv, export_metrica, load_match

    if detail and layout != "csv":
        raise BunrakuError("--detail goes with --format csv only. Leave one of them out.")
    logs = list(dict.fromkeys(logs))
    stem, uses = Counter(log.stem for log in logs).most_common(1)[0]
    if uses > 1:
        alike = " and ".join(str(log) for log in logs if log.stem == stem)
        raise BunrakuError(f"{alike} would write the same files. Export them to separate folders.")
    written: list[Path] = []
    for log in progress(logs, "Exporting"):
        record = load_match(log, player_intentions=detail)
        make_folder(output)
        if layout == "csv":
            written += export_csv(record, output, log.stem, detail=detail)
        else:
            written += export_metrica(record, output, log.stem)
    if as_json:
        print_json([str(path) for path in written])
    else:
        print_table(["Written"], ([path] for path in written))


@commands.command()
def teams(
    source: Annotated[
        str | None,
        typer.Argument(
            metavar="[PLAYERS.csv|TEAM]",
            help="A season's statistics, or one team. By default, the built-in teams.",
        ),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE.toml|FOLDER", help="Write them, to edit."),
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Of the small variation in skills.")] = 0,
    replace: Annotated[bool, typer.Option("--replace", help="Write over team files.")] = False,
    as_json: Json = False,
) -> None:
    """List or check teams, and write their TOML files."""
    from ...sim import teams as clubs
    from ...sim.teams.team_file import file_stems

    if source is None:
        found = [clubs.built_in_team(key) for key in clubs.BUILT_IN]
    elif Path(source).suffix.lower() in ("", ".toml"):
        found = [clubs.load_team(source)]
    else:
        squads = clubs.read_season(Path(source), seed=seed)
        found = [clubs.pick_team(name, squad) for name, squad in squads.items()]
    keys = file_stems(found)
    paths = _team_paths(output, keys, replace) if output else [None] * len(found)
    rows = []
    for team, key, path in zip(found, keys, paths, strict=True):
        if path:
            clubs.save_team(team, path)
        row = {"team": key, "name": team.name, "formation": team.tactics.formation}
        row |= {"strength": round(sum(map(clubs.strength, team.eleven)) / 11, 1)}
        rows.append(row | ({"file": str(path)} if path else {}))
    if as_json:
        print_json(rows)
    else:
        print_table([heading.title() for heading in rows[0]], (list(row.values()) for row in rows))


def _log_paths(output: Path, seed: int, count: int | None, *inputs: str | None) -> dict[int, Path]:
    from ...motion import BunrakuError

    if output.suffix.lower() == ".match" and not output.is_dir():
        if count not in (None, 1):
            raise BunrakuError(f"{output}: {count} matches need a folder. Name one.")
        check_output(output, *inputs)
        return {seed: output}
    if output.suffix and count is None and not output.is_dir():
        raise BunrakuError(f"{output}: a log's name ends in .match. Name such a file, or a folder.")
    make_folder(output)
    return {each: output / f"{each}.match" for each in range(seed, seed + (count or 1))}


def _team_paths(output: Path, keys: list[str], replace: bool) -> list[Path]:
    from ...motion import BunrakuError

    single = output.suffix.lower() == ".toml"
    if single and len(keys) > 1:
        raise BunrakuError(f"{output}: {len(keys)} teams need a folder. Name one.")
    paths = [output] if single else [output / f"{key}.toml" for key in keys]
    if not replace and (taken := next((path for path in paths if path.exists()), None)):
        raise BunrakuError(
            f"{taken}: it exists, and may hold your edits. Name another output, or add --replace."
        )
    if not single:
        make_folder(output)
    return paths


def _about(log: Path, summary: dict[str, Any]) -> dict[str, Any]:
    return {"file": str(log), "bytes": log.stat().st_size, **summary}


def _print_matches(summaries: list[dict[str, Any]], as_json: bool) -> None:
    if as_json:
        print_json(summaries)
        return
    results = [
        (each["file"], each["home"]["name"], each["result"], each["away"]["name"], each["bytes"])
        for each in summaries
    ]
    print_table(["File", "Home", "Result", "Away", "Bytes"], results)
    if len(summaries) > 1:
        return
    home, away, goals = (summaries[0][key] for key in ("home", "away", "goals"))
    rows = []
    for goal in goals:
        scorer = f"{goal['scorer'] or ''}{' (own goal)' * goal['own_goal']}"
        scorers = (scorer, "") if goal["team"] == "home" else ("", scorer)
        rows.append((f"Goal, {goal['minute']}'", *scorers))
    for person in summaries[0]["performers"]:
        names = (person["name"], "") if person["team"] == "home" else ("", person["name"])
        rows.append((f"Played {person['minutes']:g} min", *names))
    figures = [key for key in home if key not in ("name", "goals")]
    rows += [(key.replace("_", " ").capitalize(), home[key], away[key]) for key in figures]
    print()
    print_table(["", home["name"], away["name"]], rows)

"""bunraku graph play."""

from __future__ import annotations

import math
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from .console import blaming, check_output, print_json, working
from .options import Json

if TYPE_CHECKING:
    from ...library.graphs import Constraint, Recording

_SPANS_SHOWN = 12
Limit = float | None


def play(
    file: Annotated[Path, typer.Argument(metavar="NAME.graph")],
    output: Annotated[
        Path,
        typer.Option(
            "-o",
            "--output",
            metavar="OUT.bvh",
            help="Or .c3d, .trc or .csv. Several dancers go to OUT-1.bvh and so on.",
        ),
    ],
    seconds: Annotated[float, typer.Option(metavar="S")] = 60.0,
    seed: Annotated[int, typer.Option(min=0, metavar="N")] = 0,
    max_twist: Annotated[Limit, typer.Option(min=0, metavar="DEGREES")] = None,
    max_imbalance: Annotated[Limit, typer.Option(min=0, metavar="METRES")] = None,
    constraints: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="A .toml file, or a .py file, which is run."),
    ] = None,
    choice: Annotated[
        Literal["random", "weighted", "ahead"],
        typer.Option(case_sensitive=False, help="How paths are chosen."),
    ] = "ahead",
    weight: Annotated[
        list[str] | None, typer.Option(metavar="CLIP=W", help="Favour a clip. 1 by default.")
    ] = None,
    style: Annotated[str | None, typer.Option(metavar="NAME")] = None,
    path: Annotated[
        str | None,
        typer.Option(
            metavar='"X,Z X,Z ..."', help="Metres. It is a round if it ends at its start."
        ),
    ] = None,
    target: Annotated[str | None, typer.Option(metavar="X,Z", help="Metres.")] = None,
    fall: Annotated[
        Path | None, typer.Option(metavar="CLIP", help="Is played when a constraint breaks.")
    ] = None,
    partner: Annotated[
        Path | None, typer.Option(metavar="NAME.graph", help="Dance as a couple with this graph.")
    ] = None,
    floor: Annotated[
        int,
        typer.Option(min=1, max=1000, metavar="N", help="So many dancers or couples on one floor."),
    ] = 1,
    spacing: Annotated[float, typer.Option(metavar="METRES", help="Between them.")] = 3.5,
    as_json: Json = False,
) -> None:
    """Write new motion from a graph, on the clips' own skeleton and in their units."""
    from ...capture import read_motion, write_motion
    from ...library import graphs
    from ...motion import BunrakuError

    if output.suffix.lower() not in (".bvh", ".c3d", ".trc", ".csv"):
        raise BunrakuError(f"{output}: end the name in .bvh, .c3d, .trc or .csv.")
    check_output(output, file, fall, partner)
    if path and target:
        raise BunrakuError("--path and --target both say where to go. Give one.")
    limits = _read_constraints(constraints or [])
    limits += [] if max_twist is None else [graphs.twist(math.radians(max_twist))]
    limits += [] if max_imbalance is None else [graphs.balance(max_imbalance)]
    way = _points("--path", path) if path else _points("--target", target) if target else None
    common: dict[str, Any] = {"choice": choice, "weights": _weights(weight or [])}
    with working("Playing"):
        graph, other = graphs.load(file), partner and graphs.load(partner)
        if fall and (other or graph.dancers > 1):
            raise BunrakuError("--fall is for a lone dancer. Leave it out for couples.")
        if other and not any(each.partners for each in limits):
            limits += [graphs.distance(0.5, 2.0), graphs.clearance()]
        falling = read_motion(fall) if fall else None
        with blaming(file):
            acts = [
                graphs.Couple(graph, other, seed=seed * floor + at, constraints=limits, **common)
                if other or graph.dancers > 1
                else graphs.Player(
                    graph, seed=seed * floor + at, constraints=limits, fall=falling, **common
                )
                for at in range(floor)
            ]
            for act in acts:
                if style:
                    act.style = style
                if way:
                    act.follow(way)
            played = graphs.record(
                graphs.Floor(acts, spacing=spacing) if floor > 1 else acts[0], seconds
            )
        count = len(played.motions)
        files = (
            [output.with_stem(f"{output.stem}-{at + 1}") for at in range(count)]
            if count > 1
            else [output]
        )
        for each in files:
            check_output(each, fall)
        for motion, each in zip(played.motions, files, strict=True):
            write_motion(motion, each)
    _report(played, files, seconds, as_json)


def _read_constraints(files: list[Path]) -> list[Constraint]:
    from ...library.graphs.constraint_files import read_constraints, run_constraints

    return [
        each
        for file in files
        for each in (run_constraints if file.suffix.lower() == ".py" else read_constraints)(file)
    ]


def _points(flag: str, text: str) -> list[tuple[float, float]]:
    from ...motion import BunrakuError

    try:
        numbers = [float(word) for word in text.replace(",", " ").replace(";", " ").split()]
        return list(zip(numbers[::2], numbers[1::2], strict=True))
    except ValueError:
        raise BunrakuError(
            f"{flag} {text}: write each point as X,Z in metres, as in 0,2.5."
        ) from None


def _weights(words: list[str]) -> dict[str, float]:
    from ...motion import BunrakuError

    try:
        return {name: float(value) for name, _, value in (word.rpartition("=") for word in words)}
    except ValueError:
        raise BunrakuError("--weight takes a clip and a number, as in walk.bvh=3.") from None


def _report(played: Recording, files: list[Path], seconds: float, as_json: bool) -> None:
    if as_json:
        softened = [asdict(each) for each in played.softened]
        print_json(
            {
                "files": list(map(str, files)),
                "seconds": seconds,
                "softened": softened,
                "falls": played.falls,
            }
        )
        return
    written = files[0] if len(files) == 1 else f"{files[0]} to {files[-1].name}"
    print(
        f"{written}: {seconds:g} s, {'with' if played.softened else 'and no'} softened constraints."
    )
    for each in played.softened[:_SPANS_SHOWN]:
        print(f"  {each.constraint} from {each.start:.2f} to {each.stop:.2f} s")
    if len(played.softened) > _SPANS_SHOWN:
        print(f"  and {len(played.softened) - _SPANS_SHOWN} more, which --json lists.")
    if played.falls:
        print(f"The fall clip plays at {', '.join(f'{each:.2f}' for each in played.falls)} s.")

"""bunraku bench."""

from __future__ import annotations

from dataclasses import asdict
from typing import Annotated

import typer

from .console import print_json, print_table, working
from .options import Json


def bench(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[NAME]...", help="By default, all but soak, which takes 30 minutes."
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Measure this machine's figures, each beside its baseline from the same run."""
    from ... import benchmarks

    figures = []
    for name, measure in benchmarks.choose(names or []).items():
        with working(f"Measuring {name}"):
            figures += [(name, figure) for figure in measure()]
    if as_json:
        print_json([{"name": name, **asdict(figure)} for name, figure in figures])
    else:
        headings = ("Name", "Figure", "Bunraku", "Baseline", "Target", "Met")
        print_table(headings, [(name, *figure.cells()) for name, figure in figures])

"""The `bunraku` command. Each command imports what it needs as it runs, so that help is instant."""

from __future__ import annotations

import gc
import os
import sys
import warnings
from typing import Annotated

import typer

from . import (
    batch,
    bench,
    cameras,
    cleaning,
    cloth,
    control,
    doctor,
    faces,
    files,
    graph,
    labeling,
    league,
    library,
    live,
    match,
    puppets,
    relay,
    replay,
    subjects,
    tracking,
    triangulate,
)

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    live.demo,
    live.serve,
    relay.relay,
    replay.replay,
    control.control,
    puppets.teach,
    puppets.animate,
    cloth.drape,
    tracking.track,
    faces.face,
    cameras.board,
    triangulate.triangulate,
    labeling.label,
    cleaning.fill,
    cleaning.clean,
    subjects.solve,
    batch.batch,
    files.info,
    files.convert,
    doctor.doctor,
    bench.bench,
):
    app.command()(command)
calibrate = typer.Typer(
    no_args_is_help=True, rich_markup_mode=None, help="Calibrate a part of the marker lab."
)
calibrate.command()(cameras.cameras)
calibrate.command()(subjects.subject)
app.add_typer(calibrate, name="calibrate")
app.add_typer(library.commands, name="library")
app.add_typer(graph.commands, name="graph")
app.add_typer(match.commands, name="match")
app.add_typer(league.commands, name="league")
app.command(hidden=True)(puppets.study)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"bunraku {version('bunraku')}")
        raise typer.Exit


@app.callback()
def bunraku(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Any body drives any character, live. Start with: bunraku demo"""


def main() -> None:
    # Our matrices are small. BLAS threads would only spin against the show's own, and the browser.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(10_000)  # With the default of 700, a quarter of a start goes on collecting.
    warnings.showwarning = _show_warning
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # pyright: ignore[reportAttributeAccessIssue]
    try:
        app()
    except Exception as error:
        from ...motion import BunrakuError

        if not isinstance(error, BunrakuError):
            raise
        print(f"bunraku: {error}", file=sys.stderr)
        sys.exit(2)


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    print(f"bunraku: warning: {message}", file=sys.stderr)

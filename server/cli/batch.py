"""bunraku batch."""

from __future__ import annotations

import math
import sys
import warnings
from pathlib import Path
from typing import Annotated, Literal

import typer

from .console import make_folder, print_json, print_table
from .options import Json

FORMATS = ("c3d", "trc", "bvh", "glb")
HEADINGS = ("Take", "Frames", "Labeled %", "Unused", "Faults", "Gaps filled", "Gaps left", "Result")


def batch(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", show_default=False)],
    subject: Annotated[list[Path], typer.Option(metavar="FILE", help="Give one for each.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FOLDER")],
    formats: Annotated[
        str, typer.Option("--format", metavar="LIST", help="Any of c3d,trc,bvh,glb.")
    ] = "c3d,bvh",
    up: Annotated[
        Literal["x", "y", "z"] | None,
        typer.Option(case_sensitive=False, help="The up axis of what is written."),
    ] = None,
    longest: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="Leave longer gaps open.")
    ] = None,
    smooth: Annotated[
        float | None, typer.Option(metavar="HZ", help="Smooth with this cut-off.")
    ] = None,
    json: Json = False,
) -> None:
    """Label, mend, fill and export every take in a folder, with one report."""
    from rich.console import Console
    from rich.progress import Progress

    from ...calibration import load_subject
    from ...motion import BunrakuError, BunrakuWarning
    from ..folder import ShowFolder
    from ..lab.batch import run_batch
    from ..lab.history import known_history
    from ..lab.shelves import TAKE_SUFFIXES, Shelves, raw_takes
    from ..messages.lab import BatchChoice

    kinds = [kind.strip().lower() for kind in formats.split(",")]
    if not set(kinds) <= set(FORMATS):
        raise BunrakuError(f"--format {formats}: choose among {', '.join(FORMATS)}.")
    if any(each is not None and not 0 < each < math.inf for each in (longest, smooth)):
        raise BunrakuError("--longest and --smooth need a number above 0.")
    if not (takes := sorted(raw_takes(folder))):
        raise BunrakuError(
            f"{folder}: no takes are there. Name a folder of {', '.join(TAKE_SUFFIXES)}."
        )
    if skipped := [path for path in takes if known_history(path).calibrates]:
        names = ", ".join(path.name for path in skipped)
        if not (takes := [path for path in takes if path not in skipped]):
            raise BunrakuError(f"{folder}: it has only calibration takes, {names}. Record others.")
        warnings.warn(f"calibration takes are left out: {names}.", BunrakuWarning, stacklevel=1)
    if output.exists() and output.samefile(folder):
        raise BunrakuError(
            f"{output}: the raw takes are there. Name another folder for the output."
        )
    given = {path.stem: path for path in subject}
    if len(given) < len(set(subject)):
        raise BunrakuError("Two subjects have the same name. Rename one of the files.")
    for path in subject:
        load_subject(path)
    make_folder(output)

    # Edits from the Lab page may name other subjects of the show that the folder is in.
    known = Shelves(ShowFolder(folder.resolve().parent.parent)).subjects() | given
    asked = {"formats": kinds, "up": up, "longest_s": longest, "cutoff_hz": smooth}
    choice = BatchChoice.model_validate({**asked, "subjects": list(given)})
    with Progress(
        console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()
    ) as bar:
        task = bar.add_task("Working", total=1)
        rows = run_batch(
            takes, known, choice, output, lambda share: bar.update(task, completed=share)
        )
    if json:
        print_json([row.model_dump() for row in rows])
    else:
        figures = {
            "frames",
            "percent_labeled",
            "unused_points",
            "faults",
            "gaps_filled",
            "gaps_left",
        }
        print_table(
            HEADINGS,
            [
                (
                    row.take,
                    *(
                        "" if row.problem else each
                        for each in row.model_dump(include=figures).values()
                    ),
                    row.problem or ", ".join(row.files),
                )
                for row in rows
            ],
        )
    if any(row.problem for row in rows):
        raise typer.Exit(3)

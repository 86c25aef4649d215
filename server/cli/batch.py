"""bunraku batch."""

from __future__ import annotations

import math
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from .console import make_folder, print_json, print_table, progress_bars
from .options import Json

if TYPE_CHECKING:
    from ..messages.lab import BatchRow

FORMATS = ("c3d", "trc", "bvh", "glb")
FIGURES = {
    "frames": "Frames",
    "percent_labeled": "Labeled %",
    "unused_points": "Unused",
    "faults": "Faults",
    "gaps_filled": "Gaps filled",
    "gaps_left": "Gaps left",
}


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
    as_json: Json = False,
) -> None:
    """Label, mend, fill and export every take in a folder, with one report."""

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
    with progress_bars("Working") as (progress,):
        rows = run_batch(takes, known, choice, output, progress)
    if as_json:
        print_json([row.model_dump() for row in rows])
    else:
        print_table(("Take", *FIGURES.values(), "Result"), map(_cells, rows))
    if any(row.problem for row in rows):
        raise typer.Exit(3)


def _cells(row: BatchRow) -> tuple[object, ...]:
    figures = ("" if row.problem else getattr(row, name) for name in FIGURES)
    return row.take, *figures, row.problem or ", ".join(row.files)

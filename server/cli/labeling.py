"""bunraku label."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .console import check_output, check_points_output, print_json, print_table, progress_bars
from .options import Json, Units, Up

if TYPE_CHECKING:
    from ...calibration.labeling import Labeling

LISTED_MARKERS = 5


def label(
    source: Annotated[Path, typer.Argument(metavar="TAKE.c3d", show_default=False)],
    subject_files: Annotated[
        list[Path],
        typer.Option("--subject", metavar="NAME.subject", help="Once for each performer or prop."),
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="OUT.c3d", help="C3D, TRC or CSV.")
    ],
    causal: Annotated[
        bool, typer.Option("--causal", help="Use only past frames, as a live show does.")
    ] = False,
    up: Up = None,
    units: Units = None,
    as_json: Json = False,
) -> None:
    """Name the points of a take after the markers of its subjects."""
    from ...calibration import load_subject
    from ...calibration.labeling import label_take
    from ...capture import read_take, write_motion
    from ...motion import BunrakuError

    check_points_output(output, "labeling")
    check_output(output, source, *subject_files)
    subjects = [load_subject(file) for file in subject_files]
    take = read_take(source, up=up, units=units)
    if not take.points.size:
        raise BunrakuError(f"{source}: it holds no points to label. Name a take with markers.")
    with progress_bars("Labeling") as (progress,):
        labeling = label_take(take, subjects, causal=causal, progress=progress)
    if not labeling.absent:
        write_motion(labeling.take, output)
    report = _report(labeling, output)
    if as_json:
        print_json(report)
    elif not labeling.absent:
        _print(report)
    for file, subject in zip(subject_files, subjects, strict=True):
        if subject.name in labeling.absent:
            print(
                f"bunraku: {source}: its points do not match the {len(subject.names)} markers of "
                f"{file}, so nothing was written. Name the subject who is in this take, calibrate "
                "again if markers were moved, or check --units.",
                file=sys.stderr,
            )
    if labeling.absent:
        raise typer.Exit(3)


def _report(labeling: Labeling, output: Path) -> dict[str, Any]:
    from ...motion.arrays import present

    take = labeling.take
    return {
        "file": None if labeling.absent else str(output),
        "verdict": "fail" if labeling.absent else "pass",
        "absent": list(labeling.absent),
        "frames": len(take),
        "rate": take.rate,
        "labeled": round(labeling.share, 5),
        "unused": int(present(labeling.unused).sum()),
        "markers": dict(zip(take.names, labeling.shares.round(5).tolist(), strict=True)),
    }


def _print(report: dict[str, Any]) -> None:
    markers, frames = report["markers"], report["frames"]
    rarest = [name for name in sorted(markers, key=markers.get) if markers[name] < 1]
    row = (
        report["file"],
        frames,
        len(markers),
        f"{report['labeled']:.1%}",
        f"{report['unused'] / frames:.1f} a frame",
        ", ".join(f"{name} {markers[name]:.0%}" for name in rarest[:LISTED_MARKERS]),
    )
    print_table(("File", "Frames", "Markers", "Labeled", "Unused points", "Least labeled"), [row])

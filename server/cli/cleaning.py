"""bunraku fill, and bunraku clean."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .console import (
    blaming,
    check_output,
    check_points_output,
    failing_wrong_subject,
    print_json,
    print_table,
    working,
)
from .options import Json, Units, Up

if TYPE_CHECKING:
    from ...calibration import Subject
    from ...motion import Take

LISTED_FAULTS = 40

Source = Annotated[Path, typer.Argument(metavar="TAKE", show_default=False)]
Output = Annotated[
    Path,
    typer.Option(
        "--output", "-o", metavar="OUT", help="C3D, which marks what was filled; TRC; CSV."
    ),
]
SubjectFile = Annotated[
    Path | None, typer.Option("--subject", metavar="FILE", help="The performer's .subject file.")
]
Longest = Annotated[
    float | None, typer.Option(min=0, metavar="SECONDS", help="Leave longer gaps unfilled.")
]


def fill(
    source: Source,
    output: Output,
    subject_file: SubjectFile = None,
    longest: Longest = None,
    as_json: Json = False,
    up: Up = None,
    units: Units = None,
) -> None:
    """Fill the gaps of a labeled take, and change nothing else."""
    from ... import calibration
    from ...capture import write_motion

    take, subject = _read(source, subject_file, output, up=up, units=units)
    with blaming(source), failing_wrong_subject(source, as_json), working("Cleaning"):
        filled = calibration.fill(take, subject, longest_s=longest)
    write_motion(filled, output)
    report = {"file": str(output), **_gap_report(take, filled)}
    if as_json:
        print_json(report)
    else:
        _print_gaps(report)


def clean(
    source: Source,
    output: Output,
    subject_file: SubjectFile = None,
    smooth: Annotated[
        str | None, typer.Option(metavar="HZ|auto", help="Also smooth, with this cutoff.")
    ] = None,
    longest: Longest = None,
    as_json: Json = False,
    up: Up = None,
    units: Units = None,
) -> None:
    """Undo swaps, remove ghosts and spikes, fill gaps and smooth a labeled take."""
    from ... import calibration
    from ...calibration.cleaning.smoothing import automatic_cutoff, check_cutoff
    from ...capture import write_motion

    cutoff_hz = _parse_cutoff(smooth)
    take, subject = _read(source, subject_file, output, up=up, units=units)
    with blaming(source), failing_wrong_subject(source, as_json), working("Cleaning"):
        if cutoff_hz is not None:
            check_cutoff(cutoff_hz, take.rate)
        faults = calibration.find_faults(take, subject)
        repaired = calibration.repair(take, faults)
        result = filled = calibration.fill(repaired, subject, longest_s=longest)
        if smooth is not None:
            cutoff_hz = cutoff_hz or automatic_cutoff(filled)
            result = calibration.smooth(filled, cutoff_hz)
    write_motion(result, output)
    report: dict[str, Any] = {"file": str(output), "faults": [asdict(each) for each in faults]}
    report |= _gap_report(repaired, filled)
    rms_mm = _rms_mm(filled, result)
    report["smoothing"] = cutoff_hz and {"cutoff_hz": cutoff_hz, "rms_mm": rms_mm}
    if as_json:
        print_json(report)
        return
    _print_faults(report["faults"])
    _print_gaps(report)
    if cutoff_hz:
        print(f"Smoothed at {cutoff_hz:g} Hz, which moved samples by {rms_mm} mm RMS.")


def _parse_cutoff(text: str | None) -> float | None:
    from ...motion import BunrakuError

    try:
        return None if text is None or text.lower() == "auto" else float(text)
    except ValueError:
        raise BunrakuError(
            f"--smooth {text!r} is no cutoff. Give Hz, such as 10, or auto."
        ) from None


def _read(
    source: Path, subject_file: Path | None, output: Path, **reading: Any
) -> tuple[Take, Subject | None]:
    from ...calibration import load_subject
    from ...capture import read_take

    check_output(output, source, subject_file)
    check_points_output(output, "clean-up")
    return read_take(source, **reading), load_subject(subject_file) if subject_file else None


def _gap_report(before: Take, after: Take) -> dict[str, Any]:
    from ...calibration.cleaning import gaps

    earlier = {each.marker: each for each in gaps(before)}
    markers = []
    for now in gaps(after):
        was = earlier.get(now.marker)
        holes = was.spans if was else ((0, len(after)),)
        missing = sum(end - start for start, end in now.spans)
        markers.append(
            {
                "marker": now.marker,
                "percent_before": round(was.percent_present, 2) if was else 0.0,
                "percent_after": round(now.percent_present, 2),
                "gaps": holes,
                "gaps_left": now.spans,
                "filled": sum(end - start for start, end in holes) - missing,
                "missing": missing,
            }
        )
    totals = {key: sum(marker[key] for marker in markers) for key in ("filled", "missing")}
    return {"frames": len(after), "rate": after.rate, **totals, "markers": markers}


def _rms_mm(before: Take, after: Take) -> float:
    import numpy as np

    squares = ((after.markers().points - before.markers().points) ** 2).sum(axis=2)
    return round(1000 * float(np.nansum(squares) / max(np.isfinite(squares).sum(), 1)) ** 0.5, 2)


def _print_faults(faults: list[dict[str, Any]]) -> None:
    if not faults:
        print("No ghosts, spikes or swaps were found.")
        return
    rows = [(f["kind"], " and ".join(f["markers"]), f["start"], f["end"]) for f in faults]
    print_table(("Repaired", "Markers", "From frame", "Until"), rows[:LISTED_FAULTS])
    more = len(rows) - LISTED_FAULTS
    print(f"And {more:,} more, which --json lists.\n" if more > 0 else "")


def _print_gaps(report: dict[str, Any]) -> None:
    rows = [
        (
            each["marker"],
            len(each["gaps"]),
            f"{max(end - start for start, end in each['gaps']) / report['rate']:.2f} s",
            f"{each['percent_before']:.1f} %",
            f"{each['percent_after']:.1f} %",
        )
        for each in report["markers"]
        if each["gaps"]
    ]
    if rows:
        print_table(("Marker", "Gaps", "Longest", "Present before", "After"), rows)
    print(f"{report['file']}: {report['filled']:,} samples filled, {report['missing']:,} missing.")

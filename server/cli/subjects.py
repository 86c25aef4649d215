"""bunraku calibrate subject, and bunraku solve."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .console import blaming, check_output, failing_wrong_subject, print_json, print_table, working
from .options import Json, Units, Up

if TYPE_CHECKING:
    from ...calibration import Subject

WOBBLIEST = 5


def subject(
    takes: Annotated[list[Path], typer.Argument(metavar="TAKE...", show_default=False)],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="NAME.subject", help="The file to write.")
    ],
    prefix: Annotated[
        str | None, typer.Option(metavar="NAME", help="Which of a take's several subjects.")
    ] = None,
    names: Annotated[
        Path | None,
        typer.Option(metavar="MAP.toml", help="The usual name for each of the lab's own."),
    ] = None,
    marker_set: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|FILE",
            help="Label a take that starts standing: bunraku-44, plug-in-gait-39, -35 or -16, "
            "or a VST, VSK or subject file.",
        ),
    ] = None,
    rigid: Annotated[bool, typer.Option("--rigid", help="It is a prop, all in one piece.")] = False,
    as_json: Json = False,
    up: Up = None,
    units: Units = None,
) -> None:
    """Learn a performer's or a prop's segments, joints and distances from labeled takes."""
    from ...calibration import calibrate_subject, label_from_standing, save_subject
    from ...calibration.subjects.name_map import read_name_map
    from ...calibration.subjects.quality import quality_report
    from ...capture import read_take
    from ...motion import BunrakuError

    check_output(output, *takes, names, marker_set)
    if output.suffix.lower() != ".subject":
        raise BunrakuError(f"{output}: a subject's file must end in .subject. Rename it.")
    template = _template(marker_set) if marker_set else None
    aliases = read_name_map(names) if names else (template.aliases if template else None)
    read = [read_take(take, up=up, units=units) for take in takes]
    with blaming(", ".join(map(str, takes))), working("Calibrating"):
        read = label_from_standing(read, template) if template else read
        learnt = calibrate_subject(read, output.stem, prefix=prefix, aliases=aliases, rigid=rigid)
        report = quality_report(learnt)
    save_subject(learnt, output)
    if as_json:
        print_json({"file": str(output), **report})
    else:
        _print_report(output, report)
    if report["verdict"] == "fail":
        raise typer.Exit(3)


def solve(
    source: Annotated[Path, typer.Argument(metavar="TAKE", show_default=False)],
    subject_file: Annotated[
        Path, typer.Option("--subject", metavar="FILE", help="A subject file, or a VSK.")
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="OUT", help="BVH, GLB, C3D, TRC or CSV.")
    ],
    as_json: Json = False,
    up: Up = None,
    units: Units = None,
) -> None:
    """Fit a subject's skeleton to a labeled take."""
    from ... import calibration
    from ...calibration.solving.exporting import check_solved_suffix, write_solved
    from ...capture import read_take
    from ...motion.timing import at_steady_rate

    check_output(output, source, subject_file)
    check_solved_suffix(output)
    performer = calibration.load_subject(subject_file)
    take = at_steady_rate(read_take(source, up=up, units=units))
    with failing_wrong_subject(source, as_json), working("Solving"):
        clip = calibration.solve(take, performer)
    write_solved(clip, take, output)
    if as_json:
        motion = {"frames": len(clip), "rate": clip.rate, "joints": list(clip.names)}
        print_json({"file": str(output), "subject": performer.name, **motion})
    else:
        row = output, performer.name, f"{len(clip):,}", len(clip.names)
        print_table(("File", "Subject", "Frames", "Joints"), [row])


def _template(marker_set: str) -> Subject:
    from ...calibration import load_subject, template_subject

    worn = Path(marker_set).suffix.lower() == ".subject"
    return template_subject(load_subject(marker_set) if worn else marker_set)


def _print_report(output: Path, report: dict[str, Any]) -> None:
    if joints := report["joints"]:
        rows = [
            (row["name"], f"{row['range_deg']:.0f}°", "too little" if row["still"] else "")
            for row in joints
        ]
        print_table(("Joint", "Moved", ""), rows)
        print()
    worst = sorted(report["markers"], key=lambda row: -row["wobble_mm"])
    rows = [
        (row["name"], row["bone"], f"{row['wobble_mm']:.1f} mm", "loose" if row["loose"] else "")
        for at, row in enumerate(worst)
        if at < WOBBLIEST or row["loose"]
    ]
    print_table(("Marker", "Bone", "Wobble", ""), rows)
    print()
    holds = f"{report['kind']}, {len(worst)} markers"
    print_table(("File", "Holds", "Verdict"), [(output, holds, report["verdict"])])
    if report["advice"]:
        print()
        print_table(("Advice",), [(sentence,) for sentence in report["advice"]])

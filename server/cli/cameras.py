"""bunraku calibrate cameras, and bunraku board."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from .console import blaming, check_output, print_json, print_table, working
from .options import Json

if TYPE_CHECKING:
    from ...calibration.cameras import Calibration

_SPEC = "Squares and their side, as in charuco:5x7:35mm or chessboard:10x7:25mm."
_FLOORS = {
    "l-frame": "the L-frame",
    "board": "the board",
    "guess": "guessed; set it with --frame or --floor-frame",
    "none": "",
}


def cameras(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="RIG.toml", help="The file to write.")
    ],
    footage: Annotated[
        list[Path] | None, typer.Argument(metavar="[VIDEO_OR_FOLDER...]", show_default=False)
    ] = None,
    wand: Annotated[
        Path | None, typer.Option(metavar="WAND.csv", help="Image points of a waved wand.")
    ] = None,
    length: Annotated[
        float | None, typer.Option(metavar="METRES", help="The wand's, from centre to centre.")
    ] = None,
    spec: Annotated[str | None, typer.Option("--board", metavar="SPEC", help=_SPEC)] = None,
    intrinsics: Annotated[
        Path | None, typer.Option(metavar="LENSES.toml", help="The lenses. A wand needs them.")
    ] = None,
    refine: Annotated[
        Literal["none", "focal", "distortion", "all"] | None,
        typer.Option(case_sensitive=False, help="How much of the given lenses to adjust."),
    ] = None,
    frame: Annotated[
        Path | None, typer.Option(metavar="FRAME.csv", help="Image points of a lying L-frame.")
    ] = None,
    floor_frame: Annotated[
        int | None, typer.Option(metavar="N", help="A frame in which the board lies on the floor.")
    ] = None,
    start: Annotated[
        list[str] | None,
        typer.Option(metavar="CAMERA=N", help="This video's frame N is the others' frame 0."),
    ] = None,
    lenses_only: Annotated[
        bool, typer.Option("--lenses-only", help="Find each lens alone, from a board.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Find where cameras stand, from a wand or a board."""
    from ...calibration import cameras as rigs
    from ...motion import BunrakuError

    check_output(output, wand, intrinsics, frame)
    if output.suffix.lower() != ".toml":
        raise BunrakuError(f"{output}: a rig's file must end in .toml. Rename it.")
    for_boards = {"--board": spec, "videos": footage, "--floor-frame": floor_frame}
    _exclude("--wand", wand, for_boards | {"--start": start, "--lenses-only": lenses_only or None})
    _exclude("--board", spec, {"--length": length})
    _exclude("--frame", frame, {"--floor-frame": floor_frame})
    of_rigs = {"--intrinsics": intrinsics, "--frame": frame, "--floor-frame": floor_frame}
    _exclude("--lenses-only", lenses_only or None, of_rigs | {"--refine": refine})
    lenses = rigs.read_rig(intrinsics) if intrinsics else None
    l_frame = rigs.read_sightings(frame) if frame else None
    if wand and length is not None and lenses:
        waved = rigs.read_sightings(wand)
        with blaming(f"{wand} and {frame}" if frame else wand), working("Calibrating"):
            result = rigs.calibrate_wand(waved, length, lenses, l_frame, refine=refine or "none")
    elif spec and footage:
        pattern, starts = rigs.Board.parse(spec), dict(map(_start, start or []))
        with working("Finding the board"):
            seen = rigs.find_board(pattern, footage, starts=starts, floor_frame=floor_frame)
        with blaming(", ".join(map(str, footage))), working("Calibrating"):
            result = (
                rigs.calibrate_lenses(seen)
                if lenses_only
                else rigs.calibrate_board(
                    seen, lenses, l_frame, refine=refine, floor_frame=floor_frame
                )
            )
    elif wand:
        missing = "--length METRES" if length is None else "--intrinsics LENSES.toml"
        raise BunrakuError(f"{wand}: a wand also needs {missing}. Add it.")
    else:
        raise BunrakuError(
            "give --wand WAND.csv with --length and --intrinsics, "
            "or --board SPEC with a video or a folder for each camera."
        )
    _conclude(result, output, as_json)


def board(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="OUT", help="PDF, SVG or PNG.")],
    spec: Annotated[str, typer.Argument(metavar="SPEC", help=_SPEC)] = "charuco:5x7:35mm",
    inverted: Annotated[
        bool, typer.Option("--inverted", help="White for black, and black for white.")
    ] = False,
    two_sided: Annotated[
        bool, typer.Option("--two-sided", help="Add its mirror image, for the sheet's back.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Write a calibration board to print."""
    from ...calibration.cameras import Board, write_board

    check_output(output)
    pattern = Board.parse(spec)
    paper = write_board(pattern, output, inverted=inverted, two_sided=two_sided)
    if as_json:
        print_json({"file": str(output), "board": str(pattern), "paper": paper})
    else:
        print_table(("File", "Board", "Paper"), [(output, pattern, paper)])
        print("\nPrint it at 100 %, fix it to something flat, and measure a square.")


def _exclude(option: str, value: object, others: dict[str, Any]) -> None:
    from ...motion import BunrakuError

    for other, given in others.items():
        if value is not None and given not in (None, []):
            raise BunrakuError(f"{option} does not go with {other}. Leave out one of them.")


def _start(text: str) -> tuple[str, int]:
    from ...motion import BunrakuError

    if not (match := re.fullmatch(r"(.+)=(-?[0-9]{1,9})", text)):
        raise BunrakuError(f"--start {text}: give a camera and a frame, as in cam_2=14.")
    return match[1], int(match[2])


def _conclude(result: Calibration, output: Path, as_json: bool) -> None:
    from ...calibration.cameras import usable_volume, write_rig

    if result.grade == "fail":  # It must not take the place of a good rig, nor be taken for one.
        output = output.with_suffix(".failed.toml")
    write_rig(result.rig, output)
    volume = (
        usable_volume(result.rig).cubic_metres if result.floor in ("l-frame", "board") else None
    )
    report = {"file": str(output), **result.report(), "usable_m3": volume}
    if as_json:
        print_json(report)
    else:
        _print_report(report)
    if result.grade == "fail":
        raise typer.Exit(3)


def _print_report(report: dict[str, Any]) -> None:
    def amount(value: float | None, unit: str) -> str:
        return "" if value is None else f"{value:.2f} {unit}"

    rows = [
        (
            each["name"],
            f"{each['frames']:,}",
            f"{each['used']:.0%}",
            amount(each["error_px"], "px"),
            amount(each["length_error_mm"], "mm"),
            f"{each['coverage']:.0%}",
            f"{each['focal_px']:.0f} px",
            each["verdict"],
        )
        for each in report["cameras"]
    ]
    titles = "Camera", "Frames", "Used", "Error", "Length error", "Coverage", "Focal", "Verdict"
    print_table(titles, rows)
    length, worst = (amount(report[key], "mm") for key in ("length_error_mm", "length_error_95_mm"))
    arms = " and ".join(f"{1000 * arm:.1f} mm" for arm in report["l_frame_m"] or ())
    whole = {
        "Error": amount(report["error_px"], "px"),
        "Length error": length and f"{length}, 95 % under {worst}, in frames left out of the fit",
        "Floor": _FLOORS[report["floor"]] + (arms and f", with arms of {arms}"),
        "Usable volume": "" if report["usable_m3"] is None else f"{report['usable_m3']:.1f} m³",
        "File": report["file"],
    }
    print()
    print_table(("Verdict", report["verdict"]), [row for row in whole.items() if row[1]])
    if report["advice"]:
        print()
        print_table(("Advice",), [(sentence,) for sentence in report["advice"]])

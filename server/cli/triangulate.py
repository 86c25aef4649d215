"""bunraku triangulate."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .console import (
    blaming,
    check_output,
    check_points_output,
    print_json,
    print_table,
    progress_bars,
)
from .options import Json, Units, Up

if TYPE_CHECKING:
    from ...calibration.cameras.markerless.filmed import Filmed

MOST_MARKERS = 250  # In one picture. Four performers wear about 200.


def triangulate(
    inputs: Annotated[
        list[str],
        typer.Argument(
            metavar="POINTS.csv|VIDEO...",
            help="Image points, or videos named after their cameras: a folder, or CAMERA=VIDEO.",
            show_default=False,
        ),
    ],
    cameras: Annotated[
        Path, typer.Option(metavar="RIG", help="A .toml, .qca.txt or .xcp calibration.")
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="OUT.c3d", help="C3D, TRC or CSV.")
    ],
    rate: Annotated[
        float | None,
        typer.Option(metavar="HZ", help="Frames a second. Videos need it only if slowed down."),
    ] = None,
    markers: Annotated[
        bool, typer.Option("--markers", help="The videos show bright markers, not a body.")
    ] = False,
    threshold: Annotated[
        int | None,
        typer.Option(min=1, max=255, metavar="1..255", help="A marker's least brightness: 160."),
    ] = None,
    mask: Annotated[
        float,
        typer.Option(
            min=0, max=3600, metavar="SECONDS", help="Ignore what shines in each video this long."
        ),
    ] = 0,
    tolerance: Annotated[
        float | None,
        typer.Option(metavar="PX", help="How far a ray may miss. By default it suits the rig."),
    ] = None,
    sync: Annotated[
        bool, typer.Option("--sync/--no-sync", help="Find the time between the videos' starts.")
    ] = True,
    up: Up = None,
    units: Units = None,
    as_json: Json = False,
) -> None:
    """Make 3D points of what several cameras saw."""
    from ...calibration.cameras.markerless.videos import triangulate_body
    from ...calibration.cameras.markers.blobs import THRESHOLD
    from ...calibration.cameras.markers.offline import triangulate_sightings
    from ...calibration.cameras.markers.videos import triangulate_markers
    from ...calibration.cameras.rig_files import read_rig_file
    from ...calibration.cameras.rig_files.footage import name_videos
    from ...calibration.cameras.sightings_file import read_sightings
    from ...calibration.cameras.triangulation import is_posed
    from ...capture import write_motion
    from ...motion import Axes, BunrakuError

    for flag, value in (("--rate", rate), ("--tolerance", tolerance), ("--mask", mask or None)):
        if value is not None and not 0.001 <= value <= 1e6:
            raise BunrakuError(f"{flag} {value:g} is out of range. Give a number above 0.")
    check_points_output(output, "triangulation")
    file = read_rig_file(cameras, up=up, units=units)
    if not is_posed(rig := file.rig):
        raise BunrakuError(
            f"{cameras}: it has lenses, but no poses. Find those with: bunraku calibrate cameras"
        )
    points = Path(inputs[0]) if inputs[0].lower().endswith((".csv", ".tsv", ".txt")) else None
    if points and len(inputs) > 1:
        raise BunrakuError(f"{points}: one file holds all cameras' image points. Name it alone.")
    if not points and not markers and (threshold or mask or tolerance):
        raise BunrakuError("--threshold, --mask and --tolerance are for markers. Add --markers.")
    videos = {} if points else name_videos(rig, map(_named, inputs))
    check_output(output, cameras, points, *videos.values())

    with progress_bars("Downloading models", "Triangulating") as (downloading, progress):
        if points:
            if rate is None:
                raise BunrakuError(f"{points}: image points have no rate. Give it with --rate.")
            sightings = read_sightings(points)
            with blaming(points):
                filmed = triangulate_sightings(
                    rig, sightings, rate, tolerance_px=tolerance, progress=progress
                )
        elif markers:
            if not mask:
                _check_dark(videos.values(), threshold or THRESHOLD)
            filmed = triangulate_markers(
                rig,
                videos,
                sync=sync,
                threshold=threshold or THRESHOLD,
                mask_s=mask,
                tolerance_px=tolerance,
                progress=progress,
            )
        else:
            filmed = triangulate_body(
                rig, videos, sync=sync, progress=progress, downloading=downloading
            )
    take = replace(filmed.take, rate=rate or filmed.take.rate, axes=Axes(file.axes.up, 0.001))
    write_motion(take, output)
    _report(replace(filmed, take=take), output, as_json)


def _check_dark(videos: Iterable[Path], threshold: int) -> None:
    """In a lit room some of the many glints line up by chance, and would become points."""
    from ...calibration.cameras.markers.blobs import find_blobs
    from ...capture.tracking.video_file import VideoFile
    from ...motion import BunrakuError

    counts = {}
    for path in videos:
        with VideoFile(path) as video:
            counts[path] = sum(len(find_blobs(each, threshold)) for _, each in islice(video, 1))
    if sum(count > MOST_MARKERS for count in counts.values()) >= 2:
        path = max(counts, key=counts.__getitem__)
        raise BunrakuError(
            f"{path}: it starts with {counts[path]} bright spots, like a lit room. For a body, "
            "leave out --markers. Otherwise raise --threshold, or hide them with --mask."
        )


def _named(argument: str) -> tuple[str | None, Path]:
    name, equals, path = argument.partition("=")
    return (name, Path(path)) if equals and not Path(argument).exists() else (None, Path(argument))


def _report(filmed: Filmed, output: Path, as_json: bool) -> None:
    from ...motion.arrays import present

    take = filmed.take
    seen = round(float(present(take.points).sum(axis=1).mean()), 2)
    columns = (filmed.used.tolist(), filmed.residuals_px.tolist(), filmed.offsets_s.tolist())
    cameras = [
        {
            "name": name,
            "used": round(used, 3),
            "residual_px": round(residual, 3) if math.isfinite(residual) else None,
            "offset_s": round(offset, 4),
        }
        for name, used, residual, offset in zip(filmed.rig.names, *columns, strict=True)
    ]
    if as_json:
        described = {"frames": len(take), "rate": take.rate, "points": len(take.names)}
        print_json({"file": str(output), **described, "seen": seen, "cameras": cameras})
        return
    print(f"{output}: {len(take):,} frames at {take.rate:.6g} Hz, {seen:g} points a frame.")
    rows = [
        (name, f"{used:.0%}", "" if residual is None else f"{residual:.2f} px", f"{offset:.3f} s")
        for name, used, residual, offset in (each.values() for each in cameras)
    ]
    print_table(("Camera", "Used in", "Residual", "Starts at"), rows)

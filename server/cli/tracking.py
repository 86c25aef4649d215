"""bunraku track, and the tracking options that other commands share."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, get_args

import typer

from .console import check_output, check_points_output, print_json, print_table, progress_bars
from .options import Json

if TYPE_CHECKING:
    from ...capture.tracking import TrackingSettings
    from ...motion import Take

Track = Annotated[
    str,
    typer.Option("--track", metavar="PARTS", help="Any of body, hands and face, with commas."),
]
Mirror = Annotated[
    bool,
    typer.Option(
        "--mirror/--no-mirror", help="Move as a reflection: the right hand moves the left side."
    ),
]
Seated = Annotated[bool, typer.Option("--seated", help="Leave out the legs.")]
# For commands in which a show or a character has settings of its own.
TrackIfGiven = Annotated[str | None, *get_args(Track)[1:]]
MirrorIfGiven = Annotated[bool | None, *get_args(Mirror)[1:]]
SeatedIfGiven = Annotated[
    bool | None, typer.Option("--seated/--standing", help="Leave out the legs.")
]


def tracking_settings(parts: str, mirror: bool, seated: bool) -> TrackingSettings:
    """The settings that the options `Track`, `Mirror` and `Seated` ask for."""
    from ...capture.tracking import TrackingSettings

    return TrackingSettings(
        tuple(parts.lower().replace(",", " ").split()), mirror=mirror, seated=seated
    )


def track(
    video: Annotated[Path, typer.Argument(metavar="VIDEO", show_default=False)],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="OUT.c3d", help="C3D, TRC or CSV.")
    ],
    parts: Track = "body",
    mirror: Mirror = False,
    seated: Seated = False,
    as_json: Json = False,
) -> None:
    """Track a body, hands or a face through a video, and write the points."""
    from ...capture import write_motion

    settings = tracking_settings(parts, mirror, seated)
    check_points_output(output, "tracking")
    check_output(output, video)
    take = tracked_take(video, settings)
    write_motion(take, output)
    seen = _shares_seen(take)
    if as_json:
        described = {"frames": len(take), "rate": take.rate, "points": len(take.names)}
        print_json({"file": str(output), **described, "seen": seen})
    else:
        shares = ", ".join(f"{part} {share:.0%}" for part, share in seen.items())
        row = (output, len(take), f"{take.rate:.4g} Hz", len(take.names), shares)
        print_table(("File", "Frames", "Rate", "Points", "Seen"), [row])


def tracked_take(video: Path, settings: TrackingSettings) -> Take:
    """`track_video`, with its progress on the terminal."""
    from ...capture.tracking import track_video

    with progress_bars("Downloading models", "Tracking") as (downloading, tracking):
        return track_video(video, settings, progress=tracking, downloading=downloading)


def _shares_seen(take: Take) -> dict[str, float]:
    import numpy as np

    from ...capture.tracking import part_of

    parts, seen = np.array([part_of(name) for name in take.names]), ~np.isnan(take.points[..., 0])
    return {
        part: round(float(seen[:, parts == part].any(axis=1).mean()), 3)
        for part in dict.fromkeys(parts.tolist())
    }

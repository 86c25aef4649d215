"""bunraku teach, and bunraku animate."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from .console import blaming, check_output, print_json, print_table, progress, working
from .options import Json, Promptness, Skeleton, Units, Up
from .tracking import (
    Mirror,
    MirrorIfGiven,
    Seated,
    SeatedIfGiven,
    Track,
    TrackIfGiven,
    tracked_take,
    tracking_settings,
)

if TYPE_CHECKING:
    from ...capture.tracking import TrackingSettings
    from ...mapping import Avatar
    from ...motion import Take

Source = Annotated[Path, typer.Argument(metavar="SOURCE", help="A motion file, a take or a video.")]


def teach(
    source: Source,
    character: Annotated[
        str,
        typer.Option(
            "--character",
            metavar="CHARACTER",
            help="A glTF or GLB file, a folder of OBJ or PLY poses, horse, sheep or caterpillar.",
        ),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="NAME.puppet")],
    pair: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FRAME=POSE",
            help="A frame of SOURCE and a pose, as in 120=walk:8. The first is the rest pose. "
            "Give 4 to 8, or none to have them chosen. 30-90=crawl pairs a stretch of motion.",
        ),
    ] = None,
    cycle: Annotated[
        list[str] | None,
        typer.Option(
            metavar="START-END=GAIT",
            help="Frames in which a gesture repeats, and the gait that it drives: 200-320=walk.",
        ),
    ] = None,
    form: Annotated[
        Literal["mesh", "rig"],
        typer.Option("--as", case_sensitive=False, help="Pose its faces, or its joints."),
    ] = "mesh",
    as_json: Json = False,
    up: Up = None,
    units: Units = None,
    skeleton: Skeleton = None,
    parts: Track = "body",
    mirror: Mirror = True,
    seated: Seated = False,
) -> None:
    """Teach a character to follow a performer, from a few pairs of poses."""
    from ... import mapping
    from ...characters.loading import load_character, load_rig
    from ...motion import BunrakuError

    _check_puppet_output(output, source, character)
    pairs = [_parse_pair("--pair", text) for text in pair or []]
    parsed = [_parse_pair("--cycle", text) for text in cycle or []]
    cycles = [(frames, gait) for frames, gait in parsed if isinstance(frames, range)]
    if len(cycles) < len(parsed):
        raise BunrakuError("--cycle takes a range of frames, as in 200-320=walk.")
    tracking = tracking_settings(parts, mirror, seated)
    take = _read_source(source, tracking, up=up, units=units, skeleton=skeleton)
    with working("Teaching"):
        model = load_rig(character) if form == "rig" else load_character(character)
        with blaming(f"{source} cannot teach {character}"):
            puppet = mapping.teach(take, model, pairs, cycles=cycles)
        mapping.save_puppet(puppet.tracked(tracking) if _is_video(source) else puppet, output)
    taught = [{"frame": p.frame, "pose": p.label, "kind": p.kind} for p in puppet.lesson.pairs]
    if as_json:
        print_json({"file": str(output), "character": puppet.name, "pairs": taught})
    else:
        print_table(("Frame", "Pose", "Kind"), [list(each.values()) for each in taught])


def study(character: Path, folder: Path) -> None:
    """Make a character ready for the stage, as a file in FOLDER. A show runs this on a drop."""
    from ...mapping.casting import save_character
    from ..folder import safe_stem
    from ..opening import prepare

    ready = prepare(character)
    save_character(ready, folder / safe_stem(ready.name))


def animate(
    source: Source,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="OUT.glb|bvh|npz")],
    puppet: Annotated[Path | None, typer.Option(metavar="FILE", help="Made by teach.")] = None,
    character: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="A humanoid or a face, which need no teaching."),
    ] = None,
    no_smoothing: Annotated[
        bool, typer.Option("--no-smoothing", help="Map each frame as it is.")
    ] = False,
    promptness: Promptness = None,
    as_json: Json = False,
    up: Up = None,
    units: Units = None,
    skeleton: Skeleton = None,
    parts: TrackIfGiven = None,
    mirror: MirrorIfGiven = None,
    seated: SeatedIfGiven = None,
) -> None:
    """Play a character with a motion file, a take or a video, and write the animation."""
    from ... import mapping
    from ...capture.tracking import TrackingSettings
    from ...mapping.casting import tracking_for
    from ...mapping.offline.performance import check_performance_path
    from ...motion import BunrakuError
    from ...motion.filters import DEFAULT_PROMPTNESS
    from ...motion.timing import at_steady_rate

    check_performance_path(output)
    check_output(output, source, puppet, character)
    if puppet and not character:
        taught = mapping.load_puppet(puppet)
    elif character and not puppet:
        taught = _load_avatar(character)
    else:
        raise BunrakuError("Give either --puppet, made by teach, or --character for a humanoid.")
    own = tracking_for([taught], TrackingSettings())
    tracking = tracking_settings(
        parts or ",".join(own.parts),
        own.mirror if mirror is None else mirror,
        own.seated if seated is None else seated,
    )
    take = _read_source(source, tracking, up=up, units=units, skeleton=skeleton).markers()
    if output.suffix.lower() != ".npz":  # It is played by the clock, so a pause has to last.
        take = at_steady_rate(take)
    promptness = DEFAULT_PROMPTNESS if promptness is None else promptness
    with working("Mapping"), blaming(source):
        performance = mapping.animate(
            take, taught, smoothing=not no_smoothing, promptness=promptness
        )
    performance.save(output, progress=lambda frames: progress(frames, "Solving"))
    confidence = round(float(performance.confidence.mean()), 3)
    if as_json:
        print_json({"file": str(output), "frames": len(take), "mean_confidence": confidence})
    else:
        print_table(("File", "Frames", "Mean confidence"), [(output, len(take), confidence)])


def _load_avatar(character: str) -> Avatar:
    from ...characters.loading import load_rig
    from ...mapping import Avatar

    rig = load_rig(character)
    with blaming(character):
        return Avatar.of(rig)


def _read_source(source: Path, tracking: TrackingSettings, **reading: Any) -> Take:
    from ...capture import read_take

    return tracked_take(source, tracking) if _is_video(source) else read_take(source, **reading)


def _is_video(source: Path) -> bool:
    from ...capture.tracking import VIDEO_SUFFIXES

    return source.suffix.lower() in VIDEO_SUFFIXES


def _check_puppet_output(output: Path, *inputs: Path | str) -> None:
    from ...motion import BunrakuError

    if output.suffix.lower() != ".puppet":
        raise BunrakuError(f"{output}: the name of a puppet ends in .puppet.")
    check_output(output, *inputs)


def _parse_pair(flag: str, text: str) -> tuple[int | range, str]:
    from ...motion import BunrakuError

    match = re.fullmatch(r"\s*(-?[0-9]{1,12})(?:-([0-9]{1,12}))?\s*=(.+)", text, re.DOTALL)
    if not match:
        raise BunrakuError(f"{flag} {text}: write FRAME=POSE or START-END=MOVE, as in 120=walk:8.")
    return range(int(match[1]), int(match[2])) if match[2] else int(match[1]), match[3].strip()

"""bunraku info, and bunraku convert."""

from __future__ import annotations

import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from .console import check_output, print_json, print_table
from .options import Json, Skeleton, Units, Up

LISTED_NAMES = 12


def info(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", show_default=False)],
    as_json: Json = False,
    up: Up = None,
    units: Units = None,
    skeleton: Skeleton = None,
) -> None:
    """Describe motion files, takes, characters, puppets and camera rigs."""
    from ...motion import BunrakuError

    rows: list[dict[str, Any]] = []
    for file in files:
        try:
            rows.append({"file": file, **_describe(file, up=up, units=units, skeleton=skeleton)})
        except BunrakuError as error:
            rows.append({"file": file, "error": str(error)})
            print(f"bunraku: {error}", file=sys.stderr)
    if as_json:
        print_json(rows)
    elif described := [row for row in rows if "error" not in row]:
        table = [(row["file"], row["kind"], _summary(row)) for row in described]
        print_table(("File", "Kind", "Holds"), table)
    if any("error" in row for row in rows):
        raise typer.Exit(2)


def convert(
    source: Annotated[Path, typer.Argument(metavar="IN", show_default=False)],
    output: Annotated[Path, typer.Argument(metavar="OUT", show_default=False)],
    keep_frames: Annotated[
        bool,
        typer.Option("--keep-frames", help="Write a take's frames as they are, without pauses."),
    ] = False,
    to_up: Annotated[
        Literal["y", "z"] | None,
        typer.Option(case_sensitive=False, help="A rig's new up axis. Pose2Sim expects z."),
    ] = None,
    up: Up = None,
    units: Units = None,
    skeleton: Skeleton = None,
) -> None:
    """Convert a motion file or a take to C3D, TRC, CSV or BVH, or a camera rig to TOML."""
    from ...capture import read_motion, write_motion
    from ...motion import BunrakuError, Take

    check_output(output, source, skeleton)
    if _is_rig(source):
        from ...calibration.cameras.rig_files import read_rig_file, write_rig

        file = read_rig_file(source, up=up, units=units)
        write_rig(file.rig, output, up=to_up or file.axes.up)
        return
    if to_up:
        raise BunrakuError(f"{source}: --to-up is for camera rigs. Points keep their axes.")
    motion = read_motion(source, up=up, units=units, skeleton=skeleton)
    if keep_frames and isinstance(motion, Take):
        motion = replace(motion, times=None)
    write_motion(motion, output)


def _describe(file: str, **reading: Any) -> dict[str, Any]:
    from ...capture import read_motion
    from ...capture.recording.selection import split_selection
    from ...characters.loading import is_character, load_character
    from ...motion import Take

    if split_selection(file)[0].suffix.lower() == ".mcap":
        return _describe_take(file, **reading)
    if Path(file).suffix.lower() == ".puppet":
        return _describe_puppet(Path(file))
    if _is_rig(Path(file)):
        return _describe_rig(Path(file), reading["up"], reading["units"])
    if is_character(file):
        character = load_character(file)
        return {
            "kind": "character",
            "vertices": len(character.mesh.vertices),
            "animations": [{"name": a.name, "frames": a.frames} for a in character.animations],
        }
    motion = read_motion(Path(file), **reading)
    return {
        "kind": "points" if isinstance(motion, Take) else "skeleton",
        "frames": len(motion),
        "rate": motion.rate,
        "names": list(motion.names),
    }


def _describe_take(file: str, **reading: Any) -> dict[str, Any]:
    from ...capture import read_take
    from ...capture.recording import take_performers

    take = read_take(file, **reading)
    last_s = take.frame(len(take) - 1).t
    return {
        "kind": "points",
        "frames": len(take),
        "rate": take.rate,
        "names": list(take.names),
        "seconds": round(last_s + 1 / take.rate, 3),
        "weights": list(take.weights.names) if take.weights else [],
        "performers": [{"id": at, "name": name} for at, name in take_performers(file).items()],
    }


def _describe_puppet(path: Path) -> dict[str, Any]:
    from ...mapping import load_puppet

    puppet = load_puppet(path)
    repertoire = puppet.repertoire
    return {
        "kind": "puppet",
        "character": puppet.name,
        "vertices": len(repertoire.mesh.vertices),
        "animations": [{"name": move.name, "frames": len(move)} for move in repertoire.moves],
        "pairs": [pair.label for pair in puppet.lesson.pairs],
        "names": list(puppet.lesson.names),
    }


def _is_rig(path: Path) -> bool:
    return path.name.lower().endswith((".toml", ".qca.txt", ".qca", ".xcp"))


def _describe_rig(path: Path, up: Up, units: Units) -> dict[str, Any]:
    from ...calibration.cameras.rig_files import read_rig_file
    from ...calibration.cameras.triangulation import is_posed

    file = read_rig_file(path, up=up, units=units)
    posed = is_posed(file.rig)
    cameras = [
        {
            "name": camera.name,
            "size": list(camera.size),
            "focal_px": round(float(camera.focal.mean()), 2),
            "position": camera.position.round(4).tolist() if posed else None,
        }
        for camera in file.rig
    ]
    up_axis = file.axes.up if file.has_floor else None
    return {"kind": "rig", "program": file.program, "up": up_axis, "cameras": cameras}


def _rig_summary(row: dict[str, Any]) -> str:
    cameras = row["cameras"]
    world = f"{row['up'].upper()} up" if row["up"] else "no floor"
    lines = [f"{len(cameras)} cameras, {row['program']}, "]
    lines[0] += world if cameras[0]["position"] else "lenses only"
    for each in cameras:
        high = f", {each['position'][1]:.2f} m high" if row["up"] and each["position"] else ""
        size = " x ".join(map(str, each["size"]))
        lines.append(f"{each['name']}: {size}, focal length {each['focal_px']:.0f} px{high}")
    return "\n".join(lines)


def _summary(row: dict[str, Any]) -> str:
    if row["kind"] == "rig":
        return _rig_summary(row)
    if row["kind"] == "character":
        moves = [f"{each['name']}: {each['frames']} frames" for each in row["animations"]]
        return "\n".join([f"{row['vertices']:,} vertices", *(moves or ["no animation"])])
    names = row["names"]
    listed = ", ".join(names[:LISTED_NAMES]) + (", ..." if len(names) > LISTED_NAMES else "")
    points = f"{len(names)} {'joints' if row['kind'] == 'skeleton' else 'points'}: {listed}"
    if row["kind"] == "puppet":
        return f"{row['character']}, taught {', '.join(row['pairs'])}\n{points}"
    if performers := row.get("performers"):
        points += "\nPerformers: " + ", ".join(f"{p['name']} (#{p['id']})" for p in performers)
    seconds = row.get("seconds", row["frames"] / row["rate"])
    return f"{row['frames']:,} frames at {row['rate']:.6g} Hz, {seconds:.2f} s\n{points}"

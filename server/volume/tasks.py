"""What the cameras' page asks of its worker process."""

from __future__ import annotations

from pathlib import Path

from ...calibration import cameras as rigs
from ...calibration.cameras import Calibration, Rig, Sightings, read_rig
from ...calibration.cameras.floor import on_l_frame as set_floor
from ...capture.tracking.video_file import VideoFile
from ...motion import BunrakuError
from ..messages.volume import RigChoice

__all__ = ["check_points", "check_video", "from_files", "from_wand", "read_rig", "set_floor"]


def check_points(path: Path) -> None:
    rigs.read_sightings(path)


def check_video(path: Path) -> None:
    VideoFile(path).close()


def from_wand(
    waved: Sightings, lenses: Rig | None, choice: RigChoice, l_frame: Sightings | None = None
) -> Calibration:
    if lenses is None:
        raise BunrakuError("A wand needs the cameras' lenses. Drop a lens file or a rig first.")
    if choice.length_m is None:
        raise BunrakuError("Give the wand's length, from centre to centre.")
    refine = choice.refine or "none"
    return rigs.calibrate_wand(waved, choice.length_m, lenses, l_frame, refine=refine)


def from_files(lenses: Rig | None, choice: RigChoice, *paths: Path) -> Calibration:
    """From a wand's points or a board's videos. One more file of points is the L-frame."""
    videos = [path for path in paths if path.suffix != ".csv"]
    points = [rigs.read_sightings(path) for path in paths if path not in videos]
    # An L-frame has three points, and without names it is the shorter recording.
    points.sort(key=lambda each: (len(each.points) != 3, len(each)))
    if not paths or len(points) > (1 if videos else 2):
        raise BunrakuError(
            "Drop one file of a wand's points or a video of a board from each camera, "
            "and at most one file of an L-frame's points."
        )
    if not videos:
        return from_wand(points.pop(), lenses, choice, *points)
    board, floor_frame = rigs.Board.parse(choice.board or ""), choice.floor_frame
    seen = rigs.find_board(board, videos, floor_frame=floor_frame)
    return rigs.calibrate_board(seen, None, *points, floor_frame=floor_frame)

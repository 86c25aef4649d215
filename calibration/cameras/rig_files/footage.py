"""Which of a rig's cameras a video belongs to, and how its pictures lie on the calibrated ones."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

import numpy as np

from ....capture.tracking.video_file import VIDEO_SUFFIXES, check_video_path
from ....motion import BunrakuError
from ....motion.arrays import Floats
from ....motion.errors import warn
from ..camera import Camera, Rig

PADDING_PX = 16  # Encoders round sides to this, so a picture of 1080 may be calibrated as 1088.


def camera_named_in(rig: Rig, video: Path) -> str | None:
    """The one camera whose name is the file's, or a part of it: `walk_Cam1.mp4` is `cam_01`."""
    if video.stem in rig.names:
        return video.stem
    words = _words(video.stem)
    found = [name for name in rig.names if _words(name) == words] or [
        name for name in rig.names if _words(name) in words
    ]
    found = [a for a in found if not any(a != b and _words(a) in _words(b) for b in found)]
    return found[0] if len(found) == 1 else None


def name_videos(rig: Rig, videos: Iterable[tuple[str | None, Path]]) -> dict[str, Path]:
    """Each video under its camera's name, in the rig's order. Without one, its file's name tells.

    A folder stands for those of its videos that are named after a camera.

    Raises:
        BunrakuError: A video fits no camera, two fit one, or there are fewer than two.
    """
    named: dict[str, Path] = {}
    for given, path in (each for entry in videos for each in _unfolded(rig, *entry)):
        name = rig[given].name if given else camera_named_in(rig, path)
        if name is None:
            raise BunrakuError(
                f"{path}: its name is not that of one of the cameras {', '.join(rig.names)}. "
                f"Rename it, or say which it is, as in {rig.names[0]}={path.name}."
            )
        if name in named:
            raise BunrakuError(
                f"{named[name]} and {path} are both of camera '{name}'. Name one video a camera."
            )
        named[name] = path
    if len(named) < 2:
        raise BunrakuError(
            f"it takes videos of at least two of the cameras {', '.join(rig.names)}. Name them."
        )
    return {name: named[name] for name in rig.names if name in named}


@dataclass(frozen=True, eq=False)
class Framing:
    """Attributes:
    size: The width and height of the pictures that come.
    turns: The quarter turns, anticlockwise, that make them lie as the calibrated ones did.
    scale: Calibrated pixels to one of theirs.
    """

    size: tuple[int, int]
    turns: int
    scale: float

    def to_camera(self, pixels: Floats) -> Floats:
        """Pixels (..., 2) of the pictures that come, as those of the calibrated ones."""
        return (turned_pixels(pixels, self.size, self.turns) + 0.5) * self.scale - 0.5

    def from_camera(self, pixels: Floats) -> Floats:
        size = self.size[::-1] if self.turns % 2 else self.size
        return turned_pixels((pixels + 0.5) / self.scale - 0.5, size, -self.turns)

    def remark(self, camera: Camera) -> str:
        """What was corrected, if anything."""
        (width, height), (own_width, own_height) = self.size, camera.size
        turn = ["", "turned anticlockwise", "turned upside down", "turned clockwise"][self.turns]
        done = " and ".join(filter(None, [turn, "scaled" if self.scale != 1 else ""]))
        return done and (
            f"its pictures of {width} x {height} are {done} to fit camera '{camera.name}', "
            f"calibrated at {own_width} x {own_height}."
        )


def framings(camera: Camera, size: tuple[int, int]) -> tuple[Framing, Framing]:
    """The two ways, half a turn apart, in which pictures of this size may fit. Unturned is first.

    Raises:
        BunrakuError: They have another shape, so nobody knows which part was cut off.
    """
    sideways = (size[0] - size[1]) * (camera.size[0] - camera.size[1]) < 0
    (short, long), (own_short, own_long) = sorted(size), sorted(camera.size)
    scale = 1.0 if abs(own_long - long) < PADDING_PX else own_long / long
    if abs(short * scale - own_short) >= PADDING_PX:
        raise BunrakuError(
            f"its pictures are {size[0]} x {size[1]}, but camera '{camera.name}' was calibrated at "
            f"{camera.size[0]} x {camera.size[1]}. Film in that shape, or calibrate it in this one."
        )
    return Framing(size, int(sideways), scale), Framing(size, sideways + 2, scale)


def turned_pixels(pixels: Floats, size: tuple[int, ...], turns: int) -> Floats:
    """Where pixels (..., 2) of a picture of this width and height go by `np.rot90`."""
    for _ in range(turns % 4):
        pixels, size = np.stack([pixels[..., 1], size[0] - 1 - pixels[..., 0]], -1), size[::-1]
    return pixels


def _unfolded(rig: Rig, given: str | None, path: Path) -> list[tuple[str | None, Path]]:
    if given or not path.is_dir():
        check_video_path(path)
        return [(given, path)]
    videos = sorted(each for each in path.iterdir() if each.suffix.lower() in VIDEO_SUFFIXES)
    names = {video: camera_named_in(rig, video) for video in videos}
    if strays := [video.name for video in videos if not names[video]]:
        text = f"{path}: left out {', '.join(strays)}, named after no camera of the rig."
        warn(text)
    return [(name, video) for video, name in names.items() if name]


def _words(name: str) -> str:
    """Its words and numbers between spaces, without case or leading zeros."""
    parts = re.findall(r"[^\W\d_]+|[0-9]+", normalize("NFC", name).casefold())
    return f" {' '.join(part.lstrip('0') or '0' for part in parts) or name} "

"""Each camera's pictures, from videos or folders, numbered so that a number is one instant."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from ....capture.files import read_bytes
from ....capture.tracking.libraries import load_opencv
from ....capture.tracking.video_file import VIDEO_SUFFIXES, VideoFile
from ....motion import BunrakuError
from ....motion.arrays import Ints
from ....motion.errors import warn

PICTURE_SUFFIXES = (".jpg", ".jpeg", ".png", ".bmp", ".tif", ".tiff", ".webp")
_MAX_PICTURE_BYTES = 200_000_000
_NUMBERED = re.compile(r"(.*?)[\W_]*([0-9]{1,15})")


@dataclass(frozen=True)
class Footage:
    """One camera's video, or its pictures by number.

    Attributes:
        count: Pictures; of a video, as many as it states.
        rate: Pictures a second, or None for a folder.
    """

    name: str
    path: Path
    count: int
    rate: float | None = None
    files: dict[int, Path] = field(default_factory=dict)

    def pictures(self, numbers: Sequence[int]) -> Iterator[tuple[int, Ints]]:
        """Those of the rising numbers that it has, each with its picture in grey, upright."""
        if self.rate is None:
            yield from ((n, _read_picture(self.files[n])) for n in numbers if n in self.files)
            return
        cv2, at = load_opencv(), -1
        with VideoFile(self.path) as video:
            for number in numbers:
                while at < number:
                    if video.advance() is None:
                        return
                    at += 1
                if number >= 0 and (picture := video.picture()) is not None:
                    yield number, cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)


def open_footage(paths: Sequence[Path]) -> list[Footage]:
    """A camera for each video or folder. A lone folder may hold videos, folders, or the numbered
    pictures of several cameras, such as left01.jpg and right01.jpg."""
    if len(paths) == 1 and paths[0].is_dir():
        inside = _listing(paths[0])
        groups = defaultdict(list)
        for file in (each for each in inside if each.suffix.lower() in PICTURE_SUFFIXES):
            groups[match[1] if (match := _NUMBERED.fullmatch(file.stem)) else ""].append(file)
        if len(groups) > 1 and all(groups) and min(map(len, groups.values())) > 2:
            return [_folder(name, paths[0], files) for name, files in groups.items()]
        if not groups:
            videos = [each for each in inside if each.suffix.lower() in VIDEO_SUFFIXES]
            paths = videos or [each for each in inside if each.is_dir()] or paths
    found = [_open(path) for path in paths]
    names = [each.name for each in found]
    if twice := [each for each in found if names.count(each.name) > 1]:
        raise BunrakuError(
            f"{twice[0].path} and {twice[1].path} would both be the camera '{twice[0].name}'. "
            "Name each video or folder after its camera."
        )
    return found


def instants(footage: Sequence[Footage], most: int, also: int | None) -> tuple[Ints, Ints]:
    """Frames (T,) spread over the recording, and each camera's number (C, T) for them.

    Frames are those of the slowest video. Faster ones give their nearest picture.
    """
    rates = [each.rate for each in footage if each.rate is not None]
    if not rates:
        frames = np.array(sorted(set().union(*(each.files for each in footage))))
        steps = np.ones(len(footage))
    elif len(rates) == len(footage):
        steps = np.array(rates) / min(rates)
        steps[steps < 1.002] = 1.0  # A stated rate is an average: 29.97 may be the same as 30.
        frames = np.arange(round(max([each.count for each in footage] / steps)))
    else:
        raise BunrakuError(
            "videos and pictures cannot be paired. Give only videos or only folders."
        )
    if also is not None and also not in frames:
        raise BunrakuError(f"there is no frame {also}: they run from {frames[0]} to {frames[-1]}.")
    frames = np.union1d(frames[:: -(-len(frames) // most)], [] if also is None else [also])
    return frames.astype(int), np.round(np.outer(steps, frames)).astype(int)


def warn_if_unequal(footage: Sequence[Footage]) -> None:
    lengths = np.array([each.count / (each.rate or 1) for each in footage])
    if np.ptp(lengths) > 0.99 / min(each.rate or 1 for each in footage):
        counts = ", ".join(f"{each.name} {each.count:,}" for each in footage)
        taken = (
            "to start together, unless --start is given"
            if footage[0].rate
            else "to pair by the numbers in their names"
        )
        message = (
            f"the cameras have unequal numbers of pictures ({counts}). They are taken {taken}."
        )
        warn(message)


def _open(path: Path) -> Footage:
    if path.is_dir():
        files = [each for each in _listing(path) if each.suffix.lower() in PICTURE_SUFFIXES]
        if not files:
            raise BunrakuError(f"{path}: the folder holds no pictures. Name one with JPEG or PNG.")
        return _folder(path.resolve().name, path, files)
    if path.suffix.lower() in PICTURE_SUFFIXES:
        raise BunrakuError(f"{path}: this is one picture. Name the folder that holds them all.")
    with VideoFile(path) as video:
        count = round(video.seconds * video.rate) or sum(1 for _ in iter(video.advance, None))
        return Footage(path.stem, path, count, video.rate)


def _folder(name: str, path: Path, files: list[Path]) -> Footage:
    """Pictures count by the numbers that end their names, or without those by their order."""
    matches = [_NUMBERED.fullmatch(file.stem) for file in files]
    numbered = {int(match[2]): file for match, file in zip(matches, files, strict=True) if match}
    by_number = numbered if len(numbered) == len(files) else dict(enumerate(files))
    return Footage(name, path, len(files), files=by_number)


def _listing(folder: Path) -> list[Path]:
    try:
        return sorted(each for each in folder.iterdir() if not each.name.startswith("."))
    except OSError as error:
        raise BunrakuError(f"{folder}: cannot be read ({error.strerror}).") from None


def _read_picture(path: Path) -> Ints:
    cv2, content = load_opencv(), np.frombuffer(read_bytes(path, _MAX_PICTURE_BYTES), np.uint8)
    try:
        picture = cv2.imdecode(content, cv2.IMREAD_GRAYSCALE)
    except cv2.error:
        picture = None
    if picture is None:
        raise BunrakuError(f"{path}: this is no whole picture. Delete it, or copy it again.")
    return picture

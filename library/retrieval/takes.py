"""The files of a library: finding them, reading them, and cutting a stretch out of one."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Callable, Iterable
from pathlib import Path

from ...capture import MOTION_SUFFIXES, read_motion, read_take
from ...capture.cropping import cropped_take
from ...capture.files import blaming
from ...capture.formats.amc import find_skeleton
from ...capture.formats.job import Job
from ...capture.tracking import VIDEO_SUFFIXES, TrackingSettings, track_video
from ...motion import BunrakuError, Clip, Take
from ...motion.chaining import cropped
from ...motion.errors import warn
from .learning import check_example
from .motion import Motion

PathLike = str | os.PathLike[str]
Progress = Callable[[list[Path]], Iterable[Path]]  # Given the files, it hands them out in turn.


def takes_in(folder: Path) -> list[Path]:
    """The motion files in a folder and below it. Hidden ones and videos are passed over."""
    if not folder.is_dir():
        raise BunrakuError(f"{folder}: no such folder. Name a folder of takes.")
    found = []
    for place, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += [Path(place, name) for name in names if not name.startswith(".")]
    return sorted(path for path in found if path.suffix.lower() in MOTION_SUFFIXES)


def examples_in(folder: Path, progress: Progress = iter) -> dict[str, list[Motion]]:
    """The clips of each class in `folder`/CLASS. One that cannot be read is a `BunrakuWarning`."""
    classes: dict[str, list[Motion]] = {}
    for file in progress(takes_in(folder)):
        name, *below = file.relative_to(folder).parts
        try:
            if not below:
                raise BunrakuError(f"{file}: it lies in no class's folder.")
            if name.lower() != "skeletons":
                check_example(motion := load_motion(file), f"{file}: it")
                classes.setdefault(name, []).append(motion)
        except BunrakuError as error:
            warn(f"{error} It is skipped.")
    if not classes:
        raise BunrakuError(
            f"{folder}: it holds no class. Put the clips of each move in a folder of their own."
        )
    return classes


def load_motion(path: PathLike) -> Motion:
    """A motion file, or a video, which is tracked as it is and not as a reflection."""
    take = _tracked(path) if _is_video(path) else read_take(path)
    with blaming(path):
        return Motion.of(take)


def cut(path: PathLike, start: int, end: int) -> Take | Clip:
    """A file's frames `start` up to `end`, with all that it holds, for `write_motion`."""
    motion = _tracked(path) if _is_video(path) else read_motion(path)
    if not 0 <= start < end <= len(motion):
        raise BunrakuError(
            f"{path}: it has {len(motion)} frames, so {start} to {end} cannot be cut out. "
            "If it has changed, index it again."
        )
    return (
        cropped(motion, start, end)
        if isinstance(motion, Clip)
        else cropped_take(motion, start, end)
    )


def digest_of(path: Path) -> str:
    """Of all that reading the file depends on: for an AMC file, its skeleton too."""
    parts = [path, find_skeleton(Job(path))] if path.suffix.lower() == ".amc" else [path]
    digest = hashlib.sha256(path.suffix.lower().encode())
    for part in parts:
        try:
            if not part.is_file():
                raise BunrakuError(f"{part}: no such file. Check the name and the folder.")
            with part.open("rb") as stream:
                digest.update(hashlib.file_digest(stream, "sha256").digest())
        except OSError as error:
            raise BunrakuError(f"{part}: cannot be read ({error.strerror}).") from None
    return digest.hexdigest()[:32]


def _is_video(path: PathLike) -> bool:
    return Path(path).suffix.lower() in VIDEO_SUFFIXES


def _tracked(path: PathLike) -> Take:
    return track_video(path, TrackingSettings(mirror=False))

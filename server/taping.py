"""The record button of a show."""

from __future__ import annotations

import contextlib
import os
import time
import warnings
from pathlib import Path

from ..capture.recording import Recorder
from ..capture.recording.scan import MAGIC
from ..motion import BunrakuError, BunrakuWarning, Frame
from .folder import ShowFolder, free_path
from .messages.stage import Recording, Scene

LINGER_S = 30.0  # How long a take that ended badly is spoken of.
RECENT_S = 600.0


class Taping:
    """The `record_` methods do nothing between takes, and may be called from any thread."""

    def __init__(self, folder: ShowFolder) -> None:
        self._folder = folder
        self._recorder: Recorder | None = None
        self._heard = False
        self._last_problem = (_last_words(folder), time.monotonic() + LINGER_S)

    @property
    def recording(self) -> Recording | None:
        recorder = self._recorder
        return recorder and Recording(name=recorder.path.name, seconds=round(recorder.seconds, 1))

    @property
    def problem(self) -> str:
        if recorder := self._recorder:
            return recorder.problem
        problem, until = self._last_problem
        return problem if time.monotonic() < until else ""

    @property
    def lost_frames(self) -> int:
        """Those that the take being recorded could not keep."""
        recorder = self._recorder
        return recorder.lost_frames if recorder else 0

    def start(self, scene: Scene, path: Path | None = None) -> None:
        """Begin a take, unless one is running. By default it is named by the time."""
        if not self._recorder:
            path = path or self._folder.unused("takes", time.strftime("%Y-%m-%d %H.%M.%S"), ".mcap")
            self._heard, self._recorder = False, Recorder(path)
            self.record_scene(scene)

    def stop(self) -> None:
        """It waits for the disk."""
        recorder, self._recorder = self._recorder, None
        if recorder:
            recorder.close()
            problem = recorder.problem
            if not self._heard:
                recorder.path.unlink(missing_ok=True)
                problem = "No frames came while recording, so no take was kept."
            with contextlib.suppress(OSError):
                if recorder.path.stat().st_size == 0:  # The disk was full from the start.
                    recorder.path.unlink()
            self._last_problem = (problem, time.monotonic() + LINGER_S)

    def record_input(self, performer: int, name: str, frame: Frame) -> None:
        if recorder := self._recorder:
            self._heard = True
            recorder.record_input(performer, name, frame)

    def record_output(self, pose_frame: bytes) -> None:
        if recorder := self._recorder:
            recorder.record_output(pose_frame)

    def record_scene(self, scene: Scene) -> None:
        if recorder := self._recorder:
            recorder.record_scene(scene.model_dump_json())


def free_take_path(path: Path) -> Path:
    """`path`, or a numbered one beside it if a killed server left its take there.

    So the command that started a show also brings it back.
    """
    if not path.exists():
        return path
    if not _is_cut_off(path):
        raise BunrakuError(f"{path}: a take is never overwritten. Choose another name.")
    free = free_path(path.parent, path.stem, path.suffix)
    told = f"{path}: this take was not closed, and is kept. Recording goes on in {free.name}."
    warnings.warn(told, BunrakuWarning, stacklevel=2)
    return free


def _last_words(folder: ShowFolder) -> str:
    """What to say if a server has just stopped in the middle of a take."""
    with contextlib.suppress(OSError, ValueError):
        takes = (path for path in folder.takes() if path.suffix == ".mcap")
        newest = max(takes, key=lambda path: path.stat().st_mtime)
        if _is_cut_off(newest) and newest.stat().st_mtime > time.time() - RECENT_S:
            return f"Recording ended when the server stopped. {newest.name} is kept up to there."
    return ""


def _is_cut_off(path: Path) -> bool:
    """Whether it begins as a take does, or is still empty, and does not end as one."""
    try:
        with path.open("rb") as file:
            head = file.read(len(MAGIC))
            file.seek(max(file.seek(0, os.SEEK_END) - len(MAGIC), len(head)))
            return MAGIC.startswith(head) and file.read() != MAGIC
    except OSError:
        return False

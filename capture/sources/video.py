"""A video file as a live source."""

from __future__ import annotations

import math
import threading
import time
from pathlib import Path

from ...motion import BunrakuError
from ..newest import Newest
from ..tracking import TrackingSettings
from ..tracking.video_file import VideoFile, check_video_path
from .live_tracking import LiveTracking
from .pictures import ReadingSource

RETRY_S = 1.0
REPEAT_S = 0.1  # A paused or slow video repeats its picture, or it would count as lost.
MOST_BEHIND_S = 0.5  # When even decoding is too slow, play slowly and do not race.


class Video(ReadingSource):
    """Plays a video in real time, looped, and tracks it as if it were a camera.

    Attributes:
        seconds: Its length, known once it has started.
    """

    def __init__(self, path: Path, tracking: TrackingSettings | None = None) -> None:
        check_video_path(path)
        super().__init__(tracking)
        self.path, self.label = path, path.name
        self.paused = False
        self.seconds = self.position_s = 0.0
        self._seeks: Newest[float] = Newest()
        self._shot = 0
        self._problem = ""

    @property
    def advice(self) -> str:
        return self._problem or self._tracking_problem or f"Opening {self.label}."

    def seek(self, position_s: float) -> None:
        if math.isfinite(position_s):
            self.position_s = min(max(position_s, 0.0), self.seconds or math.inf)
            self._seeks.put(self.position_s)

    def _read(self, live: LiveTracking, stopping: threading.Event) -> None:
        while not stopping.is_set():
            try:
                with VideoFile(self.path) as video:
                    self._problem, self.seconds = "", self.seconds or video.seconds
                    self._play(video, live, stopping)
            except BunrakuError as error:
                self._problem = str(error).replace(str(self.path), self.label)
                stopping.wait(RETRY_S)

    def _play(self, video: VideoFile, live: LiveTracking, stopping: threading.Event) -> None:
        """Once through. Opening it anew for each loop also serves files that cannot seek."""
        picture, began, shown_s, sought = None, 0.0, 0.0, False
        while not stopping.is_set():
            if (wanted_s := self._seeks.take(0)) is not None:
                video.seek(max(min(wanted_s, self.seconds - 1.5 / video.rate), 0))
                picture, sought = None, True
            if picture is not None and (self.paused or live.problem):
                stopping.wait(REPEAT_S)
                began = time.monotonic() - shown_s
                live.offer(time.time(), picture, self._shot)
                continue
            if (position_s := video.advance()) is None:
                if not sought:
                    self.seconds = shown_s + 1 / video.rate
                stopping.wait(1 / video.rate)
                return
            if picture is None:
                self._shot, began = self._shot + 1, time.monotonic() - position_s
            early_s = began + position_s - time.monotonic()
            if early_s < -MOST_BEHIND_S:
                began -= early_s
            elif early_s < -1 / video.rate:
                continue
            while early_s > 2 * REPEAT_S and picture is not None and not stopping.wait(REPEAT_S):
                live.offer(time.time(), picture, self._shot)
                early_s = began + position_s - time.monotonic()
            if (decoded := video.picture()) is not None:
                stopping.wait(began + position_s - time.monotonic())
                picture, shown_s, self.position_s = decoded, position_s, position_s
                live.offer(time.time(), picture, self._shot)

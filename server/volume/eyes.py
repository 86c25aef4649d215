"""Where a rig's pictures come from: videos in step, or the machine's cameras."""

from __future__ import annotations

import threading
import time
from collections.abc import Generator, Mapping
from concurrent.futures import Executor
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Protocol, cast

from ...capture.sources import Camera, devices
from ...capture.tracking.libraries import load_opencv
from ...capture.tracking.video_file import VideoFile
from ...capture.tracking.window import Picture
from ...motion import BunrakuError

LONGEST_STEP_S = 0.1  # When tracking is too slow, videos play slowly and do not race.
STALE_S = 0.1  # A device's picture that is this much older than the others' is of no use.
STRAGGLER_S = 0.04


@dataclass(frozen=True, eq=False)
class Glance:
    """Attributes:
    t: Unix seconds.
    dt: The seconds that passed in front of the cameras since the last. 0 after a cut.
    views: Each camera's picture, or None.
    again: From here on, the glances so far come round over and over, and none was skipped.
    """

    t: float
    dt: float
    views: list[Any]
    again: bool = False


class Eyes(Protocol):
    @property
    def advice(self) -> str:
        """Why a camera gives no picture, or empty."""
        ...

    def glances(
        self, stopping: threading.Event, pool: Executor
    ) -> Generator[Glance, None, None]: ...


class Videos:
    """Played in step and looped, for as long as two of them last."""

    advice = ""

    def __init__(self, paths: list[Path], starts_s: list[float], short_s: float = 0.0) -> None:
        """Of videos no longer than `short_s`, no picture is skipped to keep time."""
        self._paths, self._starts_s, self._short_s = paths, starts_s, short_s

    def glances(self, stopping: threading.Event, pool: Executor) -> Generator[Glance, None, None]:
        again = False
        while not stopping.is_set():
            with ExitStack() as files:
                try:
                    videos = [files.enter_context(VideoFile(path)) for path in self._paths]
                except BunrakuError as error:  # Viewers are shown no whole path.
                    names = {str(path): path.name for path in self._paths}
                    path, _, cause = str(error).partition(": ")
                    raise BunrakuError(f"{names.get(path, 'A video')}: {cause}") from None
                reels = [_Reel(*each) for each in zip(videos, self._starts_s, strict=True)]
                short = all(0 < each.seconds <= self._short_s for each in videos)
                steps_s = 1 / max(each.rate for each in videos), 0 if short else LONGEST_STEP_S
                for glance in self._play(reels, steps_s, stopping, pool):
                    yield replace(glance, again=again)
                again = short

    def _play(
        self,
        reels: list[_Reel],
        steps_s: tuple[float, float],
        stopping: threading.Event,
        pool: Executor,
    ) -> Generator[Glance, None, None]:
        (step_s, longest_s), position_s, dt, due = steps_s, 0.0, 0.0, time.monotonic()
        while not stopping.wait(due - time.monotonic()):
            t = time.time()
            views = list(pool.map(_Reel.picture_at, reels, [position_s] * len(reels)))
            if sum(not reel.ended for reel in reels) < 2:
                if not position_s:
                    raise BunrakuError("The videos end before they start. Lower the times after @.")
                return
            yield Glance(t, dt, views)
            dt = step_s * max(min(time.monotonic() - due, longest_s) // step_s, 1)
            position_s, due = position_s + dt, max(due + dt, time.monotonic() - step_s)


class _Reel:
    def __init__(self, video: VideoFile, start_s: float) -> None:
        self._video, self._at_s = video, video.advance()
        self._start_s, self._picture = start_s + (self._at_s or 0), video.picture()

    @property
    def ended(self) -> bool:
        return self._at_s is None

    def picture_at(self, position_s: float) -> Picture | None:
        was_s, wanted_s = self._at_s, self._start_s + position_s - 0.5 / self._video.rate
        while self._at_s is not None and self._at_s < wanted_s:
            self._at_s = self._video.advance()
        if self._at_s != was_s:
            self._picture = None if self.ended else self._video.picture()
        return self._picture


class Devices:
    """Each runs by its own clock, and the newest pictures are taken for one instant."""

    def __init__(self, sizes: Mapping[int, tuple[int, int]]) -> None:
        """`sizes` has the number of each device, and the size that it was calibrated at."""
        self._arrived = threading.Condition()
        self._devices = [_Device(index, size, self._arrived) for index, size in sizes.items()]

    @property
    def advice(self) -> str:
        stale = (each for each in self._devices if time.time() - each.newest[0] > 1)
        return next((each.advice for each in stale), "")

    def glances(self, stopping: threading.Event, pool: Executor) -> Generator[Glance, None, None]:
        with ExitStack() as running:
            for device in self._devices:
                device.start(lambda _: None)
                running.callback(device.stop)
            taken = t = 0.0

            def fresh() -> list[bool]:
                times = [each.newest[0] for each in self._devices]
                return [at > taken for at in times if at > max(times) - STALE_S]

            while not stopping.is_set():
                with self._arrived:
                    if not self._arrived.wait_for(lambda: any(fresh()), 0.25):
                        continue
                    self._arrived.wait_for(lambda: all(fresh()), STRAGGLER_S)
                    newest = [each.newest for each in self._devices]
                taken = max(at for at, _ in newest)
                views = [picture if at > taken - STALE_S else None for at, picture in newest]
                if sum(view is not None for view in views) >= 2:
                    yield Glance(taken, taken - t if taken - t < 1 else 0.0, views)
                    t = taken


class _Device(Camera):
    """A camera source that keeps its newest picture, and tracks nothing."""

    def __init__(self, index: int, size: tuple[int, int], arrived: threading.Condition) -> None:
        super().__init__(index, open_device=self._open)
        self._size = size
        self.newest: tuple[float, Picture | None] = 0.0, None
        self._arrived = arrived

    def offer(self, t: float, picture: Picture) -> None:
        with self._arrived:
            self.newest = t, picture
            self._arrived.notify()

    def _read(self, live: Any, stopping: threading.Event) -> None:
        super()._read(cast(Any, self), stopping)  # It only offers pictures to `live`.

    def _open(self, index: int) -> devices.Device:
        cv2, device = load_opencv(), cast(Any, devices.open_device(index))
        device.set(cv2.CAP_PROP_FRAME_WIDTH, self._size[0])
        device.set(cv2.CAP_PROP_FRAME_HEIGHT, self._size[1])
        return device

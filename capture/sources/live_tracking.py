"""The thread that tracks a source's pictures, and sets itself up again when it cannot."""

from __future__ import annotations

import logging
import threading
import time
from dataclasses import replace

from ...motion import BunrakuError, Frame
from ..newest import Newest
from ..tracking import Tracker, TrackingSettings
from ..tracking.jpeg import decode_jpeg
from ..tracking.window import Picture
from .source import Deliver

RETRY_S = 3.0
STOP_WAIT_S = 2.0  # A stuck driver or download must not hold up the server's exit.
STARTING = "Tracking is starting."

log = logging.getLogger(__name__)


class _Stopped(Exception):
    """Ends a download that nobody waits for any more."""


class LiveTracking:
    """One run of a source, from `start` to `stop`. The newest picture wins.

    Attributes:
        settings: A change takes effect on the next picture.
        problem: Why pictures are not becoming frames, or empty.
        took_s: From the offer of the last picture to its frame.
    """

    def __init__(self, settings: TrackingSettings, deliver: Deliver) -> None:
        self.settings = settings
        self.problem = ""
        self.took_s: float | None = None
        self._offered_at = 0.0
        self._deliver = deliver
        self._inbox: Newest[tuple[float, Picture | bytes, int, float]] = Newest()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._tracker: Tracker | None = None
        self._failed: tuple[TrackingSettings, float] | None = None
        self._shot = 0
        self._last: tuple[object, Frame] | None = None

    @property
    def untracked(self) -> int:
        return self._inbox.dropped

    def offer(self, t: float, picture: Picture | bytes, shot: int = 0) -> None:
        """Hand over a picture or a JPEG. A new `shot` does not follow from the picture before."""
        self._inbox.put((t, picture, shot, time.perf_counter()))
        if self._thread.ident is None and not self._stopping.is_set():
            self.problem = STARTING
            self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._inbox.wake()
        if self._thread.is_alive():
            self._thread.join(STOP_WAIT_S)

    def _run(self) -> None:
        while not self._stopping.is_set():
            if (offered := self._take(0.25)) and (frame := self._attempt(*offered)):
                self.problem, self.took_s = "", time.perf_counter() - self._offered_at
                if not self._stopping.is_set():
                    self._deliver(frame)
        self._close()

    def _take(self, timeout_s: float) -> tuple[float, Picture | bytes, int] | None:
        if not (offered := self._inbox.take(timeout_s)):
            return None
        self._offered_at = offered[3]
        return offered[:3]

    def _attempt(self, t: float, picture: Picture | bytes, shot: int) -> Frame | None:
        settings = self.settings
        if self._failed and self._failed[0] == settings and time.monotonic() < self._failed[1]:
            return None
        try:
            if not self._tracker or self._tracker.settings != settings:
                self._close()
                self.problem = self.problem or STARTING
                self._tracker = Tracker(settings, self._downloading)
                t, picture, shot = self._take(0) or (t, picture, shot)  # That took a while.
            return self._track(self._tracker, t, picture, shot)
        except _Stopped:
            return None
        except BunrakuError as error:
            self.problem = str(error)
        except Exception as error:  # The show goes on, with a new tracker.
            if not self._failed:
                log.exception("A picture could not be tracked")
            self.problem = f"A picture could not be tracked ({error}). Trying again."
            self._close()
        if not self._tracker:
            self._failed = settings, time.monotonic() + RETRY_S
        return None

    def _track(self, tracker: Tracker, t: float, picture: Picture | bytes, shot: int) -> Frame:
        if self._last and self._last[0] is picture:  # A paused video.
            return replace(self._last[1], t=t)
        if shot != self._shot:
            self._shot = shot
            tracker.cut()
        frame = tracker.step(decode_jpeg(picture) if isinstance(picture, bytes) else picture, t)
        self._last = picture, frame
        return frame

    def _downloading(self, share: float) -> None:
        if self._stopping.is_set():
            raise _Stopped
        if share or self.problem == STARTING:  # A retry leaves the cause in view until bytes come.
            self.problem = f"Downloading the tracking models, just this once: {share:.0%}."

    def _close(self) -> None:
        tracker, self._tracker, self._last = self._tracker, None, None
        if tracker:
            tracker.close()

"""What the sources of pictures have in common."""

from __future__ import annotations

import threading

from ..tracking import TrackingSettings
from .live_tracking import STOP_WAIT_S, LiveTracking
from .source import Deliver
from .worker import Worker


class PictureSource:
    """What cameras, videos and pushed pictures share."""

    def __init__(self, tracking: TrackingSettings | None) -> None:
        self._settings = tracking or TrackingSettings()
        self._live: LiveTracking | None = None

    @property
    def tracking(self) -> TrackingSettings:
        """What to track. A change takes effect on the next picture."""
        return self._settings

    @tracking.setter
    def tracking(self, settings: TrackingSettings) -> None:
        self._settings = settings
        if live := self._live:
            live.settings = settings

    @property
    def tracking_s(self) -> float | None:
        """How long the last frame took to come from its picture. None if it had none."""
        return live.took_s if (live := self._live) else None

    @property
    def untracked(self) -> int:
        """Pictures passed over for a newer one."""
        return live.untracked if (live := self._live) else 0

    @property
    def _tracking_problem(self) -> str:
        return live.problem if (live := self._live) else ""

    def start(self, deliver: Deliver) -> None:
        self._live = LiveTracking(self._settings, deliver)

    def stop(self) -> None:
        live, self._live = self._live, None
        if live:
            live.stop()


class ReadingSource(PictureSource):
    """A source that reads its own pictures, on a thread of its own."""

    _reader: Worker | None = None

    def start(self, deliver: Deliver) -> None:
        super().start(deliver)
        live, reader = self._live, Worker()  # Each run has its own, as a stuck one is left behind.
        assert live is not None
        self._reader = reader
        reader.start(lambda: self._read(live, reader.stopping))

    def stop(self) -> None:
        if self._reader:
            self._reader.stop(STOP_WAIT_S)
        super().stop()

    def _read(self, live: LiveTracking, stopping: threading.Event) -> None:
        raise NotImplementedError

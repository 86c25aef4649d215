"""A camera on this machine as a live source."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable

import numpy as np

from ...motion import BunrakuError
from ..tracking import TrackingSettings
from ..tracking.window import Picture
from . import devices
from .live_tracking import LiveTracking
from .pictures import ReadingSource

RETRY_S = 1.0
FROZEN_AFTER_S = 0.5
REOPEN_AFTER_S = 3.0
FAILED_READS = 5  # In a row. A camera that has just opened may fail a few.


class Camera(ReadingSource):
    """Keeps trying for as long as the camera is missing, busy or frozen, and says which it is."""

    def __init__(
        self,
        index: int,
        tracking: TrackingSettings | None = None,
        *,
        open_device: Callable[[int], devices.Device] = devices.open_device,
        list_cameras: Callable[[], list[tuple[str, str]]] = devices.list_cameras,
    ) -> None:
        super().__init__(tracking)
        self.index, self.label = index, f"camera:{index}"
        self._open_device, self._list_cameras = open_device, list_cameras
        self._problem = f"Opening {self.label}."
        self._fresh_at = 0.0
        self._latest: Picture | None = None

    @property
    def advice(self) -> str:
        if self._problem:
            return self._problem
        if time.monotonic() - self._fresh_at > FROZEN_AFTER_S:
            return (
                f"The picture of {self.label} has frozen. Check its cable and its shutter, or "
                "plug it in again. It then goes on by itself."
            )
        return self._tracking_problem or "Tracking is falling behind. Close other programs."

    def _read(self, live: LiveTracking, stopping: threading.Event) -> None:
        while not stopping.is_set():
            try:
                device = self._open_device(self.index)
                try:
                    self._watch(device, live, stopping)
                finally:
                    device.release()
            except BunrakuError as error:
                self._problem = str(error)
            except Exception as error:  # Drivers fail in their own ways.
                self._problem = f"{self.label} failed ({error}). Plug it in again."
            stopping.wait(RETRY_S)

    def _watch(self, device: devices.Device, live: LiveTracking, stopping: threading.Event) -> None:
        """Pass pictures on until the device needs opening again."""
        failures, opened_at = 0, time.monotonic()
        while not stopping.is_set():
            good, picture = device.read()
            if not good or picture is None or not picture.size:
                if (failures := failures + 1) == FAILED_READS:
                    raise BunrakuError(devices.why_no_picture(self.index, self._list_cameras()))
                stopping.wait(0.02)
                continue
            failures = 0
            if self._latest is None or not _same(picture, self._latest):
                self._latest, self._fresh_at = picture, time.monotonic()
                live.offer(time.time(), picture)
            elif time.monotonic() - max(self._fresh_at, opened_at) > REOPEN_AFTER_S:
                return
            else:
                stopping.wait(0.005)  # A dead device answers at once, and would spin this thread.
            self._problem = ""


def _same(a: Picture, b: Picture) -> bool:
    """A live sensor's noise makes every picture differ, and a few pixels nearly always show it."""
    return np.array_equal(a[::16, ::16], b[::16, ::16]) and np.array_equal(a, b)

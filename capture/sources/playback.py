"""A take as a live source."""

from __future__ import annotations

import threading
import time
from dataclasses import replace

import numpy as np

from ...motion import Take
from ...motion.timing import frame_times
from .source import Deliver
from .worker import Worker

PAUSED_STEP_S = 1 / 30
LONGEST_WAIT_S = 0.05  # So that a seek shows at once, even within a hole in the take.


class Playback:
    """Plays a take in real time, looped. If it falls behind, it skips to the present."""

    advice = "The take has no frames here."

    def __init__(self, take: Take, label: str) -> None:
        self.take, self.label = take, label
        self.paused = False
        self._times = frame_times(take)
        self.seconds = float(self._times[-1]) + 1 / take.rate
        self.position_s = 0.0
        self._sought_s: float | None = None
        self._playhead = threading.Lock()  # Or a step under way would undo a seek.
        self._worker = Worker()

    def seek(self, position_s: float) -> None:
        with self._playhead:
            self.position_s = self._sought_s = min(max(position_s, 0.0), float(self._times[-1]))

    def start(self, deliver: Deliver) -> None:
        self._worker.start(lambda: self._play(deliver))

    def stop(self) -> None:
        self._worker.stop()

    def _play(self, deliver: Deliver) -> None:
        to_unix = time.time() - time.monotonic()
        began, wait_s, delivered = time.monotonic(), 0.0, None
        while not self._worker.stopping.wait(wait_s):
            with self._playhead:
                now, sought_s, self._sought_s = time.monotonic(), self._sought_s, None
                if held := sought_s is not None or self.paused:
                    began = now - (self.position_s if sought_s is None else sought_s)
                loop, position_s = divmod(now - began, self.seconds)
                self.position_s = self.position_s if held else position_s
            index = max(int(np.searchsorted(self._times, position_s + 1e-6, "right")) - 1, 0)
            if held or (loop, index) != delivered:
                late_s = 0.0 if held else position_s - float(self._times[index])
                deliver(replace(self.take.frame(index), t=now - late_s + to_unix))
                delivered = loop, index
            next_s = float(self._times[index + 1]) if index + 1 < len(self.take) else self.seconds
            wait_s = next_s - position_s - (time.monotonic() - now)
            wait_s = PAUSED_STEP_S if self.paused else min(max(wait_s, 0), LONGEST_WAIT_S)

"""The way of one performer's frames from their source to the viewers, stage by stage."""

from __future__ import annotations

import math
from typing import get_args

from ..messages.status import DelayStage
from .durations import Durations

SILENCE_S = 0.5  # No source tries again sooner, so each reconnection leaves such a gap.
LONGEST_LAG_S = 2.0  # Past this, or below 0, the sender's clock is not ours.


class Journey:
    """Times are `perf_counter`'s. Each of the three steps comes from one thread.

    Attributes:
        stages: All but the fan-out, which performers share.
        whole: From the first stage that is known to the end of the fan-out.
        unsent: Poses replaced by a newer one before the event loop came to send them.
    """

    def __init__(self) -> None:
        self.stages: dict[DelayStage, Durations] = {
            name: Durations() for name in get_args(DelayStage) if name != "fan_out"
        }
        self.whole = Durations()
        self.arrived = self.reconnects = self.unsent = 0
        self._arrived_at = math.inf
        self._posed = (0, 0.0, 0.0)  # Its number, when it began, and when it was ready.
        self._sent = 0

    def new_source(self) -> None:
        self._arrived_at = math.inf

    def arrive(self, now: float, age_s: float, tracking_s: float | None) -> float:
        """Returns when the frame began. `age_s` is by its own `t`, and includes `tracking_s`."""
        self.arrived += 1
        self.reconnects += now - self._arrived_at > SILENCE_S
        self._arrived_at = now
        if tracking_s is not None:
            self.stages["tracking"].add(tracking_s)
            now, age_s = now - tracking_s, age_s - tracking_s
        if not 0 <= age_s <= LONGEST_LAG_S:
            return now
        self.stages["source"].add(age_s)
        return now - age_s

    def pose(self, began: float, ready: float, **seconds: float | None) -> None:
        """`seconds` are by stage, and None for one that the frame did not go through."""
        for name, durations in self.stages.items():
            if (spent := seconds.get(name)) is not None:
                durations.add(spent)
        self._posed = self._posed[0] + 1, began, ready

    def send(self, start: float, fan_out_s: float) -> None:
        """A pose frame went out at `start`, with this performer's newest pose in it."""
        number, began, ready = self._posed
        if number > self._sent and ready <= start:
            self.unsent += number - self._sent - 1
            self._sent = number
            self.stages["handover"].add(start - ready)
            self.whole.add(start - began + fan_out_s)

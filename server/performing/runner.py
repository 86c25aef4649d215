"""The thread that carries one performer's frames through their pipeline."""

from __future__ import annotations

import logging
import math
import threading
import time
from collections import deque
from collections.abc import Callable

from ...capture.newest import Newest
from ...motion import Frame
from ..messages.stage import PerformerStatus
from ..metrics.journey import Journey
from .pipeline import Blocks, Pipeline

LOST_AFTER_S = 0.6
COASTING_S = 4.0  # By then a character has come to rest, and nothing more needs sending.
COASTING_STEP_S = 1 / 30

log = logging.getLogger(__name__)


class Runner:
    """Attributes:
    blocks: The newest result.
    """

    def __init__(self, number: int) -> None:
        self.pipeline = Pipeline(number)
        self.blocks: Blocks | None = None
        self.journey = Journey()
        self._number = number
        self._inbox: Newest[tuple[Frame, float, float]] = Newest()
        self._orders: deque[Callable[[Pipeline], None]] = deque()
        self._arrivals: deque[float] = deque(maxlen=1000)
        self._delay_s = 0.0
        self._fault = ""
        self._running = False
        self._thread: threading.Thread | None = None

    @property
    def dropped(self) -> int:
        """Frames that came while it was busy, and were passed over for a newer one."""
        return self._inbox.dropped

    def start(self, publish: Callable[[], None]) -> None:
        """`publish` is called, on the runner's thread, whenever `blocks` is new."""
        self._running = True
        self._thread = threading.Thread(target=self._run, args=[publish], daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._running = False
        self._inbox.wake()
        if self._thread:
            self._thread.join()

    def deliver(self, frame: Frame, tracking_s: float | None = None) -> None:
        """`tracking_s` is how long ago its picture came, if it was made from one."""
        now = time.perf_counter()
        self._arrivals.append(now)
        self._inbox.put((frame, now, self.journey.arrive(now, time.time() - frame.t, tracking_s)))

    def order(self, change: Callable[[Pipeline], None]) -> None:
        """Have the thread change the pipeline between two frames."""
        self._orders.append(change)
        self._inbox.wake()

    def new_source(self) -> None:
        self._arrivals.clear()
        self.journey.new_source()
        self.order(Pipeline.forget_performer)

    def status(self, advice: str) -> PerformerStatus:
        """`advice` is the message in case no frames are coming."""
        now, arrivals = time.perf_counter(), list(self._arrivals)
        recent = [at for at in arrivals if at > now - 2]
        silent = not arrivals or now - arrivals[-1] > LOST_AFTER_S
        problem = self._fault or (self.blocks.problem if self.blocks else "")
        span = recent[-1] - recent[0] if recent else 0.0
        return PerformerStatus(
            id=self._number,
            state="waiting" if not arrivals else "lost" if silent or problem else "live",
            message=advice if silent else problem,
            rate=0 if silent or span < 0.1 else round((len(recent) - 1) / span, 1),
            delay_ms=round(1000 * self._delay_s, 2),
            dropped=self.dropped,
        )

    def _run(self, publish: Callable[[], None]) -> None:
        last_input = -math.inf
        while self._running:
            arrived = self._inbox.take(COASTING_STEP_S)
            try:
                changed = bool(self._orders)
                while self._orders:
                    self._orders.popleft()(self.pipeline)
                silence = time.perf_counter() - last_input
                moving = changed or silence < COASTING_S or self.pipeline.restless
                if arrived:
                    frame, last_input, began = arrived
                    self._step(frame, last_input, began)
                elif silence > LOST_AFTER_S and moving:
                    self.blocks = self.pipeline.coast(COASTING_STEP_S)
                else:
                    continue
            except Exception as error:  # The show goes on, with the last good pose.
                if not self._fault:
                    log.exception("A frame could not be mapped")
                self._fault = f"A frame could not be mapped ({error}). The last pose is held."
                continue
            publish()

    def _step(self, frame: Frame, arrived: float, began: float) -> None:
        pipeline, taken = self.pipeline, time.perf_counter()
        self.blocks, self._fault = pipeline.step(frame), ""
        ready, labeling, encoding = time.perf_counter(), pipeline.labeling_s, pipeline.encoding_s
        self._delay_s += 0.05 * (ready - arrived - self._delay_s)
        self.journey.pose(
            began,
            ready,
            waiting=taken - arrived,
            labeling=labeling,
            mapping=ready - taken - (labeling or 0.0) - encoding,
            encoding=encoding,
        )

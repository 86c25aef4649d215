"""A long show at 484 Hz that is recorded, while viewers come and go."""

from __future__ import annotations

import contextlib
import json
import os
import tempfile
import time
from collections import deque
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np
from websockets.frames import Frame, Opcode
from websockets.sync.client import ClientConnection, connect

from ..capture.formats.job import Job
from ..capture.recording import messages
from ..capture.recording.scan import Scan, mapped
from ..characters.cast import demo_performance
from ..motion import BunrakuError
from .crowd_viewers import Audience, audience
from .figure import Figure
from .processes import PATIENCE_S, Started, horse_show

VARIABLE, MINUTES = "BUNRAKU_SOAK_MINUTES", 30
RATE = 484
VIEW, VIEWERS = "/ws/view?rate=30", 30
STALL_EVERY_S = 10
STALLED = 16  # So each stays long enough for the server to give up on it.
SETTLED_S = 60


class Kept(NamedTuple):
    """Attributes:
    frames: Those with the very time and points that were sent, in their order.
    late_s: The longest from a frame's time until the recorder had it.
    """

    frames: int
    others: int
    late_s: float


class Performance:
    """The demo's frames in a loop. Their text is made once, to leave the CPU to the server."""

    def __init__(self) -> None:
        take = demo_performance()
        points = take.points.astype(float).round(5)
        self._texts = [json.dumps({"names": take.names, "points": p}) for p in points.tolist()]
        self._points = points.astype(np.float32).reshape(len(points), -1)
        self.start = 0.0

    def time(self, index: int) -> float:
        return self.start + index / RATE

    def message(self, index: int) -> str:
        return f'{{"t":{self.time(index)!r},{self._texts[index % len(self._texts)][1:]}'

    def compare(self, path: Path) -> Kept:
        kept, others, late_s, last = 0, 0, 0.0, -1
        with mapped(job := Job(path)) as data:
            for topic, time_ns, content in Scan(data, job):
                if topic.startswith(messages.INPUT_TOPIC):
                    index = self._index_of(content)
                    if index > last:
                        kept, last = kept + 1, index
                        late_s = max(late_s, time_ns / 1e9 - self.time(index))
                    else:
                        others += 1
        return Kept(kept, others, late_s)

    def _index_of(self, content: bytes) -> int:
        """-1 for what was never sent."""
        if (head := messages.decode_frame_head(content)) is None:
            return -1
        index = round((head[1] - self.start) * RATE)
        points, sent = messages.decode_values(content)[0], self._points[index % len(self._points)]
        return index if head[1] == self.time(index) and np.array_equal(points, sent) else -1


@dataclass
class House:
    """Each second a viewer leaves and another comes. Every other one says no goodbye."""

    port: int
    reading: Audience
    stalled: deque[Audience] = field(default_factory=deque)
    visits: int = VIEWERS
    frames_seen: int = 0

    def turn_over(self, second: int) -> None:
        leaving = self.reading.reading[0]
        self.frames_seen += len(leaving.delays_s)
        if second % 2:
            leaving.socket.send(Frame(Opcode.CLOSE, b"").serialize(mask=True))
        self.reading.dismiss(1)
        self.reading.admit(1)
        self.visits += 1
        if second % STALL_EVERY_S == 0:
            self.stalled.append(Audience(self.port, VIEW))
            self.stalled[-1].admit(1, stalled=True)
            self.visits += 1
            if len(self.stalled) > STALLED:
                self.stalled.popleft().close()

    def close(self) -> None:
        for each in self.stalled:
            each.close()


def measure() -> list[Figure]:
    minutes, performance = _minutes(), Performance()
    seconds = 60 * minutes
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "soak.mcap")
        with horse_show("--record", path) as server:
            server.connect(VIEW).close()
            url = f"ws://127.0.0.1:{server.port}/ws/push/bench"
            with (
                # On a starved machine a backlog must show as lateness, and not end the run.
                connect(url, proxy=None, compression=None, ping_interval=None) as push,
                audience(server.port, VIEW, VIEWERS) as reading,
                contextlib.closing(House(server.port, reading)) as house,
            ):
                cpu_s = server.cpu_seconds()
                megabytes = _perform(server, push, performance, house, seconds)
                push.ping().wait(PATIENCE_S)  # The answer follows the last frame.
                cpu_s = server.cpu_seconds() - cpu_s
            server.process.terminate()
            server.process.wait()
        (kept, others, late_s), size = performance.compare(path), path.stat().st_size
    settled, most = megabytes[SETTLED_S - 1], max(megabytes[SETTLED_S - 1 :])
    show = f"A {minutes}-minute show at {RATE} Hz"
    return [
        Figure(f"{show}: missing from the take", seconds * RATE - kept, "frames", limit=0),
        Figure("Changed, doubled or out of order", others, "frames", limit=0),
        Figure("Kept as they were sent", kept, "frames"),
        Figure("The latest of them", late_s, "s"),
        Figure("The take", size / 1e6, "MB"),
        Figure("Memory after the first minute", settled, "MB"),
        Figure("Growth from then to its highest", 100 * (most / settled - 1), "%", limit=5),
        Figure("CPU, of one core", 100 * cpu_s / seconds, "%"),
        Figure("Came and went", house.visits, "viewers"),
        Figure("Sent to those who read", house.frames_seen, "frames"),
    ]


def _minutes() -> int:
    text = os.environ.get(VARIABLE) or str(MINUTES)
    if not text.isdecimal() or int(text) < 2:
        raise BunrakuError(f"{VARIABLE} is '{text}'. Give a whole number of minutes, from 2.")
    return int(text)


def _perform(
    server: Started, push: ClientConnection, performance: Performance, house: House, seconds: int
) -> list[float]:
    """The server's megabytes at the end of each second."""
    performance.start, megabytes = time.time(), []
    for second in range(seconds):
        for index in range(second * RATE, (second + 1) * RATE):
            push.send(performance.message(index))
            house.reading.read_until(performance.time(index + 1))
        house.turn_over(second)
        megabytes.append(server.megabytes())
    return megabytes

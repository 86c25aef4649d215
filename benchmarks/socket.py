"""From /ws/push to /ws/view on loopback."""

from __future__ import annotations

import contextlib
import struct
import time
from dataclasses import replace

import numpy as np

from ..capture.point_message import encode_points
from ..characters.cast import demo_performance
from .figure import Figure
from .processes import BARE_RELAY, Started, horse_show, started

FRAMES = 600
WARM_UP_FRAMES = 30
PLAIN = "a bare relay"


def measure() -> list[Figure]:
    with horse_show() as server:
        ours = _delays_ms(server)
    with started(*BARE_RELAY) as server:
        plain = _delays_ms(server)
    return [
        Figure("Push to view at 60 Hz, median", ours[0], "ms", plain[0], PLAIN, 3),
        Figure("The same, 99 %", ours[1], "ms", plain[1], PLAIN, 10),
    ]


def _delays_ms(server: Started) -> list[float]:
    """A frame that never arrives counts with the delay of the next one that does."""
    take, sent, arrivals = demo_performance(), [], []
    with server.connect("/ws/view") as view, server.connect("/ws/push/bench") as push:
        start = time.time()
        for index in range(FRAMES):
            t = start + index / 60
            text = encode_points(replace(take.frame(index), t=t))
            sent.append((t, time.time()))
            push.send(text)
            with contextlib.suppress(TimeoutError):
                while True:
                    message = view.recv(max(t + 1 / 60 - time.time(), 0))
                    if isinstance(message, bytes):
                        arrivals.append((struct.unpack_from("<d", message, 8)[0], time.time()))
    (times, departures), (shown, arrived) = np.array(sent).T, np.array(arrivals).T
    answers = np.append(arrived, time.time())[np.searchsorted(shown, times)]
    return np.percentile(1000 * (answers - departures)[WARM_UP_FRAMES:], [50, 99]).tolist()

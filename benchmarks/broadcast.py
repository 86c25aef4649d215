"""What a live match costs on the wire and on the server."""

from __future__ import annotations

import json
import time

import numpy as np

from ..server.match.reporter import Reporter
from ..server.match.rows import HEADER
from ..sim.engine import Match
from ..sim.record import RATE
from ..sim.teams import default_teams
from .figure import Figure


def measure() -> list[Figure]:
    match = Match(*default_teams(), seed=1)
    reporter = Reporter(match, "")
    live: list[int] = []
    past, cpu_s = 0, 0.0
    while not match.over:
        match.step()
        start = time.process_time()
        messages = reporter.report()
        cpu_s += time.process_time() - start
        live.append(0)
        for message in messages:
            if not isinstance(message, bytes):
                live[-1] += _framed(len(message.model_dump_json()))
            elif HEADER.unpack_from(message)[2] == 1:
                live[-1] += _framed(len(message))
            else:
                past += _framed(len(message))

    seconds = np.add.reduceat(live, np.arange(0, len(live), RATE)) / 1000
    places = match.record().players[::100].astype(float).round(2)
    plain = RATE * float(np.mean([len(json.dumps(row.tolist())) for row in places])) / 1000
    note = "only the players' places, as JSON"
    return [
        Figure("A live match on the wire", float(seconds.mean()), "KB/s", plain, note, 5),
        Figure("Its busiest second", float(seconds.max()), "KB", limit=5),
        Figure("Catching up at full time", past / 1e6, "MB", sum(live) / 1e6, "row by row"),
        Figure("Encoding a tick, once for all viewers", 1000 * cpu_s / len(live), "ms"),
    ]


def _framed(size: int) -> int:
    """With the header of a WebSocket frame."""
    return size + (2 if size < 126 else 4)

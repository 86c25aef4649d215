"""2,000 viewers of one process, and then with a tenth of them not reading."""

from __future__ import annotations

import tempfile
import time
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from websockets.sync.client import ClientConnection

from ..capture.point_message import encode_points
from ..characters.cast import demo_performance
from ..motion import Take
from ..server.audience.socket_limits import allow_many_sockets
from ..sim import save_match
from ..sim.engine import Match
from ..sim.record import RATE as TICK_RATE
from ..sim.teams import default_teams
from .crowd_viewers import Audience, audience
from .figure import Figure
from .processes import BARE_RELAY, BUNRAKU, Started, horse_show, started

VIEWERS, STALLED, RATE = 2000, 200, 30
VIEW = f"/ws/view?rate={RATE}"
TURN_S = 10
FILLING_S = 25  # By then the buffers of those who do not read are full.
PLAIN = "a plain websockets send loop"


@dataclass(frozen=True)
class Turn:
    late_ms: float
    rate: float
    cpu_us: float
    megabytes: float


def measure() -> list[Figure]:
    allow_many_sockets()
    take = demo_performance()
    with horse_show() as server, server.connect("/ws/push/bench") as push:
        empty = server.megabytes()
        with audience(server.port, VIEW, VIEWERS) as crowd:
            _play(server, push, take, crowd, 2)
            ours = _play(server, push, take, crowd, TURN_S)
            size = crowd.reading[0].frame_bytes
            crowd.dismiss(STALLED)
            crowd.admit(STALLED, stalled=True)
            filled = _play(server, push, take, crowd, FILLING_S)
            rest = _play(server, push, take, crowd, TURN_S)
    with (
        started(*BARE_RELAY, "--size", size) as server,
        server.connect("/ws/push/bench") as push,
        audience(server.port, VIEW, VIEWERS) as crowd,
    ):
        _play(server, push, take, crowd, 1)
        crowd.read_until(time.time() + 1)
        plain = _play(server, push, take, crowd, TURN_S)
    stalled_kb = 1000 * (filled.megabytes - ours.megabytes) / STALLED
    return [
        Figure("2,000 viewers at 30 Hz: delay, 99 %", ours.late_ms, "ms", plain.late_ms, PLAIN, 50),
        Figure("Frames that 99 % of them get", ours.rate, "Hz", plain.rate, PLAIN, 29, "at least"),
        Figure("CPU for a frame to a viewer", ours.cpu_us, "us", plain.cpu_us, PLAIN, plain.cpu_us),
        Figure("A frame", size, "B"),
        Figure("Memory for a viewer", 1000 * (ours.megabytes - empty) / VIEWERS, "kB", limit=256),
        Figure("A tenth not reading: delay of the rest, 99 %", rest.late_ms, "ms", limit=50),
        Figure("Frames that 99 % of the rest get", rest.rate, "Hz", limit=29, wanted="at least"),
        Figure("More memory for one who does not read", stalled_kb, "kB", limit=256),
        Figure("Growth in 10 s after that", rest.megabytes - filled.megabytes, "MB", limit=1),
        *_match_crowd(),
    ]


def _match_crowd() -> list[Figure]:
    match = Match(*default_teams(), seed=1)
    for _ in range(120 * TICK_RATE):
        match.step()
    with tempfile.TemporaryDirectory() as folder:
        save_match(match.record(), log := Path(folder, "bench.match"))
        with started(*BUNRAKU, "match", "watch", log, "--live", "--no-browser") as server:
            server.connect("/ws/match").close()
            with audience(server.port, "/ws/match", VIEWERS) as crowd:
                crowd.read_until(time.time() + 3)
                before = [seat.received for seat in crowd.reading]
                cpu_s = server.cpu_seconds()
                crowd.read_until(time.time() + TURN_S)
                cpu_s = server.cpu_seconds() - cpu_s
                least = np.subtract([seat.received for seat in crowd.reading], before).min()
    return [
        Figure("2,000 viewers of a live match: CPU, of one core", 100 * cpu_s / TURN_S, "%"),
        Figure("The least that one of them got", float(least) / TURN_S / 1000, "KB/s"),
    ]


def _play(
    server: Started, push: ClientConnection, take: Take, crowd: Audience, seconds: float
) -> Turn:
    for seat in crowd.reading:
        seat.delays_s.clear()
    cpu_s, start = server.cpu_seconds(), time.time()
    for index in range(round(seconds * RATE)):
        push.send(encode_points(replace(take.frame(2 * index % len(take.points)), t=time.time())))
        crowd.read_until(start + (index + 1) / RATE)
    crowd.read_until(time.time() + 0.1)
    cpu_s = server.cpu_seconds() - cpu_s
    counts = [len(seat.delays_s) for seat in crowd.reading]
    delays_s = np.concatenate([seat.delays_s for seat in crowd.reading])
    return Turn(
        late_ms=1000 * float(np.percentile(delays_s, 99)),
        rate=float(np.percentile(counts, 1)) / seconds,
        cpu_us=1e6 * cpu_s / sum(counts),
        megabytes=server.megabytes(),
    )

"""A whole match with its log, and one tick of a live one."""

from __future__ import annotations

import time
from typing import Any, cast
from unittest.mock import patch

import numpy as np

from ..sim.engine import Match, Run, simulate
from ..sim.engine import match as stepping
from ..sim.log import encode_match
from ..sim.teams import default_teams
from .figure import Figure, median_ms

MATCHES = 8
PLAIN_TICKS = 100
PLAIN = "the same kernels, not compiled"


def measure() -> list[Figure]:
    teams = default_teams()
    encode_match(simulate(*teams, seed=0))  # Compiles, or loads what was compiled.
    seconds, ticks, sizes = [], [], []
    for seed in range(MATCHES):
        start = time.process_time()
        record = simulate(*teams, seed=seed)
        sizes.append(len(encode_match(record)))
        seconds.append(time.process_time() - start)
        ticks.append(len(record.period))
    match_s, length, plain_s = float(np.median(seconds)), float(np.median(ticks)), _plain_tick_s()
    live = Match(*teams, seed=0)

    def live_tick(_: int) -> None:
        live.intend(0, 9, Run(1.0, 0.0))
        live.step()
        live.record(since=live.tick - 1)

    (tick_ms,) = median_ms([live_tick], range(2000))
    return [
        Figure("A match and its log, processor time", match_s, "s", plain_s * length, PLAIN, 1),
        Figure("Ticks a second", length / match_s, "", 1 / plain_s, PLAIN, 54_000, "at least"),
        Figure(f"The largest of {MATCHES} logs", max(sizes) / 1000, "KB", limit=250),
        Figure("A live tick: intend, step and read", tick_ms, "ms", 1000 * plain_s, PLAIN),
    ]


def _plain_tick_s() -> float:
    match = Match(*default_teams(), seed=0)
    match.step(100)
    with patch.object(stepping, "play", cast(Any, stepping.play).py_func):
        start = time.process_time()
        match.step(PLAIN_TICKS)
        return (time.process_time() - start) / PLAIN_TICKS

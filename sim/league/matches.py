"""A worker's job. It needs no database, so a job that is run twice does no harm."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ..log import encode_match, summarise
from ..record import AWAY, HOME, EventType, MatchRecord, Outcome, Weather
from ..teams import Team
from .fitness import Appearance

Engine = Callable[..., MatchRecord]  # as `sim.engine.simulate`


class Job(NamedTuple):
    home: Team
    away: Team
    seed: int
    weather: Weather = "dry"
    cup: bool = False
    engine: Engine | None = None


class Report(NamedTuple):
    seed: int
    log: bytes
    summary: dict[str, Any]
    played: list[list[Appearance]]  # by side


def play_match(job: Job) -> Report:
    record = _simulate(job)
    played = [
        [
            _appearance(record, column)
            for column, (side, _) in enumerate(record.shirts)
            if side == wanted
        ]
        for wanted in (HOME, AWAY)
    ]
    return Report(job.seed, encode_match(record), summarise(record), played)


def play_for_score(job: Job) -> tuple[int, int]:
    return _simulate(job).score


def _simulate(job: Job) -> MatchRecord:
    simulate = job.engine
    if simulate is None:
        from ..engine import simulate
    return simulate(job.home, job.away, seed=job.seed, weather=job.weather, cup=job.cup)


def _appearance(record: MatchRecord, column: int) -> Appearance:
    name, own = record.player(column).name, record.events[record.events["player"] == column]
    red = own["outcome"][own["type"] == EventType.RED]
    if len(red):
        return Appearance(name, "second_yellow" if red[0] == Outcome.SECOND_YELLOW else "red")
    return Appearance(name, "yellow" if np.any(own["type"] == EventType.YELLOW) else "")

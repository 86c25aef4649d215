"""What a take holds besides the input: its length and its performers."""

from __future__ import annotations

import os

from ...motion import BunrakuError
from ..formats.job import Job
from . import messages
from .scan import mapped
from .selection import split_selection
from .survey import survey

_TAIL_BYTES = (10_000, 2_000_000)
_SURVEYED_BYTES = 20_000_000


def take_performers(path: str | os.PathLike[str]) -> dict[int, str]:
    """The performers' names by their numbers, starting with the one who is read by default."""
    job = _job(path)
    with mapped(job) as data:
        return {who.number: who.name for who in survey(data, job).performances}


def take_seconds(path: str | os.PathLike[str]) -> float | None:
    """The length of a take's longest performance, from the file's end. None if that is unknown."""
    try:
        job = _job(path)
        with mapped(job) as data:
            for size in _TAIL_BYTES:
                if lengths := messages.LENGTH_PATTERN.findall(data[-size:]):
                    return float(lengths[-1])
            if len(data) > _SURVEYED_BYTES:
                return None
            performances = survey(data, job).performances  # It is empty, or was compressed.
            return max((who.timeline.seconds for who in performances), default=0.0)
    except BunrakuError:
        return None


def _job(path: str | os.PathLike[str]) -> Job:
    return Job(split_selection(path)[0])

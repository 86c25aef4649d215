"""The metrics that only a show has."""

from __future__ import annotations

from collections.abc import Iterator
from typing import get_args

from prometheus_client import Metric

from ..messages.stage import SourceState
from ..performing.performer import LivePerformer
from ..show import Show
from .families import counter, dropped, gauge, histogram, stage


def of_show(show: Show) -> Iterator[Metric]:
    for performer in show.performers.values():
        yield from _of_performer(performer)
    take, lost = show.taping.recording, show.taping.lost_frames
    yield gauge("bunraku_recording", "1 while a take is being recorded.", bool(take))
    yield gauge("bunraku_recording_seconds", "That take's length.", take.seconds if take else 0)
    yield gauge("bunraku_recording_lost_frames", "Frames that it could not keep.", lost)
    yield gauge("bunraku_problem", "1 while the app shows a notice.", bool(show.status().notice))


def _of_performer(performer: LivePerformer) -> Iterator[Metric]:
    who, status = {"performer": str(performer.number)}, performer.status()
    journey, named = performer.runner.journey, {"name": performer.name, **who}
    yield gauge("bunraku_source_info", "Always 1.", 1, source=performer.heard.label, **named)
    for state in get_args(SourceState):
        meaning = "1 for the state that the source is in."
        yield gauge("bunraku_source_state", meaning, state == status.state, state=state, **who)
    yield gauge("bunraku_source_rate_hertz", "Frames a second, lately.", status.rate, **who)
    for name, meaning, count in (
        ("frames", "Frames that arrived.", journey.arrived),
        ("malformed", "Messages that could not be read.", performer.malformed),
        ("reconnects", "Times that frames came again after a silence.", journey.reconnects),
    ):
        yield counter(f"bunraku_source_{name}", meaning, count, **who)
    meaning = "All stages together, frame by frame."
    yield histogram("bunraku_delay_seconds", meaning, journey.whole, **who)
    yield from (stage(name, each, **who) for name, each in journey.stages.items() if each.count)
    yield from (dropped(place, count, **who) for place, count in performer.dropped.items())

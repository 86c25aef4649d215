"""The answer of GET /api/metrics, which the status panel shows. See docs/reference/status.md."""

from __future__ import annotations

from typing import Literal

from pydantic import BaseModel

from .stage import PerformerStatus, Recording

DelayStage = Literal[
    "source", "tracking", "waiting", "labeling", "mapping", "encoding", "handover", "fan_out"
]


class Spread(BaseModel):
    """How long something took in the last ten seconds."""

    median_ms: float
    p99_ms: float


class SourceHealth(BaseModel):
    """One performer's source, and the way of its frames."""

    name: str
    source: str
    status: PerformerStatus
    malformed: int
    reconnects: int
    delay: Spread | None  # All stages together. Null while no frames come.
    stages: dict[str, Spread]  # Each DelayStage that frames went through, in their order.
    rates: list[float]  # Frames in each of the last 60 seconds, the oldest first.
    delays_ms: list[float | None]  # The mean delay in each of those.


class Trends(BaseModel):
    """A value for each of the last 60 seconds, the oldest first."""

    viewers: list[float]
    dropped: list[float]  # Frames, in all places.
    cpu_percent: list[float]  # Of one core.
    memory_mb: list[float]


class Vitals(BaseModel):
    """How the show is running."""

    sources: list[SourceHealth]
    viewers: int
    dropped: dict[str, int]  # Frames since the start, by place.
    refusals: dict[str, int]  # Since the start, by reason.
    trends: Trends
    recording: Recording | None
    unrecorded: int  # Frames that this recording could not keep.
    notice: str
    uptime_s: float

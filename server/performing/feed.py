"""A source as a show knows it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from ...capture.sources import Source
from ...capture.tracking import TrackingSettings


@runtime_checkable
class HasPictures(Protocol):
    tracking: TrackingSettings


@dataclass(frozen=True, eq=False)
class Feed:
    """A source, and how a user names it."""

    spec: str
    source: Source

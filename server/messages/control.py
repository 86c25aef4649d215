"""The JSON bodies and answers of the routes that control a show. See docs/reference/control.md."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import BaseModel, Field, StringConstraints

from .stage import Cloth, Tracking

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=60)]


class CastChoice(BaseModel):
    """The body of PUT /api/performers/ID/characters."""

    characters: list[int]


class PerformerChange(BaseModel):
    """The body of POST /api/performers and PATCH /api/performers/ID. What is left out stays."""

    name: Name | None = None
    source: str | None = None  # One of GET /api/sources, or push:NAME.
    take: str | None = None  # One of GET /api/takes, or "" to go back to the source.
    promptness: Annotated[float, Field(ge=0, le=1)] | None = None
    tracking: Tracking | None = None
    position_s: Annotated[float, Field(ge=0, allow_inf_nan=False)] | None = None
    paused: bool | None = None
    cloth: Cloth | None = None
    mood: dict[str, Annotated[float, Field(ge=0, le=1)]] | None = (
        None  # It replaces the present one.
    )


class SourceChoice(BaseModel):
    """A source on the server's machine."""

    source: str
    label: str


class Moods(BaseModel):
    """The keys of a mood."""

    emotions: list[str]
    action_units: dict[str, str]  # Each FACS code, with its name.


class TakeInfo(BaseModel):
    """A recording or a dropped file in the show's folder."""

    name: str
    kind: Literal["take", "motion", "video"]
    seconds: float | None  # Null if the file cannot tell quickly.
    bytes: int
    modified: float  # Unix seconds.


class Dropped(BaseModel):
    """What became of a file sent to POST /api/files."""

    name: str
    character: int | None  # Its id in the cast, or null if it is a take or nothing yet.
    warnings: list[str]
    # For a photo of several people: left, top, right and bottom of each face, as shares of the
    # picture. Nothing was kept: send it again with ?face=N, counted from 1.
    faces: list[tuple[float, float, float, float]] = []


class Link(BaseModel):
    """An address for another device."""

    url: str
    qr: str  # Its QR code, as a data: URL for an <img>.


class Links(BaseModel):
    """Null unless the server runs with --lan."""

    camera: Link | None
    control: Link | None
    view: Link | None

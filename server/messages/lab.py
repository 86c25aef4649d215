"""The JSON bodies and answers of the Lab page's routes. See docs/reference/lab.md."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import BaseModel, Field, StringConstraints

from .control import Name

EditKind = Literal["label", "standing", "relabel", "crop", "repair", "fill", "smooth"]
ExportFormat = Literal["c3d", "trc", "bvh", "glb"]
_Frame = Annotated[int, Field(ge=0)]
_Amount = Annotated[float, Field(gt=0, allow_inf_nan=False)]
_Marker = Annotated[str, StringConstraints(strip_whitespace=True, max_length=120)]


class Edit(BaseModel):
    """One change to a take. Frames and points count as the edits before it left them."""

    kind: EditKind
    subjects: list[str] | None = None  # Whom to label.
    marker_set: str | None = None  # What to label a standing pose from. With none, it is a prop.
    frame: _Frame | None = None  # Of the standing pose, or where the point was picked.
    point: _Frame | None = None  # A marker, or past those an unused point of that frame.
    marker: _Marker | None = None  # The point's new name, or empty for none. The one to fill.
    start: _Frame | None = None
    end: _Frame | None = None
    longest_s: _Amount | None = None  # Longer gaps are not filled.
    cutoff_hz: _Amount | None = None


class LabTake(BaseModel):
    """A take in a day's folder."""

    name: str
    timecode: str  # Of its first raw frame, or empty.
    edits: list[EditKind]
    percent_labeled: float | None  # Null until it has been opened, and while it has no names.
    calibrates: bool  # Whether a subject was learnt from it.
    exported: bool
    imported: bool


class BatchRow(BaseModel):
    """What a batch made of one take."""

    take: str
    problem: str = ""  # Empty if it was exported.
    timecode: str = ""
    frames: int = 0
    percent_labeled: float = 0
    unused_points: float = 0  # In a frame, on average.
    faults: int = 0
    gaps_filled: int = 0
    gaps_left: int = 0
    files: list[str] = []


class LabDay(BaseModel):
    """The answer of GET /api/lab."""

    day: str
    days: list[str]  # The newest first.
    takes: list[LabTake]  # The oldest first.
    subjects: list[str]  # The newest first.
    marker_sets: dict[str, list[str]]  # Each with its markers.


class Channel(BaseModel):
    """A force plate's or an EMG's signal."""

    name: str
    unit: str


class Sheet(BaseModel):
    """A take as its edits leave it."""

    name: str
    revision: str  # It changes whenever the points do.
    frames: int
    rate: float
    timecode_s: float | None  # The studio clock at frame 0, in its frames over their whole rate.
    timecode_rate: float
    drop_frame: bool
    names: list[str]
    width: int  # Points in a frame: one for each name, then places for unused ones.
    links: list[tuple[int, int]]
    subjects: list[str]
    percent_labeled: float  # Filled samples do not count.
    percent_filled: float
    unused_points: float  # In a frame, on average.
    gaps: int
    channels: list[Channel]
    events: list[tuple[int, str]]
    edits: list[Edit]
    applied: int  # The edits past this many were undone.
    warnings: list[str]


class LabFault(BaseModel):
    """Samples that look wrong."""

    kind: str
    markers: list[str]
    start: int
    end: int


class SubjectChoice(BaseModel):
    """The body of POST /api/lab/subjects."""

    name: Name
    day: str
    take: str
    rigid: bool | None = None


class SubjectSheet(BaseModel):
    """A subject, and how well it was calibrated."""

    name: str
    markers: list[str]
    passed: bool
    verdict: str
    findings: list[str]
    ranges: dict[str, float]  # How far each joint moved, in degrees.
    still: list[str]  # The joints that moved too little.


class Following(BaseModel):
    """The body of PUT /api/lab/following."""

    performer: int
    subjects: list[str]


class Slate(BaseModel):
    """The body of POST /api/lab/recording."""

    name: Name
    performer: int


class LabFile(BaseModel):
    """Where a file was kept."""

    day: str | None  # Null for a subject.
    name: str


class ExportChoice(BaseModel):
    """What to write. A GLB always has Y up."""

    formats: Annotated[list[ExportFormat], Field(min_length=1)]
    up: Literal["x", "y", "z"] | None = None  # By default the raw file's.
    subjects: list[str] | None = None  # By default those that the take was labeled with.


class BatchChoice(ExportChoice):
    """The body of POST /api/lab/days/DAY/batch."""

    longest_s: _Amount | None = None
    cutoff_hz: _Amount | None = None  # Without it, nothing is smoothed.


class LiveCloud(BaseModel):
    """On /ws/lab, it says what the points of the binary messages after it are."""

    names: list[str]  # Of the first points. The rest are unlabeled.
    links: list[tuple[int, int]]
    subjects: list[str]
    source: str
    points: float  # In a frame, lately.
    percent_labeled: float | None

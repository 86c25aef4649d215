"""The JSON of the Library page. See docs/reference/library-page.md."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from ..remote_control import Action
from .control import Name


class LibraryStretch(BaseModel):
    """Steps `start` up to `end` of a take, which is named by its path in the show's folder."""

    file: str
    start: Annotated[int, Field(ge=0)]
    end: Annotated[int, Field(ge=1)]


class LibraryTemplate(BaseModel):
    """A class of moves."""

    name: str
    examples: int
    matrix: list[list[float]]  # For each step, each feature: 0, 1, or 0.5 for a wildcard.


class LibraryCatalogue(BaseModel):
    """All that the library holds."""

    rate: float  # Steps a second.
    groups: dict[str, list[str]]  # The features, in the order of a matrix's columns.
    takes: dict[str, int]  # Each file, with its number of steps.
    templates: list[LibraryTemplate]
    skipped: dict[str, str] = {}  # Each file that could not be indexed, with the cause.
    gone: list[str] = []  # Files that were indexed, and have left the folder.


class LibrarySpan(BaseModel):
    """Steps in which a template was found."""

    name: str
    start: int
    end: int
    score: float
    mirrored: bool


class LibrarySearch(BaseModel):
    """The body of POST /api/library/search."""

    query: LibraryStretch
    top: Annotated[int, Field(ge=1, le=200)] = 20
    features: list[str] = []  # Groups or single features. By default, all that are seen.
    tolerance: Annotated[int, Field(ge=0, le=64)] | None = None
    mirror: bool = False
    without: list[str] = []  # Takes and folders to leave out.


class LibraryHit(LibraryStretch):
    """A stretch that is like the query."""

    score: float
    mirrored: bool
    path: list[tuple[int, int]]  # Steps of the hit and of the query that belong together.


class LibraryAnswer(BaseModel):
    """The hits, best first. The query itself is not among them."""

    query: LibraryStretch  # One repetition, if the query repeats a move and the hits do not.
    hits: list[LibraryHit]
    ms: float


class LibraryLesson(BaseModel):
    """The body of POST /api/library/templates. It replaces a template of the same name."""

    name: Name
    examples: Annotated[list[LibraryStretch], Field(min_length=1, max_length=100)]


class Binding(BaseModel):
    """What the show does when a performer's move matches a template."""

    model_config = ConfigDict(extra="forbid")

    template: Name
    action: Literal[Action, "play"]
    name: str | None = None  # The character, the mood, or the file to play.
    start_s: Annotated[float, Field(ge=0, le=1e6)] | None = None  # Of the file to play.
    end_s: Annotated[float, Field(gt=0, le=1e6)] | None = None
    belief: Annotated[float, Field(ge=0, le=1)] | None = None  # The least score that fires it.


class Recognised(BaseModel):
    """A move that a performer has just done."""

    number: int  # Counts up.
    performer: int
    template: str
    score: float


class LibraryNews(BaseModel):
    """What changes by itself."""

    revision: int  # The catalogue is new when this is.
    doing: str  # The work in hand, or empty.
    share: float | None  # How much of it is done.
    problem: str
    bindings: dict[int, list[Binding]]  # By performer.
    recognised: list[Recognised]  # The last few.


class LivePose(BaseModel):
    """Sent on /ws/library."""

    points: list[float | None]  # x, y and z of each main joint. Empty while nobody is seen.
    problem: str

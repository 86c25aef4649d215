"""The JSON of guided teaching. See docs/reference/control.md."""

from __future__ import annotations

from typing import Literal

from pydantic import BaseModel

from .control import Name

SlotKind = Literal["pose", "stretch", "cycle"]
Trigger = Literal["countdown", "hold", "now"]


class SlotChoice(BaseModel):
    """The character's half of a pair. A stretch and a cycle stand for the whole move."""

    kind: SlotKind
    move: int  # An index into the cast member's moves.
    frame: int


class Slot(SlotChoice):
    """One pair of the lesson. The first is the rest pose."""

    label: str
    captured: bool


class Capture(BaseModel):
    """A capture under way, of the selected slot."""

    trigger: Trigger
    phase: Literal["countdown", "moving", "holding", "recording"]
    progress: float  # Of this phase, from 0 to 1.
    seconds_left: float


class SlotWarning(BaseModel):
    """Something wrong with these slots. The message names them."""

    slots: list[int]
    message: str


class StudioState(BaseModel):
    """Sent on /ws/studio about 15 times a second, and the answer of each studio route."""

    type: Literal["studio"] = "studio"
    performer: int
    character: int
    name: str  # What the puppet would be saved as.
    slots: list[Slot]
    selected: int
    capture: Capture | None
    trying: bool  # Whether the character follows the performer, or shows the selected slot.
    can_try: bool
    novelty: float | None  # 0 if the taught poses explain the present one, to 1; null if unseen.
    nearest: int | None  # The captured slot that the present pose is most like.
    hint: str  # What to do next, in one line.
    warnings: list[SlotWarning]
    saved: bool


class StudioClosed(BaseModel):
    """Sent on /ws/studio while no lesson is open."""

    type: Literal["closed"] = "closed"


class StudioChoice(BaseModel):
    """The body of PUT /api/studio."""

    performer: int
    character: int
    fresh: bool = False  # Start from proposed poses even if the character is taught.


class StudioChange(BaseModel):
    """The body of PATCH /api/studio."""

    selected: int | None = None
    trying: bool | None = None


class CaptureChoice(BaseModel):
    """The body of POST /api/studio/capture."""

    trigger: Trigger
    go_on: bool = True  # Then capture each slot that is still empty, and start trying.


class SaveChoice(BaseModel):
    """The body of POST /api/studio/save."""

    name: Name


StudioMessage = StudioState | StudioClosed

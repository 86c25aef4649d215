"""The list of a take's edits, kept beside it as NAME.edits.json. The take itself never changes."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from ...capture.documents import json_values
from ...capture.files import atomic_output, read_bytes
from ...motion import BunrakuError
from ..messages.lab import Edit

VERSION = 1
MAX_BYTES = 20_000_000


class History(BaseModel):
    format: Literal["bunraku.edits"] = "bunraku.edits"
    version: int = VERSION
    edits: list[Edit] = []
    applied: Annotated[int, Field(ge=0)] = 0  # Those past this many were undone.
    # Of a take that the Lab page recorded: whose it is, and the time of day at which it began.
    performer: int | None = None
    began: tuple[int, int, int, int] | None = None
    # What the day's list shows, so that it need not read the takes.
    timecode: str = ""
    percent_labeled: float | None = None
    calibrates: bool = False
    exported: bool = False
    imported: bool = False
    # By each subject that was learnt from it, what was noticed in the take then.
    warnings: dict[str, list[str]] | None = None

    @property
    def standing(self) -> list[Edit]:
        return self.edits[: self.applied]


def history_path(take: Path) -> Path:
    return take.with_name(f"{take.name}.edits.json")


def read_history(take: Path) -> History:
    if not (path := history_path(take)).exists():
        return History()
    try:
        document = json_values(read_bytes(path, MAX_BYTES))
        if document["format"] == "bunraku.edits" and document["version"] > VERSION:
            raise BunrakuError(f"{path}: a newer Bunraku wrote this file. Upgrade to open it.")
        history = History.model_validate(document)
    except (ValueError, TypeError, KeyError):
        raise BunrakuError(
            f"{path}: this list of edits is damaged. Move it away to start from the raw take."
        ) from None
    return history.model_copy(update={"applied": min(history.applied, len(history.edits))})


def known_history(take: Path) -> History:
    """Empty if it cannot be read. Opening the take says what is wrong."""
    try:
        return read_history(take)
    except BunrakuError:
        return History()


def write_history(take: Path, history: History) -> None:
    with atomic_output(history_path(take)) as partial:
        partial.write_text(history.model_dump_json(indent=1, exclude_none=True), encoding="utf-8")


def note(take: Path, facts: dict[str, object]) -> None:
    """Change what the day's list says of a take."""
    before = read_history(take)
    if (after := before.model_copy(update=facts)) != before:
        write_history(take, after)

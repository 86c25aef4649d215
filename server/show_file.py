"""SHOW.toml: a show's sources, puppets and settings. See docs/reference/shows.md."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

import tomlkit
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Array, Table

from ..capture.documents import read_toml
from ..capture.files import atomic_output
from ..capture.text import read_text
from ..capture.tracking import TrackingSettings
from ..motion import BunrakuError
from ..motion.filters import DEFAULT_PROMPTNESS
from .messages.control import Name
from .messages.library import Binding
from .messages.stage import Cloth

FORMAT, VERSION = "bunraku.show", 1
DEFAULT_NAME = "Performer"
MAX_BYTES = 1_000_000
MAX_PERFORMERS = 16


class PerformerEntry(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: Name = DEFAULT_NAME
    source: str = "push:me"
    characters: list[str] | None = None  # By name. By default, the first that is taught.
    promptness: Annotated[float, Field(ge=0, le=1)] = DEFAULT_PROMPTNESS
    track: Annotated[list[Literal["body", "hands", "face"]], Field(min_length=1)] | None = None
    mirror: bool = True
    seated: bool = False
    cloth: Cloth = "none"
    subjects: list[str] | None = None  # Files. The first drives the characters.
    send: str | None = None  # vmc://HOST:PORT
    bindings: list[Binding] | None = None

    @property
    def tracking(self) -> TrackingSettings:
        return TrackingSettings(
            tuple(self.track or ["body"]), mirror=self.mirror, seated=self.seated
        )


class ShowEntries(BaseModel):
    """Paths are from the file's own folder."""

    model_config = ConfigDict(extra="forbid")

    format: Literal["bunraku.show"] = FORMAT
    version: int = VERSION
    cast: list[str] | None = None  # Besides the folder's puppets. By default, the built-in cast.
    order: list[str] = []  # Of the folder's puppets, so that their number keys stay.
    performers: Annotated[list[PerformerEntry], Field(min_length=1, max_length=MAX_PERFORMERS)] = [
        PerformerEntry()
    ]


def read_show(path: Path) -> ShowEntries:
    stored = read_toml(path, MAX_BYTES)
    if isinstance(version := stored.get("version"), int) and version > VERSION:
        raise BunrakuError(
            f"{path}: this show has format version {version}, and this Bunraku reads up to "
            f"{VERSION}. Upgrade Bunraku."
        )
    try:
        return ShowEntries.model_validate(stored)
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(str(key + 1) if isinstance(key, int) else key for key in fault["loc"])
        known = (ShowEntries, PerformerEntry, Binding)[min(len(fault["loc"]) // 2, 2)]
        why = fault["msg"]
        if fault["type"] == "extra_forbidden":
            why = f"No such setting. Use {', '.join(known.model_fields)}"
        raise BunrakuError(f"{path}: in {where}: {why}.") from None


@dataclass(frozen=True)
class Settings:
    """What the app can change. Performers are by id."""

    performers: dict[int, PerformerEntry]
    order: list[str]


def write_changes(path: Path, before: Settings, after: Settings) -> None:
    """Write only what differs, into the file as it is now: edits, comments and all else stay."""
    document = _parse(path) if path.exists() else tomlkit.document()
    document.setdefault("format", FORMAT)
    document.setdefault("version", VERSION)
    if after.order != before.order:
        document["order"] = after.order
    tables = [table for table in document.get("performers", []) if isinstance(table, dict)]
    unclaimed = list(tables)
    for number in dict.fromkeys([*before.performers, *after.performers]):
        was, now = before.performers.get(number), after.performers.get(number)
        same = (each for each in unclaimed if was and each.get("name", DEFAULT_NAME) == was.name)
        table = next(same, None)
        unclaimed = [each for each in unclaimed if each is not table]
        if now is None:
            tables = [each for each in tables if each is not table]
            continue
        if table is None:
            tables.append(table := tomlkit.table())
            table["name"] = now.name
        for key, value in now.model_dump(exclude_none=True).items():
            if was is None or getattr(was, key) != getattr(now, key):
                table[key] = _one_a_line(value) if key == "bindings" else value
    document["performers"] = listed = tomlkit.aot()
    for table in tables:
        listed.append(table if isinstance(table, Table) else tomlkit.item(dict(table)))
    with atomic_output(path) as partial:
        partial.write_text(tomlkit.dumps(document), encoding="utf-8")


def _one_a_line(entries: list[dict[str, object]]) -> Array:
    listed = tomlkit.array()
    for entry in entries:
        (line := tomlkit.inline_table()).update(entry)
        listed.append(line)
    return listed.multiline(bool(entries))


def _parse(path: Path) -> tomlkit.TOMLDocument:
    """As it is written, to be edited. Only `read_toml` bounds the work that a file can cause."""
    read_toml(path, MAX_BYTES)
    try:
        return tomlkit.parse(read_text(path, MAX_BYTES))
    except TOMLKitError as error:
        raise BunrakuError(f"{path}: this is not valid TOML: {error}. Correct that line.") from None

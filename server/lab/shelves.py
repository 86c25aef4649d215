"""Where the lab keeps things. A name from a request is only ever looked up in a listing."""

from __future__ import annotations

import contextlib
import datetime
from collections.abc import Iterable
from pathlib import Path

from ..cast import NotInShowError
from ..folder import ShowFolder, numbered, safe_stem

TAKE_SUFFIXES = (".c3d", ".trc", ".csv", ".tsv", ".mcap")
SUBJECT_SUFFIXES = (".subject", ".vsk", ".vst")


def today() -> str:
    return datetime.date.today().isoformat()


def raw_takes(day: Path) -> list[Path]:
    """In the order of their making. Folders below, such as the exports, are not looked in."""
    return _oldest_first(path for path in _files(day) if path.suffix.lower() in TAKE_SUFFIXES)


def newest_by_name(paths: Iterable[Path]) -> dict[str, Path]:
    return {path.stem: path for path in _oldest_first(paths)[::-1]}


class Shelves:
    def __init__(self, folder: ShowFolder) -> None:
        self._folder = folder

    def days(self) -> list[str]:
        folders = (path for path in (self._folder.root / "lab").glob("[!.]*") if path.is_dir())
        return sorted({today(), *(path.name for path in folders)}, reverse=True)

    def day(self, day: str) -> Path:
        if day not in self.days():
            raise NotInShowError(f"The lab has no day '{day}'.")
        return self._folder.root / "lab" / day

    def takes(self, day: str) -> list[Path]:
        return raw_takes(self.day(day))

    def take(self, day: str, name: str) -> Path:
        return _named(self.takes(day), name, f"The day {day} has no take '{name}'.")

    def export(self, day: str, name: str) -> Path:
        files = _files(self.day(day) / "exports")
        return _named(files, name, f"The day {day} has no export '{name}'.")

    def subjects(self) -> dict[str, Path]:
        return newest_by_name(self._folder.listed("subjects", SUBJECT_SUFFIXES))

    def subject(self, name: str) -> Path:
        if name not in (known := self.subjects()):
            raise NotInShowError(f"The show has no subject '{name}'.")
        return known[name]

    def made(self, day: str, part: str = "") -> Path:
        return self._folder.shelf("lab", self.day(day).name, part)

    def new_take(self, day: str, name: str, suffix: str) -> Path:
        return _unused(self.made(day), name, suffix)

    def new_subject(self, name: str, suffix: str = ".subject") -> Path:
        """None is overwritten, since the edits of takes go by its name."""
        return _unused(self._folder.shelf("subjects"), name, suffix)


def _unused(folder: Path, name: str, suffix: str) -> Path:
    """No other file has its stem, whatever the kind: exports and subjects go by the stem."""
    taken = {path.name.removesuffix(".edits.json").rpartition(".")[0] for path in folder.iterdir()}
    taken, stems = {each.casefold() for each in taken}, numbered(safe_stem(name))
    return folder / (next(each for each in stems if each.casefold() not in taken) + suffix)


def _files(folder: Path) -> list[Path]:
    return [path for path in folder.glob("[!.]*") if path.is_file()]


def _oldest_first(paths: Iterable[Path]) -> list[Path]:
    dated = []
    for path in paths:
        with contextlib.suppress(OSError):
            dated.append((path.stat().st_mtime, path))
    return [path for _, path in sorted(dated)]


def _named(paths: list[Path], name: str, otherwise: str) -> Path:
    for path in paths:
        if path.name == name:
            return path
    raise NotInShowError(otherwise)

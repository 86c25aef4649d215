"""Where the lab keeps things. A name from a request is only ever looked up in a listing."""

from __future__ import annotations

import contextlib
import datetime
from pathlib import Path
from typing import cast

from ...motion import BunrakuError
from ..cast import NotInShowError
from ..folder import Shelf, ShowFolder, safe_stem

TAKE_SUFFIXES = (".c3d", ".trc", ".csv", ".tsv", ".mcap")
SUBJECT_SUFFIXES = (".subject", ".vsk", ".vst")


def today() -> str:
    return datetime.date.today().isoformat()


def takes_in(folder: Path) -> list[Path]:
    return listed(folder, TAKE_SUFFIXES)


def subjects_in(root: Path) -> dict[str, Path]:
    """Those of the show in `root` by name, the newest first."""
    return {path.stem: path for path in listed(root / "subjects", SUBJECT_SUFFIXES)[::-1]}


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

    def take(self, day: str, name: str) -> Path:
        return _named(takes_in(self.day(day)), name, f"The day {day} has no take '{name}'.")

    def export(self, day: str, name: str) -> Path:
        files = [path for path in (self.day(day) / "exports").glob("[!.]*") if path.is_file()]
        return _named(files, name, f"The day {day} has no export '{name}'.")

    def subjects(self) -> dict[str, Path]:
        return subjects_in(self._folder.root)

    def subject(self, name: str) -> Path:
        if name not in (known := self.subjects()):
            raise NotInShowError(f"The show has no subject '{name}'.")
        return known[name]

    def made(self, day: str, part: str = "") -> Path:
        return self._folder.shelf(cast(Shelf, f"lab/{self.day(day).name}/{part}"))

    def new_take(self, day: str, name: str, suffix: str) -> Path:
        return _unused(self.made(day), name, suffix)

    def new_subject(self, name: str, suffix: str = ".subject") -> Path:
        """None is overwritten, since the edits of takes go by its name."""
        return _unused(self._folder.shelf("subjects"), name, suffix)


def _unused(folder: Path, name: str, suffix: str) -> Path:
    """No other file has its stem, whatever the kind: exports and subjects go by the stem."""
    taken = {path.name.removesuffix(".edits.json").rpartition(".")[0] for path in folder.iterdir()}
    taken, stem = {each.casefold() for each in taken}, safe_stem(name)
    stems = [stem, *(f"{stem} {count}" for count in range(2, len(taken) + 3))]
    return folder / (next(each for each in stems if each.casefold() not in taken) + suffix)


def listed(folder: Path, suffixes: tuple[str, ...]) -> list[Path]:
    """The oldest first."""
    dated = []
    for path in folder.glob("[!.]*"):
        with contextlib.suppress(OSError):
            if path.suffix.lower() in suffixes and path.is_file():
                dated.append((path.stat().st_mtime, path))
    return [path for _, path in sorted(dated)]


def _named(paths: list[Path], name: str, otherwise: str) -> Path:
    for path in paths:
        if path.name == name:
            return path
    raise NotInShowError(otherwise)


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BunrakuError(f"{folder}: cannot be made ({error.strerror}). Name another.") from None

"""The folder in which a show keeps what is saved, recorded or dropped."""

from __future__ import annotations

import contextlib
import itertools
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Literal

from ..capture import MOTION_SUFFIXES
from ..capture.tracking import VIDEO_SUFFIXES
from ..motion import BunrakuError
from .cast import BUILT_IN_CAST, NotInShowError

Shelf = Literal[
    "puppets",
    "characters",
    "takes",
    "takes/skeletons",
    "subjects",
    "lab",
    "rigs",
    "library/files",
    "graphs",
    "graphs/skeletons",
    "matches",
    "stadium/moves",
    "stadium/heads",
    "stadium/lessons",
]
TAKE_SUFFIXES = (*MOTION_SUFFIXES, *VIDEO_SUFFIXES)
PERFORMANCE_SUFFIXES = (*TAKE_SUFFIXES, ".asf")
MAX_STEM_BYTES = 120
_UNSAFE = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*#\ud800-\udfff]')
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)  # No file on Windows.


@dataclass(frozen=True)
class ShowFolder:
    """Nothing is created until something has to be kept."""

    root: Path

    @classmethod
    def default(cls) -> ShowFolder:
        return cls(Path(os.environ.get("BUNRAKU_HOME") or Path.home() / "Bunraku"))

    def puppets(self) -> list[Path]:
        return sorted(self.listed("puppets", (".puppet", ".glb", ".vrm")))

    def taken_names(self) -> set[str]:
        """What a new character's file may not be called, in lower case."""
        return {*BUILT_IN_CAST, *(path.stem.casefold() for path in self.puppets())}

    def takes(self) -> list[Path]:
        return self.listed("takes", TAKE_SUFFIXES)

    def take(self, name: str) -> Path:
        """`name` may end in #PERFORMER."""
        for path in self.takes():
            if name == path.name or name.startswith(f"{path.name}#"):
                return path
        raise NotInShowError(f"The show has no take '{name}'.")

    def performance(self, name: str) -> str:
        """The path of a take, still with any #PERFORMER that `name` ends in."""
        path = self.take(name)
        if ".." in re.split(r"[/\\]", name):  # Windows would go up even from a file.
            raise NotInShowError(f"{path.name} has no such performer.")
        return (
            f"{path}{name.removeprefix(path.name)}" if path.suffix.lower() == ".mcap" else str(path)
        )

    def shelf(self, shelf: Shelf, *below: str) -> Path:
        """That folder, which is made if need be."""
        name = PurePosixPath(shelf, *below)
        if self.leads_out(folder := self.root / name):
            raise BunrakuError(
                f"The show's folder {name} is a link out of the show. Put a real folder in its "
                "place, or move the whole show to that disk."
            )
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise BunrakuError(
                f"The show's folder {name} cannot be made ({error.strerror}). "
                "Free some space, or set BUNRAKU_HOME to a folder of your own."
            ) from None
        return folder

    def unused(self, shelf: Shelf, stem: str, suffix: str) -> Path:
        """A path on the shelf that no file has, as near to `stem` as any system allows."""
        return free_path(self.shelf(shelf), safe_stem(stem), suffix)

    def holds(self, path: Path | None) -> bool:
        """Whether `path` is among the show's own puppets."""
        return path is not None and path.absolute().parent == (self.root / "puppets").absolute()

    def leads_out(self, path: Path) -> bool:
        """Whether `path` is spelt as the show's own, but a link takes it elsewhere."""
        seems_inside = path.absolute().is_relative_to(self.root.absolute())
        real, real_root = (Path(os.path.realpath(each)) for each in (path, self.root))
        return seems_inside and not real.is_relative_to(real_root)

    def refuse_links_out(self, *parts: str) -> None:
        """For those who walk these folders themselves, and would follow a link."""
        paths = [self.root / part for part in parts]
        while paths:
            if self.leads_out(path := paths.pop()):
                raise BunrakuError(
                    f"{path.relative_to(self.root).as_posix()} is a link out of the show's "
                    "folder. Put a copy in its place, or remove it."
                )
            if not path.is_symlink() or path.parent == self.root:
                with contextlib.suppress(OSError), os.scandir(path) as entries:
                    paths += [Path(each) for each in entries if each.is_symlink() or each.is_dir()]

    def listed(self, shelf: Shelf, suffixes: tuple[str, ...]) -> list[Path]:
        paths = (self.root / shelf).glob("[!.]*")
        files = (path for path in paths if path.suffix.lower() in suffixes and path.is_file())
        return [path for path in files if not self.leads_out(path)]

    def public(self, shelf: Shelf, suffixes: tuple[str, ...]) -> list[Path]:
        """Files that any viewer may fetch, and so no links, not even within the show."""
        return sorted(path for path in self.listed(shelf, suffixes) if not path.is_symlink())


def safe_stem(text: str) -> str:
    stem = _UNSAFE.sub("_", text).encode()[:MAX_STEM_BYTES].decode(errors="ignore").strip(" .")
    return f"{stem}_" if not stem or _DEVICE.fullmatch(stem.partition(".")[0]) else stem


def numbered(stem: str) -> Iterator[str]:
    """`stem`, and then "stem 2" and so on without end."""
    yield stem
    yield from (f"{stem} {count}" for count in itertools.count(2))


def free_path(folder: Path, stem: str, suffix: str) -> Path:
    paths = (folder / (each + suffix) for each in numbered(stem))
    return next(path for path in paths if not os.path.lexists(path))

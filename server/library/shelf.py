"""Where the library keeps things. A take is named by its path from the show's folder."""

from __future__ import annotations

import asyncio
import contextlib
import filecmp
import os
import shutil
import threading
from collections.abc import AsyncIterable
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from ...motion import BunrakuError
from ..access.discretion import without_folders
from ..cast import NotInShowError
from ..folder import PERFORMANCE_SUFFIXES, ShowFolder, numbered, safe_stem
from ..uploads import keeping, received

MAX_DEPTH = 12
_SETTLING = threading.Lock()  # Two uploads must not pick the same free name.


@dataclass(frozen=True)
class LibraryShelf:
    folder: ShowFolder

    @property
    def root(self) -> Path:
        return Path(os.path.abspath(self.folder.root))  # noqa: PTH100  As the library spells paths.

    @property
    def files(self) -> Path:
        return self.root / "library" / "files"

    @property
    def index(self) -> Path:
        return self.root / "library" / "takes.library"

    @property
    def templates(self) -> Path:
        return self.root / "library" / "moves.templates"

    def name(self, path: Path) -> str:
        """A name in no encoding gets a stand-in for each bad byte, since JSON cannot hold it."""
        name = Path(os.path.relpath(path, self.root)).as_posix()
        return name.encode(errors="replace").decode()

    def plain(self, message: object) -> str:
        return without_folders(message, self.root).encode(errors="replace").decode()

    def stamps(self) -> dict[Path, tuple[int, int]]:
        """The size and time of each take and skeleton: the library's own, and the show's."""
        found = {}
        for top in (self.files, self.root / "takes"):
            for place, folders, names in os.walk(top):
                folders[:] = [name for name in folders if not name.startswith(".")]
                for path in (Path(place, name) for name in names if not name.startswith(".")):
                    with contextlib.suppress(OSError):
                        if path.suffix.lower() in PERFORMANCE_SUFFIXES:
                            stat = path.stat()
                            found[path] = stat.st_size, stat.st_mtime_ns
        return found

    def find(self, name: str) -> Path:
        for path in self.stamps():
            if self.name(path) == name:
                return path
        raise NotInShowError(f"{name}: the show's folder has no such take. Add it again.")

    def remove(self, name: str) -> list[Path]:
        """Delete a dropped file or folder, and return the takes that went."""
        own = [path for path in self.stamps() if path.is_relative_to(self.files)]
        places = {place for path in own for place in (path, *path.parents)}
        inside = (place for place in places if self.files in place.parents)
        if not (target := next((each for each in inside if self.name(each) == name), None)):
            raise NotInShowError(f"{name}: only what was added to the library can be removed.")
        try:
            shutil.rmtree(target) if target.is_dir() else target.unlink()
        except OSError as error:
            raise BunrakuError(f"{name}: cannot be removed ({error.strerror}).") from None
        return [path for path in own if path.is_relative_to(target)]

    async def receive(self, given: str, content: AsyncIterable[bytes]) -> Path:
        """Keep a file under the path that it had in the dropped folder. None is overwritten."""
        path = PureWindowsPath(given)
        if path.suffix.lower() not in PERFORMANCE_SUFFIXES:
            kinds = ", ".join(PERFORMANCE_SUFFIXES)
            raise BunrakuError(f"{path.name}: the library takes only {kinds}.")
        folder = self.files.joinpath(*map(safe_stem, path.parent.parts[-MAX_DEPTH:]))
        with keeping(path):
            if not folder.resolve().is_relative_to(self.files.resolve()):
                raise BunrakuError(f"{given}: that folder is a link out of the show. Rename yours.")
        async with received(path, content, self.folder.shelf("library/files")) as new:
            return await asyncio.to_thread(_settle, new, folder)


def _settle(new: Path, folder: Path) -> Path:
    """A file that is there already, byte for byte, is not kept twice."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = (folder / (stem + new.suffix) for stem in numbered(new.stem))
    with _SETTLING:
        while os.path.lexists(path := next(paths)):
            if filecmp.cmp(new, path, shallow=False):
                return path
        return new.rename(path)

"""The show's rigs. Each is a file of its own, and none is ever overwritten."""

from __future__ import annotations

import tempfile
from pathlib import Path

from ...calibration.cameras import Rig, write_rig
from ...motion import BunrakuError
from ..cast import NotInShowError
from ..folder import Shelf, ShowFolder
from ..lab.shelves import newest_by_name

RIGS: Shelf = "rigs"


class RigShelf:
    """Attributes:
    changes: Counts what was done to the rigs and the dropped files.
    """

    def __init__(self, folder: ShowFolder) -> None:
        self._folder, self.changes = folder, 0
        self._tray: tempfile.TemporaryDirectory[str] | None = None

    def paths(self) -> dict[str, Path]:
        """By name, the newest first."""
        return newest_by_name(self._folder.listed(RIGS, (".toml",)))

    def path(self, name: str) -> Path:
        if name not in (known := self.paths()):
            raise NotInShowError(f"The show has no rig '{name}'.")
        return known[name]

    def save(self, rig: Rig, name: str) -> Path:
        write_rig(rig, path := self._folder.unused(RIGS, name, ".toml"))
        self.changes += 1
        return path

    def tray(self) -> Path:
        """A folder for dropped files, which lasts until `clear_tray`."""
        if not self._tray:
            try:
                self._tray = tempfile.TemporaryDirectory(prefix=".", dir=self._folder.shelf(RIGS))
            except OSError as error:
                raise BunrakuError(f"The folder rigs takes no files ({error.strerror}).") from None
        return Path(self._tray.name)

    def dropped(self) -> list[Path]:
        return sorted(Path(self._tray.name).glob("[!.]*")) if self._tray else []

    def clear_tray(self) -> None:
        tray, self._tray = self._tray, None
        if tray:
            tray.cleanup()
            self.changes += 1

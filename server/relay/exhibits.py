"""The files that viewers fetch from a show, gathered by the paths that serve them. It blocks."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote

from ...motion import BunrakuError
from ..folder import ShowFolder
from ..match.ground import LOGS, Ground
from .topics import PLAYER, WARDROBE

if TYPE_CHECKING:
    from ..stadium import DressingRoom

MOST_LOGS = 5  # The newest. Every relay holds them in memory.
Files = dict[str, bytes]


class Exhibits:
    """What comes from the show's folder. A file is read again only if it has changed."""

    def __init__(self, folder: ShowFolder, ground: Ground) -> None:
        self._folder, self._ground = folder, ground
        self._read: dict[Callable[[], Files], tuple[object, Files]] = {}

    def gather(self) -> Files:
        stadium = self._unless_known(self._stadium, self._folder.root.glob("stadium/*/*"))
        return stadium | self._unless_known(self._logs, self._log_files().values())

    def _unless_known(self, read: Callable[[], Files], paths: Iterable[Path]) -> Files:
        stamps = {}
        for path in paths:
            with contextlib.suppress(OSError):
                stamps[path] = (status := path.stat()).st_mtime_ns, status.st_size
        known, files = self._read.get(read, (None, {}))
        if known != stamps:
            try:
                files = read()
            except (BunrakuError, OSError) as error:
                print(f"bunraku: warning: relays lack a file: {error}", file=sys.stderr)
            self._read[read] = stamps, files
        return files

    @cached_property
    def _room(self) -> DressingRoom:
        from ..stadium import DressingRoom

        return DressingRoom(self._folder)

    def _stadium(self) -> Files:
        wardrobe = self._room.wardrobe()
        files = {PLAYER: self._room.human.rig.glb, WARDROBE: wardrobe.model_dump_json().encode()}
        for name in wardrobe.heads:
            with contextlib.suppress(BunrakuError):  # The page names the head that is left out.
                files[f"/stadium/heads/{name}"] = self._room.head(name)
        return files

    def _logs(self) -> Files:
        return {address: path.read_bytes() for address, path in self._log_files().items()}

    def _log_files(self) -> dict[str, Path]:
        found = {}
        for log in filter(None, [self._ground.on_air.featured, *self._ground.kept()[:MOST_LOGS]]):
            stem = unquote(log).removeprefix(LOGS).removesuffix(".match")
            for name in (f"{stem}.match", f"{stem}.intentions"):
                with contextlib.suppress(BunrakuError):
                    found[LOGS + name] = self._ground.log_file(name)
        return found

"""Keeping the index level with the show's folder, in the background."""

from __future__ import annotations

import asyncio
from pathlib import Path

from ...capture.tracking import VIDEO_SUFFIXES
from ...motion import BunrakuError
from ..taping import Taping
from .shelf import LibraryShelf
from .worker import Reader


class Indexing:
    """Attributes:
    revision: Counts the changes to the index and the templates.
    skipped: The files that could not be indexed, with the cause.
    gone: Indexed files that somebody else took out of the folder.
    """

    def __init__(self, shelf: LibraryShelf, taping: Taping) -> None:
        self.revision, self.doing, self.problem = 0, "", ""
        self.skipped: dict[Path, str] = {}
        self.gone: list[Path] = []
        self._shelf, self._taping = shelf, taping
        self._seen: dict[Path, tuple[int, int]] | None = None
        self._removed: set[Path] = set()
        self._wanted = False
        self._worker = Reader()
        self._task: asyncio.Task[None] | None = None

    @property
    def share(self) -> float | None:
        return self._worker.share

    def ask(self) -> None:
        """Look at the folder soon, and once more if that is already under way."""
        self._wanted = True
        if not self._task or self._task.done():
            self.doing = "Looking for new takes"
            self._task = asyncio.create_task(self._run())

    async def remove(self, name: str) -> None:
        self._removed.update(await asyncio.to_thread(self._shelf.remove, name))
        self.ask()

    def close(self) -> None:
        if self._task:
            self._task.cancel()
        self._worker.close()

    async def _run(self) -> None:
        try:
            while self._wanted:
                self._wanted, self.problem = False, ""
                await self._catch_up()
        except BunrakuError as error:
            self.problem = self._shelf.plain(error)
        finally:
            self.doing = ""

    async def _catch_up(self) -> None:
        if not await asyncio.to_thread(self._shelf.index.exists):
            self._seen = None
            if not await asyncio.to_thread(self._shelf.templates.exists):
                self.doing = "Making some moves to start with"
                await self._worker.run("furnish", self._shelf)
        stamps = await asyncio.to_thread(self._shelf.stamps)
        if recording := self._taping.recording:
            stamps.pop(self._shelf.root / "takes" / recording.name, None)
        if stamps == self._seen:
            return
        takes = {path for path in stamps if path.suffix.lower() != ".asf"}
        changed = sorted(takes & _changed(self._seen or {}, stamps))
        videos = [path for path in changed if path.suffix.lower() in VIDEO_SUFFIXES]
        # Each video is saved as it is done, since it takes as long as hundreds of other files.
        batches = [sorted({*changed} - {*videos}), *([video] for video in videos)]
        for batch in batches:
            self.doing = _doing(batch)
            present = takes if batch is batches[-1] else None
            skipped, gone = await self._worker.run("index", self._shelf, batch, present)
            still = takes.difference(batch)
            self.skipped = {p: why for p, why in self.skipped.items() if p in still} | skipped
            self.gone = [path for path in gone if path not in self._removed]
            self.revision += 1
        self._seen = stamps


def _changed(before: dict[Path, tuple[int, int]], now: dict[Path, tuple[int, int]]) -> set[Path]:
    """Any AMC file may depend on a skeleton that has come, changed or gone."""
    changed = {path for path, _ in before.items() ^ now.items()}
    if any(path.suffix.lower() == ".asf" for path in changed):
        changed.update(path for path in now if path.suffix.lower() == ".amc")
    return changed


def _doing(batch: list[Path]) -> str:
    if len(batch) != 1:
        return f"Indexing {len(batch)} takes" if batch else "Looking for new takes"
    verb = "Tracking" if batch[0].suffix.lower() in VIDEO_SUFFIXES else "Indexing"
    return f"{verb} {batch[0].name.encode(errors='replace').decode()}"

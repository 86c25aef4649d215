"""Keep what is changed in the app in SHOW.toml."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from ..motion import BunrakuError
from .show_file import Settings, write_changes

EVERY_S = 0.5
# The Lab page's simulation only borrows a performer, so the file keeps them as they were before.
TRIAL_SOURCE = "cameras:simulated?calibrated=no&show=empty&recover=manual"


class Keeper:
    """Attributes:
    problem: Why the settings are not being saved, or empty.
    """

    def __init__(self, file: Path | None, present: Callable[[], Settings]) -> None:
        self.problem = ""
        self._file, self._present = file, present
        self._kept = Settings({}, [])

    def begin(self) -> None:
        """A new file gets all settings. In one that exists, this run's flags leave no trace."""
        if self._file is None or self._file.exists():
            self._kept = self._present()
            return
        with contextlib.suppress(OSError):
            self._file.parent.mkdir(parents=True, exist_ok=True)
        self.keep(self._present())

    async def run(self) -> None:
        while self._file:
            await asyncio.sleep(EVERY_S)
            if (settings := self._lasting(self._present())) != self._kept:
                await asyncio.to_thread(self.keep, settings)

    def keep(self, settings: Settings) -> None:
        if self._file and (settings := self._lasting(settings)) != self._kept:
            try:
                write_changes(self._file, self._kept, settings)
                self._kept, self.problem = settings, ""
            except BunrakuError as error:
                cause = str(error).replace(str(self._file), self._file.name)
                self.problem = f"The settings are not saved. {cause}"

    def _lasting(self, settings: Settings) -> Settings:
        performers = {
            number: self._kept.performers.get(number, now) if now.source == TRIAL_SOURCE else now
            for number, now in settings.performers.items()
        }
        return replace(settings, performers=performers)

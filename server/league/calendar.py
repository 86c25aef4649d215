"""Plays each round when it is due, for as long as the server runs. It loads no database itself."""

from __future__ import annotations

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable

from ...motion import BunrakuError

LOOK_EVERY_S = 10.0
AFTER_TROUBLE_S = 120.0

log = logging.getLogger(__name__)


class Calendar:
    """Attributes:
    changed: Set it to have the calendar looked at now.
    """

    def __init__(self, play_due: Callable[[], Awaitable[None]]) -> None:
        self.changed = asyncio.Event()
        self._play_due = play_due

    async def keep(self) -> None:
        """Until cancelled. The first look waits too, so that it costs a show's start nothing."""
        wait_s = LOOK_EVERY_S
        while True:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(wait_s):
                    await self.changed.wait()
            self.changed.clear()
            wait_s = AFTER_TROUBLE_S
            try:
                await self._play_due()
                wait_s = LOOK_EVERY_S
            except BunrakuError as error:
                log.warning("The rounds that are due were not played: %s", error)
            except Exception:
                log.exception("The rounds that are due were not played")

"""The library's processes. Quick work has its own, so that it never waits for slow work."""

from __future__ import annotations

import asyncio
import time
from typing import Any

from ..worker import Worker

IDLE_S = 20.0


class Finder(Worker):
    """Calls the functions of `finding.py`. It lasts, and keeps the index in its memory."""

    def __init__(self) -> None:
        super().__init__("library")

    async def run(self, task: str, *arguments: object) -> Any:
        return await super().run("find", task, *arguments)


class Reader(Worker):
    """Calls the functions of `reading.py`. It gives its memory back when it has been idle."""

    def __init__(self) -> None:
        super().__init__("library")
        self._used = 0.0

    async def run(self, task: str, *arguments: object) -> Any:
        try:
            return await super().run("read", task, *arguments)
        finally:
            self._used = used = time.monotonic()
            loop = asyncio.get_running_loop()
            loop.call_later(IDLE_S, loop.run_in_executor, None, self._retire, used)

    def _retire(self, used: float) -> None:
        if used == self._used and self._lock.acquire(blocking=False):
            try:
                self.close()
            finally:
                self._lock.release()

"""Viewers' sockets, written to directly. A task and an ASGI send for each cost four times more."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable, Collection
from typing import Generic, Protocol, TypeVar

from websockets.frames import Frame, Opcode

Viewer = TypeVar("Viewer")

BATCH = 250  # Viewers served between two turns of the event loop: about 2.5 ms.


class Outlet(Protocol):
    on_drain: Callable[[], object] | None

    def offer(self, framed: bytes) -> bool:
        """Write whole WebSocket frames, unless the socket is backed up. Then `on_drain` follows."""
        ...


def framed(message: str | bytes) -> bytes:
    if isinstance(message, str):
        return Frame(Opcode.TEXT, message.encode()).serialize(mask=False)
    return Frame(Opcode.BINARY, message).serialize(mask=False)


class Sweep(Generic[Viewer]):
    """Visits all viewers, a batch at a time, so that a crowd does not hold the event loop.

    Args:
        serve: Sends some viewers whatever they have not had.
        done: Is told the seconds that each sweep took.
    """

    def __init__(
        self,
        viewers: Collection[Viewer],
        serve: Callable[[list[Viewer]], None],
        done: Callable[[float], None] | None = None,
    ) -> None:
        self._viewers, self._serve, self._done = viewers, serve, done
        self._running = self._again = False

    def start(self) -> None:
        if self._running:  # The rest of this sweep takes the news along, and another follows.
            self._again = True
        else:
            self._running, self._again = True, False
            self._go_on(list(self._viewers), time.monotonic())

    def _go_on(self, rest: list[Viewer], began: float) -> None:
        self._serve(rest[:BATCH])
        if rest := rest[BATCH:]:
            asyncio.get_running_loop().call_soon(self._go_on, rest, began)
            return
        if self._done:
            self._done(time.monotonic() - began)
        self._running = False
        if self._again:
            self.start()

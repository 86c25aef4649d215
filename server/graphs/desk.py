"""The way from the event loop to the bench, which is made when the page is first opened."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from fastapi import WebSocket

from ..messages.graphs import GraphSheet
from ..show import Show
from ..worker import with_warnings
from .shelf import GRAPHS, saved_graphs

if TYPE_CHECKING:
    from .bench import Bench

Result = TypeVar("Result")
BEATS_A_SECOND = 30
IDLE_S = 0.3


class Desk:
    """Work is done on a thread, one piece after another."""

    def __init__(self, show: Show) -> None:
        self._show, self._turn = show, asyncio.Lock()
        self._bench: Bench | None = None

    async def run(self, work: Callable[[Bench], Result]) -> Result:
        async def in_turn() -> Result:
            async with self._turn:
                return await asyncio.to_thread(self._run, work)

        # A thread cannot be cancelled, so it keeps its turn even if the page leaves.
        return await asyncio.shield(in_turn())

    async def run_warned(
        self, work: Callable[[Bench], Result], scratch: Path | None = None
    ) -> tuple[Result, list[str]]:
        """Also returns what `work` warned of. Messages name files without their folders."""
        folder = scratch or self._show.folder.root / GRAPHS
        return await self.run(lambda bench: with_warnings(lambda: work(bench), folder))

    async def change(self, work: Callable[[Bench], object]) -> GraphSheet:
        """The sheet after `work`."""
        _, told = await self.run_warned(work)
        folder = self._show.folder
        return await self.run(lambda bench: views().sheet(bench, [*saved_graphs(folder)], told))

    async def send_beats(self, socket: WebSocket) -> None:
        """While a change is worked out, the dance goes on. A slow page only gets fewer frames."""
        dance, revision, clock = None, 0, asyncio.get_running_loop().time
        while True:
            began = clock()
            if dance is None or not self._turn.locked():
                dance, revision = await self.run(lambda b: (b.graph and b.dance(), b.revision))
            if dance:
                await socket.send_bytes(await asyncio.to_thread(views().beat, dance, revision))
            await asyncio.sleep(began + 1 / BEATS_A_SECOND - clock() if dance else IDLE_S)

    def _run(self, work: Callable[[Bench], Result]) -> Result:
        if self._bench is None:
            from .bench import Bench

            self._bench = Bench(self._show)
        return work(self._bench)


def views():  # noqa: ANN201 (pyright infers the module, and checks the calls)
    """Imported on first use, as it loads the library."""
    from . import views

    return views

"""The Lab's kind of worker process, doing the library's tasks."""

from __future__ import annotations

import asyncio
import contextlib
import importlib
import multiprocessing
import signal
import time
from multiprocessing.connection import Connection
from typing import Any

import psutil

from ...motion import BunrakuError
from ..lab import worker as lab
from .shelf import LibraryShelf

NICENESS = 5
IDLE_S = 20.0


class Worker(lab.Worker):
    """Calls the functions of the module `tasks` in this package. Each takes the shelf first."""

    def __init__(self, tasks: str) -> None:
        super().__init__()
        self._tasks = tasks

    def _start(self) -> None:
        if self._process and self._process.is_alive():
            return
        context = multiprocessing.get_context("spawn")
        self._line, theirs = context.Pipe()
        process = context.Process(target=_serve, args=[theirs, self._tasks], daemon=True)
        process.start()
        self._process = process
        theirs.close()


class Reader(Worker):
    """A worker for `reading.py`. It gives its memory back when it has been idle for a while."""

    def __init__(self) -> None:
        super().__init__("reading")
        self._used = 0.0

    async def run(self, task: str, *arguments: object) -> Any:
        try:
            return await super().run(task, *arguments)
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


def _serve(line: Connection, module: str) -> None:
    lab._line = line
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # It ends with the server.
    with contextlib.suppress(psutil.Error):
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", NICENESS))
    tasks = importlib.import_module(f".{module}", __package__)

    def do(task: str, shelf: LibraryShelf, *arguments: object) -> object:
        try:
            return getattr(tasks, task)(shelf, *arguments)
        except BunrakuError as error:
            raise BunrakuError(shelf.plain(error)) from None

    with contextlib.suppress(EOFError, OSError):
        while True:
            task, arguments = line.recv()
            line.send(lab._answer(do, (task, *arguments)))

"""The Lab's kind of worker process, doing the library's tasks."""

from __future__ import annotations

import asyncio
import contextlib
import importlib
import multiprocessing
import signal
from collections.abc import AsyncIterator
from multiprocessing.connection import Connection

import psutil

from ...motion import BunrakuError
from ..lab import worker as lab
from .shelf import LibraryShelf

NICENESS = 5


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


@contextlib.asynccontextmanager
async def reader() -> AsyncIterator[Worker]:
    """A worker for `reading.py`. It starts on first use, and gives its memory back at the end."""
    worker = Worker("reading")
    try:
        yield worker
    finally:
        await asyncio.to_thread(worker.close)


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

"""A process for a page's heavy work, so that labeling or indexing never slows the live stream.

Unlike a chore's, it lasts: it keeps its compiled kernels, and what it has read and made.
"""

from __future__ import annotations

import asyncio
import contextlib
import importlib
import logging
import multiprocessing
import signal
import threading
import warnings
from collections.abc import Callable
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, TypeVar

from ..motion import BunrakuError, BunrakuWarning
from .access.discretion import without_folders

Result = TypeVar("Result")

ENDED = "The work stopped, perhaps for want of memory. Nothing is lost: try again with less."

_line: Connection | None = None


class Worker:
    """Attributes:
    share: How much of the work in hand is done, if it can tell.
    """

    def __init__(self, page: str) -> None:
        """`page` names the folder, beside this file, whose `tasks.py` it runs."""
        self._page = page
        self.share: float | None = None
        self._lock = threading.Lock()
        self._process: Any = None
        self._line: Any = None

    async def run(self, task: str, *arguments: object) -> Any:
        """Call a function of `tasks.py`, after those that were asked for before."""
        return (await self.run_warned(task, *arguments))[0]

    async def run_warned(self, task: str, *arguments: object) -> tuple[Any, list[str]]:
        return await asyncio.to_thread(self._call, task, arguments)

    def wake(self) -> None:
        """Start the process, so that the first request need not wait for its imports."""
        if self._lock.acquire(blocking=False):
            try:
                self._start()
            finally:
                self._lock.release()

    def close(self) -> None:
        if self._process:
            self._process.kill()
            self._process.join()

    def _call(self, task: str, arguments: tuple[object, ...]) -> tuple[Any, list[str]]:
        with self._lock:
            self._start()
            try:
                self._line.send((task, arguments))
                while isinstance(answer := self._line.recv(), float):
                    self.share = answer
            except (EOFError, OSError):
                raise BunrakuError(ENDED) from None
            finally:
                self.share = None
        if isinstance(answer, str):
            raise BunrakuError(answer)
        return answer

    def _start(self) -> None:
        if self._process and self._process.is_alive():
            return
        context = multiprocessing.get_context("spawn")
        self._line, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=[theirs, self._page], daemon=True)
        self._process.start()
        theirs.close()


def tell_progress(share: float) -> None:
    if _line:
        _line.send(float(share))


def with_warnings(work: Callable[[], Result], *folders: Path) -> tuple[Result, list[str]]:
    """Also returns what `work` warned of. Neither that nor its errors name these folders."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", BunrakuWarning)
        try:
            result = work()
        except BunrakuError as error:
            error.args = (without_folders(error, *folders),)
            raise
    ours = (each.message for each in caught if each.category is BunrakuWarning)
    return result, [without_folders(each, *folders) for each in ours]


def _serve(line: Connection, page: str) -> None:
    global _line
    _line = line
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # It ends with the server.
    tasks = importlib.import_module(f".{page}.tasks", __package__)
    with contextlib.suppress(EOFError, OSError):
        while True:
            task, arguments = line.recv()
            line.send(_answer(getattr(tasks, task), arguments))


def _answer(task: Any, arguments: tuple[object, ...]) -> tuple[Any, list[str]] | str:
    folders = [each.parent for each in arguments if isinstance(each, Path)]
    try:
        return with_warnings(lambda: task(*arguments), *folders)
    except BunrakuError as error:
        return str(error)
    except Exception as error:
        logging.getLogger(__name__).exception("The work failed")
        cause = without_folders(error, *folders) or type(error).__name__
        return f"The work failed ({cause}). Nothing was changed."

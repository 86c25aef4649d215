"""What a worker is asked to do. Each task takes the shelf first."""

from __future__ import annotations

import contextlib
import importlib
from typing import Any

import psutil

from ...motion import BunrakuError
from .shelf import LibraryShelf

NICENESS = 5


def find(task: str, shelf: LibraryShelf, *arguments: object) -> Any:
    return _call("finding", task, shelf, arguments)


def read(task: str, shelf: LibraryShelf, *arguments: object) -> Any:
    """It may keep a core busy for minutes, so the show goes first."""
    with contextlib.suppress(psutil.Error):
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", NICENESS))
    return _call("reading", task, shelf, arguments)


def _call(module: str, task: str, shelf: LibraryShelf, arguments: tuple[object, ...]) -> Any:
    try:
        return getattr(importlib.import_module(f".{module}", __package__), task)(shelf, *arguments)
    except BunrakuError as error:
        raise BunrakuError(shelf.plain(error)) from None

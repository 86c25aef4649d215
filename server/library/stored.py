"""The library and the templates as their files now are. Each is read again only when it changes."""

from __future__ import annotations

import functools
from pathlib import Path

from ...library.retrieval import Library, Templates
from .shelf import LibraryShelf


def library_of(shelf: LibraryShelf) -> Library:
    return _library(shelf.index, _stamp(shelf.index))


def templates_of(shelf: LibraryShelf) -> Templates:
    return _templates(shelf.templates, _stamp(shelf.templates))


@functools.lru_cache(maxsize=1)
def _library(path: Path, stamp: object) -> Library:
    return Library.load(path) if stamp else Library()


@functools.lru_cache(maxsize=1)
def _templates(path: Path, stamp: object) -> Templates:
    return Templates.load(path) if stamp else Templates()


def _stamp(path: Path) -> tuple[int, ...] | None:
    try:
        stat = path.stat()
    except OSError:
        return None
    return stat.st_ino, stat.st_size, stat.st_mtime_ns

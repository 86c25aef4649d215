"""The library's file: each take's poses and words, and where its own file is."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...capture.archive import Arrays, read_archive, write_archive
from ...capture.stored_arrays import check_indices, check_numbers, check_shape
from ...motion import BunrakuError
from ...motion.human.places import PLACES
from .features import NOBODY
from .motion import Motion

VERSION = 1


class Entry(NamedTuple):
    file: Path
    digest: str
    motion: Motion


def write_entries(path: Path, entries: Sequence[Entry]) -> None:
    home, motions = path.absolute().parent, [entry.motion for entry in entries]
    files = [
        {
            "path": _relative(file, home),
            "digest": digest,
            "rate": motion.rate,
            "steps": len(motion),
        }
        for file, digest, motion in entries
    ]
    arrays = {
        "poses": np.concatenate(
            [np.zeros((0, len(PLACES), 3), np.float32), *(m.poses for m in motions)]
        ),
        "words": np.concatenate([np.zeros(0, np.int64), *(m.words for m in motions)]),
        "edges": np.concatenate([np.zeros(0, np.int64), *(m.edges for m in motions)]),
    }
    write_archive(path, {"format": "bunraku.library", "version": VERSION, "files": files}, arrays)


def read_entries(path: Path) -> list[Entry]:
    manifest, arrays = read_archive(path, "library", VERSION)
    try:
        return _entries(manifest["files"], arrays, path.absolute().parent)
    except (KeyError, OverflowError, TypeError, ValueError):
        raise BunrakuError(f"{path}: this library is damaged. Delete it and index again.") from None


def _entries(files: list[dict], arrays: Arrays, home: Path) -> list[Entry]:
    count, entries, at = sum(file["steps"] for file in files), [], 0
    check_numbers(arrays["poses"], count, len(PLACES), 3, gaps=True)
    check_indices(arrays["edges"], 2**31, count + len(files))
    check_shape(words := arrays["words"], count)
    if words.dtype != np.int64 or (words < NOBODY).any():
        raise ValueError
    poses = arrays["poses"].astype(np.float32, copy=False)
    edges = arrays["edges"].astype(np.int64, copy=False)
    for number, file in enumerate(files):
        end, rate = at + file["steps"], float(file["rate"])
        if end <= at or not 0 < rate < np.inf or "\0" in file["path"]:
            raise ValueError
        motion = Motion(poses[at:end], edges[at + number : end + number + 1], rate, words[at:end])
        entries.append(
            Entry(Path(os.path.normpath(home / file["path"])), str(file["digest"]), motion)
        )
        at = end
    return entries


def _relative(file: Path, home: Path) -> str:
    """So a library and its takes can move together. Across Windows drives there is no such path."""
    with contextlib.suppress(ValueError):
        file = Path(os.path.relpath(file, home))
    return file.as_posix()

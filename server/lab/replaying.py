"""From a raw file and its edits to the draft that they make, without doing work twice."""

from __future__ import annotations

import contextlib
import hashlib
import zipfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from ...capture import read_take
from ...capture.files import atomic_output
from ...motion import BunrakuError, Timecode
from ..messages.lab import Edit
from .draft import Draft
from .editing import Editor
from .history import History

MEMORY_BYTES = 600_000_000
CLOCK_RATE = 30
LABELING = ("label", "standing")

_recent: dict[str, Draft] = {}


def revision(path: Path, edits: Sequence[Edit]) -> str:
    stat = path.stat()
    told = [edit.model_dump(exclude_none=True) for edit in edits]
    return hashlib.sha256(
        ascii((path.name, stat.st_size, stat.st_mtime_ns, told)).encode()
    ).hexdigest()[:24]


def replay(path: Path, history: History, editor: Editor, *, caching: bool = True) -> Draft:
    """`caching` stores what the slow edits make beside the take."""
    edits = history.standing
    done = next((n for n in range(len(edits), 0, -1) if _key(path, edits[:n]) in _recent), 0)
    draft = _recent.get(_key(path, edits[:done])) or _raw(path, history)
    _remember(_key(path, edits[:done]), draft)
    for count, edit in enumerate(edits[done:], done + 1):
        store = path.with_name(".cache") / f"{revision(path, edits[:count])}.npz"
        slow = edit.kind in LABELING or (edit.kind == "fill" and not edit.marker)
        if stored := slow and _stored(store, draft):
            draft = stored
        else:
            draft = editor.apply(draft, edit)
            if slow and caching:
                _store(store, draft)
        _remember(_key(path, edits[:count]), draft)
    return draft


def _key(path: Path, edits: Sequence[Edit]) -> str:
    return f"{path.parent} {revision(path, edits)}"


def _raw(path: Path, history: History) -> Draft:
    take = read_take(path if history.performer is None else f"{path}#{history.performer}")
    if not len(take) or not take.names:
        raise BunrakuError(f"{path}: it holds no markers. Export it again with its points.")
    if history.began and not take.timecode:
        take = replace(take, timecode=Timecode(history.began, CLOCK_RATE))
    return Draft.of(take)


def _remember(key: str, draft: Draft) -> None:
    _recent.pop(key, None)
    _recent[key] = draft
    sizes = [each.take.points.nbytes + each.unused.nbytes for each in _recent.values()]
    while len(sizes) > 1 and sum(sizes) > MEMORY_BYTES:
        del _recent[next(iter(_recent))], sizes[0]


def _stored(store: Path, before: Draft) -> Draft | None:
    """It is only a cache: whatever is wrong with it, the edit is done again."""
    damage = (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile)
    with contextlib.suppress(*damage), np.load(store) as kept:
        names = tuple(kept["names"].tolist())
        links = before.take.links if names == before.take.names else ()
        take = replace(
            before.take, points=kept["points"], names=names, links=links, filled=kept["filled"]
        )
        return Draft(take, kept["unused"], tuple(kept["subjects"].tolist()))
    return None


def _store(store: Path, draft: Draft) -> None:
    with contextlib.suppress(OSError, BunrakuError):
        store.parent.mkdir(exist_ok=True)
        with atomic_output(store) as partial:
            names, subjects = np.array(draft.take.names), np.array(draft.subjects, str)
            np.savez(
                partial,
                points=draft.take.points,
                unused=draft.unused,
                filled=draft.filled,
                names=names,
                subjects=subjects,
            )

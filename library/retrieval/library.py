"""A library of takes. It never changes: adding or removing files gives a new one."""

from __future__ import annotations

import math
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from ...motion import BunrakuError, Take
from .library_file import Entry, read_entries, write_entries
from .motion import Motion
from .search import Corpus
from .takes import PathLike, Progress, digest_of, load_motion, takes_in


@dataclass(frozen=True)
class Hit:
    """Frames `start` up to `end` of a file.

    Attributes:
        score: From 1, the very same motion, down towards 0.
        mirrored: It is the query's mirror image that matches.
    """

    file: Path
    start: int
    end: int
    score: float
    mirrored: bool = False


@dataclass
class Changes:
    """What an update did. `moved` gives each old path's new one, and `skipped` each cause."""

    added: list[Path] = field(default_factory=list)
    kept: list[Path] = field(default_factory=list)
    removed: list[Path] = field(default_factory=list)
    moved: dict[Path, Path] = field(default_factory=dict)
    skipped: dict[Path, str] = field(default_factory=dict)


class Library:
    """Any number of threads may search it at once. Its paths are absolute."""

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        # In the order of their content, so that not even a tie is decided by a name.
        self._entries = sorted(entries, key=lambda entry: (entry.digest, entry.file))
        self._by_file = {entry.file: entry for entry in self._entries}

    @classmethod
    def load(cls, path: PathLike) -> Library:
        return cls(read_entries(Path(path)))

    def save(self, path: PathLike) -> None:
        """Whole or not at all."""
        write_entries(Path(path), self._entries)

    @property
    def files(self) -> list[Path]:
        return sorted(self._by_file)

    def motion(self, file: PathLike) -> Motion:
        """What the library holds of a file. The file itself is not read."""
        if (entry := self._by_file.get(_absolute(file))) is None:
            raise BunrakuError(f"{file}: it is not in the library. Index it first.")
        return entry.motion

    def missing(self) -> list[Path]:
        """The files that are no longer where they were. They are still found, but cannot be cut."""
        return [file for file in self.files if not os.path.isfile(file)]  # noqa: PTH113  Never raises.

    def updated(
        self, paths: Iterable[PathLike], progress: Progress = iter
    ) -> tuple[Library, Changes]:
        """With these files, and with these folders as they now are. Only new content is read."""
        given = [_absolute(path) for path in paths]
        folders = [path for path in given if path.is_dir()]
        files = [file for path in given for file in (takes_in(path) if path in folders else [path])]
        entries, changes = dict(self._by_file), Changes()
        known = {entry.digest: entry.motion for entry in self._entries}
        lost = {file: entries[file].digest for file in self.missing()}
        for file in progress(list(dict.fromkeys(files))):
            old = entries.pop(file, None)
            try:
                digest = digest_of(file)
                if digest not in known:
                    known[digest] = load_motion(file)
            except BunrakuError as error:
                changes.skipped[file] = str(error)
                continue
            entries[file] = Entry(file, digest, known[digest])
            if old and old.digest == digest:
                changes.kept.append(file)
            elif was := next((path for path in lost if lost[path] == digest), None):
                changes.moved[was] = file
                del lost[was]
            else:
                changes.added.append(file)
        changes.removed = [file for file in lost if any(map(file.is_relative_to, folders))]
        return Library(entries.values()).without([*changes.removed, *changes.moved]), changes

    def without(self, paths: Iterable[PathLike]) -> Library:
        """Less these files, and all that lie in these folders."""
        gone = {_absolute(path) for path in paths}
        return Library(e for e in self._entries if gone.isdisjoint([e.file, *e.file.parents]))

    def search(
        self,
        query: Take | Motion,
        top: int = 10,
        *,
        features: Sequence[str] = (),
        tolerance: int | None = None,
        mirror: bool = False,
        distance: str = "pose",
        scan: bool = False,
    ) -> list[Hit]:
        """The stretches that are most like `query`, best first.

        Args:
            features: The groups or single features that count. By default, all that are seen.
            tolerance: Keep only stretches that go through the query's sequence of features, with
                at most so many wrong at a time. 0 is exact search.
            mirror: Find mirror images too.
            distance: What ranks the hits, of `DISTANCES`.
            scan: Rank everything, and not only what the index picks.
        """
        matches = self._corpus.search(
            Motion.of(query),
            top,
            features=features,
            tolerance=tolerance,
            mirror=mirror,
            distance=distance,
            scan=scan,
        )
        hits = []
        for number, first, last, cost, mirrored in matches:
            entry = self._entries[number]
            hits.append(
                Hit(entry.file, *entry.motion.span(first, last), math.exp(-2 * cost), mirrored)
            )
        return hits

    @cached_property
    def _corpus(self) -> Corpus:
        return Corpus([entry.motion for entry in self._entries])


def _absolute(path: PathLike) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100  A link keeps its own name and its skeleton.

"""A relay's copy of the show's files, put together from chunks. It does no I/O."""

from __future__ import annotations

from collections.abc import Iterator

from .topics import Entry, Index


class Store:
    """Attributes:
    index: By path, what the server offers now.
    """

    def __init__(self) -> None:
        self.index: dict[str, Entry] = {}
        self._whole: dict[Entry, bytes] = {}
        self._chunks: dict[Entry, dict[str, bytes | None]] = {}

    def expect(self, index: Index) -> None:
        """Forget whatever it does not list."""
        self.index = index.files
        entries = dict.fromkeys(index.files.values())
        self._whole = {
            entry: self._whole.get(entry, b"")
            for entry in entries
            if entry in self._whole or not entry.size
        }
        self._chunks = {
            entry: self._chunks.get(entry) or dict.fromkeys(entry.chunk_topics())
            for entry in entries
            if entry not in self._whole
        }

    def add(self, topic: str, chunk: bytes) -> None:
        """A file that does not match its hash is dropped, and wanted again at the next index."""
        entry = next((each for each, chunks in self._chunks.items() if topic in chunks), None)
        if entry is None:
            return
        self._chunks[entry][topic] = chunk
        if None in self._chunks[entry].values():
            return
        content = b"".join(filter(None, self._chunks.pop(entry).values()))
        if Entry.of(content) == entry:
            self._whole[entry] = content

    def get(self, path: str) -> tuple[Entry, bytes] | None:
        entry = self.index.get(path)
        return (entry, self._whole[entry]) if entry and entry in self._whole else None

    def missing(self) -> Iterator[str]:
        for chunks in self._chunks.values():
            yield from (topic for topic, chunk in chunks.items() if chunk is None)

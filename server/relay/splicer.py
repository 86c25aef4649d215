"""Puts a live match's rows and blocks on a tape in order, however they arrive. It does no I/O."""

from __future__ import annotations

from collections.abc import Iterator

from ..match.tape import BLOCK_ROWS, Tape, rows_of
from ..messages.match import LiveFixture, MatchMessage
from .topics import KEPT_ROWS, block_topic, row_topic


class Splicer:
    def __init__(self, tape: Tape) -> None:
        self._tape = tape
        self._match: int | None = None
        self._ticks = self._blocks = self._newest = 0
        self._early_rows: dict[int, bytes] = {}
        self._early_blocks: dict[int, bytes] = {}

    def add_text(self, message: MatchMessage) -> None:
        if isinstance(message, LiveFixture):
            if message.id == self._match:
                return
            self._match, self._early_rows, self._early_blocks = message.id, {}, {}
            self._ticks = self._blocks = self._newest = 0
        self._tape.add(message)

    def forget(self) -> None:
        self._match = None
        self._tape.clear()

    def add_rows(self, message: bytes) -> None:
        count, match, first = rows_of(message)
        if match != self._match:
            return
        self._newest = max(self._newest, first + count - 1)
        if count == 1 and first >= self._ticks:
            self._early_rows[first] = message
        elif count == BLOCK_ROWS and first >= self._blocks * BLOCK_ROWS:
            self._early_blocks[first // BLOCK_ROWS] = message
        self._splice()
        oldest = max(self._ticks, self._newest - KEPT_ROWS)  # Any older will come in a block.
        self._early_rows = {at: row for at, row in self._early_rows.items() if at >= oldest}

    def missing(self) -> Iterator[str]:
        """The next row if a later one has come, and every block up to the one being played."""
        if self._match is None:
            return
        if self._ticks < self._newest and self._ticks not in self._early_rows:
            yield row_topic(self._ticks)
        for number in range(self._blocks, (self._newest + 1) // BLOCK_ROWS + 1):
            if number not in self._early_blocks:
                yield block_topic(number)

    def _splice(self) -> None:
        while True:
            if block := self._early_blocks.pop(self._blocks, None):
                self._blocks += 1
                self._ticks = self._blocks * BLOCK_ROWS
                self._tape.add(block)
            elif self._ticks < (self._blocks + 1) * BLOCK_ROWS and self._ticks in self._early_rows:
                self._tape.add(self._early_rows.pop(self._ticks))
                self._ticks += 1
            else:
                return

"""The messages of the live match so far. A viewer is only a place on this tape.

So each message is framed once, a viewer who stalls holds nothing and delays nobody, and one who
comes late or wakes up is sent what was missed in blocks. It runs on the event loop, and needs only
the messages themselves.
"""

from __future__ import annotations

import asyncio
import contextlib
import struct
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from ..audience.outlets import Outlet, Sweep, framed
from ..messages.match import LiveFixture, MatchMessage

BLOCK_ROWS = 100
_ROWS = struct.Struct("<2xHII")


def rows_of(message: bytes) -> tuple[int, int, int]:
    """How many rows a binary message has, of which match, and the tick of the first."""
    return _ROWS.unpack_from(message)


@dataclass(eq=False, slots=True)
class _Place:
    """What one viewer has been sent."""

    outlet: Outlet
    match: int = 0
    tick: int = 0
    texts: dict[str, bytes] = field(default_factory=dict)


class Tape:
    """Attributes:
    taps: Are told of all that is added, by its type. That of a binary message is "rows".
    """

    def __init__(self) -> None:
        self.taps: list[Callable[[str, str | bytes], None]] = []
        self.viewers: set[_Place] = set()
        self._match = 0
        self._texts: dict[str, bytes] = {}
        self._blocks: list[bytes] = []
        self._recent: deque[bytes] = deque(maxlen=BLOCK_ROWS + BLOCK_ROWS // 2)
        self._ticks = 0
        self._sweep, self._has_news = Sweep(self.viewers, self._serve), False

    def add(self, message: MatchMessage | bytes) -> None:
        """Single rows come in order, and after each `BLOCK_ROWS` of them their block.

        A block may also stand in for single rows that never came.
        """
        if isinstance(message, LiveFixture):
            self.clear()
            self._match = message.id
        if not isinstance(message, bytes):
            kind, encoded = message.type, message.model_dump_json()
            self._texts[kind] = framed(encoded)
        else:
            kind, encoded = "rows", message
            self._add_rows(message)
        for tap in self.taps:
            tap(kind, encoded)
        if self.viewers and not self._has_news:  # The messages of one tick share a write.
            self._has_news = True
            asyncio.get_running_loop().call_soon(self._tell)

    def clear(self) -> None:
        """Forget the match, though not what is on the air."""
        self._match, self._blocks, self._ticks = 0, [], 0
        self._recent.clear()
        self._texts = {kind: text for kind, text in self._texts.items() if kind == "on_air"}

    def _add_rows(self, message: bytes) -> None:
        if rows_of(message)[0] == 1:
            self._recent.append(framed(message))
            self._ticks += 1
            return
        self._blocks.append(framed(message))
        if self._ticks < len(self._blocks) * BLOCK_ROWS:
            self._ticks = len(self._blocks) * BLOCK_ROWS
            self._recent.clear()

    @contextlib.contextmanager
    def join(self, outlet: Outlet) -> Iterator[None]:
        self.viewers.add(place := _Place(outlet))
        outlet.on_drain = lambda: self._serve([place])
        try:
            self._serve([place])
            yield
        finally:
            outlet.on_drain = None
            self.viewers.discard(place)

    def _tell(self) -> None:
        self._has_news = False
        self._sweep.start()

    def _serve(self, places: list[_Place]) -> None:
        for place in places:
            if place.match != self._match:
                place.match, place.tick = self._match, 0
            news = []
            if unheard := place.texts != self._texts:
                pairs = sorted(self._texts.items())  # "fixture" goes before what refers to it.
                news = [text for kind, text in pairs if place.texts.get(kind) != text]
            behind, tick = self._ticks - place.tick, max(place.tick, self._ticks)
            if behind > len(self._recent):
                block = place.tick // BLOCK_ROWS
                news.append(self._blocks[block])
                tick = (block + 1) * BLOCK_ROWS
            elif behind > 0:
                news += [self._recent[at] for at in range(-behind, 0)]
            if news and place.outlet.offer(b"".join(news)):
                place.tick = tick
                if unheard:
                    place.texts = place.texts | self._texts
                if tick < self._ticks:  # A fast viewer's catching up must not hold the loop.
                    asyncio.get_running_loop().call_soon(self._serve, [place])

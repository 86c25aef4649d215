"""The messages of the live match so far. A viewer is only a place on this tape.

So each message is encoded once, a viewer who stalls holds nothing and delays nobody, and one who
comes late or wakes up is sent what was missed in blocks. It runs on the event loop, and needs only
the messages themselves.
"""

from __future__ import annotations

import asyncio
import struct
from collections import deque

from ..broadcast import Send
from ..match_messages import LiveFixture, MatchMessage

BLOCK_ROWS = 100
_ROW_COUNT = struct.Struct("<2xH")


class Tape:
    def __init__(self) -> None:
        self._match = 0
        self._texts: dict[str, str] = {}
        self._blocks: list[bytes] = []
        self._recent: deque[bytes] = deque(maxlen=BLOCK_ROWS + BLOCK_ROWS // 2)
        self._ticks = 0
        self._waiting: set[asyncio.Event] = set()

    def add(self, message: MatchMessage | bytes) -> None:
        """Single rows come in order, and after each `BLOCK_ROWS` of them their block."""
        if isinstance(message, LiveFixture):
            self._match, self._blocks, self._ticks = message.id, [], 0
            self._recent.clear()
            self._texts.pop("scoreboard", None)
            self._texts.pop("bodies", None)
        if not isinstance(message, bytes):
            self._texts[message.type] = message.model_dump_json()
        elif _ROW_COUNT.unpack_from(message)[0] > 1:
            self._blocks.append(message)
        else:
            self._recent.append(message)
            self._ticks += 1
        for news in self._waiting:
            news.set()

    async def play_to(self, send: Send) -> None:
        """Send until cancelled. `send` waits while the socket is backed up."""
        match = tick = 0
        sent: dict[str, str] = {}
        self._waiting.add(news := asyncio.Event())
        try:
            while True:
                if match != self._match:
                    match, tick = self._match, 0
                unsent = [pair for pair in self._texts.items() if pair not in sent.items()]
                if tick < self._ticks or len(unsent) > 1:  # Poses must not starve a slow viewer.
                    unsent = [pair for pair in unsent if pair[0] != "bodies"]
                if unsent:
                    kind, sent[kind] = min(unsent)  # "fixture" goes before what refers to it.
                    await send({"type": "websocket.send", "text": sent[kind]})
                elif tick >= self._ticks:
                    news.clear()
                    await news.wait()
                elif self._ticks - tick <= len(self._recent):
                    row, tick = self._recent[tick - self._ticks], tick + 1
                    await send({"type": "websocket.send", "bytes": row})
                else:
                    block = tick // BLOCK_ROWS
                    tick = (block + 1) * BLOCK_ROWS
                    await send({"type": "websocket.send", "bytes": self._blocks[block]})
                    await asyncio.sleep(0)  # A fast viewer's catching up must not hold the loop.
        finally:
            self._waiting.discard(news)

"""The messages of the live match so far. A viewer is only a place on this tape.

So each message is encoded once, a viewer who stalls holds nothing and delays nobody, and one who
comes late or wakes up is sent what was missed in blocks. It runs on the event loop, and needs only
the messages themselves.
"""

from __future__ import annotations

import asyncio
import contextlib
import struct
from collections import deque
from collections.abc import Callable

from fastapi import WebSocket, WebSocketDisconnect

from ..broadcast import Send
from ..match_messages import LiveFixture, MatchMessage
from ..sockets import POLICY_VIOLATION

BLOCK_ROWS = 100
_ROWS = struct.Struct("<2xHII")


def rows_of(message: bytes) -> tuple[int, int, int]:
    """How many rows a binary message has, of which match, and the tick of the first."""
    return _ROWS.unpack_from(message)


class Tape:
    """Attributes:
    taps: Are told of all that is added, by its type. That of a binary message is "rows".
    """

    def __init__(self) -> None:
        self.taps: list[Callable[[str, str | bytes], None]] = []
        self._match = 0
        self._texts: dict[str, str] = {}
        self._blocks: list[bytes] = []
        self._recent: deque[bytes] = deque(maxlen=BLOCK_ROWS + BLOCK_ROWS // 2)
        self._ticks = 0
        self._waiting: set[asyncio.Event] = set()

    def add(self, message: MatchMessage | bytes) -> None:
        """Single rows come in order, and after each `BLOCK_ROWS` of them their block.

        A block may also stand in for single rows that never came.
        """
        if isinstance(message, LiveFixture):
            self.clear()
            self._match = message.id
        if not isinstance(message, bytes):
            kind, encoded = message.type, message.model_dump_json()
            self._texts[kind] = encoded
        else:
            kind, encoded = "rows", message
            self._add_rows(message)
        for tap in self.taps:
            tap(kind, encoded)
        for news in self._waiting:
            news.set()

    def clear(self) -> None:
        """Forget the match, though not what is on the air."""
        self._match, self._blocks, self._ticks = 0, [], 0
        self._recent.clear()
        self._texts = {kind: text for kind, text in self._texts.items() if kind == "on_air"}

    def _add_rows(self, message: bytes) -> None:
        if rows_of(message)[0] == 1:
            self._recent.append(message)
            self._ticks += 1
            return
        self._blocks.append(message)
        if self._ticks < len(self._blocks) * BLOCK_ROWS:
            self._ticks = len(self._blocks) * BLOCK_ROWS
            self._recent.clear()

    async def serve(self, socket: WebSocket) -> None:
        """The route /ws/match."""

        async def send() -> None:
            with contextlib.suppress(WebSocketDisconnect, RuntimeError):  # The viewer has left.
                await self.play_to(socket.send)

        await socket.accept()
        sending = asyncio.create_task(send())
        try:
            message = await socket.receive()
        finally:
            sending.cancel()
        if message["type"] == "websocket.receive":
            with contextlib.suppress(WebSocketDisconnect, RuntimeError):
                await socket.close(POLICY_VIOLATION, "/ws/match only sends.")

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

"""Hand each frame to every viewer, at each one's own pace.

A message is framed once, and its bytes go straight to the sockets. A viewer is no task and has no
queue, only a note of what it was last sent, so one who stalls costs nothing.
"""

from __future__ import annotations

import asyncio
import contextlib
import time
from collections.abc import Awaitable, Callable, Iterator
from typing import Any, Protocol

from websockets.frames import Frame, Opcode

from .messages import ServerMessage
from .pacing import Allowance, Rate

Send = Callable[[dict[str, Any]], Awaitable[None]]

SLACK = 2  # Frames, so that a jittery source at the asked rate loses none.
BATCH = 250  # Viewers served between two turns of the event loop: about 2.5 ms.
TEXT_WAIT_S = 0.05  # How long a crowd's text waits to share a write with the next frame.


class Outlet(Protocol):
    """A viewer's socket."""

    on_drain: Callable[[], object] | None

    def offer(self, framed: bytes) -> bool:
        """Write whole WebSocket frames, unless the socket is backed up. Then `on_drain` follows."""
        ...


def framed(message: str | bytes) -> bytes:
    if isinstance(message, str):
        return Frame(Opcode.TEXT, message.encode()).serialize(mask=False)
    return Frame(Opcode.BINARY, message).serialize(mask=False)


class _Viewer:
    __slots__ = ("frame_withheld", "frames_seen", "outlet", "texts_heard")

    def __init__(self, outlet: Outlet, texts_heard: int, frames_seen: int) -> None:
        self.outlet, self.texts_heard, self.frames_seen = outlet, texts_heard, frames_seen
        self.frame_withheld = 0


class _Row:
    """The viewers who asked for one rate."""

    def __init__(self, rate: float, *, had_a_frame: bool) -> None:
        self.pace = Allowance(Rate(rate, SLACK))
        self.pace.spend(SLACK - 1 + had_a_frame)
        self.viewers: dict[_Viewer, None] = {}
        self.frame, self.frame_count = b"", 0
        self.last_chance: asyncio.TimerHandle | None = None
        self.sweeping = self.sweep_again = False

    def stop_waiting(self) -> None:
        if self.last_chance:
            self.last_chance.cancel()
            self.last_chance = None


class Broadcast:
    """All viewers. Its methods run on the event loop.

    Attributes:
        taps: Are told of all that is sent, by its kind. A pose frame's is "frame".
        sent, skipped: Frames written to viewers, and lost to those who were backed up.
        on_fan_out: Is told the seconds that a frame took to reach all viewers of one rate.
    """

    def __init__(self) -> None:
        self.viewers: set[_Viewer] = set()
        self.taps: list[Callable[[str, str | bytes], None]] = []
        self.sent = self.skipped = 0
        self.on_fan_out: Callable[[float], None] | None = None
        self._rows: dict[float, _Row] = {}
        self._frame = b""
        self._texts: dict[str, tuple[int, bytes]] = {}  # The newest of each kind, oldest first.
        self._text_count = self._frame_count = 0

    @contextlib.contextmanager
    def join(self, outlet: Outlet, rate: float, *greeting: ServerMessage) -> Iterator[None]:
        viewer = _Viewer(outlet, self._text_count, self._frame_count)
        hello = [framed(message.model_dump_json()) for message in greeting]
        outlet.offer(b"".join([*hello, self._frame]))
        if not (row := self._rows.get(rate)):
            row = self._rows[rate] = _Row(rate, had_a_frame=bool(self._frame))
        row.viewers[viewer] = None
        self.viewers.add(viewer)
        outlet.on_drain = lambda: self._serve([viewer], row)
        try:
            yield
        finally:
            outlet.on_drain = None
            self.viewers.discard(viewer)
            del row.viewers[viewer]
            if not row.viewers:
                self._rows.pop(rate).stop_waiting()

    def send_frame(self, frame: bytes) -> None:
        for tap in self.taps:
            tap("frame", frame)
        self._frame_count += 1
        self._frame = framed(frame)
        for row in self._rows.values():
            if row.pace.take():  # A frame over the rate is skipped, as the next is fresher.
                self._release(row)
            elif not row.last_chance:  # If no frame follows, this one has to go out after all.
                later = asyncio.get_running_loop().call_later
                row.last_chance = later(1.5 / row.pace.rate.a_second, self._release_overdue, row)

    def send_message(self, message: ServerMessage) -> None:
        self.send_text(message.type, message.model_dump_json())

    def send_text(self, kind: str, text: str) -> None:
        for tap in self.taps:
            tap(kind, text)
        self._text_count += 1
        self._texts.pop(kind, None)
        self._texts[kind] = self._text_count, framed(text)
        for row in self._rows.values():
            if len(row.viewers) > BATCH:
                asyncio.get_running_loop().call_later(TEXT_WAIT_S, self._sweep, row)
            else:
                self._sweep(row)

    def _release_overdue(self, row: _Row) -> None:
        row.pace.take()
        self._release(row)

    def _release(self, row: _Row) -> None:
        row.stop_waiting()
        row.frame, row.frame_count = self._frame, self._frame_count
        self._sweep(row)

    def _sweep(self, row: _Row) -> None:
        if row.sweeping:  # The rest of this sweep takes the news along, and another follows.
            row.sweep_again = True
        else:
            row.sweeping, row.sweep_again = True, False
            self._sweep_on(row, list(row.viewers), time.monotonic(), self.sent)

    def _sweep_on(self, row: _Row, rest: list[_Viewer], began: float, sent_before: int) -> None:
        self._serve(rest[:BATCH], row)
        if rest := rest[BATCH:]:
            asyncio.get_running_loop().call_soon(self._sweep_on, row, rest, began, sent_before)
            return
        if self.on_fan_out and self.sent > sent_before:
            self.on_fan_out(time.monotonic() - began)
        row.sweeping = False
        if row.sweep_again:
            self._sweep(row)

    def _serve(self, viewers: list[_Viewer], row: _Row) -> None:
        """Send each what it has not had. All that counts here is the number of writes."""
        frame, frame_count, text_count = row.frame, row.frame_count, self._text_count
        for viewer in viewers:
            is_new = viewer.frames_seen < frame_count
            news = frame if is_new else b""
            if (heard := viewer.texts_heard) != text_count:
                news = b"".join([*(text for at, text in self._texts.values() if at > heard), news])
            if not news:
                continue
            if not viewer.outlet.offer(news):
                self.skipped += viewer.frame_withheld not in (0, frame_count)
                viewer.frame_withheld = frame_count if is_new else 0
                continue
            viewer.texts_heard = text_count
            if is_new:
                viewer.frames_seen, viewer.frame_withheld = frame_count, 0
                self.sent += 1

"""Hand each frame to every viewer, at each one's own pace.

A message is framed once, and its bytes go straight to the sockets. A viewer is no task and has no
queue, only a note of what it was last sent, so one who stalls costs nothing.
"""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Callable, Iterator

from ..messages.stage import ServerMessage
from .outlets import BATCH, Outlet, Sweep, framed
from .pacing import Allowance, Rate

STATUS_EVERY_S = 0.5
SLACK = 2  # Frames, so that a jittery source at the asked rate loses none.
TEXT_WAIT_S = 0.05  # How long a crowd's text waits to share a write with the next frame.


class _Viewer:
    __slots__ = ("frame_withheld", "frames_seen", "outlet", "texts_heard")

    def __init__(self, outlet: Outlet, texts_heard: int, frames_seen: int) -> None:
        self.outlet, self.texts_heard, self.frames_seen = outlet, texts_heard, frames_seen
        self.frame_withheld = 0


class _Row:
    """The viewers who asked for one rate."""

    def __init__(
        self, rate: float, serve: Callable[[list[_Viewer]], None], done: Callable[[float], None]
    ) -> None:
        self.pace = Allowance(Rate(rate, SLACK))
        self.viewers: dict[_Viewer, None] = {}
        self.frame, self.frame_count = b"", 0
        self.last_chance: asyncio.TimerHandle | None = None
        self.sweep = Sweep(self.viewers, serve, done)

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
        row = self._rows.get(rate) or self._open_row(rate)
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
                asyncio.get_running_loop().call_later(TEXT_WAIT_S, row.sweep.start)
            else:
                row.sweep.start()

    def _release_overdue(self, row: _Row) -> None:
        row.pace.take()
        self._release(row)

    def _release(self, row: _Row) -> None:
        row.stop_waiting()
        row.frame, row.frame_count = self._frame, self._frame_count
        row.sweep.start()

    def _open_row(self, rate: float) -> _Row:
        sent_before = self.sent

        def done(seconds: float) -> None:
            nonlocal sent_before
            if self.on_fan_out and self.sent > sent_before:  # Or it took only texts along.
                self.on_fan_out(seconds)
            sent_before = self.sent

        row = self._rows[rate] = _Row(rate, lambda viewers: self._serve(viewers, row), done)
        row.pace.spend(SLACK - 1 + bool(self._frame))  # The greeting's frame counts.
        return row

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

"""A WebSocket below ASGI, where its costs can be bounded and ready-made bytes can be written."""

from __future__ import annotations

import asyncio
import contextlib
import os
import random
import sys
from collections.abc import Callable
from typing import Any, cast

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import CloseCode, Frame
from websockets.http11 import Request

from .pacing import Allowance, Rate

MAX_PICTURE_BYTES = 2_000_000
MAX_TEXT_BYTES = 256_000
MAX_VIEWER_BYTES = 1000  # For every socket but /ws/push, as those only send.
MAX_FRAGMENTS = 1000
VIEWER_BYTES = Rate(1000, burst=20_000)  # Pings and pongs, which no route ever sees.
QUEUED_BYTES = 16_000  # Past this, a viewer on TLS skips frames. asyncio would queue 512 KB.
OPEN_FILES = 10_240  # One for each viewer. The usual limit is 256 or 1,024.
OUTLET = "bunraku.outlet"  # The ASGI extension that holds the socket itself.


class BoundedSocket(WebSocketsSansIOProtocol):
    """uvicorn's WebSocket. Configure it with MAX_VIEWER_BYTES, which it raises for pushers."""

    on_drain: Callable[[], object] | None = None
    _chatter: Allowance | None = None

    def offer(self, framed: bytes) -> bool:
        """Write whole WebSocket frames, unless the socket is backed up or closing."""
        if self._held or self.close_sent:
            return False
        if self._descriptor is not None:  # Nothing is queued, so the transport can be passed by.
            try:
                if not (framed := framed[os.write(self._descriptor, framed) :]):
                    return True
            except OSError:
                pass  # The transport will meet the same, and knows what to do.
        if not self.transport.is_closing():
            self.transport.write(framed)
        return True

    def pause_writing(self) -> None:
        super().pause_writing()
        self._held = True

    def resume_writing(self) -> None:
        super().resume_writing()
        self._held = self.transport.is_closing()
        if self.on_drain:
            self.on_drain()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        is_bare = self.scheme == "ws" and os.name == "posix"
        self._held = self.transport.get_write_buffer_size() > 0
        self._descriptor = transport.get_extra_info("socket").fileno() if is_bare else None
        self.transport.set_write_buffer_limits(0 if is_bare else QUEUED_BYTES)
        if self.ping_interval:  # A crowd that came at once must not be pinged at once for ever.
            self.ping_interval *= random.uniform(0.6, 1.4)

    async def run_asgi(self) -> None:
        try:
            await super().run_asgi()
        finally:  # Without cycles, a viewer who has left is freed at once.
            cast(Any, self.scope)["extensions"].pop(OUTLET, None)

    def connection_lost(self, exc: Exception | None) -> None:
        self._held = True  # Its descriptor is about to be closed, and may be reused.
        super().connection_lost(exc)
        self.conn.parser.close()  # It and the protocol hold each other.

    def data_received(self, data: bytes) -> None:
        if self._chatter and not self._chatter.take(len(data)):
            self._fail(CloseCode.POLICY_VIOLATION, "This socket only sends, and was told too much.")
            self.transport.abort()
        else:
            super().data_received(data)

    def handle_connect(self, event: Request) -> None:
        if event.path.startswith("/ws/push/"):
            self.conn.max_message_size = MAX_PICTURE_BYTES
        else:
            self._chatter = Allowance(VIEWER_BYTES)
        super().handle_connect(event)
        if not self.close_sent:
            cast(Any, self.scope)["extensions"][OUTLET] = self

    def handle_close(self, event: Frame) -> None:
        self._held = True
        super().handle_close(event)

    def handle_cont(self, event: Frame) -> None:
        if len(self.frames) < MAX_FRAGMENTS:  # Empty ones count for nothing against the size.
            super().handle_cont(event)
        else:
            self._fail(CloseCode.MESSAGE_TOO_BIG, f"A message has over {MAX_FRAGMENTS} fragments.")

    def handle_ping(self) -> None:
        if self.writable.is_set():
            super().handle_ping()
        else:  # Pongs would pile up for a peer that pings and never reads.
            self.conn.data_to_send()

    def send_receive_event_to_app(self) -> None:
        try:
            if self.curr_msg_data_type == "text":
                b"".join(self.frames).decode()
        except UnicodeDecodeError:  # uvicorn would print a traceback, and give no reason.
            self._fail(CloseCode.INVALID_DATA, "A text message must be UTF-8.")
        else:
            super().send_receive_event_to_app()

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self.transport.abort()  # A polite close waits for ever on a peer that does not read.

    def shutdown(self) -> None:
        self._held = True
        super().shutdown()
        self.transport.abort()

    def _fail(self, code: CloseCode, reason: str) -> None:
        if not self.close_sent:
            self.conn.fail(code, reason)
            if self.conn.close_sent:
                self.handle_parser_exception()


def allow_many_sockets() -> None:
    """Raise this process's limit on open files, as far as the system lets it."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
        if 0 <= allowed < wanted:
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))

"""Limits on HTTP connections, which only the layer below ASGI can hold."""

from __future__ import annotations

import asyncio
import json
from collections import Counter
from http import HTTPStatus

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

from ..metrics.refusals import Reason, refusals
from .limits import Limits

FAREWELL_S = 0.25  # Closing on a request that is not read yet would reset the answer away.


def bounded_http(limits: Limits) -> type[asyncio.Protocol]:
    """The protocol to give as `uvicorn.Config(http=...)`."""
    return type("BoundedHttp", (_BoundedHttp,), {"limits": limits, "open_at": Counter()})


class _BoundedHttp(H11Protocol):
    limits: Limits
    open_at: Counter[str]  # Those that became WebSockets are the Limiter's to count.

    _address: str | None = None
    _refused = False
    _head_timer: asyncio.TimerHandle | None = None
    _unread_timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # pyright: ignore[reportIncompatibleMethodOverride]
        super().connection_made(transport)
        limits, address = self.limits, self.limits.peer(self.client, self.server)
        if len(self.connections) > limits.connections:
            self._refuse("connections", 503, "The server is full. Try again in a moment.")
        elif address and self.open_at[address] >= limits.connections_an_address:
            self._refuse("connections", 429, "Too many connections come from this address.")
        else:
            if address:
                self._address = address
                self.open_at[address] += 1
            self._await_head()

    def data_received(self, data: bytes) -> None:
        if not self._refused:
            super().data_received(data)

    def on_response_complete(self) -> None:
        self._await_head()  # It also ends the rest of a body that was refused.
        super().on_response_complete()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._unread_timer = self.loop.call_later(self.limits.unread_s, self._drop)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._unread_timer:
            self._unread_timer.cancel()

    def handle_websocket_upgrade(self, event: h11.Request) -> None:
        self._let_go()
        super().handle_websocket_upgrade(event)

    def connection_lost(self, exc: Exception | None) -> None:
        self._let_go()
        super().connection_lost(exc)

    def _await_head(self) -> None:
        if self._head_timer:
            self._head_timer.cancel()
        self._head_timer = self.loop.call_later(self.limits.head_s, self._head_is_late)

    def _head_is_late(self) -> None:
        if self.transport.is_closing() or (self.cycle and not self.cycle.response_complete):
            return
        if self.conn.their_state is h11.IDLE and self.conn.trailing_data[0]:
            self._refuse("too_slow", 408, "The request's headers took too long.")
        else:
            self.transport.close()

    def _refuse(self, reason: Reason, status: int, detail: str) -> None:
        refusals[reason] += 1
        self._refused, body = True, json.dumps({"detail": detail})
        self.transport.write(
            f"HTTP/1.1 {status} {HTTPStatus(status).phrase}\r\nConnection: close\r\n"
            f"Retry-After: 1\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
            f"\r\n\r\n{body}".encode()
        )
        self.loop.call_later(FAREWELL_S, self.transport.abort)

    def _drop(self) -> None:
        refusals["too_slow"] += 1
        self.transport.abort()

    def _let_go(self) -> None:
        for timer in filter(None, (self._head_timer, self._unread_timer)):
            timer.cancel()
        if address := self._address:
            self._address = None
            self.open_at[address] -= 1
            if not self.open_at[address]:
                del self.open_at[address]

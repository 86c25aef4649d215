"""The WebSocket routes: viewers watch, and performers push."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Callable, Iterable
from importlib.metadata import version
from typing import TYPE_CHECKING

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from ...motion import BunrakuError
from ..messages.stage import Hello, ServerMessage
from .broadcast import Broadcast
from .outlets import Outlet
from .socket_limits import MAX_TEXT_BYTES, OUTLET

if TYPE_CHECKING:  # A relay has no show, and must not load one.
    from ..match.tape import Tape
    from ..show import Show

DEFAULT_RATE, MAX_RATE = 60.0, 1000.0
POLICY_VIOLATION = 1008
MAX_REASON_BYTES = 123  # All that fits in a close frame.


def view_route(broadcast: Broadcast, greeting: Callable[[], Iterable[ServerMessage]]) -> APIRouter:
    routes = APIRouter()

    @routes.websocket("/ws/view")
    async def view(socket: WebSocket) -> None:
        await socket.accept()
        try:
            rate = _asked_rate(socket.query_params.get("rate"))
        except BunrakuError as error:
            return await _close(socket, str(error))
        await _watch(socket, broadcast.join(_outlet(socket), rate, *greeting()))

    return routes


def match_route(tape: Tape) -> APIRouter:
    routes = APIRouter()

    @routes.websocket("/ws/match")
    async def match(socket: WebSocket) -> None:
        await socket.accept()
        await _watch(socket, tape.join(_outlet(socket)))

    return routes


def socket_routes(show: Show) -> APIRouter:
    release = version("bunraku")
    routes = view_route(
        show.broadcast, lambda: (Hello(version=release, scene=show.scene()), show.status())
    )

    @routes.websocket("/ws/push/{name}")
    async def push(socket: WebSocket, name: str) -> None:
        await socket.accept()
        try:
            source = show.push_source(name)
            while (message := await socket.receive())["type"] == "websocket.receive":
                text = message.get("text")
                if text is not None and len(text) > MAX_TEXT_BYTES:
                    raise BunrakuError(f"A point message is at most {MAX_TEXT_BYTES // 1000} kB.")
                source.receive(message["bytes"] if text is None else text)
        except BunrakuError as error:
            await _close(socket, str(error))

    return routes


def _asked_rate(text: str | None) -> float:
    try:
        rate = DEFAULT_RATE if text is None else float(text)
    except ValueError:
        rate = math.nan
    if not rate > 0:
        raise BunrakuError("rate must be a number of frames a second, above 0.")
    return min(rate, MAX_RATE)


def _outlet(socket: WebSocket) -> Outlet:
    return socket.scope["extensions"][OUTLET]


async def _watch(socket: WebSocket, seat: contextlib.AbstractContextManager[None]) -> None:
    with seat:
        message = await socket.receive()
    if message["type"] == "websocket.receive":
        await _close(socket, f"{socket.url.path} only sends. Push points to /ws/push/NAME.")


async def _close(socket: WebSocket, reason: str) -> None:
    short = reason.encode(errors="replace")[:MAX_REASON_BYTES].decode(errors="ignore")
    with contextlib.suppress(WebSocketDisconnect, RuntimeError):
        await socket.close(POLICY_VIOLATION, short)

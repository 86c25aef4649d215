"""The sockets that viewers watch, at a show or at a relay."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from ...motion import BunrakuError
from ..messages.stage import ServerMessage
from .broadcast import Broadcast
from .outlets import Outlet
from .socket_limits import OUTLET

if TYPE_CHECKING:
    from ..match.tape import Tape

DEFAULT_RATE, MAX_RATE = 60.0, 1000.0
POLICY_VIOLATION, INTERNAL_ERROR = 1008, 1011
MAX_REASON_BYTES = 123  # All that fits in a close frame.


def view_route(broadcast: Broadcast, greeting: Callable[[], Iterable[ServerMessage]]) -> APIRouter:
    routes = APIRouter()

    @routes.websocket("/ws/view")
    async def view(socket: WebSocket) -> None:
        await socket.accept()
        try:
            rate = _asked_rate(socket.query_params.get("rate"))
        except BunrakuError as error:
            return await close_saying(socket, str(error))
        await _watch(socket, broadcast.join(_outlet(socket), rate, *greeting()))

    return routes


def match_route(tape: Tape) -> APIRouter:
    routes = APIRouter()

    @routes.websocket("/ws/match")
    async def match(socket: WebSocket) -> None:
        await socket.accept()
        await _watch(socket, tape.join(_outlet(socket)))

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
        await close_saying(socket, f"{socket.url.path} only sends. Push points to /ws/push/NAME.")


async def close_saying(socket: WebSocket, reason: str, code: int = POLICY_VIOLATION) -> None:
    short = reason.encode(errors="replace")[:MAX_REASON_BYTES].decode(errors="ignore")
    with contextlib.suppress(WebSocketDisconnect, RuntimeError):
        await socket.close(code, short)

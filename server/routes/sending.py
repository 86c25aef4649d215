"""Sockets on which a page only listens."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Awaitable, Callable

from fastapi import WebSocket, WebSocketDisconnect

from ...motion import BunrakuError
from ..audience.sockets import INTERNAL_ERROR, close_saying


async def send_until_left(socket: WebSocket, send: Callable[[], Awaitable[None]]) -> None:
    """Run `send` until the page leaves, or says anything. It is told why if `send` fails."""

    async def quietly() -> None:
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):  # The page has left.
            try:
                await send()
            except BunrakuError as error:
                await close_saying(socket, str(error), INTERNAL_ERROR)

    sending = asyncio.create_task(quietly())
    try:
        await socket.receive()
    finally:
        sending.cancel()

"""Sockets on which a page only listens."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Awaitable, Callable

from fastapi import WebSocket, WebSocketDisconnect


async def send_until_left(socket: WebSocket, send: Callable[[], Awaitable[None]]) -> None:
    """Run `send` until the page leaves, or says anything."""

    async def quietly() -> None:
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):  # The page has left.
            await send()

    sending = asyncio.create_task(quietly())
    try:
        await socket.receive()
    finally:
        sending.cancel()

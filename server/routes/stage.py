"""The stage's sockets: viewers watch, and performers push."""

from __future__ import annotations

from importlib.metadata import version

from fastapi import APIRouter, WebSocket

from ...motion import BunrakuError
from ..audience.socket_limits import MAX_TEXT_BYTES
from ..audience.sockets import close_saying, view_route
from ..messages.stage import Hello
from ..show import Show


def routes(show: Show) -> APIRouter:
    release = version("bunraku")
    router = view_route(
        show.broadcast, lambda: (Hello(version=release, scene=show.scene()), show.status())
    )

    @router.websocket("/ws/push/{name}")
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
            await close_saying(socket, str(error))

    return router

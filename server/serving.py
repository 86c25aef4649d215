"""Put a show, or a relay, on a port."""

from __future__ import annotations

import asyncio
import asyncio.sslproto
import contextlib
import gc
import socket
import sys
import threading
import webbrowser
from functools import partial
from typing import TYPE_CHECKING, Any

import uvicorn
from fastapi import APIRouter, FastAPI

from .access.connections import bounded_http
from .access.door import Door
from .access.entrance import Entrance
from .access.limits import Limits
from .access.links import link_routes, print_invitation
from .audience.socket_limits import MAX_VIEWER_BYTES, BoundedSocket, allow_many_sockets
from .listening import BACKLOG, Listeners, listen

if TYPE_CHECKING:  # A relay has no show, and must not load one.
    from .relay.broker import Broker
    from .show import Show

__all__ = ["guarded_app", "listen", "run", "serve"]

TLS_READ_BYTES = 32_768  # asyncio would set 256 KB aside for every connection.
HANDSHAKE_S = 10.0
FAREWELL_S = 1.0


def serve(
    show: Show, listeners: Listeners, *, open_browser: bool, broker: Broker | None = None
) -> None:
    """Run a show that is warmed up, until Ctrl-C."""
    limits = Limits(private_proxies=listeners.proxied)
    app = guarded_app(show, listeners.entrance, limits)
    if listeners.entrance:
        print_invitation(listeners.entrance, show.scene(), sys.stdout)
    if broker:
        from .relay.publisher import Publisher

        publisher = Publisher(show, broker)
        app.include_router(APIRouter(lifespan=lambda _: publisher.running()))
        print(f"Publishing to {broker}")
    print(f"The stage is at {listeners.url}  Ctrl-C ends the show.", flush=True)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[listeners.url], daemon=True).start()
    run(app, limits, [listeners.plain], listeners)


def run(
    app: FastAPI, limits: Limits, plain: list[socket.socket], more: Listeners | None = None
) -> None:
    """Serve HTTP on `plain`, and HTTPS on the secure sockets of `more`, until Ctrl-C."""
    config = uvicorn.Config(
        app,
        http=bounded_http(limits),
        ws=BoundedSocket,
        ws_max_size=MAX_VIEWER_BYTES,
        ws_per_message_deflate=False,
        ws_ping_timeout=60,
        backlog=BACKLOG,
        proxy_headers=False,
        log_level="warning",
        timeout_graceful_shutdown=2,
    )
    _tune_process()
    with contextlib.suppress(KeyboardInterrupt):
        _Server(config, more).run(plain)


def guarded_app(show: Show, entrance: Entrance | None, limits: Limits | None = None) -> FastAPI:
    """The show's routes and its links, all behind the door."""
    from .app import create_app

    app = create_app(show)
    app.include_router(link_routes(entrance, show.scene))
    if entrance:
        app.add_middleware(Door, entrance.names, entrance.token, limits)
    else:
        app.add_middleware(Door, limits=limits)
    return app


class _Server(uvicorn.Server):
    """One app on plain and secure sockets at once, where uvicorn has only one or the other."""

    def __init__(self, config: uvicorn.Config, listeners: Listeners | None) -> None:
        super().__init__(config)
        self._listeners = listeners

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if not (self._listeners and (entrance := self._listeners.entrance)):
            return
        protocol: Any = self.config.http_protocol_class
        connect = partial(protocol, self.config, self.server_state, self.lifespan.state)
        for listener in self._listeners.secure:
            server = await asyncio.get_running_loop().create_server(
                connect,
                sock=listener,
                ssl=entrance.tls,
                ssl_handshake_timeout=HANDSHAKE_S,
                backlog=BACKLOG,
            )
            self.servers.append(server)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().call_later(FAREWELL_S, self._hang_up)
        await super().shutdown(sockets)

    def _hang_up(self) -> None:
        """A sleeping phone never answers the goodbye on a connection that it kept open."""
        for connection in list(self.server_state.connections):
            connection.transport.abort()


def _tune_process() -> None:
    gc.freeze()  # A full collection over all that is loaded would stall a frame.
    gc.set_threshold(700)  # The command raised it to start sooner. Short pauses matter more now.
    sys.setswitchinterval(0.001)
    asyncio.sslproto.SSLProtocol.max_size = TLS_READ_BYTES  # pyright: ignore
    allow_many_sockets()

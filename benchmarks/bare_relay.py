"""The least that a Python server can do: each pushed time goes straight to the viewers."""

from __future__ import annotations

import argparse
import asyncio
import contextlib
import json
import struct

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed


async def relay(port: int, size: int) -> None:
    viewers: set[ServerConnection] = set()

    async def handle(link: ServerConnection) -> None:
        with contextlib.suppress(ConnectionClosed):
            if link.request and link.request.path.startswith("/ws/view"):
                viewers.add(link)
                await link.send(bytes(16))
            async for text in link:
                frame = struct.pack("<B7xd", 1, json.loads(text)["t"]).ljust(size, b"\0")
                for viewer in list(viewers):
                    try:  # noqa: SIM105  `suppress` would slow the loop that is measured.
                        await viewer.send(frame)
                    except ConnectionClosed:
                        pass
        viewers.discard(link)

    async with serve(handle, "127.0.0.1", port, compression=None, ping_interval=None) as server:
        await server.serve_forever()


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--port", type=int)
    parser.add_argument("--size", type=int, default=516, help="bytes a frame")
    asyncio.run(relay(**vars(parser.parse_args())))

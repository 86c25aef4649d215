"""How soon viewers move again after the broker, their relay or the server is killed and started."""

from __future__ import annotations

import asyncio
import contextlib
import itertools
import os
import shutil
import socket
import struct
import subprocess
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from ..capture.point_message import encode_points
from ..characters.cast import demo_performance
from ..motion import BunrakuError
from .figure import Figure
from .processes import BUNRAKU, PATIENCE_S

VIEWERS, RATE, ROUNDS = 200, 30, 3
SETTLE_S = 2.0
RETRY_STEP_S, SLOWEST_RETRY_S = 0.25, 2.0  # The longest waits of web_client/src/wire/line.ts.
TITLE = "Broker or relay restarted: viewers moving again"
METHOD = f"from kill -9 to the last of {VIEWERS} viewers, worst of {ROUNDS}"
_POSE_TIME = struct.Struct("<8xd")


def measure() -> list[Figure]:
    program = shutil.which("mosquitto", path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"]))
    if not program:
        return [Figure(TITLE, None, "s", note="Mosquitto is not installed", limit=3)]
    from ..mapping import save_puppet
    from ..server.demo import demo_puppet

    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as stack:
        broker_port, relay_port, server_port = _free_ports(3)
        settings, puppet = Path(folder, "mosquitto.conf"), Path(folder, "horse.puppet")
        lines = [f"listener {broker_port} 127.0.0.1", "allow_anonymous true", "log_dest none"]
        settings.write_text("\n".join([*lines, "set_tcp_nodelay true", ""]))
        save_puppet(demo_puppet("horse"), puppet)
        url = ("--broker", f"mqtt://127.0.0.1:{broker_port}")
        show = ("--source", "push:bench", "--puppet", puppet, "--no-browser")
        commands = [
            (program, "-c", settings),
            (*BUNRAKU, "relay", *url, "--port", relay_port),
            (*BUNRAKU, "serve", *url, *show, "--port", server_port),
        ]
        services = [stack.enter_context(contextlib.closing(_Service(each))) for each in commands]
        broker_s, relay_s, server_s = asyncio.run(_outages(services, relay_port, server_port))
    return [
        Figure(TITLE, max(broker_s, relay_s), "s", note=METHOD, limit=3),
        Figure("The broker alone", broker_s, "s"),
        Figure("The relay alone", relay_s, "s", note="with its own start"),
        Figure("The server", server_s, "s", note="with its own start"),
    ]


class _Service:
    def __init__(self, command: tuple[object, ...]) -> None:
        self._words = [*map(str, command)]
        self.start()

    def start(self) -> None:
        quiet = subprocess.DEVNULL
        self._process = subprocess.Popen(self._words, stdout=quiet, stderr=quiet)

    def close(self) -> None:
        self._process.kill()
        self._process.wait()


def _free_ports(count: int) -> list[int]:
    with contextlib.ExitStack() as stack:
        probes = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [probe.getsockname()[1] for probe in probes]


async def _outages(services: list[_Service], relay_port: int, server_port: int) -> list[float]:
    newest = [0.0] * VIEWERS  # When the input of each viewer's newest pose was made.

    async def all_moving(since: float) -> float:
        while min(newest) <= since:
            if time.time() > since + PATIENCE_S:
                raise BunrakuError("The viewers of a relay did not move. Try: bunraku demo")
            await asyncio.sleep(0.01)
        return time.time() - since

    async def outage(service: _Service) -> float:
        await asyncio.sleep(SETTLE_S)
        killed = time.time()
        service.close()
        dead = time.time()
        service.start()
        return dead - killed + await all_moving(dead)

    clients = [asyncio.create_task(_watch(relay_port, newest, seat)) for seat in range(VIEWERS)]
    clients.append(asyncio.create_task(_perform(server_port)))
    try:
        await all_moving(time.time())
        return [max([await outage(service) for _ in range(ROUNDS)]) for service in services]
    finally:
        for client in clients:
            client.cancel()


def _retry_waits() -> Iterator[float]:
    return (min(tries * RETRY_STEP_S, SLOWEST_RETRY_S) for tries in itertools.count(1))


async def _watch(port: int, newest: list[float], seat: int) -> None:
    url, waits = f"ws://127.0.0.1:{port}/ws/view?rate={RATE}", _retry_waits()
    while True:
        with contextlib.suppress(OSError, WebSocketException):
            async with connect(url, proxy=None, compression=None) as link:
                waits = _retry_waits()
                async for message in link:
                    if isinstance(message, bytes):
                        newest[seat] = _POSE_TIME.unpack_from(message)[0]
        await asyncio.sleep(next(waits))


async def _perform(port: int) -> None:
    take = demo_performance()
    while True:
        with contextlib.suppress(OSError, WebSocketException):
            async with connect(f"ws://127.0.0.1:{port}/ws/push/bench", proxy=None) as link:
                for index in itertools.cycle(range(0, len(take.points), 2)):
                    await link.send(encode_points(replace(take.frame(index), t=time.time())))
                    await asyncio.sleep(1 / RATE)
        await asyncio.sleep(RETRY_STEP_S)

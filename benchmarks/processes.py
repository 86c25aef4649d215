"""Servers as processes of their own, on loopback."""

from __future__ import annotations

import contextlib
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import psutil
from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from ..motion import BunrakuError

BUNRAKU = [sys.executable, "-c", "from bunraku.server.cli import main; main()"]
BARE_RELAY = [sys.executable, "-m", f"{__package__}.bare_relay"]
PATIENCE_S = 300


@dataclass(frozen=True)
class Started:
    process: subprocess.Popen[bytes]
    port: int
    at: float

    def connect(self, path: str) -> ClientConnection:
        """Connect as soon as the server answers."""
        while self.process.poll() is None and time.perf_counter() < self.at + PATIENCE_S:
            with contextlib.suppress(OSError, WebSocketException):
                url = f"ws://127.0.0.1:{self.port}{path}"
                return connect(url, proxy=None, compression=None, max_queue=None)
            time.sleep(0.01)
        raise BunrakuError("The server under test did not start. Try: bunraku demo")

    def megabytes(self) -> float:
        return psutil.Process(self.process.pid).memory_info().rss / 1e6

    def cpu_seconds(self) -> float:
        times = psutil.Process(self.process.pid).cpu_times()
        return times.user + times.system


@contextlib.contextmanager
def started(*command: object) -> Iterator[Started]:
    """Run `command --port P` for the length of the block."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    at = time.perf_counter()
    words = [*map(str, command), "--port", str(port)]
    with subprocess.Popen(words, stdout=subprocess.DEVNULL) as process:
        try:
            yield Started(process, port, at)
        finally:
            process.kill()


@contextlib.contextmanager
def horse_show(*options: object) -> Iterator[Started]:
    """A server whose horse follows what is pushed to /ws/push/bench."""
    from ..mapping import save_puppet
    from ..server.demo import demo_puppet

    with tempfile.TemporaryDirectory() as folder:
        save_puppet(demo_puppet("horse"), puppet := Path(folder, "horse.puppet"))
        show = ("--source", "push:bench", "--puppet", puppet, "--no-browser")
        with started(*BUNRAKU, "serve", *show, *options) as server:
            yield server

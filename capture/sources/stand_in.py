"""Servers that stand in for a marker system, for any number of clients."""

from __future__ import annotations

import contextlib
import errno
import os
import selectors
import socket
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from ...motion import BunrakuError
from ..protocols import BadPacket
from ..protocols.conversation import Server, Shot
from .address import Address
from .worker import Worker

TICK_S = 0.05
MOST_CLIENTS = 64
MOST_UNSENT_BYTES = 8_000_000  # A client that is this far behind misses frames.
FORGET_S = 30.0  # Over UDP, silence is the only sign that a client has left.
_READ_BYTES = 65536


class StandIn(ABC):
    """Listens from when it is made until `close`. Raises BunrakuError if it cannot."""

    def __init__(self, address: Address, kind: int, new_server: Callable[[], Server]) -> None:
        self._new_server = new_server
        self._port = _listening(address, kind)
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._port, selectors.EVENT_READ)
        self._lock, self._worker = threading.Lock(), Worker()
        self._worker.start(self._run)

    @abstractmethod
    def show(self, shot: Shot) -> None:
        """Send a frame to all who asked. It never waits for a client."""

    def close(self) -> None:
        self._worker.stop()
        with self._lock:
            for key in list(self._selector.get_map().values()):
                assert isinstance(key.fileobj, socket.socket)
                key.fileobj.close()
            self._selector.close()

    @abstractmethod
    def _read(self, ready: Any) -> None: ...

    def _run(self) -> None:
        while not self._worker.stopping.is_set():
            for key, _ in self._selector.select(TICK_S):
                with self._lock, contextlib.suppress(OSError):
                    self._read(key.fileobj)


@dataclass
class _Guest:
    server: Server
    unsent: bytearray = field(default_factory=bytearray)
    heard_at: float = 0.0


class TcpStandIn(StandIn):
    def __init__(self, address: Address, new_server: Callable[[], Server]) -> None:
        self._guests: dict[socket.socket, _Guest] = {}
        super().__init__(address, socket.SOCK_STREAM, new_server)

    def show(self, shot: Shot) -> None:
        with self._lock:
            for link, guest in self._guests.items():
                behind = len(guest.unsent) > MOST_UNSENT_BYTES
                self._send(link, [] if behind else guest.server.show(shot))

    def _read(self, ready: socket.socket) -> None:
        if ready is self._port:
            return self._admit(ready.accept()[0])
        guest = self._guests[ready]
        with contextlib.suppress(OSError, BadPacket):
            data = ready.recv(_READ_BYTES)
            if data and len(guest.unsent) < 2 * MOST_UNSENT_BYTES:
                return self._send(ready, guest.server.answer(data))
        del self._guests[ready]
        self._selector.unregister(ready)
        ready.close()

    def _admit(self, link: socket.socket) -> None:
        if len(self._guests) >= MOST_CLIENTS:
            return link.close()
        link.setblocking(False)
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._guests[link] = guest = _Guest(self._new_server())
        self._selector.register(link, selectors.EVENT_READ)
        self._send(link, guest.server.greeting())

    def _send(self, link: socket.socket, packets: list[bytes]) -> None:
        unsent = self._guests[link].unsent
        unsent += b"".join(packets)
        if unsent:
            with contextlib.suppress(OSError):  # If it has gone, the next read tells.
                del unsent[: link.send(unsent)]


class UdpStandIn(StandIn):
    def __init__(self, address: Address, new_server: Callable[[], Server]) -> None:
        self._guests: dict[Any, _Guest] = {}
        super().__init__(address, socket.SOCK_DGRAM, new_server)

    def show(self, shot: Shot) -> None:
        with self._lock:
            for where, guest in list(self._guests.items()):
                if time.monotonic() - guest.heard_at > FORGET_S:
                    del self._guests[where]
                else:
                    self._send(where, guest.server.show(shot))

    def _read(self, ready: socket.socket) -> None:
        datagram, where = ready.recvfrom(_READ_BYTES)
        guest = self._guests.pop(where, None) or _Guest(self._new_server())
        self._guests[where], guest.heard_at = guest, time.monotonic()
        if len(self._guests) > MOST_CLIENTS:
            del self._guests[next(iter(self._guests))]  # The one that has been silent longest.
        with contextlib.suppress(BadPacket):
            self._send(where, guest.server.answer(datagram))

    def _send(self, where: Any, packets: list[bytes]) -> None:
        for packet in packets:
            with contextlib.suppress(OSError):
                self._port.sendto(packet, where)


def _listening(address: Address, kind: int) -> socket.socket:
    try:
        with contextlib.ExitStack() as on_failure:
            found = socket.getaddrinfo(address.host, address.port, type=kind)
            family, *_, where = min(found, key=lambda each: each[0])
            port = on_failure.enter_context(socket.socket(family, kind))
            if kind == socket.SOCK_DGRAM:  # macOS sends no datagram larger than this buffer.
                port.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1_000_000)
            elif os.name == "posix":  # So that it can be started again at once.
                port.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            port.bind(where)
            if kind == socket.SOCK_STREAM:
                port.listen()
            port.setblocking(False)
            on_failure.pop_all()
            return port
    except (OSError, UnicodeError) as error:
        causes: dict[int | None, str] = {
            errno.EADDRINUSE: "the port is in use. Choose another with --port",
            errno.EACCES: "this user may not open that port. Choose one above 1023 with --port",
        }
        other = "it is no address of this machine. Choose another with --host"
        cause = causes.get(getattr(error, "errno", None), other)
        raise BunrakuError(f"cannot listen on {address}: {cause}.") from None

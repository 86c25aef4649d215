"""Viewers so light that thousands fit on the core that the server leaves."""

from __future__ import annotations

import contextlib
import selectors
import socket
import struct
import time
from collections.abc import Iterator

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from ..motion import BunrakuError

_POSE_TIME = struct.Struct("<8xd")
_LONG_LENGTHS = {126: struct.Struct(">2xH"), 127: struct.Struct(">2xQ")}
NAP_S = 0.001  # A reader that waits on its sockets makes the sender pay for waking it.


class Seat:
    """One viewer, on loopback. A `stalled` one gets a small buffer, for a stall to show soon.

    Attributes:
        delays_s: From the input of each pose frame until it was read. Repeats are left out.
        received: Bytes of every kind.
    """

    def __init__(self, port: int, path: str, *, stalled: bool = False) -> None:
        self.socket = socket.socket()
        self.delays_s: list[float] = []
        self.frame_bytes = self.received = 0
        self._newest = 0.0
        if stalled:
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
            self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
        self.socket.settimeout(30)
        self.socket.connect(("127.0.0.1", port))
        opening = ClientProtocol(parse_uri(f"ws://127.0.0.1:{port}{path}")).connect()
        self.socket.sendall(opening.serialize())
        reply = b""
        while b"\r\n\r\n" not in reply and (chunk := self.socket.recv(1024)):
            reply += chunk
        if not reply.startswith(b"HTTP/1.1 101"):
            self.socket.close()
            raise BunrakuError(f"A viewer was not let in: {reply[:40]!r}.")
        self._unread = reply.partition(b"\r\n\r\n")[2]
        self.socket.setblocking(False)

    def read(self) -> None:
        if not (chunk := self.socket.recv(65536)):
            raise BunrakuError("The server dropped a viewer that was reading.")
        self.received += len(chunk)
        data, now = self._unread + chunk, time.time()
        while len(data) >= 2:
            start, length = 2, data[1]
            if layout := _LONG_LENGTHS.get(length):
                if len(data) < layout.size:
                    break
                start, (length,) = layout.size, layout.unpack_from(data)
            if len(data) < start + length:
                break
            opcode = data[0] & 15
            is_pose = opcode == 2 and data[start] == 1
            if is_pose and (t := _POSE_TIME.unpack_from(data, start)[0]) > self._newest:
                self._newest, self.frame_bytes = t, length
                self.delays_s.append(now - t)
            elif opcode == 9:
                pong = Frame(Opcode.PONG, data[start : start + length])
                self.socket.send(pong.serialize(mask=True))
            data = data[start + length :]
        self._unread = data


class Audience:
    def __init__(self, port: int, path: str) -> None:
        self.reading: list[Seat] = []
        self._stalled: list[Seat] = []
        self._port, self._path = port, path
        self._selector = selectors.DefaultSelector()

    def admit(self, count: int, *, stalled: bool = False) -> None:
        for _ in range(count):
            seat = Seat(self._port, self._path, stalled=stalled)
            (self._stalled if stalled else self.reading).append(seat)
            if not stalled:
                self._selector.register(seat.socket, selectors.EVENT_READ, seat)

    def dismiss(self, count: int) -> None:
        """The readers who came first leave."""
        for seat in self.reading[:count]:
            self._selector.unregister(seat.socket)
            seat.socket.close()
        del self.reading[:count]

    def read_until(self, end: float) -> None:
        """`end` is in Unix seconds."""
        while True:
            for key, _ in self._selector.select(0):
                key.data.read()
            if (left := end - time.time()) <= 0:
                return
            time.sleep(min(left, NAP_S))

    def close(self) -> None:
        self.dismiss(len(self.reading))
        for seat in self._stalled:
            seat.socket.close()
        self._selector.close()


@contextlib.contextmanager
def audience(port: int, path: str, count: int) -> Iterator[Audience]:
    with contextlib.closing(Audience(port, path)) as seated:
        seated.admit(count)
        yield seated

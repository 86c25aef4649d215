"""Vicon and Qualisys systems as sources. See docs/reference/marker-streams.md."""

from __future__ import annotations

import socket
import time
from collections.abc import Callable

from ...motion.axes import Up
from ..protocols.conversation import Client
from ..protocols.qtm import QtmClient
from ..protocols.vicon import ViconClient
from .remote import CONNECT_S, TICK_S, RemoteSource
from .stream_address import StreamAddress, parse_stream

# A server that lost its power or its cable closes nothing, and looks like one that has paused.
GIVE_UP_S = 15.0
_READ_BYTES = 65536


class _TcpSource(RemoteSource):
    def __init__(
        self, stream: StreamAddress, system: str, check: str, client: Callable[[Up | None], Client]
    ) -> None:
        firewall = f"that its firewall lets TCP {stream.address.port} in"
        super().__init__(stream, system, f"Check the address, that {check}, and {firewall}.")
        self._new_client = client

    def _converse(self) -> None:
        address, client = self._stream.address, self._new_client(self._stream.up)
        with socket.create_connection((address.host, address.port), CONNECT_S) as link:
            link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            link.settimeout(TICK_S)
            self.connected, heard_at = True, time.monotonic()
            while not self._stopping.is_set():
                self._remark = client.remark
                for request in client.requests(time.time()):
                    link.sendall(request)
                try:
                    data = link.recv(_READ_BYTES)
                except TimeoutError:
                    if time.monotonic() - heard_at > GIVE_UP_S:
                        raise
                    continue
                if not data:
                    raise ConnectionResetError
                self._hand_on(client.receive(data, time.time()))
                heard_at = time.monotonic()


class ViconSource(_TcpSource):
    """`vicon://HOST[:801]`"""

    def __init__(self, spec: str) -> None:
        check = "Nexus, Shogun or Tracker is in Live mode"
        super().__init__(parse_stream(spec, "vicon"), "Vicon", check, ViconClient)


class QtmSource(_TcpSource):
    """`qtm://HOST[:22223]`"""

    def __init__(self, spec: str) -> None:
        check = "QTM is previewing, capturing or playing with real-time output"
        super().__init__(parse_stream(spec, "qtm"), "QTM", check, QtmClient)

"""An OptiTrack system as a source. See docs/reference/marker-streams.md."""

from __future__ import annotations

import contextlib
import selectors
import socket
import time

from ..protocols.natnet import NatNetClient
from ..protocols.natnet.wire import ServerInfo
from .remote import RECENT_S, TICK_S, RemoteSource
from .stream_address import parse_stream

GIVE_UP_S = 15.0  # Then the name is looked up again, and the way to the server.
BUFFER_BYTES = 8_000_000  # For a backlog. The system may grant less, and drops what does not fit.
_LARGEST_DATAGRAM = 65536


class NatNetSource(RemoteSource):
    """`natnet://HOST[:1510]`. It joins a multicast group only with `?multicast`."""

    def __init__(self, spec: str) -> None:
        stream = parse_stream(spec, "natnet")
        instruction = (
            "Check the address, that Motive's streaming is on with that address as its local "
            f"interface, and that the firewalls let UDP {stream.address.port} and its data port in."
        )
        super().__init__(stream, "Motive", instruction)

    def _converse(self) -> None:
        probe, server = self._stream.address.udp_socket()
        with probe:
            probe.connect(server)  # It sends nothing, but finds our address that faces the server.
            family, here = probe.family, probe.getsockname()[0]
        client = NatNetClient(self._stream.up, multicast=self._stream.multicast)
        with contextlib.ExitStack() as stack:
            selector = stack.enter_context(selectors.DefaultSelector())
            # It stays unconnected, as frames may come from another port than answers do.
            commands = stack.enter_context(_bound(family, here, 0))
            selector.register(commands, selectors.EVENT_READ)
            known, heard_at = None, time.monotonic()
            while not self._stopping.is_set():
                for request in client.requests(time.time()):
                    commands.sendto(request, server)
                for datagram in _arrivals(selector, server[0]):
                    self.connected, heard_at = True, time.monotonic()
                    self._hand_on(client.receive(datagram, time.time()))
                    self._remark = client.remark
                if known is None and (known := client.server):
                    if frames := self._data_socket(known, family, here):
                        selector.register(stack.enter_context(frames), selectors.EVENT_READ)
                elif known != client.server:
                    return  # Its settings have changed.
                if (silence_s := time.monotonic() - heard_at) > RECENT_S:
                    self.connected = False
                    self._fault = "has gone silent" if self._has_sent else ""
                if silence_s > GIVE_UP_S:
                    return

    def _data_socket(self, server: ServerInfo, family: int, here: str) -> socket.socket | None:
        if self._stream.multicast and (server.multicasts or server.version < (3, 0)):
            return _joined(server.group, server.data_port, here)
        if server.multicasts or server.data_port in (0, self._stream.address.port):
            return None
        try:  # Some versions send unicast frames here, and the rest to the socket that asked.
            return _bound(family, here, server.data_port)
        except OSError:
            return None


def _arrivals(selector: selectors.BaseSelector, host: str) -> list[bytes]:
    datagrams = []
    for key, _ in selector.select(TICK_S):
        # Windows reports here that an earlier request found no listener.
        with contextlib.suppress(BlockingIOError, ConnectionError):
            assert isinstance(key.fileobj, socket.socket)
            datagram, sender = key.fileobj.recvfrom(_LARGEST_DATAGRAM)
            if sender[0] == host:
                datagrams.append(datagram)
    return datagrams


def _bound(family: int, host: str, port: int, *, shared: bool = False) -> socket.socket:
    with contextlib.ExitStack() as on_failure:
        udp = on_failure.enter_context(socket.socket(family, socket.SOCK_DGRAM))
        with contextlib.suppress(OSError):  # macOS refuses a size that Linux merely trims.
            udp.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, BUFFER_BYTES)
        udp.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, shared)
        udp.setblocking(False)
        udp.bind((host, port))
        on_failure.pop_all()
    return udp


def _joined(group: str, port: int, here: str) -> socket.socket:
    membership = socket.inet_aton(group) + socket.inet_aton(here)
    with contextlib.ExitStack() as on_failure:
        udp = on_failure.enter_context(_bound(socket.AF_INET, "", port, shared=True))
        udp.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, membership)
        on_failure.pop_all()
    return udp

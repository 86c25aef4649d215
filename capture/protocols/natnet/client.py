"""Reads frames from Motive."""

from __future__ import annotations

import math
from collections import deque

import numpy as np

from ....motion import Axes, Frame
from ....motion.axes import Up
from ..cloud import Cloud
from ..conversation import Heard
from ..decoder import BadPacket
from . import wire
from .definitions import read_definitions
from .frames import RawFrame, read_frame
from .naming import Naming

OLDEST, TOO_NEW = (2, 5), (5, 0)
ASK_EVERY_S = 0.5
KEEP_ALIVE_S = 1.0
SILENT_S = 1.0
MOST_HELD = 2000  # Frames that wait for their names.
_OUR_VERSION = (3, 0)


class NatNetClient:
    """Without frames it keeps introducing itself, as a restarted server has forgotten it.

    Attributes:
        server: What the server said of itself, once it has.
    """

    def __init__(self, up: Up | None = None, *, multicast: bool = False) -> None:
        self.server: wire.ServerInfo | None = None
        self._axes, self._multicast = Axes(up or "y"), multicast
        self._cloud = Cloud()
        self._naming: Naming | None = None
        self._held: deque[tuple[RawFrame, float]] = deque(maxlen=MOST_HELD)
        self._stale = False
        self._frame_at = -math.inf
        self._sent_at: dict[int, float] = {}

    @property
    def remark(self) -> str:
        if self.server is None:
            return ""
        if not self._is_readable(self.server):
            major, minor = self.server.version
            return f"speaks NatNet {major}.{minor}, and only 2.5 to 4 can be read"
        if self.server.multicasts and not self._multicast:
            return "sends by multicast: choose Unicast there, or add ?multicast to the address"
        return "" if self._naming else "answers, but does not name its markers"

    def requests(self, t: float) -> list[bytes]:
        requests = []
        if abs(t - self._frame_at) > SILENT_S and self._is_due(wire.CONNECT, t, ASK_EVERY_S):
            requests.append(wire.message(wire.CONNECT, wire.introduction(_OUR_VERSION)))
        if self._stale and self._is_due(wire.ASK_DEFINITIONS, t, ASK_EVERY_S):
            requests.append(wire.message(wire.ASK_DEFINITIONS))
        if self.server and not self._multicast and self._is_due(wire.KEEP_ALIVE, t, KEEP_ALIVE_S):
            requests.append(wire.message(wire.KEEP_ALIVE))
        return requests

    @np.errstate(all="ignore")  # Any bits may stand where a number should.
    def receive(self, data: bytes, t: float) -> Heard:
        try:
            return list(self._read(data, t))
        except BadPacket as error:
            return [error]

    def _read(self, datagram: bytes, t: float) -> list[Frame]:
        kind, fields = wire.open_message(datagram)
        if kind == wire.SERVER_INFO:
            # It may be another run of the server, with other names for as many markers.
            self.server, self._naming = wire.read_server_info(fields), None
            self._held.clear()
            self._stale = self._is_readable(self.server)
            self._sent_at.pop(wire.ASK_DEFINITIONS, None)
        elif self.server is None or not self._is_readable(self.server):
            pass
        elif kind == wire.DEFINITIONS:
            naming = Naming(read_definitions(fields, self.server.version), self.server.version)
            self._cloud.label(naming.labels)
            self._naming, self._stale = naming, False
        elif kind == wire.FRAME:
            self._held.append((read_frame(fields, self.server.version), t))
            self._frame_at = t
        frames = []
        while self._naming and self._held:
            raw, arrival = self._held.popleft()
            self._stale |= raw.models_changed or not self._naming.fits(raw)
            labeled, unlabeled = self._naming.split(raw)
            frames.append(self._cloud.frame(labeled, unlabeled, self._axes, raw.stamp_s, arrival))
        return frames

    def _is_due(self, kind: int, t: float, every_s: float) -> bool:
        if due := abs(t - self._sent_at.get(kind, -math.inf)) >= every_s:
            self._sent_at[kind] = t
        return due

    @staticmethod
    def _is_readable(server: wire.ServerInfo) -> bool:
        return OLDEST <= server.version < TOO_NEW

"""What the sources that call a server have in common: trying again, and saying what is wrong."""

from __future__ import annotations

import socket
import threading
import time
from abc import ABC, abstractmethod

from ..protocols.conversation import DeadEnd, Heard
from ..protocols.decoder import BadPacket
from .source import Deliver
from .stream_address import StreamAddress
from .worker import Worker

RETRY_S = 0.5
TICK_S = 0.1
CONNECT_S = 3.0
RECENT_S = 2.0
STOP_S = 0.5  # A name server or a dead host can hold the thread for longer: it is left behind.


class RemoteSource(ABC):
    """Every frame is delivered, in order. The system's buffers hold what has not been read yet.

    Attributes:
        connected: Whether the server has been reached, and not lost since.
        malformed: How many packets could not be read.
    """

    def __init__(self, stream: StreamAddress, system: str, instruction: str) -> None:
        """`system` is what to call the server, and `instruction` tells what to check there."""
        self.label = stream.label
        self.connected = False
        self.malformed = 0
        self._stream, self._instruction = stream, instruction
        self._server = f"{system} at {stream.address}"
        self._fault = self._junk = self._remark = ""
        self._junk_at = -RECENT_S
        self._has_sent = False
        self._deliver: Deliver | None = None
        self._worker, self._delivering = Worker(), threading.RLock()
        self._stopping = self._worker.stopping

    @property
    def advice(self) -> str:
        if self._junk and time.monotonic() - self._junk_at < RECENT_S:
            problem = f"sends packets, but {self._junk} ({self.malformed:,} malformed)"
        elif not self.connected:
            problem = self._fault or "does not answer"
        elif self._remark:
            problem = self._remark
        else:
            problem = "has stopped sending" if self._has_sent else "is connected, but sends nothing"
        return f"{self._server} {problem}. {self._instruction}"

    def start(self, deliver: Deliver) -> None:
        self._deliver = deliver
        self._worker.start(self._run, self.label)

    def stop(self) -> None:
        self._stopping.set()
        with self._delivering:
            self._deliver = None
        self._worker.stop(STOP_S)

    @abstractmethod
    def _converse(self) -> None:
        """Connect, and hand on what is heard until stopped. Raises OSError or DeadEnd."""

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                self._converse()
            except (OSError, UnicodeError) as error:
                self._fault = explain(error, self._has_sent)
            except DeadEnd as error:
                self._fault = f"sends packets, but {error}"
            self.connected = False
            self._stopping.wait(RETRY_S)

    def _hand_on(self, heard: Heard) -> None:
        for each in heard:
            if isinstance(each, BadPacket):
                self._junk, self._junk_at = str(each), time.monotonic()
                self.malformed += 1
                if isinstance(each, DeadEnd):
                    raise each
            else:
                self._has_sent, self._junk = True, ""
                with self._delivering:
                    if self._deliver:
                        self._deliver(each)


def explain(error: Exception, worked_before: bool = False) -> str:
    """What a server did, to follow its name."""
    if isinstance(error, socket.gaierror | UnicodeError):
        return "cannot be found: no machine has that name"
    if isinstance(error, ConnectionRefusedError):
        return "has gone away" if worked_before else "refuses the connection"
    if isinstance(error, ConnectionError):
        return "closed the connection"
    if isinstance(error, TimeoutError):
        return "does not answer"
    return f"cannot be reached ({getattr(error, 'strerror', None) or error})"

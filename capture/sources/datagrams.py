"""A source that listens on a UDP port."""

from __future__ import annotations

import errno
import selectors
import socket
import time

from ...motion import Frame
from ..protocols import BadPacket, Decoder
from .address import Address
from .source import Deliver
from .worker import Worker

RETRY_S = 0.5
QUIET_S = 0.005  # The packets of one frame follow each other more closely.
IDLE_S = 0.1
RECENT_S = 2.0
BUFFER_BYTES = 256_000  # It bounds the delay behind a flood: the system drops what does not fit.
_LARGEST_DATAGRAM = 65536


class DatagramSource:
    """Frames are timed by their arrival.

    Attributes:
        listening: Whether the port is ours.
        malformed: How many packets could not be read.
    """

    def __init__(self, spec: str, address: Address, decoder: Decoder, instruction: str) -> None:
        """`instruction` tells what to set in the app."""
        self.label = spec.partition("?")[0]
        self.listening = False
        self.malformed = 0
        self._address, self._decoder, self._instruction = address, decoder, instruction
        self._fault = self._junk = ""
        self._read_at = self._ignored_at = -RECENT_S
        self._worker = Worker()

    @property
    def advice(self) -> str:
        now, address = time.monotonic(), self._address
        if self._fault:
            return self._fault
        if now - self._read_at < RECENT_S and self._decoder.remark:
            return self._decoder.remark
        if now - self._ignored_at < RECENT_S <= now - self._read_at:
            ignored = f"{self.malformed:,} ignored"
            return f"Packets arrive at {address}, but {self._junk} ({ignored}). {self._instruction}"
        anywhere = f"{self.label.partition(':')[0]}://0.0.0.0:{address.port}"
        reach = (
            f"Only apps on this machine reach it: for a phone or another computer, use {anywhere}."
            if address.is_loopback
            else f"Both must be on one network, and the firewall must let UDP {address.port} in."
        )
        return f"Nothing arrives at {address}. {self._instruction} {reach}"

    def start(self, deliver: Deliver) -> None:
        self._worker.start(lambda: self._run(deliver))

    def stop(self) -> None:
        self._worker.stop()

    def _run(self, deliver: Deliver) -> None:
        while not self._worker.stopping.is_set():
            try:
                port, where = self._address.udp_socket()
                with port, selectors.DefaultSelector() as selector:
                    port.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, BUFFER_BYTES)
                    port.setblocking(False)
                    port.bind(where)
                    selector.register(port, selectors.EVENT_READ)
                    self._fault, self.listening = "", True
                    self._listen(port, selector, deliver)
            except OSError as error:
                self._fault = self._explain(error)
            self.listening = False
            self._worker.stopping.wait(RETRY_S)

    def _listen(
        self, port: socket.socket, selector: selectors.BaseSelector, deliver: Deliver
    ) -> None:
        while not self._worker.stopping.is_set():
            try:
                frames = self._read(port.recv(_LARGEST_DATAGRAM))
            except BlockingIOError:
                busy = time.monotonic() - self._read_at < QUIET_S
                frames = [] if busy else self._decoder.flush()
                if not frames:
                    selector.select(QUIET_S if busy else IDLE_S)
            for frame in frames:
                deliver(frame)

    def _read(self, packet: bytes) -> list[Frame]:
        try:
            frames = self._decoder.receive(packet, time.time())
        except BadPacket as error:
            self._junk, self._ignored_at = str(error), time.monotonic()
            self.malformed += 1
            return []
        self._read_at = time.monotonic()
        return frames

    def _explain(self, error: OSError) -> str:
        address = self._address
        if error.errno == errno.EADDRINUSE:
            return (
                f"UDP port {address.port} is in use. Close the program that listens there, and "
                "Bunraku takes the port by itself. Or choose another port, here and in the app."
            )
        if error.errno == errno.EADDRNOTAVAIL or isinstance(error, socket.gaierror):
            return (
                f"{address.host} is no address of this machine. Name the one to listen on, "
                "not the sender's, or 0.0.0.0 for all of them."
            )
        return f"Cannot listen on {address} ({error.strerror}). Choose another port."

"""A connection to the broker that mends itself, on a thread of its own.

The event loop never waits for it, and a busy event loop never leaves messages to go stale in it.
"""

from __future__ import annotations

import contextlib
import selectors
import socket
import ssl
import sys
import threading
import time
from abc import ABC, abstractmethod
from typing import Any

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion, MQTTProtocolVersion
from paho.mqtt.reasoncodes import ReasonCode

from ...capture.sources.remote import explain
from .broker import Broker
from .topics import VERSION

RETRY_S = 0.25
CONNECT_S = 2.0
KEEP_ALIVE_S = 5  # A broker that falls silent is given up after twice this.
TURN_S = 0.5
UNSENT_BYTES = 16_000  # What the kernel may hold for a slow broker; more would only be stale.


class Link(ABC):
    """All of its hooks run on its thread. Topics are without the prefix and the version."""

    def __init__(self, broker: Broker) -> None:
        self.broker, self.connected = broker, False
        self._root = f"{broker.prefix}/{VERSION}/"
        self._tls = ssl.create_default_context() if broker.tls else None
        self._refusal = self._told = ""
        self._stopping = threading.Event()
        self._bell, self._ear = socket.socketpair()
        self._bell.setblocking(False)
        self._thread = threading.Thread(target=self._run, name="broker", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._wake()
        self._thread.join(TURN_S)

    @abstractmethod
    def _begin(self, client: Client) -> None:
        """The broker has let us in, and may remember nothing."""

    @abstractmethod
    def _hear(self, topic: str, payload: bytes, retained: bool) -> None: ...

    @abstractmethod
    def _speak(self, client: Client) -> float:
        """All that was sent has left. Send more, and return the seconds until the next turn."""

    def _wake(self) -> None:
        with contextlib.suppress(OSError):
            self._bell.send(b".")

    def _tell(self, news: str) -> None:
        if news != self._told:
            self._told = news
            print(f"bunraku: The broker at {self.broker} {news}", file=sys.stderr, flush=True)

    def _run(self) -> None:
        while not self._stopping.is_set():
            client, self._refusal = self._new_client(), ""
            try:
                client.connect(self.broker.host, self.broker.port, KEEP_ALIVE_S)
                self._converse(client)
            except ssl.SSLCertVerificationError as error:
                advice = "Name its authority's file in SSL_CERT_FILE"
                self._tell(f"is not trusted ({error.verify_message}). {advice}. Trying again.")
            except OSError as error:
                self._tell(f"{self._refusal or explain(error)}. Trying again.")
            finally:
                self.connected = False
                if link := client.socket():
                    link.close()
            self._stopping.wait(RETRY_S)
        self._bell.close()
        self._ear.close()

    def _new_client(self) -> Client:
        client = Client(CallbackAPIVersion.VERSION2, protocol=MQTTProtocolVersion.MQTTv5)
        client.connect_timeout = CONNECT_S
        if self._tls:
            client.tls_set_context(self._tls)
        if self.broker.user:
            client.username_pw_set(self.broker.user, self.broker.password)
        client.on_connect, client.on_message = self._on_connect, self._on_message
        return client

    def _on_connect(self, client: Client, _: Any, __: Any, code: ReasonCode, ___: Any) -> None:
        if code.is_failure:
            self._refusal = f"turns this client away ({code}). Check the user and the password"
            return
        if self._told:
            self._tell("answers again.")
        self.connected = True
        self._begin(client)

    def _on_message(self, _: Client, __: Any, message: MQTTMessage) -> None:
        self._hear(message.topic.removeprefix(self._root), bytes(message.payload), message.retain)

    def _converse(self, client: Client) -> None:
        """paho's own loop uses select(), which fails once viewers hold the first 1,024 files."""
        link: Any = client.socket()
        if link is None:
            raise ConnectionResetError
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with contextlib.suppress(AttributeError, OSError):
            link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, UNSENT_BYTES)
        with selectors.DefaultSelector() as selector:
            selector.register(self._ear, selectors.EVENT_READ)
            selector.register(link, selectors.EVENT_READ)
            heard = time.monotonic()
            while not self._stopping.is_set():
                free = self.connected and not client.want_write()
                wait_s = self._speak(client) if free else TURN_S
                if client.loop_misc() or client.socket() is not link:
                    silent = time.monotonic() - heard >= KEEP_ALIVE_S
                    raise TimeoutError if silent else ConnectionResetError
                writing = selectors.EVENT_WRITE * client.want_write()
                selector.modify(link, selectors.EVENT_READ | writing)
                for key, events in selector.select(TURN_S if writing else wait_s):
                    if key.fileobj is self._ear:
                        self._ear.recv(4096)
                        continue
                    if events & selectors.EVENT_WRITE:
                        client.loop_write()
                    if events & selectors.EVENT_READ:
                        heard = time.monotonic()
                        while not client.loop_read() and self._tls and link.pending():
                            pass
            client.disconnect()

"""A relay's end: the newest message of each topic, handed to the event loop when it has time."""

from __future__ import annotations

import asyncio
import contextlib
import itertools
import math
import threading
import time
from collections.abc import Callable, Iterable

from paho.mqtt.client import Client
from paho.mqtt.subscribeoptions import SubscribeOptions

from .broker import Broker
from .link import TURN_S, Link
from .topics import FIXTURE, FRAME, INDEX, MATCH, ROWS, SCENE, STATUS

# In the order in which the broker is to send what it has kept.
FOLLOWED = (SCENE, STATUS, FRAME, INDEX, FIXTURE, f"{MATCH}+", f"{ROWS}+")
MOST_ASKED = 16  # A broker drops messages if it is asked for more than its queue holds.
ASK_AGAIN_S = 2.0


class Inbox(Link):
    """Attributes:
    show_heard: When the server last sent its status, by `time.monotonic`.
    """

    def __init__(self, broker: Broker) -> None:
        super().__init__(broker)
        self.show_heard = -math.inf
        self._lock = threading.Lock()
        self._unread: dict[str, bytes] = {}
        self._wanted: list[str] = []
        self._asked: dict[str, float] = {}

    def open(self, deliver: Callable[[dict[str, bytes]], None]) -> None:
        """Call it on the event loop, which then runs `deliver`."""
        self._loop, self._deliver = asyncio.get_running_loop(), deliver
        self.start()

    def fetch(self, topics: Iterable[str]) -> None:
        """Keep asking for the first few of these, until the next call names others."""
        wanted = list(itertools.islice(topics, MOST_ASKED))
        if wanted != self._wanted:
            self._wanted = wanted
            self._wake()

    def _begin(self, client: Client) -> None:
        self._asked = {}
        self._subscribe(client, FOLLOWED)

    def _subscribe(self, client: Client, topics: Iterable[str]) -> None:
        client.subscribe([(self._root + topic, SubscribeOptions()) for topic in topics])

    def _hear(self, topic: str, payload: bytes, retained: bool) -> None:
        if topic == STATUS and not retained:  # A server that ends clears it.
            self.show_heard = time.monotonic() if payload else -math.inf
        if not payload:
            return
        with self._lock:
            called = bool(self._unread)
            self._unread.pop(topic, None)
            self._unread[topic] = payload
        if not called:
            with contextlib.suppress(RuntimeError):  # The loop has closed.
                self._loop.call_soon_threadsafe(self._hand_over)

    def _hand_over(self) -> None:
        with self._lock:
            news, self._unread = self._unread, {}
        self._deliver(news)

    def _speak(self, client: Client) -> float:
        now, wanted = time.monotonic(), self._wanted
        if done := [topic for topic in self._asked if topic not in wanted]:
            client.unsubscribe([self._root + topic for topic in done])
        self._asked = {topic: self._asked.get(topic, -math.inf) for topic in wanted}
        if due := [topic for topic, asked in self._asked.items() if now > asked + ASK_AGAIN_S]:
            self._subscribe(client, due)
            self._asked |= dict.fromkeys(due, now)
        return TURN_S

"""The server's end: what the broker should hold, and what of that it has yet to be sent."""

from __future__ import annotations

import threading
import time

from paho.mqtt.client import Client
from paho.mqtt.subscribeoptions import SubscribeOptions

from .broker import Broker
from .link import TURN_S, Link
from .topics import BLOCKS, FILES, FRAME

FRAME_GAP_S = 1 / 130  # A source of 120 Hz passes whole.
LISTEN_S = 1.0  # A server that is on the air speaks twice a second.
RIVAL_GONE_S = 2.0
FAREWELL_S = 1.0


class Outbox(Link):
    """One message a topic, so nothing grows while the broker is away. Any thread may fill it.

    It listens before it first speaks, and stands by for as long as another server has the prefix.
    """

    def __init__(self, broker: Broker) -> None:
        super().__init__(broker)
        self._lock = threading.Lock()
        self._kept: dict[str, bytes | memoryview] = {}  # The oldest first.
        self._soon: dict[str, None] = {}
        self._later: dict[str, None] = {}  # One of these goes between frames, the last first.
        self._frame_due = 0.0
        self._rival_heard: float | None = None
        self._leads, self._listen_until = False, 0.0
        self._all_sent = threading.Event()

    @property
    def problem(self) -> str:
        """Viewers may see it, so it names no address."""
        if self._told and not self.connected:
            return "The broker cannot be reached, so relays show nothing. The terminal says why."
        if self._rival_heard and not self._leads:
            return "Relays show another server, which had this prefix first. This one stands by."
        return "Another server publishes under this show's prefix." if self._rival_heard else ""

    def put(self, topic: str, payload: bytes | memoryview) -> None:
        with self._lock:
            self._kept.pop(topic, None)
            self._kept[topic] = payload
            due = self._later if topic.startswith(FILES) else self._soon
            known = due.pop(topic, True) is None
            due[topic] = None
        if self.connected and not known:
            self._wake()

    def repeat(self, *topics: str) -> None:
        with self._lock:
            self._soon |= dict.fromkeys(topic for topic in topics if topic in self._kept)

    def clear(self, start: str, *, but: str | None = None) -> None:
        """Take every topic that starts like this off the broker."""
        with self._lock:
            for topic in [each for each in self._kept if each.startswith(start) and each != but]:
                del self._kept[topic]
                self._later.pop(topic, None)
                self._soon[topic] = None
                if not self.connected:  # It is found on the broker at the next connection.
                    del self._soon[topic]
            self._all_sent.clear()
        self._wake()

    def stop(self) -> None:
        """Leave nothing on the broker, if it can be reached."""
        self.clear("")
        if self.connected and self._leads:
            self._all_sent.wait(FAREWELL_S)
        super().stop()

    def _begin(self, client: Client) -> None:
        # This brings what an earlier server left, and whatever a rival says.
        client.subscribe(f"{self._root}#", options=SubscribeOptions(noLocal=True))
        self._listen_until = time.monotonic() + LISTEN_S
        with self._lock:
            self._later = {each: None for each in self._kept if each.startswith((FILES, BLOCKS))}
            self._soon = {each: None for each in self._kept if each not in self._later}

    def _hear(self, topic: str, payload: bytes, retained: bool) -> None:
        if not retained:
            self._rival_heard = time.monotonic()
            self._tell("has another server under this prefix. Give each show its own.")
        with self._lock:
            if retained and topic not in self._kept:
                self._soon[topic] = None

    def _speak(self, client: Client) -> float:
        now = time.monotonic()
        if self._rival_heard and now > self._rival_heard + RIVAL_GONE_S:
            self._rival_heard = None
            self._tell("has only this server again.")
            self._leads = True
            self._begin(client)
        self._leads |= now >= self._listen_until and not self._rival_heard
        if not self._leads:
            return self._listen_until - now if now < self._listen_until else TURN_S
        with self._lock:
            topics = [each for each in self._soon if each != FRAME or now >= self._frame_due]
            for topic in topics:
                del self._soon[topic]
            if self._later:
                topics.append(self._later.popitem()[0])
            messages = [(topic, self._kept.get(topic, b"")) for topic in topics]
            if not (topics or self._soon):
                self._all_sent.set()
            idle_s = (
                self._frame_due - now if self._soon else TURN_S * bool(self._kept or not topics)
            )
            wait_s = 0 if self._later else idle_s
        if FRAME in topics:  # Time that was not used carries over, up to one frame's.
            self._frame_due = max(self._frame_due + FRAME_GAP_S, now)
        for topic, payload in messages:
            client.publish(self._root + topic, bytes(payload), retain=True)
        return wait_s

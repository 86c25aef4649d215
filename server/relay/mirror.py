"""The show as a relay knows it, from the broker's messages. It runs on the event loop."""

from __future__ import annotations

import asyncio
import contextlib
import struct
import time
from collections.abc import AsyncIterator
from importlib.metadata import version
from itertools import chain
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from ..audience.broadcast import STATUS_EVERY_S, Broadcast
from ..match.tape import Tape
from ..messages.match import MatchMessage, OnAir
from ..messages.stage import Hello, Scene, SceneChanged, ServerMessage, Status
from . import topics
from .broker import Broker
from .inbox import Inbox
from .splicer import Splicer
from .store import Store

State = Literal["ok", "no_show", "no_broker"]
NOTICES: dict[State, str] = {
    "ok": "",
    "no_show": "The show is off the air. It goes on here as soon as it is back.",
    "no_broker": "This relay has lost its link to the show. Reconnecting…",
}
SILENCE_S = 3.0  # Without a status for this long, the show is gone.
GRACE_S = 2.0  # Viewers are not told of a shorter break.
FIRST_WORD_S = 1.0
FILE_WAIT_S = 50.0  # A first start sculpts the players. Proxies give up after a minute.

_MATCH_MESSAGE: TypeAdapter[MatchMessage] = TypeAdapter(MatchMessage)


class Mirror:
    """It outlasts the broker and the server: viewers stay connected, and keep the last pose."""

    def __init__(self, broker: Broker) -> None:
        self.broadcast, self.tape, self.on_air = Broadcast(), Tape(), OnAir()
        self.scene = Scene(cast=[], performers=[])
        self._inbox = Inbox(broker)
        self._store, self._splicer = Store(), Splicer(self.tape)
        self._status = self._no_status = Status(performers=[], viewers=0)
        self._release, self._notice = version("bunraku"), ""
        self._last: dict[str, bytes] = {}
        self._news = asyncio.Event()
        self._send_on_air()

    @property
    def state(self) -> State:
        if not self._inbox.connected:
            return "no_broker"
        return "ok" if time.monotonic() < self._inbox.show_heard + SILENCE_S else "no_show"

    def greeting(self) -> list[ServerMessage]:
        return [Hello(version=self._release, scene=self.scene), self._own_status()]

    async def file(self, path: str) -> tuple[topics.Entry, bytes] | None:
        """Waits a while for one that is on its way."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(FILE_WAIT_S):
                while self._store.get(path) is None and self.expects(path):
                    await self._news.wait()
        return self._store.get(path)

    def expects(self, path: str) -> bool:
        """Pages may ask for some files before the index names them."""
        shapes = [f"/shapes/{member.shape}.glb" for member in self.scene.cast]
        shapes += [f"/shapes/{member.shape}.basis" for member in self.scene.cast if not member.rig]
        return path in self._store.index or path in shapes or path in topics.STADIUM

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._inbox.open(self._take)
        reporting = asyncio.create_task(self._report())
        with contextlib.suppress(TimeoutError):  # Or a viewer who returns would see an empty stage.
            async with asyncio.timeout(FIRST_WORD_S):
                await self._news.wait()
        try:
            yield
        finally:
            reporting.cancel()
            self._inbox.stop()

    def _take(self, news: dict[str, bytes]) -> None:
        for topic, payload in news.items():
            with contextlib.suppress(ValidationError, struct.error):  # Not the server's.
                self._take_one(topic, payload)
        if news.keys() - {topics.FRAME, topics.STATUS}:
            self._inbox.fetch(chain(self._splicer.missing(), self._store.missing()))
        if any(topic.startswith((topics.FILES, topics.INDEX, topics.SCENE)) for topic in news):
            self._news.set()
            self._news = asyncio.Event()

    def _take_one(self, topic: str, payload: bytes) -> None:
        if topic.startswith(topics.FILES):
            self._store.add(topic, payload)
        elif topic.startswith((topics.ROWS, topics.BLOCKS)):
            self._splicer.add_rows(payload)
        elif topic == topics.INDEX:
            self._store.expect(topics.Index.model_validate_json(payload))
        elif topic == topics.STATUS:
            self._status = Status.model_validate_json(payload)
        elif topic == topics.ON_AIR:
            self.on_air = OnAir.model_validate_json(payload)
            if self.on_air.state == "idle":  # As after a restart of the server.
                self._splicer.forget()
            self._send_on_air()
        elif topic.startswith(topics.MATCH):
            self._splicer.add_text(_MATCH_MESSAGE.validate_json(payload))
        elif self._last.get(topic) != payload:  # A new connection brings the last ones again.
            self._last[topic] = payload
            if topic == topics.FRAME:
                self.broadcast.send_frame(payload)
            elif topic == topics.SCENE:
                self.scene = SceneChanged.model_validate_json(payload).scene
                self.broadcast.send_text(topic, payload.decode())

    def _own_status(self) -> Status:
        """The server's notices are for its owner."""
        status = self._no_status if self._notice else self._status
        own = {"viewers": len(self.broadcast.viewers), "notice": self._notice}
        return status.model_copy(update=own)

    def _send_on_air(self) -> None:
        problem = self._notice or self.on_air.problem
        self.tape.add(self.on_air.model_copy(update={"problem": problem}))

    async def _report(self) -> None:
        well_at = time.monotonic()
        while True:
            if (state := self.state) == "ok":
                well_at = time.monotonic()
            notice = NOTICES[state] if time.monotonic() > well_at + GRACE_S else ""
            if notice != self._notice:
                self._notice = notice
                self._send_on_air()
            self.broadcast.send_message(self._own_status())
            await asyncio.sleep(STATUS_EVERY_S)

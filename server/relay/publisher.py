"""Puts all that a show tells its viewers on the broker."""

from __future__ import annotations

import asyncio
import contextlib
import threading
from collections.abc import AsyncIterator
from typing import TYPE_CHECKING

from ..match.ground import ground_of
from ..match.tape import BLOCK_ROWS, rows_of
from ..messages.stage import SceneChanged
from . import topics
from .broker import Broker
from .exhibits import Exhibits, Files
from .outbox import Outbox
from .topics import CHUNK_BYTES, Entry, Index

if TYPE_CHECKING:
    from ..show import Show

LOOK_EVERY_S = 2.0
# A broker drops messages for a relay that stalls. These change too seldom to heal by themselves.
REPEATED = (topics.SCENE, topics.INDEX, topics.FIXTURE, topics.ON_AIR)
REPEAT_EVERY_S = 6.0


class Publisher:
    """Make it before the show runs. Nothing that it does on the event loop waits."""

    def __init__(self, show: Show, broker: Broker) -> None:
        self._show, self._outbox, ground = show, Outbox(broker), ground_of(show)
        self._exhibits = Exhibits(show.folder, ground)
        self._from_folder: Files = {}
        self._listed: dict[str, tuple[bytes, Entry]] = {}
        self._changed = asyncio.Event()
        show.broker_problem = lambda: self._outbox.problem
        show.broadcast.taps.append(self._hear_stage)
        ground.tape.taps.append(self._hear_match)
        self._hear_stage("scene", SceneChanged(scene=show.scene()).model_dump_json())
        self._hear_match("on_air", ground.on_air.model_dump_json())

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._outbox.start()
        chores = [asyncio.create_task(each) for each in (self._list_files(), self._repeat())]
        # Not the loop's own threads, which Ctrl-C waits for: a first look sculpts the players.
        watch = asyncio.get_running_loop(), (ended := threading.Event())
        threading.Thread(target=self._watch_folder, args=watch, daemon=True).start()
        try:
            yield
        finally:
            ended.set()
            for chore in chores:
                chore.cancel()
            self._show.broadcast.taps.remove(self._hear_stage)
            ground_of(self._show).tape.taps.remove(self._hear_match)
            await asyncio.to_thread(self._outbox.stop)

    def _hear_stage(self, kind: str, message: str | bytes) -> None:
        self._outbox.put(kind, message.encode() if isinstance(message, str) else message)
        if kind == topics.SCENE:
            self._changed.set()

    def _hear_match(self, kind: str, message: str | bytes) -> None:
        if isinstance(message, str):
            if kind == "fixture":
                self._outbox.clear(topics.MATCH, but=topics.ON_AIR)
            return self._outbox.put(topics.MATCH + kind, message.encode())
        count, _, first = rows_of(message)
        topic = topics.row_topic(first) if count == 1 else topics.block_topic(first // BLOCK_ROWS)
        self._outbox.put(topic, message)

    def _watch_folder(self, loop: asyncio.AbstractEventLoop, ended: threading.Event) -> None:
        while not ended.is_set():
            self._from_folder = self._exhibits.gather()
            with contextlib.suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(self._changed.set)
            ended.wait(LOOK_EVERY_S)

    async def _repeat(self) -> None:
        while True:
            await asyncio.sleep(REPEAT_EVERY_S)
            self._outbox.repeat(*REPEATED)

    async def _list_files(self) -> None:
        while await self._changed.wait():
            self._changed.clear()
            listed = {}
            for path, content in (self._shapes() | self._from_folder).items():
                known = self._listed.get(path)
                same = known and known[0] is content
                listed[path] = (
                    known if same else (content, await asyncio.to_thread(Entry.of, content))
                )
            self._offer(listed)

    def _shapes(self) -> Files:
        """Those on stage first."""
        staged = {at for each in self._show.performers.values() for at in each.characters}
        roles = sorted(enumerate(self._show.cast.roles), key=lambda pair: pair[0] not in staged)
        return {f"/shapes/{name}": data for _, role in roles for name, data in role.files.items()}

    def _offer(self, listed: dict[str, tuple[bytes, Entry]]) -> None:
        before, self._listed = self._listed, listed
        if list(before.items()) == list(listed.items()):
            return
        old, new = ({entry: data for data, entry in each.values()} for each in (before, listed))
        for entry in old.keys() - new.keys():
            self._outbox.clear(f"{topics.FILES}{entry.sha256}/")
        for entry, content in reversed(new.items()):  # The outbox sends the last chunk first.
            if entry not in old:
                for at, topic in reversed(list(enumerate(entry.chunk_topics()))):
                    chunk = memoryview(content)[at * CHUNK_BYTES : (at + 1) * CHUNK_BYTES]
                    self._outbox.put(topic, chunk)
        index = Index(files={path: entry for path, (_, entry) in listed.items()})
        self._outbox.put(topics.INDEX, index.model_dump_json().encode())

"""Moves that fire actions. A performer is watched only while they have bindings, or a page asks."""

from __future__ import annotations

import asyncio
import contextlib
import itertools
from collections import deque
from collections.abc import AsyncIterator, Coroutine, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from ...capture.sources import Playback
from ...motion import BunrakuError, Take
from ..actions import mood_named, perform
from ..messages.library import Binding, Recognised
from ..performing.feed import Feed
from ..performing.performer import LivePerformer
from ..show import Show
from .shelf import LibraryShelf
from .worker import Reader

if TYPE_CHECKING:
    from ...library.retrieval import Recognition, Templates
    from .watcher import Watcher

ClipKey = tuple[str, float | None, float | None]
LAST_FRAME_S = 0.05  # A clip is ended this early, since its player would begin it again.


class Cues:
    """Use it only from the event loop."""

    def __init__(self, show: Show, shelf: LibraryShelf, reader: Reader) -> None:
        self.recognised: deque[Recognised] = deque(maxlen=8)
        self._show, self._shelf, self._reader = show, shelf, reader
        self._watchers: dict[LivePerformer, Watcher] = {}
        self._asked_for: list[LivePerformer] = []  # Once for each page.
        self._clips: dict[ClipKey, Take] = {}
        self._rehearsed: Templates | None = None
        self._turn = asyncio.Lock()
        self._numbers = itertools.count(1)
        self._tasks: set[asyncio.Task[None]] = set()

    def refresh(self) -> None:
        """Catch up with the bindings and the templates. What is wrong becomes the show's notice."""
        self._start(self._arrange())

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def bind(self, performer: LivePerformer, bindings: list[Binding]) -> None:
        """New bindings that could not fire are refused, and then nothing changes."""
        async with self._turn:
            new = [each for each in bindings if each not in (performer.bindings or [])]
            if new:
                await self._prepare(new)
            performer.bindings = bindings
        with self._noticed():
            await self._arrange()

    @contextlib.asynccontextmanager
    async def watching(self, performer: LivePerformer) -> AsyncIterator[None]:
        self._asked_for.append(performer)
        try:
            self.refresh()
            yield
        finally:
            self._asked_for.remove(performer)
            self.refresh()

    def watcher(self, performer: LivePerformer) -> Watcher | None:
        return self._watchers.get(performer)

    async def _arrange(self) -> None:
        async with self._turn:
            self._show.cue_problem, everyone = "", list(self._show.performers.values())
            wanted = [each for each in everyone if each.bindings or each in self._asked_for]
            for performer in [each for each in self._watchers if each not in wanted]:
                performer.runner.pipeline.watch = None
                del self._watchers[performer]
            bindings = [binding for each in wanted for binding in each.bindings or []]
            keys = {_clip_key(each) for each in bindings}
            self._clips = {key: take for key, take in self._clips.items() if key in keys}
            if wanted:
                templates = await self._prepare([])
                for performer in wanted:
                    self._watch(performer, templates)
            for binding in bindings:
                with self._noticed():
                    await self._prepare([binding])

    async def _prepare(self, bindings: Sequence[Binding]) -> Templates:
        """Check these, and load all that they will need."""
        templates = await asyncio.to_thread(_templates, self._shelf)
        for binding in bindings:
            if binding.template not in (each.name for each in templates):
                raise BunrakuError(f"No template is called '{binding.template}'. Learn it first.")
            if binding.action == "character":
                self._show.cast.find(binding.name or "")
            elif binding.action == "mood":
                mood_named(binding.name or "")
        clips = {_clip_key(each) for each in bindings if each.action == "play"} - {*self._clips}
        for key in clips:
            self._clips[key] = await self._reader.run("clip", self._shelf, *key)
        # Without a template, a rehearsal leaves some kernels out.
        if not self._rehearsed and templates is not self._rehearsed:
            await self._reader.run("rehearse", self._shelf)  # Compiling here would stall frames.
            await asyncio.to_thread(_rehearse, self._shelf)
            self._rehearsed = templates
        return templates

    def _watch(self, performer: LivePerformer, templates: Templates) -> None:
        from .watcher import Watcher

        if (old := self._watchers.get(performer)) and old.templates is templates:
            return
        loop = asyncio.get_running_loop()

        def tell(found: Recognition) -> None:
            loop.call_soon_threadsafe(self._heard, performer, found)

        watcher = self._watchers[performer] = Watcher(performer, templates, tell)
        performer.runner.pipeline.watch = watcher

    def _heard(self, performer: LivePerformer, found: Recognition) -> None:
        if self._show.performers.get(performer.number) is not performer:
            return
        self.recognised.append(
            Recognised(
                number=next(self._numbers),
                performer=performer.number,
                template=found.name,
                score=found.score,
            )
        )
        for binding in performer.bindings or []:
            if binding.template == found.name and found.score >= (binding.belief or 0):
                self._start(self._fire(performer, binding))

    async def _fire(self, performer: LivePerformer, binding: Binding) -> None:
        if binding.action != "play":
            await perform(self._show, binding.action, [performer], binding.name or "")
        elif take := self._clips.get(_clip_key(binding)):
            player = Playback(take, name := binding.name or "")
            performer.cut_in(clip := Feed(name, player))
            await asyncio.sleep(player.seconds - LAST_FRAME_S)
            if performer.interlude is clip:
                performer.cut_in(None)

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        async def run() -> None:
            with self._noticed():
                await work

        self._tasks.add(task := asyncio.create_task(run()))
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: work.close())  # It may be cancelled before it begins.

    @contextlib.contextmanager
    def _noticed(self) -> Iterator[None]:
        try:
            yield
        except BunrakuError as error:
            self._show.cue_problem = f"A move cannot fire its action. {self._shelf.plain(error)}"


def _clip_key(binding: Binding) -> ClipKey:
    return binding.name or "", binding.start_s, binding.end_s


def _templates(shelf: LibraryShelf) -> Templates:
    from .stored import templates_of

    return templates_of(shelf)


def _rehearse(shelf: LibraryShelf) -> None:
    from .reading import rehearse

    rehearse(shelf)

"""The state of a show: its cast, its performers and who drives whom."""

from __future__ import annotations

import asyncio
import contextlib
import itertools
import time
from collections.abc import AsyncIterator, Callable, Sequence
from pathlib import Path

from ..capture.sources import Push
from ..capture.tracking import TrackingSettings
from ..mapping.warming import warm_up
from ..motion import BunrakuError, Take
from .access.discretion import discreet
from .audience.broadcast import STATUS_EVERY_S, Broadcast
from .cast import Cast, NotInShowError
from .folder import ShowFolder
from .keeper import Keeper
from .messages.stage import Scene, SceneChanged, Status
from .metrics import Meters
from .performing.feed import Feed
from .performing.performer import LivePerformer
from .show_file import MAX_PERFORMERS, Settings
from .studio import Studio
from .taping import Taping
from .wire import pose_frame

ONE_LISTENER = ("push:", "camera:", "vmc:", "livelink:")


class Show:
    """Build it, then use it only from the event loop that entered `running`.

    Attributes:
        file: The SHOW.toml that changes are kept in, if any.
        studio: The lesson that is open.
        moves: Captured clips, to play in place of the built-in human's moves.
        cue_problem: Why a move cannot fire its action, or empty.
        broker_problem: Says why relays do not get the show, or nothing.
    """

    def __init__(self, folder: ShowFolder | None = None, file: Path | None = None) -> None:
        self.folder, self.file = folder or ShowFolder.default(), file
        self.cast = Cast()
        self.performers: dict[int, LivePerformer] = {}
        self.studio: Studio | None = None
        self.moves: Take | None = None
        self.cue_problem = ""
        self.broker_problem: Callable[[], str] = str
        self.taping = Taping(self.folder)
        self.broadcast = Broadcast()
        self.meters = Meters(self.broadcast)
        self._loop: asyncio.AbstractEventLoop | None = None
        self._sequence = itertools.count(1)
        self._frame_is_due = False
        self._announced: Scene | None = None
        self._keeper = Keeper(file, self.settings)

    def add_performer(self, name: str, feed: Feed, tracking: TrackingSettings) -> LivePerformer:
        if len(self.performers) >= MAX_PERFORMERS:
            raise BunrakuError(f"A stage has room for {MAX_PERFORMERS} performers.")
        self.check_free(feed.spec)
        number = next(at for at in itertools.count() if at not in self.performers)
        performer = self.performers[number] = LivePerformer(number, name, feed, tracking)
        if self._loop:
            performer.start(self._publish, self.taping.record_input)
        return performer

    def check_free(self, spec: str) -> None:
        for other in self.performers.values():
            if other.feed.spec == spec and spec.startswith(ONE_LISTENER):
                raise BunrakuError(f"{other.name} already uses {spec}. Choose another source.")

    def performer(self, number: int) -> LivePerformer:
        if number not in self.performers:
            raise NotInShowError(f"No performer has the id {number}.")
        return self.performers[number]

    def assign(self, performer: int, characters: Sequence[int]) -> None:
        """Put these cast members on stage for a performer, in place of their present ones."""
        casting = {number: self.cast[number].character for number in characters}
        if self.studio and self.studio.performer == performer:
            if self.studio.has_unsaved_work:
                raise BunrakuError("A lesson is open and not saved. Save or close it first.")
            self.studio = None
        driver = self.performer(performer)
        driver.recast(casting)
        driver.track(driver.tracking_for(casting.values()))
        self.announce()

    def warm_up(self) -> None:
        """Compile the kernels, so that the first frame does not wait for them."""
        for role in self.cast.roles:
            warm_up(role.character)

    def push_source(self, name: str) -> Push:
        sources = (performer.feed.source for performer in self.performers.values())
        pushed = {source.name: source for source in sources if isinstance(source, Push)}
        if name not in pushed:
            known = f"It has {', '.join(pushed)}." if pushed else f"Serve --source push:{name}."
            raise NotInShowError(f"The show has no source push:{name}. {known}")
        return pushed[name]

    def scene(self) -> Scene:
        performers = [performer.describe() for performer in self.performers.values()]
        return Scene(cast=self.cast.members, performers=performers)

    def status(self) -> Status:
        """Viewers get it too, so it names no folder."""
        performers = [performer.status() for performer in self.performers.values()]
        for each in performers:
            each.message = discreet(each.message)
        unsent = (each.output.sender.problem for each in self.performers.values() if each.output)
        own = (self.taping.problem, self._keeper.problem, self.broker_problem())
        problems = (*own, *unsent, self.cue_problem)
        return Status(
            performers=performers,
            viewers=len(self.broadcast.viewers),
            recording=self.taping.recording,
            notice=discreet(next(filter(None, problems), "")),
        )

    def announce(self) -> Scene:
        """Tell viewers of the scene, if it has changed."""
        if (scene := self.scene()) != self._announced:
            self._announced = scene
            self.broadcast.send_message(SceneChanged(scene=scene))
            self.taping.record_scene(scene)
        return scene

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._loop = asyncio.get_running_loop()
        self._keeper.begin()
        for performer in self.performers.values():
            performer.start(self._publish, self.taping.record_input)
        chores = [asyncio.create_task(chore) for chore in (self._report(), self._keeper.run())]
        try:
            yield
        finally:
            for chore in chores:
                chore.cancel()
            self.taping.stop()
            self._keeper.keep(self.settings())
            for performer in self.performers.values():
                performer.stop()

    def settings(self) -> Settings:
        kept = [role.character.name for role in self.cast.roles if self.folder.holds(role.path)]
        performers = {
            number: each.entry([self.cast.members[at].name for at in self._staged(each)])
            for number, each in self.performers.items()
        }
        return Settings(performers, kept)

    def _staged(self, performer: LivePerformer) -> list[int]:
        teaching = self.studio and self.studio.performer == performer.number
        return self.studio.afterwards if self.studio and teaching else performer.characters

    def _publish(self) -> None:
        if self._loop and not self._frame_is_due:  # A busy loop gets one call, not a queue of them.
            self._frame_is_due = True
            self._loop.call_soon_threadsafe(self._send_frame)

    def _send_frame(self) -> None:
        self._frame_is_due, start = False, time.perf_counter()
        parts = [blocks for each in self.performers.values() if (blocks := each.runner.blocks)]
        characters = [block for part in parts for block in part.characters]
        t = max((part.t for part in parts), default=0.0)
        frame = pose_frame(next(self._sequence), t, characters, [part.performer for part in parts])
        self.broadcast.send_frame(frame)
        # A crowd is served over several turns of the loop, so its last fan-out stands in.
        fan_out_s = self.meters.fan_out.latest_s if self.broadcast.viewers else 0.0
        for performer in self.performers.values():
            performer.runner.journey.send(start, fan_out_s)
        self.taping.record_output(frame)

    async def _report(self) -> None:
        for tick in itertools.count():
            self.announce()  # Links change on the performers' threads.
            if tick % 4 == 0:
                self.broadcast.send_message(self.status())
            await asyncio.sleep(STATUS_EVERY_S / 4)

"""A show's one live match, and the logs that it serves."""

from __future__ import annotations

import asyncio
import logging
import tempfile
import threading
import time
import weakref
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal
from urllib.parse import quote

from ...motion import BunrakuError
from ..access.discretion import discreet
from ..cast import NotInShowError
from ..chores import run_command
from ..folder import ShowFolder, safe_stem
from ..messages.match import KickOff, LiveFixture, MatchMessage, OnAir, PerformedShirt
from .tape import Tape

if TYPE_CHECKING:
    from ...sim.engine import Match
    from ...sim.record import MatchRecord
    from ...sim.spells import Spell
    from ..show import Show

LOGS = "/matches/"

log = logging.getLogger(__name__)
_grounds: weakref.WeakKeyDictionary[Show, Ground] = weakref.WeakKeyDictionary()


def ground_of(show: Show) -> Ground:
    if show not in _grounds:
        _grounds[show] = Ground(show.folder)
    return _grounds[show]


class Ground:
    """Use it from the event loop, but for `perform` and `publish`. A kick-off loads the rest.

    Attributes:
        before_tick: Each is called with the engine's match, on its thread, before every tick.
            It returns a spell of that one tick for each person who plays in it.
        rerun: Whether the match is a log's, in which nobody can play.
        opener: A log to put on the air as soon as the server runs.
    """

    def __init__(self, folder: ShowFolder) -> None:
        self.tape, self.on_air = Tape(), OnAir()
        self.before_tick: list[Callable[[Match], Sequence[Spell]]] = []
        self.opener: MatchRecord | None = None
        self.rerun = False
        self._folder = folder
        self._featured: dict[str, Path] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._playing: asyncio.Task[None] | None = None
        self._stopped = threading.Event()
        self._changing = asyncio.Lock()
        self._engine: Literal["cold", "compiling", "ready"] = "cold"
        self._announce()

    def feature(self, file: Path) -> None:
        """Serve this log and its side file, and have the page open on it."""
        stem, beside = safe_stem(file.stem), file.with_suffix(".intentions")
        self._featured = {f"{stem}.match": file, f"{stem}.intentions": beside}
        self._announce(featured=f"{LOGS}{quote(stem)}.match")

    def kept(self) -> list[str]:
        names = (name for name in self._logs() if name.lower().endswith(".match"))
        return [LOGS + quote(name) for name in sorted(names, reverse=True)]

    def log_file(self, name: str) -> Path:
        file = (self._logs() | self._featured).get(name)
        if not (file and file.is_file()):
            raise NotInShowError(f"The show has no match '{name}'. A live one is kept at its end.")
        return file

    async def kick_off(self, what: KickOff | MatchRecord) -> None:
        async with self._changing:
            if self._playing and not self._playing.done():
                if isinstance(what, KickOff) and not what.replace:
                    return
                await self._stop()
            self._loop, self._stopped = asyncio.get_running_loop(), threading.Event()
            self.rerun = not isinstance(what, KickOff)
            self._announce(state="warming", problem="", performed=[])
            self._playing = asyncio.create_task(self._run(what))
            await asyncio.sleep(0)  # Only a task that has begun can be stopped cleanly.

    async def end(self) -> None:
        """Blow the whistle now, and keep what has been played."""
        async with self._changing:
            await self._stop()

    def perform(self, shirts: Sequence[PerformedShirt]) -> None:
        """Tell all viewers who is taken over now. Any thread may call it."""
        if self._loop:
            self._loop.call_soon_threadsafe(lambda: self._announce(performed=list(shirts)))

    def _logs(self) -> dict[str, Path]:
        paths = self._folder.public("matches", (".match", ".intentions"))
        return {path.name: path for path in paths}

    async def _stop(self) -> None:
        self._stopped.set()
        if self._playing:
            if self._engine == "compiling":
                self._playing.cancel()
            await asyncio.wait([self._playing])

    async def _run(self, what: KickOff | MatchRecord) -> None:
        problem = ""
        try:
            if isinstance(what, KickOff) and self._engine != "ready":
                await self._compile()
            await asyncio.to_thread(self._play, what, self._stopped)
        except BunrakuError as error:
            problem = discreet(str(error))
        except Exception as error:
            log.exception("The match failed")
            problem = discreet(f"The match stopped ({error}). Start another.")
        finally:
            state = "over" if self.on_air.state == "live" else "idle"
            self._announce(state=state, problem=problem, performed=[])

    async def _compile(self) -> None:
        """In another process, since after an install it takes a minute and would stall a show."""
        self._engine = "compiling"
        try:
            with tempfile.TemporaryDirectory(prefix="bunraku-") as scratch:
                await run_command("match", "simulate", "-o", Path(scratch, "warm-up.match"))
        finally:
            self._engine = "cold"
        self._engine = "ready"

    def _play(self, what: KickOff | MatchRecord, stopped: threading.Event) -> None:
        from ...sim.log import save_match
        from .live import play_live

        stem = time.strftime("%Y-%m-%d-%H%M%S")
        while (file := self._folder.root / "matches" / f"{stem}.match").exists():
            stem += "a"
        record = play_live(
            what, LOGS + file.name, publish=self.publish, hooks=self.before_tick, stopped=stopped
        )
        try:
            self._folder.shelf("matches")
            save_match(record, file)
        except BunrakuError as error:  # Viewers read this, so it names no folder.
            log.error("%s", error)
            raise BunrakuError("The match could not be kept in the show's folder.") from None

    def publish(self, message: MatchMessage | bytes) -> None:
        if self._loop:
            self._loop.call_soon_threadsafe(self._receive, message)

    def _receive(self, message: MatchMessage | bytes) -> None:
        self.tape.add(message)
        if isinstance(message, LiveFixture):
            self._announce(state="live")

    def _announce(self, **changes: Any) -> None:
        self.on_air = self.on_air.model_copy(update=changes)
        self.tape.add(self.on_air)

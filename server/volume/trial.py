"""The simulated rig in place of a performer's source, and the way back."""

from __future__ import annotations

import asyncio
import random
from dataclasses import dataclass

from ...calibration import save_subject
from ...motion import BunrakuError
from ..demo import demo_avatar
from ..keeper import TRIAL_SOURCE
from ..lab.shelves import Shelves
from ..opening import DEMO, add_character, open_feed
from ..performing.performer import LivePerformer
from .session import Session
from .simulated import SimulatedRig

SUBJECT, HUMAN = "Simulated performer", "human"


@dataclass(frozen=True)
class _Before:
    source: str = DEMO
    subjects: list[str] | None = None
    characters: list[int] | None = None


class Trial:
    def __init__(self, session: Session) -> None:
        self._session, self._show, self._before = session, session.show, _Before()

    async def begin(self, number: int) -> None:
        performer = self._show.performer(number)
        if self._session.cameras:
            raise BunrakuError("Cameras are connected already. Choose another source first.")
        before = _Before(performer.feed.spec, performer.entry([]).subjects, performer.characters)
        await self._switch(performer, _Before(TRIAL_SOURCE))
        self._before = before

    async def end(self) -> list[str]:
        """Returns the subjects that the performer is labeled as again."""
        performer, _ = self._parts()
        before, self._before = self._before, _Before()  # If that is gone, the demo is next.
        await self._switch(performer, before)
        return [subject.name for subject in performer.subjects]

    async def perform(self) -> str:
        """The performer steps in, is labeled, and drives the human. Returns the subject's name."""
        (performer, simulation), show = self._parts(), self._show
        shelves, root = Shelves(show.folder), show.folder.root
        if SUBJECT not in shelves.subjects():
            subject = await asyncio.to_thread(simulation.subject)
            await asyncio.to_thread(save_subject, subject, shelves.new_subject(SUBJECT))
        if (human := show.cast.named(HUMAN)) is None:
            human = add_character(show, await asyncio.to_thread(demo_avatar, HUMAN))
        show.assign(performer.number, [human])
        file = shelves.subject(SUBJECT).relative_to(root).as_posix()
        await asyncio.to_thread(performer.follow, root, [file])
        self._session.rest()
        await asyncio.to_thread(simulation.show, "performer")
        return SUBJECT

    def bump(self) -> None:
        _, simulation = self._parts()
        cameras = self._session.markers()
        simulation.bump(random.choice([n for n in cameras.names if n not in cameras.bumped]))

    async def _switch(self, performer: LivePerformer, to: _Before) -> None:
        show = self._show
        show.check_free(to.source)
        feed = await asyncio.to_thread(open_feed, to.source, show, show.folder.root)
        await asyncio.to_thread(performer.follow, show.folder.root, to.subjects)
        performer.switch(feed, None)
        if to.characters is not None:
            show.assign(performer.number, to.characters)

    def _parts(self) -> tuple[LivePerformer, SimulatedRig]:
        performer, simulation = self._session.performer, self._session.markers().simulation
        if not (performer and simulation):
            raise BunrakuError("These cameras are real, not simulated.")
        return performer, simulation

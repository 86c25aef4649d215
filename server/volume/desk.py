"""All that the cameras' routes work with, and the rigs and files that come from outside."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterable
from pathlib import PureWindowsPath

from ...capture.tracking.video_file import VIDEO_SUFFIXES
from ...motion import BunrakuError
from ..messages.volume import DeviceChoice
from ..opening import open_feed
from ..show import Show
from ..uploads import keeping, safe_name, store_upload
from .session import Session
from .trial import Trial
from .view import View

RIG_SUFFIXES = (".toml", ".xcp", ".txt")
MOST_DROPPED = 64


class Desk:
    def __init__(self, show: Show) -> None:
        self.session = Session(show)
        self.view, self.trial = View(self.session), Trial(self.session)

    async def receive(self, name: str, content: AsyncIterable[bytes]) -> list[str]:
        """A rig is saved and used. Points and videos wait in the tray. Returns the warnings."""
        session, given = self.session, PureWindowsPath(name)
        if (suffix := given.suffix.lower()) not in (*RIG_SUFFIXES, ".csv", *VIDEO_SUFFIXES):
            raise BunrakuError(
                f"{given.name}: cameras take a rig (.toml, .xcp, .qca.txt), "
                "image points (.csv) or videos of a board."
            )
        if len(session.shelf.dropped()) >= MOST_DROPPED:
            raise BunrakuError(f"{given.name}: {MOST_DROPPED} files wait already. Clear them.")
        path = session.shelf.tray() / safe_name(given)
        stays = False
        try:
            with keeping(given):
                await store_upload(content, path)
            if suffix not in RIG_SUFFIXES:
                check = "check_points" if suffix == ".csv" else "check_video"
                await session.worker.run(check, path)
                stays = True
                return []
            rig, warnings = await session.worker.run_warned("read_rig", path)
            kept = await asyncio.to_thread(session.shelf.save, rig, path.stem.removesuffix(".qca"))
            session.use(rig, kept)
            session.result = None
            return warnings
        finally:
            session.shelf.changes += 1
            if not stays:
                path.unlink(missing_ok=True)

    async def save(self) -> None:
        if not (rig := self.session.rig):
            raise BunrakuError("There is no rig to save. Calibrate one, or drop one.")
        await self.session.keep(rig, "saved", floored=self.session.has_floor)

    async def connect(self, choice: DeviceChoice) -> None:
        """Make this machine's cameras, as the rig in use, a performer's source."""
        session, show = self.session, self.session.show
        performer, name, result = show.performer(choice.performer), session.name, session.result
        if session.cameras or not (name and session.rig):
            raise BunrakuError("Choose a saved rig first, while no cameras are connected.")
        if len(choice.devices) < 2:
            raise BunrakuError("Give two or more cameras a device each.")
        names = session.rig.select(choice.devices).names
        if odd := [each for each in names if {"&", "="} & set(each)]:
            raise BunrakuError(f"Rename the camera '{odd[0]}': a source cannot hold & or =.")
        path, numbers = session.shelf.path(name), choice.devices.values()
        devices = "&".join(f"{each}=camera:{at}" for each, at in zip(names, numbers, strict=True))
        spec = f"cameras:rigs/{path.name}?see={choice.sees}&{devices}"
        performer.switch(await asyncio.to_thread(open_feed, spec, show, show.folder.root), None)
        session.catch_up()
        await session.choose(name)
        session.result = result

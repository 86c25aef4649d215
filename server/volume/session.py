"""Calibrating a show's cameras, step by step. Use it from the event loop."""

from __future__ import annotations

import asyncio
import datetime
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Literal

from ...calibration.cameras import Calibration, Rig, read_rig
from ...calibration.cameras.rig_files.reading import has_floor
from ...motion import BunrakuError
from ..messages.volume import RigChoice
from ..performing.feed import Feed
from ..performing.performer import LivePerformer
from ..show import Show
from ..worker import Worker
from .markers import MarkerCameras
from .masks import write_masks
from .shelf import RigShelf
from .spec import parse_spec, with_rig
from .watching import Cameras

STILL_S = 1.0  # How long reflections, and the L-frame, are looked at.
PATIENCE_S = 15.0
NO_FLOOR = "no floor"  # In the name of a rig whose floor is only guessed.


class Session:
    """Attributes:
    result: The last calibration, failed or not, unless another rig was chosen since.
    """

    def __init__(self, show: Show) -> None:
        self.show, self.shelf, self.worker = show, RigShelf(show.folder), Worker("volume")
        self.doing: Literal["masking", "waving", "flooring"] | None = None
        self.result: Calibration | None = None
        self._rig: Rig | None = None  # As it was last saved or chosen.
        self._name: str | None = None
        self._cameras: Cameras | None = None

    @property
    def performer(self) -> LivePerformer | None:
        """The first whose source is cameras."""
        performers = self.show.performers.values()
        return next((each for each in performers if isinstance(each.feed.source, Cameras)), None)

    @property
    def cameras(self) -> Cameras | None:
        source = performer.feed.source if (performer := self.performer) else None
        return source if isinstance(source, Cameras) else None

    @property
    def rig(self) -> Rig | None:
        return self.cameras.rig if self.cameras else self._rig

    @property
    def name(self) -> str | None:
        """Of the saved rig that is in use. A camera that recovers by itself makes it another."""
        return self._name if self.rig is self._rig else None

    @property
    def has_floor(self) -> bool:
        return bool(self.rig and NO_FLOOR not in (self._name or "") and has_floor(self.rig))

    def catch_up(self) -> None:
        """What was found of other cameras does not hold for these."""
        if self.cameras is not self._cameras:
            self._cameras, self.doing, self.result = self.cameras, None, None
            self._rig, self._name = self.cameras and self.cameras.rig, self._opened_name()

    def close(self) -> None:
        self.worker.close()
        self.shelf.clear_tray()

    def markers(self) -> MarkerCameras:
        if not isinstance(cameras := self.cameras, MarkerCameras):
            raise BunrakuError("No cameras look for markers. Connect some, or try the simulation.")
        return cameras

    async def mask(self) -> None:
        cameras = await self._begin("masking", "empty")
        cameras.mask(STILL_S)
        try:
            await _until(lambda: not cameras.masking, cameras)
        finally:
            cameras.mask(0)
            self.doing = None
        self._keep_masks()

    async def wave(self) -> None:
        cameras = await self._begin("waving", "wand")
        cameras.collect()
        await asyncio.to_thread(self.worker.wake)

    def rest(self) -> None:
        self.markers().collecting, self.doing = False, None

    async def calibrate(self, choice: RigChoice) -> None:
        """If it is refused, the waving goes on."""
        cameras = self.markers()
        if self.doing != "waving":
            raise BunrakuError("Start waving the wand first.")
        waved = await asyncio.to_thread(cameras.collected)
        result = await self.worker.run("from_wand", waved, cameras.rig, choice)
        self._check_same(cameras)
        self.rest()
        await self._conclude(result, "wand")

    async def set_floor(self) -> None:
        if not self.markers().calibrated:
            raise BunrakuError("The cameras have no poses yet. Wave the wand first.")
        cameras = await self._begin("flooring", "frame")
        cameras.collect()
        try:
            await asyncio.sleep(STILL_S)
            await _until(lambda: len(cameras.collected()) > 0, cameras)
        finally:
            cameras.collecting, self.doing = False, None
        known = self.result if self.result and self.result.grade != "fail" else None
        before = replace(known, rig=cameras.rig) if known else Calibration(cameras.rig, (), (), 0.5)
        try:
            result = await self.worker.run("set_floor", before, cameras.collected())
        except BunrakuError as error:
            hint = "" if cameras.masks else " Reflections are not masked: do that first."
            raise BunrakuError(f"{error}{hint}") from None
        self._check_same(cameras)
        await self.keep(result.rig, "floor", floored=True)
        self.result = known and replace(result, findings=tuple(dict.fromkeys(result.findings)))

    async def calibrate_files(self, choice: RigChoice) -> list[str]:
        """Returns the warnings. The files stay until a calibration from them is good."""
        paths = self.shelf.dropped()
        result, warnings = await self.worker.run_warned("from_files", self.rig, choice, *paths)
        await self._conclude(result, "from files")
        if result.grade != "fail":
            await asyncio.to_thread(self.shelf.clear_tray)
        return warnings

    async def recover(self, name: str) -> None:
        cameras = self.markers()
        await asyncio.to_thread(cameras.recover, name)
        await self.keep(cameras.rig, "recovered", floored=self.has_floor)

    async def keep(self, rig: Rig, occasion: str, *, floored: bool) -> None:
        """Save a rig under the time of day, and use it."""
        kind = "Simulated" if getattr(self.cameras, "simulation", None) else "Rig"
        name = f"{kind} {datetime.datetime.now():%Y-%m-%d %H.%M} {occasion}"
        name = name if floored else f"{name}, {NO_FLOOR}"
        self.use(rig, await asyncio.to_thread(self.shelf.save, rig, name))

    async def choose(self, name: str) -> None:
        path = self.shelf.path(name)
        self.use(await asyncio.to_thread(read_rig, path), path)
        self.result = None

    def use(self, rig: Rig, path: Path) -> None:
        """The performer's source then names `path`, so that the show starts with it next time."""
        if (performer := self.performer) and (cameras := self.cameras):
            try:
                rig = Rig(replace(rig[name], name=name) for name in cameras.names)
            except BunrakuError as error:
                raise BunrakuError(f"'{path.stem}' is saved, but not in use: {error}") from None
            cameras.rig = rig
            place, rig = path.relative_to(self.show.folder.root).as_posix(), cameras.rig
            performer.feed = Feed(with_rig(performer.feed.spec, place), cameras)
        self._rig, self._name = rig, path.stem
        self._keep_masks()

    def _keep_masks(self) -> None:
        cameras, rig = self.cameras, self.shelf.paths().get(self._name or "")
        if rig and isinstance(cameras, MarkerCameras) and cameras.masks and not cameras.simulation:
            write_masks(cameras.masks, rig)

    def _opened_name(self) -> str | None:
        """Of the saved rig that the source names, if the cameras still have it."""
        if not self.performer or getattr(self.cameras, "last_recovery", None):
            return None
        path = self.show.folder.root / parse_spec(self.performer.feed.spec).rig
        return path.stem if path in self.shelf.paths().values() else None

    async def _conclude(self, result: Calibration, occasion: str) -> None:
        if result.grade != "fail":
            await self.keep(result.rig, occasion, floored=result.floor != "guess")
        self.result = result

    async def _begin(
        self, doing: Literal["masking", "waving", "flooring"], scene: str
    ) -> MarkerCameras:
        cameras = self.markers()
        cameras.collecting, cameras.last_recovery = False, None
        if cameras.simulation:
            cameras.simulation.show(scene)
            await asyncio.sleep(0.1)  # A picture of the scene before may be on its way.
        self.doing = doing
        return cameras

    def _check_same(self, cameras: Cameras) -> None:
        if cameras is not self.cameras:
            raise BunrakuError("The source was changed meanwhile. Start again.")


async def _until(done: Callable[[], bool], cameras: Cameras) -> None:
    for _ in range(round(PATIENCE_S / 0.05)):
        if done():
            return
        await asyncio.sleep(0.05)
    raise BunrakuError(f"The cameras show nothing. {cameras.problem or 'Check their exposure.'}")

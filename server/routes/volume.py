"""The routes of the cameras on the Lab page. Their code loads on first use."""

from __future__ import annotations

import asyncio
import contextlib
import importlib
from collections.abc import AsyncIterator
from typing import TYPE_CHECKING

from fastapi import APIRouter, Request, Response, WebSocket

from ...motion import BunrakuError
from ..messages.volume import DeviceChoice, RigChoice, VolumeState
from ..show import Show
from .downloads import download
from .sending import send_until_left

if TYPE_CHECKING:
    from ..volume.desk import Desk

API = "/api/volume"
GLIMPSES_A_SECOND = 15


def routes(show: Show) -> APIRouter:
    opened: list[Desk] = []
    working = asyncio.Lock()

    async def desk() -> Desk:
        if not opened:
            module = await asyncio.to_thread(importlib.import_module, "..volume.desk", __package__)
            opened[:] = opened or [module.Desk(show)]
        opened[0].session.catch_up()
        return opened[0]

    @contextlib.asynccontextmanager
    async def alone() -> AsyncIterator[Desk]:
        if working.locked():
            raise BunrakuError("The cameras are busy. Try again in a moment.")
        async with working:
            yield await desk()

    @contextlib.asynccontextmanager
    async def lifespan(_: object) -> AsyncIterator[None]:
        yield
        for each in opened:
            each.session.close()

    router = APIRouter(lifespan=lifespan)

    @router.get(API)
    async def state() -> VolumeState:
        return await (await desk()).view.state()

    @router.websocket("/ws/volume")
    async def watch(socket: WebSocket) -> None:
        await socket.accept()
        view = (await desk()).view

        async def send() -> None:
            while True:
                await socket.send_text((glimpse := view.glimpse()).model_dump_json())
                await asyncio.sleep(1 / GLIMPSES_A_SECOND if glimpse.cameras else 0.5)

        await send_until_left(socket, send)

    @router.post(API + "/masks")
    async def mask() -> None:
        async with alone() as at:
            await at.session.mask()

    @router.post(API + "/wand")
    async def wave() -> None:
        async with alone() as at:
            await at.session.wave()

    @router.delete(API + "/wand")
    async def rest() -> None:
        async with alone() as at:
            at.session.rest()

    @router.post(API + "/wand/calibration")
    async def calibrate(choice: RigChoice) -> None:
        async with alone() as at:
            await at.session.calibrate(choice)

    @router.post(API + "/floor")
    async def floor() -> None:
        async with alone() as at:
            await at.session.set_floor()

    @router.post(API + "/recovery")
    async def recover(camera: str) -> None:
        async with alone() as at:
            await at.session.recover(camera)

    @router.post(API + "/files")
    async def receive(name: str, request: Request) -> list[str]:
        async with alone() as at:
            return await at.receive(name, request.stream())

    @router.delete(API + "/files")
    async def clear() -> None:
        async with alone() as at:
            await asyncio.to_thread(at.session.shelf.clear_tray)

    @router.post(API + "/files/calibration")
    async def calibrate_files(choice: RigChoice) -> list[str]:
        async with alone() as at:
            return await at.session.calibrate_files(choice)

    @router.post(API + "/rigs")
    async def save() -> None:
        async with alone() as at:
            await at.save()

    @router.put(API + "/rigs/{name}")
    async def use(name: str) -> None:
        async with alone() as at:
            await at.session.choose(name)

    @router.get(API + "/rigs/{name}")
    async def rig(name: str) -> Response:
        return download((await desk()).session.shelf.path(name))

    @router.put(API + "/devices")
    async def connect(choice: DeviceChoice) -> None:
        async with alone() as at:
            await at.connect(choice)

    @router.post(API + "/simulation")
    async def simulate(performer: int = 0) -> None:
        async with alone() as at:
            await at.trial.begin(performer)

    @router.delete(API + "/simulation")
    async def leave() -> list[str]:
        async with alone() as at:
            return await at.trial.end()

    @router.post(API + "/simulation/performer")
    async def perform() -> str:
        async with alone() as at:
            return await at.trial.perform()

    @router.post(API + "/simulation/bump")
    async def bump() -> None:
        async with alone() as at:
            at.trial.bump()

    return router

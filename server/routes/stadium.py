"""What the stadium of a match is drawn from. Viewers may fetch all of it."""

from __future__ import annotations

import asyncio
import functools
from collections.abc import Callable
from typing import TYPE_CHECKING

from fastapi import APIRouter, Response

from ..cast import NotInShowError
from ..show import Show

if TYPE_CHECKING:
    from ..stadium import DressingRoom

GLB = "model/gltf-binary"


def routes(show: Show) -> APIRouter:
    router = APIRouter()
    one_at_a_time = asyncio.Lock()

    @functools.cache
    def room() -> DressingRoom:
        from ..stadium import DressingRoom

        return DressingRoom(show.folder)

    async def made(make: Callable[[], bytes | str], kind: str) -> Response:
        async with one_at_a_time:
            return Response(await asyncio.to_thread(make), 200, {"Cache-Control": "no-cache"}, kind)

    @router.get("/stadium/{name}")
    async def file(name: str) -> Response:
        if name == "player.glb":
            return await made(lambda: room().human.rig.glb, GLB)
        if name == "wardrobe":
            return await made(lambda: room().wardrobe().model_dump_json(), "application/json")
        raise NotInShowError("The stadium has only player.glb, wardrobe and heads.")

    @router.get("/stadium/heads/{name}")
    async def head(name: str) -> Response:
        return await made(lambda: room().head(name), GLB)

    return router

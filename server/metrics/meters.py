"""The route /metrics of a process that has viewers."""

from __future__ import annotations

import asyncio
import importlib
from collections.abc import Callable, Collection, Iterable
from typing import TYPE_CHECKING

from fastapi import APIRouter, Response

from ..audience.broadcast import Broadcast
from .durations import Durations

if TYPE_CHECKING:
    from prometheus_client import Metric


class Meters:
    """Times the fan-out of a broadcast from now on."""

    def __init__(self, broadcast: Broadcast) -> None:
        self.broadcast, self.fan_out = broadcast, Durations()
        self.match_viewers: Collection[object] = ()
        broadcast.on_fan_out = self.fan_out.add

    def routes(self, more: Callable[[], Iterable[Metric]] = tuple) -> APIRouter:
        """`more` gives further families at each scrape. Those of one name are joined."""
        router = APIRouter()

        @router.get("/metrics")
        async def scrape() -> Response:
            # The first import would hold up a frame or two.
            families = await asyncio.to_thread(importlib.import_module, ".families", __package__)
            found = [*families.of_audience(self), *more(), *families.of_process()]
            text = await asyncio.to_thread(families.as_text, found)
            return Response(text, 200, {"Cache-Control": "no-store"}, families.CONTENT_TYPE)

        return router

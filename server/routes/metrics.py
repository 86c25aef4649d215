"""How the show is running: for Prometheus, and for the status panel."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import AsyncIterator, Iterable
from typing import TYPE_CHECKING

from fastapi import APIRouter

from ..messages.status import Vitals
from ..metrics.vitals import Monitor
from ..show import Show

if TYPE_CHECKING:
    from prometheus_client import Metric


def routes(show: Show) -> APIRouter:
    monitor = Monitor(show)

    @contextlib.asynccontextmanager
    async def lifespan(_: object) -> AsyncIterator[None]:
        sampling = asyncio.create_task(monitor.run())
        yield
        sampling.cancel()

    def families() -> Iterable[Metric]:
        from ..metrics.show_families import of_show

        return of_show(show)

    router = APIRouter(lifespan=lifespan)
    router.include_router(show.meters.routes(families))

    @router.get("/api/metrics")
    async def vitals() -> Vitals:
        return monitor.vitals()

    return router

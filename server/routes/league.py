"""The routes of the League page: /leagues/ for anybody, /coach for a coach, /api/ for the owner."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable
from typing import TYPE_CHECKING, Annotated, Literal

from fastapi import APIRouter, Body, Header, HTTPException, Request, Response
from pydantic import BaseModel

from ..league.calendar import Calendar
from ..league.vault import Vault
from ..show import Show

if TYPE_CHECKING:
    from ..league.office import Office

MOST_ORDER_BYTES = 64_000
UNCACHED = {"Cache-Control": "no-store"}

Secret = Annotated[str, Header(alias="X-Coach-Secret")]
Text = Annotated[str, Body(embed=True)]
Kind = Annotated[Literal["league", "groups", "knockout"], Body(embed=True)]


def routes(show: Show) -> APIRouter:
    vault = Vault(show.folder.root)
    opened: list[Office] = []
    opening = asyncio.Lock()

    def open_office() -> Office:
        from ..league.office import Office

        return Office(vault)

    async def office() -> Office:
        async with opening:
            if not opened:
                opened.append(await asyncio.to_thread(open_office))
        return opened[0]

    async def answer(question: Callable[[Office], BaseModel]) -> Response:
        ask = (await office()).answer
        return _json(await asyncio.to_thread(lambda: ask(question).model_dump_json()))

    async def play_due() -> None:
        if opened or vault.has_own:  # A sample waits until somebody looks at it.
            await (await office()).play_due()

    calendar = Calendar(play_due)

    @contextlib.asynccontextmanager
    async def lifespan(_: object) -> AsyncIterator[None]:
        keeping = asyncio.create_task(calendar.keep())
        yield
        keeping.cancel()
        await asyncio.wait([keeping])
        vault.close()

    router = APIRouter(lifespan=lifespan)

    @router.get("/leagues/")
    async def listing(search: str = "") -> Response:
        return await answer(lambda office: office.listing(search))

    @router.get("/leagues/guide")
    async def guide() -> Response:
        return await answer(lambda _: _guide())

    @router.get("/leagues/{league}")
    async def news(league: int) -> Response:
        return await answer(lambda office: office.news(league))

    @router.get("/leagues/competitions/{competition}")
    async def standings(competition: int) -> Response:
        return await answer(lambda office: office.standings(competition))

    @router.get("/leagues/clubs/{club}")
    async def squad(club: int) -> Response:
        return await answer(lambda office: office.club(club))

    @router.get("/leagues/logs/{fixture}.match")
    async def log(fixture: int) -> Response:
        content = await asyncio.to_thread((await office()).answer, lambda it: it.log(fixture))
        return Response(content, 200, UNCACHED, "application/octet-stream")

    @router.get("/coach")
    async def desk(secret: Secret = "") -> Response:
        return await answer(lambda office: office.desk(secret))

    @router.post("/coach/preview")
    async def try_orders(request: Request, secret: Secret = "") -> Response:
        body = await _small_body(request)
        return await answer(lambda office: office.try_orders(secret, body))

    @router.put("/coach/orders")
    async def save_orders(request: Request, secret: Secret = "") -> Response:
        body = await _small_body(request)
        return await answer(lambda office: office.save_orders(secret, body))

    @router.post("/api/leagues")
    async def start(name: Text) -> Response:
        return await answer(lambda office: office.start(name))

    @router.post("/api/leagues/sample")
    async def sample() -> Response:
        listed = await answer(lambda office: office.sample())
        calendar.changed.set()
        return listed

    @router.post("/api/leagues/statistics")
    async def statistics(request: Request, file: str, league: int | None = None) -> Response:
        made = await (await office()).take_statistics(file, request.stream(), league)
        return _json(made.model_dump_json())

    @router.post("/api/leagues/{league}/round")
    async def play_round(league: int) -> Response:
        return _json((await (await office()).play_round(league)).model_dump_json())

    @router.post("/api/leagues/{league}/competitions")
    async def draw(league: int, kind: Kind) -> Response:
        return await answer(lambda office: office.draw(league, kind))

    @router.post("/api/leagues/clubs/{club}/coach")
    async def invite(club: int, name: Text) -> Response:
        return await answer(lambda office: office.invite(club, name))

    @router.delete("/api/leagues/clubs/{club}/coach")
    async def release(club: int) -> Response:
        return await answer(lambda office: office.release(club))

    return router


def _guide() -> BaseModel:
    from ..league.guide import coach_guide

    return coach_guide()


def _json(text: str) -> Response:
    return Response(text, 200, UNCACHED, "application/json")


async def _small_body(request: Request) -> bytes:
    """Anybody may send one, so it is never read past the limit."""
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > MOST_ORDER_BYTES:
            raise HTTPException(413, f"Orders are at most {MOST_ORDER_BYTES // 1000} kB.")
    return body

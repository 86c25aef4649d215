"""The routes of the Match page."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import AsyncIterator

from fastapi import APIRouter
from fastapi.responses import FileResponse

from ...motion import BunrakuError
from ..audience.sockets import match_route
from ..match.dugout import Dugout
from ..match.ground import LOGS, ground_of
from ..messages.match import (
    KickOff,
    MatchChoices,
    OnAir,
    SeatChoice,
    SeatLesson,
    SeatState,
    SeatStick,
)
from ..show import Show
from .downloads import download


def routes(show: Show) -> APIRouter:
    ground = ground_of(show)
    dugout = Dugout(show, ground)

    @contextlib.asynccontextmanager
    async def lifespan(_: object) -> AsyncIterator[None]:
        if ground.opener:
            await ground.kick_off(ground.opener)
        yield
        await ground.end()
        await dugout.close()

    router = APIRouter(lifespan=lifespan)

    router.include_router(match_route(ground.tape))
    show.meters.match_viewers = ground.tape.viewers

    @router.get(LOGS + "{name}")
    def log(name: str) -> FileResponse:
        return download(ground.log_file(name))

    @router.get("/api/match")
    def choices() -> MatchChoices:
        return MatchChoices(teams=_team_names(), kept=ground.kept())

    @router.post("/api/match")
    async def kick_off(choice: KickOff) -> OnAir:
        teams = await asyncio.to_thread(_team_names)
        for key in (choice.home, choice.away):
            if key is not None and key not in teams:
                raise BunrakuError(f"No team '{key}'. Choose from {', '.join(teams)}.")
        await ground.kick_off(choice)
        return ground.on_air

    @router.delete("/api/match")
    async def end() -> OnAir:
        await ground.end()
        return ground.on_air

    @router.get("/api/match/seats")
    async def seats() -> list[SeatState]:
        return dugout.states()

    @router.post("/api/match/seats")
    async def join(choice: SeatChoice) -> SeatState:
        return (await dugout.join(choice)).state()

    @router.put("/api/match/seats/{number}/stick")
    async def steer(number: int, stick: SeatStick) -> SeatState:
        (seat := dugout.seat(number)).steer(stick)
        return seat.state()

    @router.put("/api/match/seats/{number}/lesson")
    async def teach(number: int, lesson: SeatLesson) -> SeatState:
        (seat := dugout.seat(number)).teach(lesson.poses)
        return seat.state()

    @router.delete("/api/match/seats/{number}")
    async def leave(number: int) -> list[SeatState]:
        dugout.seat(number).left = True
        return dugout.states()

    return router


def _team_names() -> dict[str, str]:
    from ...sim.teams import BUILT_IN, built_in_team

    return {key: built_in_team(key).name for key in BUILT_IN}

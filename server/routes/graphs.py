"""The routes of the Graphs page. Each change answers with the whole sheet."""

from __future__ import annotations

from pathlib import PureWindowsPath
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response, WebSocket

from ...capture import MOTION_SUFFIXES
from ...motion import BunrakuError
from ..graphs.desk import Desk, views
from ..graphs.shelf import GRAPHS, SUFFIX
from ..messages import graphs as wire
from ..messages.graphs import GraphSheet
from ..show import Show
from ..uploads import received
from .sending import send_until_left

SUFFIXES = (*MOTION_SUFFIXES, ".asf", SUFFIX)


def routes(show: Show) -> APIRouter:
    router, desk = APIRouter(), Desk(show)

    @router.get("/api/graphs")
    async def sheet() -> GraphSheet:
        return await desk.change(lambda _: None)

    @router.post("/api/graphs/files")
    async def receive(name: str, request: Request) -> wire.GraphArrival:
        given = PureWindowsPath(name)
        if (suffix := given.suffix.lower()) not in SUFFIXES:
            raise BunrakuError(f"{given.name}: a graph takes only {', '.join(SUFFIXES)}.")
        async with received(given, request.stream(), show.folder.shelf(GRAPHS)) as path:
            _, warnings = await desk.run_warned(lambda bench: bench.receive(path), path.parent)
        clip = path.name if suffix in MOTION_SUFFIXES else None
        return wire.GraphArrival(clip=clip, warnings=warnings)

    @router.put("/api/graphs/clips")
    async def choose(choice: wire.GraphClips) -> GraphSheet:
        return await desk.change(lambda bench: bench.choose(choice))

    @router.post("/api/graphs/open")
    async def open_project(name: str | None = None) -> GraphSheet:
        return await desk.change(lambda bench: bench.open(name))

    @router.post("/api/graphs/save")
    async def save(choice: wire.GraphName) -> GraphSheet:
        return await desk.change(lambda bench: bench.save(choice.name, choice.replace))

    @router.put("/api/graphs/settings")
    async def configure(settings: wire.GraphSettings) -> GraphSheet:
        return await desk.change(lambda bench: bench.configure(settings))

    @router.post("/api/graphs/halves")
    async def halve() -> GraphSheet:
        return await desk.change(lambda bench: bench.halve())

    @router.post("/api/graphs/deleted")
    async def delete(piece: wire.GraphPiece) -> GraphSheet:
        return await desk.change(lambda bench: bench.delete(piece))

    @router.delete("/api/graphs/deleted")
    async def restore() -> GraphSheet:
        return await desk.change(lambda bench: bench.restore())

    @router.put("/api/graphs/places")
    async def place(given: wire.GraphPlaces) -> GraphSheet:
        return await desk.change(lambda bench: bench.place(given.places))

    @router.post("/api/graphs/history/{way}")
    async def step(way: Literal["undo", "redo"]) -> GraphSheet:
        return await desk.change(lambda bench: bench.step(back=way == "undo"))

    @router.put("/api/graphs/play")
    async def steer(play: wire.GraphPlay) -> wire.GraphPlay:
        await desk.run(lambda bench: bench.steer(play))
        return play

    @router.post("/api/graphs/stage")
    async def stage() -> list[str]:
        path, play, dancers = await desk.run(
            lambda bench: (bench.saved_file(), bench.play, bench.whole().dancers)
        )
        from ..graphs.staging import send_to_stage

        return await send_to_stage(show, path, play, max(dancers, 1 + play.couple))

    @router.get("/api/graphs/clip")
    async def clip(name: str) -> Response:
        return _binary(await desk.run(lambda bench: views().clip_reel(bench, name)))

    @router.get("/api/graphs/piece")
    async def piece(piece: Annotated[wire.GraphPiece, Query()]) -> Response:
        return _binary(await desk.run(lambda bench: views().piece_reel(bench, piece)))

    @router.get("/api/graphs/matrix")
    async def matrix(group: str) -> Response:
        return _binary(await desk.run(lambda bench: views().matrix(bench, group)))

    @router.websocket("/ws/graphs")
    async def watch(socket: WebSocket) -> None:
        await socket.accept()
        await send_until_left(socket, lambda: desk.send_beats(socket))

    return router


def _binary(content: bytes) -> Response:
    return Response(content, media_type="application/octet-stream")

"""The routes of the Library page. See docs/reference/library-page.md."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import AsyncIterator
from pathlib import Path, PurePosixPath
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response, WebSocket

from ...motion import BunrakuError
from ..audience.sockets import close_saying
from ..folder import safe_stem
from ..library.cues import Cues
from ..library.indexing import Indexing
from ..library.shelf import LibraryShelf
from ..library.worker import Finder, Reader
from ..messages.library import (
    Binding,
    LibraryAnswer,
    LibraryCatalogue,
    LibraryLesson,
    LibraryNews,
    LibrarySearch,
    LibrarySpan,
    LibraryStretch,
)
from ..performing.performer import LivePerformer
from ..show import Show
from .downloads import made_download
from .sending import send_until_left

POSE_EVERY_S = 1 / 15
InQuery = Annotated[LibraryStretch, Query()]


def routes(show: Show) -> APIRouter:
    shelf, finder, reader = LibraryShelf(show.folder), Finder(), Reader()
    indexing, cues = Indexing(shelf, show.taping), Cues(show, shelf, reader)

    @contextlib.asynccontextmanager
    async def lifespan(_: object) -> AsyncIterator[None]:
        cues.refresh()
        yield
        for each in (cues, indexing, finder, reader):
            each.close()

    router = APIRouter(lifespan=lifespan)

    @router.get("/api/library")
    async def catalogue() -> LibraryCatalogue:
        held: LibraryCatalogue = await finder.run("catalogue", shelf)
        held.skipped = {shelf.name(path): cause for path, cause in indexing.skipped.items()}
        held.gone = [shelf.name(path) for path in indexing.gone]
        return held

    @router.get("/api/library/news")
    async def news() -> LibraryNews:
        return LibraryNews(
            revision=indexing.revision,
            doing=indexing.doing,
            share=indexing.share,
            problem=indexing.problem or show.cue_problem,
            bindings={number: each.bindings or [] for number, each in show.performers.items()},
            recognised=list(cues.recognised),
        )

    @router.post("/api/library/refresh")
    async def refresh() -> LibraryNews:
        indexing.ask()
        return await news()

    @router.post("/api/library/files")
    async def receive(file: str, request: Request) -> str:
        return shelf.name(await shelf.receive(file, request.stream()))

    @router.delete("/api/library/files")
    async def remove(file: str) -> LibraryNews:
        await indexing.remove(file)
        return await news()

    @router.post("/api/library/search")
    async def search(asked: LibrarySearch) -> LibraryAnswer:
        return await finder.run("search", shelf, asked)

    @router.get("/api/library/spans")
    async def spans(file: str, mirror: bool = False) -> list[LibrarySpan]:
        return await finder.run("annotate", shelf, file, mirror)

    @router.get("/api/library/arrays/{kind}")
    async def array(kind: Literal["joints", "features", "similarity"], part: InQuery) -> Response:
        return Response(await finder.run(kind, shelf, part), media_type="application/octet-stream")

    @router.get("/api/library/export/{suffix}")
    async def export(suffix: Literal["bvh", "c3d", "trc", "csv"], part: InQuery) -> Response:
        async def make(path: Path) -> None:
            await reader.run("export", shelf, part.file, part.start, part.end, path)

        return await made_download(f"{safe_stem(PurePosixPath(part.file).stem)}.{suffix}", make)

    @router.post("/api/library/templates")
    async def learn(lesson: LibraryLesson) -> LibraryNews:
        await finder.run("learn", shelf, lesson)
        indexing.revision += 1
        cues.refresh()
        return await news()

    @router.delete("/api/library/templates")
    async def forget(name: str) -> LibraryNews:
        await finder.run("forget", shelf, name)
        for performer in show.performers.values():
            if performer.bindings:
                performer.bindings = [each for each in performer.bindings if each.template != name]
        indexing.revision += 1
        cues.refresh()
        return await news()

    @router.put("/api/performers/{number}/bindings")
    async def bind(number: int, bindings: list[Binding]) -> LibraryNews:
        await cues.bind(show.performer(number), bindings)
        return await news()

    @router.post("/api/library/performed")
    async def performed(
        performer: int = 0, seconds: Annotated[float, Query(gt=0, le=30)] = 3
    ) -> LibraryStretch:
        watcher = cues.watcher(show.performer(performer))
        if not (motion := watcher and await asyncio.to_thread(watcher.recent, seconds)):
            raise BunrakuError("Nobody has been seen yet. Step into view, and do the move again.")
        return await finder.run("keep_performed", shelf, motion)

    @router.websocket("/ws/library")
    async def watch(socket: WebSocket, performer: int = 0) -> None:
        await socket.accept()
        if not (watched := show.performers.get(performer)):
            return await close_saying(socket, "No performer has that id.")
        async with cues.watching(watched):
            await send_until_left(socket, lambda: _send_poses(socket, cues, watched))

    return router


async def _send_poses(socket: WebSocket, cues: Cues, performer: LivePerformer) -> None:
    while True:
        if watcher := cues.watcher(performer):
            await socket.send_text((await asyncio.to_thread(watcher.pose)).model_dump_json())
        await asyncio.sleep(POSE_EVERY_S)

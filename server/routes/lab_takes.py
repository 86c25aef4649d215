"""One take of the Lab page: seen, edited and exported. And a batch of them."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response

from ...motion import BunrakuError
from ..lab.history import known_history
from ..lab.shelves import Shelves
from ..lab.view import View
from ..messages.lab import BatchChoice, BatchRow, Edit, ExportChoice, LabFault, Sheet
from ..worker import Worker
from .downloads import download

Count = Annotated[int, Query(ge=0)]
TAKE = "/takes/{name}"
KEPT_VIEWS = 2


def take_routes(shelves: Shelves, worker: Worker, is_running: Callable[[Path], bool]) -> APIRouter:
    router = APIRouter(prefix="/api/lab/days/{day}")
    views: dict[Path, View] = {}  # They are here so that scrubbing never waits for the worker.

    def find(day: str, name: str) -> Path:
        if is_running(path := shelves.take(day, name)):
            raise BunrakuError("This take is still being recorded. Stop it first.")
        return path

    take = Depends(find)

    async def settle(task: str, path: Path, *arguments: object) -> Sheet:
        view, warnings = await worker.run_warned(task, path, shelves.subjects(), *arguments)
        views.pop(path, None)
        views[path] = view
        for old in list(views)[:-KEPT_VIEWS]:
            del views[old]
        return view.sheet.model_copy(update={"warnings": warnings})

    async def seen(path: Path, revision: str | None = None) -> View:
        if path not in views:
            await settle("open_take", path)
        if revision not in (None, views[path].sheet.revision):
            raise BunrakuError("The take was edited on another page. Open it again.")
        return views[path]

    @router.get(TAKE)
    async def sheet(path: Path = take) -> Sheet:
        return await settle("open_take", path)

    @router.post(TAKE + "/edits")
    async def edit(edit: Edit, revision: str | None = None, path: Path = take) -> Sheet:
        if revision:
            await seen(path, revision)
        return await settle("edit_take", path, edit)

    @router.post(TAKE + "/undo")
    async def undo(path: Path = take) -> Sheet:
        return await settle("step_history", path, -1)

    @router.post(TAKE + "/redo")
    async def redo(path: Path = take) -> Sheet:
        return await settle("step_history", path, 1)

    @router.get(TAKE + "/points")
    async def points(
        start: Count, end: Count, revision: str | None = None, path: Path = take
    ) -> Response:
        return _binary((await seen(path, revision)).frames(start, end))

    @router.get(TAKE + "/spans")
    async def spans(path: Path = take) -> Response:
        return _binary((await seen(path)).spans.tobytes())

    @router.get(TAKE + "/analog")
    async def analog(channel: Count, start: Count, end: Count, path: Path = take) -> Response:
        return _binary(await asyncio.to_thread((await seen(path)).envelope, channel, start, end))

    @router.get(TAKE + "/faults")
    async def faults(path: Path = take) -> list[LabFault]:
        return await worker.run("find_faults", path, shelves.subjects())

    @router.post(TAKE + "/exports")
    async def export(day: str, choice: ExportChoice, path: Path = take) -> list[str]:
        folder = shelves.made(day, "exports")
        return await worker.run("export_take", path, shelves.subjects(), choice, folder)

    @router.post(TAKE + "/imported")
    async def imported(path: Path = take) -> None:
        await worker.run("note_take", path, {"imported": True})

    @router.post("/batch")
    async def batch(day: str, choice: BatchChoice) -> list[BatchRow]:
        takes = [path for path in shelves.takes(day) if not is_running(path)]
        takes = [path for path in takes if not known_history(path).calibrates]
        if not (takes and choice.subjects):
            raise BunrakuError("A batch needs a subject, and a take that is no calibration.")
        folder = shelves.made(day, "exports")
        rows: list[BatchRow] = await worker.run("batch", takes, shelves.subjects(), choice, folder)
        for path, row in zip(takes, rows, strict=True):
            if not row.problem:
                facts = {"exported": True, "percent_labeled": row.percent_labeled}
                await worker.run("note_take", path, facts)
        return rows

    @router.get("/exports/{name}")
    async def exported(day: str, name: str) -> Response:
        return download(shelves.export(day, name))

    return router


def _binary(content: bytes) -> Response:
    return Response(content, 200, {"Cache-Control": "no-store"}, "application/octet-stream")

"""The Lab page's day: its stream, its subjects, and the takes that join it."""

from __future__ import annotations

import asyncio
import contextlib
import datetime
from collections.abc import AsyncIterator
from pathlib import Path, PureWindowsPath

from fastapi import APIRouter, Request, WebSocket

from ...calibration.subjects.marker_set import MARKER_SETS
from ...motion import BunrakuError
from ..audience.sockets import close_saying
from ..lab.history import History, history_path, known_history, write_history
from ..lab.live import send_clouds
from ..lab.shelves import SUBJECT_SUFFIXES, TAKE_SUFFIXES, Shelves, today
from ..messages.lab import Following, LabDay, LabFile, LabTake, Slate, SubjectChoice, SubjectSheet
from ..show import Show
from ..uploads import received
from ..worker import Worker
from .lab_takes import take_routes
from .sending import send_until_left


def routes(show: Show) -> APIRouter:
    shelves, worker = Shelves(show.folder), Worker("lab")
    slated: list[Path] = []  # The take that this page began last.
    following = asyncio.Lock()  # Of two quick ticks, the later must win.

    @contextlib.asynccontextmanager
    async def lifespan(_: object) -> AsyncIterator[None]:
        yield
        worker.close()

    def is_running(path: Path) -> bool:
        recording = show.taping.recording
        return bool(recording and slated == [path] and recording.name == path.name)

    router = APIRouter(lifespan=lifespan)
    router.include_router(take_routes(shelves, worker, is_running))

    @router.get("/api/lab")
    def overview(day: str | None = None) -> LabDay:
        day = day or today()
        return LabDay(
            day=day,
            days=shelves.days(),
            takes=[_listed(path) for path in shelves.takes(day) if not is_running(path)],
            subjects=list(shelves.subjects()),
            marker_sets={name: list(each.names) for name, each in MARKER_SETS.items()},
        )

    @router.get("/api/lab/progress")
    async def progress() -> float | None:
        return worker.share

    @router.websocket("/ws/lab")
    async def watch(socket: WebSocket, performer: int = 0) -> None:
        await socket.accept()
        if performer not in show.performers:
            return await close_saying(socket, "No performer has that id.")

        await asyncio.to_thread(worker.wake)
        await send_until_left(socket, lambda: send_clouds(socket, show.performers[performer]))

    @router.put("/api/lab/following")
    async def follow(choice: Following) -> list[str]:
        paths = [shelves.subject(name) for name in dict.fromkeys(choice.subjects)]
        files = [path.relative_to(show.folder.root).as_posix() for path in paths]
        async with following:
            await asyncio.to_thread(
                show.performer(choice.performer).follow, show.folder.root, files
            )
        return [path.stem for path in paths]

    @router.post("/api/lab/recording")
    async def record(slate: Slate) -> LabFile:
        if show.taping.recording:
            raise BunrakuError("A take is being recorded. Stop it first.")
        if not (status := show.performer(slate.performer).status()).rate:
            raise BunrakuError(
                f"No frames are coming. Connect to a stream. {status.message}".strip()
            )
        path, now = shelves.new_take(today(), slate.name, ".mcap"), datetime.datetime.now()
        began = (now.hour, now.minute, now.second, now.microsecond * 30 // 10**6)
        text = ":".join(f"{part:02}" for part in began)
        write_history(path, History(performer=slate.performer, began=began, timecode=text))
        show.taping.start(show.scene(), path)
        slated[:] = [path]
        show.broadcast.send_message(show.status())
        return LabFile(day=path.parent.name, name=path.name)

    @router.delete("/api/lab/recording")
    async def stop() -> LabFile | None:
        path = next(filter(is_running, slated), None)
        await asyncio.to_thread(show.taping.stop)
        show.broadcast.send_message(show.status())
        if path and not path.exists():
            history_path(path).unlink(missing_ok=True)
            raise BunrakuError(show.taping.problem)
        return path and LabFile(day=path.parent.name, name=path.name)

    @router.post("/api/lab/days/{day}/files")
    async def receive(day: str, name: str, request: Request) -> LabFile:
        given = PureWindowsPath(name)
        if (suffix := given.suffix.lower()) not in (kinds := TAKE_SUFFIXES + SUBJECT_SUFFIXES):
            raise BunrakuError(f"{given.name}: the Lab takes only {', '.join(kinds)}.")
        async with received(given, request.stream(), shelves.made(day)) as path:
            if suffix in SUBJECT_SUFFIXES:
                await worker.run("describe_subject", path)
                kept = path.rename(shelves.new_subject(path.stem, suffix))
                return LabFile(day=None, name=kept.stem)
            await worker.run("check_take", path)
            kept = path.rename(shelves.new_take(day, path.stem, suffix))
            return LabFile(day=day, name=kept.name)

    @router.post("/api/lab/subjects")
    async def calibrate(choice: SubjectChoice) -> SubjectSheet:
        take, output = shelves.take(choice.day, choice.take), shelves.new_subject(choice.name)
        sheet, warnings = await worker.run_warned(
            "calibrate", take, shelves.subjects(), output, bool(choice.rigid)
        )
        noticed = (known_history(take).warnings or {}) | {sheet.name: warnings}
        await worker.run("note_take", take, {"warnings": noticed})
        return _warned(sheet, warnings)

    @router.get("/api/lab/subjects/{name}")
    async def subject(name: str) -> SubjectSheet:
        sheet = await worker.run("describe_subject", shelves.subject(name))
        return _warned(sheet, await asyncio.to_thread(_warnings_of, name, shelves))

    return router


def _warned(sheet: SubjectSheet, warnings: list[str]) -> SubjectSheet:
    return sheet.model_copy(update={"findings": [*warnings, *sheet.findings]})


def _warnings_of(subject: str, shelves: Shelves) -> list[str]:
    """From the newest take that the subject was learnt from."""
    takes = (take for day in shelves.days() for take in shelves.takes(day)[::-1])
    noticed = (known_history(take).warnings or {} for take in takes)
    return next((each[subject] for each in noticed if subject in each), [])


def _listed(path: Path) -> LabTake:
    history = known_history(path)
    facts = history.model_dump(exclude={"edits"})
    return LabTake(name=path.name, edits=[edit.kind for edit in history.standing], **facts)

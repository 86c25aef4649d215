"""Recordings and dropped performances: listed, downloaded and exported."""

from __future__ import annotations

import asyncio
import contextlib
import functools
from pathlib import Path
from typing import Literal

from fastapi import APIRouter, Response

from ...capture.recording import take_performers, take_seconds
from ...capture.tracking import VIDEO_SUFFIXES, TrackingSettings
from ...mapping import Puppet
from ...mapping.casting import save_character
from ...motion import BunrakuError
from ..chores import run_command
from ..folder import safe_stem
from ..messages.control import TakeInfo
from ..show import Show
from .downloads import download, made_download

Format = Literal["c3d", "trc", "csv", "bvh", "glb", "npz"]


def routes(show: Show) -> APIRouter:
    router = APIRouter()

    @router.get("/api/takes")
    def takes() -> list[TakeInfo]:
        listed, live = [], show.taping.recording
        for path in show.folder.takes():
            with contextlib.suppress(OSError):
                listed += _describe(path, recording=bool(live and live.name == path.name))
        return sorted(listed, key=lambda take: -take.modified)

    @router.get("/api/takes/{name}")
    async def take(name: str) -> Response:
        if (recording := show.taping.recording) and recording.name == name:
            raise BunrakuError("This take is still being recorded. Stop it first.")
        return download(show.folder.take(name))

    @router.get("/api/takes/{name}/export")
    async def export(name: str, format: Format, character: int | None = None) -> Response:
        source = Path(show.folder.performance(name))
        stem = f"{show.folder.take(name).stem} {name.partition('.mcap#')[2]}".strip()
        watching = (
            each for each in show.performers.values() if each.take and each.take.spec == name
        )
        performer = next(watching, next(iter(show.performers.values())))
        is_video = source.suffix.lower() in VIDEO_SUFFIXES
        actors = [] if character is None else [show.cast[character].character]
        tracking = _flags(performer.tracking_for(actors)) if is_video else []
        if format not in ("glb", "npz") and (format != "bvh" or character is None):
            command = ("track", source, *tracking, "-o") if is_video else ("convert", source)
            return await made_download(
                f"{safe_stem(stem)}.{format}", lambda path: run_command(*command, path)
            )
        if character is None:
            raise BunrakuError(f"A .{format} is a character's performance. Add &character=ID.")
        actor = show.cast[character].character

        async def animate(path: Path) -> None:
            (folder := path.with_name("cast")).mkdir()
            kept = await asyncio.to_thread(save_character, actor, folder / safe_stem(actor.name))
            flags = [*tracking, f"--promptness={performer.promptness}"]
            kind = "--puppet" if isinstance(actor, Puppet) else "--character"
            await run_command("animate", source, kind, kept, *flags, "-o", path)

        return await made_download(f"{safe_stem(f'{stem} {actor.name}')}.{format}", animate)

    return router


def _describe(path: Path, *, recording: bool) -> list[TakeInfo]:
    """A take of several performers is listed once for each."""
    suffix, stat = path.suffix.lower(), path.stat()
    info = TakeInfo(
        name=path.name,
        kind="take" if suffix == ".mcap" else "video" if suffix in VIDEO_SUFFIXES else "motion",
        seconds=take_seconds(path) if suffix == ".mcap" else None,
        bytes=stat.st_size,
        modified=stat.st_mtime,
    )
    names = _performers(path, stat.st_mtime) if suffix == ".mcap" and not recording else []
    return [info.model_copy(update={"name": f"{path.name}#{each}"}) for each in names] or [info]


@functools.lru_cache(maxsize=4096)
def _performers(path: Path, _modified: float) -> list[str]:
    """What tells them apart, if there are several. It reads the whole take, so it is kept."""
    with contextlib.suppress(BunrakuError):
        if len(names := take_performers(path)) > 1:
            return list(
                names.values() if len(set(names.values())) == len(names) else map(str, names)
            )
    return []


def _flags(tracking: TrackingSettings) -> list[str]:
    flags = [
        f"--track={','.join(tracking.parts)}",
        "--mirror" if tracking.mirror else "--no-mirror",
    ]
    return [*flags, "--seated"] if tracking.seated else flags

"""A download that is made on request, in a folder that lasts until it has been sent."""

from __future__ import annotations

import tempfile
from collections.abc import Awaitable, Callable
from pathlib import Path

from fastapi.responses import FileResponse
from starlette.background import BackgroundTask
from starlette.exceptions import HTTPException
from starlette.types import Receive, Scope, Send


class _Download(FileResponse):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        folder = getattr(scope["app"].state, "folder", None)  # A relay has none.
        if folder and folder.leads_out(Path(self.path)):
            raise HTTPException(404, "That is a link out of the show's folder. Copy the file in.")
        await super().__call__(scope, receive, send)


async def made_download(name: str, make: Callable[[Path], Awaitable[object]]) -> FileResponse:
    """`make` writes the file, and may put others beside it."""
    scratch = tempfile.TemporaryDirectory(prefix="bunraku-")
    try:
        await make(path := Path(scratch.name, name))
    except BaseException:
        scratch.cleanup()
        raise
    return download(path, BackgroundTask(scratch.cleanup))


def download(path: Path, afterwards: BackgroundTask | None = None) -> FileResponse:
    kind = "application/octet-stream"
    return _Download(path, media_type=kind, filename=path.name, background=afterwards)

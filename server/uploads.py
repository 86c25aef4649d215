"""Files that a page sends, on their way into the show's folder."""

from __future__ import annotations

import asyncio
import contextlib
import tempfile
from collections.abc import AsyncIterable, AsyncIterator, Iterator
from pathlib import Path, PurePath

from ..motion import BunrakuError
from .folder import safe_stem


@contextlib.asynccontextmanager
async def received(
    given: PurePath, content: AsyncIterable[bytes], folder: Path
) -> AsyncIterator[Path]:
    """The file, alone in a hidden folder within `folder`. What is not moved out is deleted."""
    with keeping(given), tempfile.TemporaryDirectory(prefix=".", dir=folder) as scratch:
        await store_upload(content, path := Path(scratch, safe_name(given)))
        yield path


async def store_upload(content: AsyncIterable[bytes], path: Path) -> None:
    """The Limiter bounds a request's stream, by raising from within it."""
    with path.open("wb") as file:
        async for chunk in content:
            await asyncio.to_thread(file.write, chunk)


@contextlib.contextmanager
def keeping(given: PurePath) -> Iterator[None]:
    """Tell of the disk's refusals by the name that the sender knows."""
    try:
        yield
    except OSError as error:
        raise BunrakuError(f"{given.name}: cannot be kept ({error.strerror}).") from None


def safe_name(given: PurePath) -> str:
    return safe_stem(given.stem) + given.suffix.lower()

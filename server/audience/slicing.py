"""A large file from memory. Sent whole, it would be copied for each viewer of a crowd."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Mapping

from starlette.responses import StreamingResponse

SLICE_BYTES = 65_536
FOREVER = "public, max-age=31536000, immutable"  # For a file that is named by its hash.


def sliced(content: bytes, headers: Mapping[str, str]) -> StreamingResponse:
    async def slices() -> AsyncIterator[bytes]:
        for start in range(0, len(content), SLICE_BYTES):
            yield content[start : start + SLICE_BYTES]
            await asyncio.sleep(0)  # Frames go first.

    told = {**headers, "Content-Length": str(len(content))}
    return StreamingResponse(slices(), 200, told, "application/octet-stream")

"""Hold requests and sockets to their limits. What a viewer is sent never passes through here."""

from __future__ import annotations

import asyncio
import math
from collections import Counter

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..audience.pacing import Allowance
from ..metrics.refusals import Reason, refusals
from .limits import Allowances, Limits

TRY_AGAIN_LATER = 1013
SHORTEST_NAP_S = 0.005
FULL = "The show is full. This page gets in by itself when somebody leaves."
CROWDED = "Too many viewers watch from this address. Close some of their pages."
HURRIED = "Too many requests come from this address. Wait a moment."

_IN_CONTROL = "bunraku.in_control"


def grant_control(scope: Scope) -> None:
    scope[_IN_CONTROL] = True


def in_control(scope: Scope) -> bool:
    """Whether the door found that this is the owner, or somebody with the token."""
    return _IN_CONTROL in scope


def refuse(reason: Reason, status: int, detail: str, wait_s: float = 0.0) -> Response:
    refusals[reason] += 1
    headers = {"Retry-After": str(math.ceil(wait_s))} if wait_s else None
    return JSONResponse({"detail": detail}, status, headers)


class Limiter:
    """ASGI middleware. No crowd shuts out those in control: only sizes and pushing bind them."""

    def __init__(self, app: ASGIApp, limits: Limits) -> None:
        self._app, self._limits = app, limits
        self._requests = Allowances(limits.requests)
        self._viewers = 0
        self._viewers_at: Counter[str | None] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        address = None if in_control(scope) else self._limits.asker(scope)
        if address:
            if wait_s := (allowance := self._requests[address]).wait_s():
                return await refuse("request_rate", 429, HURRIED, wait_s)(scope, receive, send)
            allowance.spend()
        if scope["type"] == "http":
            await self._request(scope, receive, send)
        elif scope["path"].startswith("/ws/push/"):
            await self._app(scope, _paced(receive, self._limits), send)
        elif in_control(scope):
            await self._app(scope, receive, send)
        else:
            await self._viewer(scope, receive, send, address)

    async def _request(self, scope: Scope, receive: Receive, send: Send) -> None:
        limits, is_upload = self._limits, scope["path"].endswith(("/files", "/statistics"))
        most = limits.upload_bytes if is_upload else limits.body_bytes
        too_large = f"The {'file' if is_upload else 'body'} is over the limit of {most / 1e6:g} MB."
        declared = Headers(scope=scope).get("content-length", "")
        if declared.isdecimal() and float(declared) > most:
            return await refuse("too_large", 413, too_large)(scope, receive, send)
        now = asyncio.get_running_loop().time
        size, deadline, is_whole = 0, now() + limits.body_s, False

        async def bounded() -> Message:
            nonlocal size, is_whole
            if is_whole:  # From here on the app only listens for the client's leaving.
                return await receive()
            try:  # An upload may take as long as it likes, while it keeps coming.
                async with asyncio.timeout_at(now() + limits.body_s if is_upload else deadline):
                    message = await receive()
            except TimeoutError:
                refusals["too_slow"] += 1
                raise HTTPException(408, "The body stopped coming. Send it again.") from None
            size, is_whole = size + len(message.get("body", b"")), not message.get("more_body")
            if size > most:
                refusals["too_large"] += 1
                raise HTTPException(413, too_large)
            return message

        await self._app(scope, bounded, send)

    async def _viewer(
        self, scope: Scope, receive: Receive, send: Send, address: str | None
    ) -> None:
        crowded = address and self._viewers_at[address] >= self._limits.viewers_an_address
        if crowded or self._viewers >= self._limits.viewers:
            refusals["connections"] += 1
            await receive()
            await send({"type": "websocket.accept"})  # A page can read no refused handshake.
            reason = CROWDED if crowded else FULL
            await send({"type": "websocket.close", "code": TRY_AGAIN_LATER, "reason": reason})
            return
        self._viewers += 1
        self._viewers_at[address] += 1
        try:
            await self._app(scope, receive, send)
        finally:
            self._viewers -= 1
            self._viewers_at[address] -= 1
            if not self._viewers_at[address]:
                del self._viewers_at[address]


def _paced(receive: Receive, limits: Limits) -> Receive:
    """Past its rate a socket is read more slowly, which holds its sender back and loses nothing."""
    messages, size = Allowance(limits.pushed_messages), Allowance(limits.pushed_bytes)

    async def paced() -> Message:
        if (wait_s := max(messages.wait_s(), size.wait_s())) > SHORTEST_NAP_S:
            await asyncio.sleep(wait_s)
        message = await receive()
        messages.spend()
        size.spend(len(message.get("text") or message.get("bytes") or ""))
        return message

    return paced

"""The web application of a show."""

from __future__ import annotations

from collections.abc import Callable

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.requests import ClientDisconnect, HTTPConnection

from ..motion import BunrakuError
from .access.discretion import discreet
from .access.limiter import in_control
from .cast import NotInShowError
from .pages import add_pages
from .routes import (
    actions,
    cast,
    graphs,
    lab,
    league,
    library,
    match,
    metrics,
    performers,
    stadium,
    stage,
    studio,
    takes,
    volume,
)
from .show import Show

# The folders that these routes read without the show folder's own listing.
WALKED = {lab: ("lab",), library: ("library", "takes"), graphs: ("graphs",)}


def create_app(show: Show) -> FastAPI:
    # FastAPI's own documentation pages would load from a CDN.
    app = FastAPI(openapi_url=None, lifespan=lambda _: show.running())
    app.state.folder = show.folder
    for subject in (
        stage,  # First, since a crowd's sockets are matched against each route in turn.
        actions,
        cast,
        graphs,
        lab,
        league,
        library,
        match,
        metrics,
        performers,
        stadium,
        studio,
        takes,
        volume,
    ):
        guards = [Depends(_links_guard(show, WALKED[subject]))] if subject in WALKED else []
        app.include_router(subject.routes(show), dependencies=guards)
    add_pages(app)

    @app.exception_handler(BunrakuError)
    async def explain(request: Request, error: BunrakuError) -> Response:
        status = 404 if isinstance(error, NotInShowError) else 400
        detail = str(error) if in_control(request.scope) else discreet(str(error))
        return JSONResponse({"detail": detail.encode(errors="replace").decode()}, status)

    @app.exception_handler(ClientDisconnect)
    async def explain_cut(_request: Request, _error: ClientDisconnect) -> Response:
        return JSONResponse({"detail": "The upload was cut off. Drop the file again."}, 400)

    @app.exception_handler(RequestValidationError)
    async def explain_request(_: Request, error: RequestValidationError) -> Response:
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"][1:])) or "the body"
        return JSONResponse({"detail": f"In {where}: {fault['msg']}."}, 422)

    @app.get("/health")
    async def health() -> dict[str, str]:
        return {"status": "ok"}

    return app


def _links_guard(show: Show, parts: tuple[str, ...]) -> Callable[[HTTPConnection], None]:
    def guard(request: HTTPConnection) -> None:
        if request.scope["type"] == "http":  # Their sockets read no files.
            show.folder.refuse_links_out(*parts)

    return guard

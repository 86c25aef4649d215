"""The web application of a show."""

from __future__ import annotations

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.requests import ClientDisconnect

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
    studio,
    takes,
    volume,
)
from .show import Show
from .sockets import socket_routes


def create_app(show: Show) -> FastAPI:
    # FastAPI's own documentation pages would load from a CDN.
    app = FastAPI(openapi_url=None, lifespan=lambda _: show.running())
    app.state.folder = show.folder
    app.include_router(socket_routes(show))
    for subject in (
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
        app.include_router(subject.routes(show))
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

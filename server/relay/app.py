"""The web application of a relay. It only shows: no route changes anything."""

from __future__ import annotations

from collections.abc import Collection

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.responses import JSONResponse, RedirectResponse

from ..access.door import Door
from ..access.limits import Limits
from ..audience.slicing import FOREVER, sliced
from ..audience.sockets import match_route, view_route
from ..metrics import Meters
from ..pages import add_pages
from .broker import Broker
from .mirror import NOTICES, Mirror

LIMITS = Limits(private_proxies=True)
METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"]


def relay_app(broker: Broker, names: Collection[str]) -> FastAPI:
    """`names` are what a request's Host may say, besides loopback's."""
    mirror = Mirror(broker)
    app = FastAPI(openapi_url=None, lifespan=lambda _: mirror.running())
    app.include_router(view_route(mirror.broadcast, mirror.greeting))
    app.include_router(match_route(mirror.tape))
    meters = Meters(mirror.broadcast)
    meters.match_viewers = mirror.tape.viewers
    app.include_router(meters.routes())

    @app.get("/health")
    async def health() -> Response:
        if (state := mirror.state) == "ok":
            return JSONResponse({"status": state})
        return JSONResponse({"status": state, "detail": NOTICES[state]}, 503)

    @app.api_route("/", methods=["GET", "HEAD"])
    async def front(request: Request) -> Response:
        matchday = mirror.on_air.featured or mirror.on_air.state in ("warming", "live")
        query = f"?{request.url.query}" if request.url.query else ""
        return RedirectResponse(("/match" if matchday else "/view") + query)

    @app.get("/shapes/{name}")
    @app.get("/stadium/{name:path}")
    @app.get("/matches/{name}")
    async def file(request: Request) -> Response:
        path = request.scope["path"]
        if (found := await mirror.file(path)) is None:
            if mirror.expects(path):
                raise HTTPException(503, "This file has not reached the relay yet. Try again.")
            raise HTTPException(404, "This relay has no such file.")
        entry, content = found
        keeping = FOREVER if path.startswith("/shapes/") else "no-cache"
        headers = {"Cache-Control": keeping, "ETag": f'"{entry.sha256}"'}
        if headers["ETag"] in request.headers.get("if-none-match", ""):
            return Response(None, 304, headers)
        return sliced(content, headers)

    @app.get("/leagues/{_:path}")
    async def leagues() -> Response:
        raise HTTPException(404, "Leagues are at the show's own address, and not on a relay.")

    @app.api_route("/api/{_:path}", methods=METHODS)
    async def control() -> Response:
        """By this status the pages know to hide their controls."""
        raise HTTPException(401, "A relay can only be watched.", {"WWW-Authenticate": "Bearer"})

    add_pages(app)
    app.add_middleware(Door, frozenset(names), limits=LIMITS)
    return app

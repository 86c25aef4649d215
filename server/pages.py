"""The web client's files."""

from __future__ import annotations

from pathlib import Path

from fastapi import FastAPI, Response
from fastapi.responses import FileResponse, PlainTextResponse
from fastapi.staticfiles import StaticFiles

STATIC = Path(__file__).with_name("static")
PAGES = ("/", "/studio", "/lab", "/library", "/graphs", "/match", "/league", "/camera", "/view")
PAGE_HEADERS = {
    "Cache-Control": "no-cache",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


def add_pages(app: FastAPI) -> None:
    async def page() -> Response:
        if not (STATIC / "index.html").is_file():
            return PlainTextResponse("The web client is not built. Run: python3 dev.py demo", 503)
        return FileResponse(STATIC / "index.html", headers=PAGE_HEADERS)

    for path in PAGES:
        app.add_api_route(path, page, methods=["GET", "HEAD"])
    app.mount("/assets", StaticFiles(directory=STATIC / "assets", check_dir=False))

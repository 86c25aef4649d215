"""The addresses to hand to other devices, on the page and in the terminal."""

from __future__ import annotations

import io
import os
from collections.abc import Callable
from typing import TextIO
from urllib.parse import urlencode

from fastapi import APIRouter, HTTPException, Response

from ..messages.control import Link, Links
from ..messages.stage import Scene
from .entrance import Entrance

AUTHORITY_PATH = "/certificate.cer"
WHITE_ON_BLACK, PLAIN = "\x1b[97;40m", "\x1b[0m"


def link_routes(entrance: Entrance | None, scene: Callable[[], Scene]) -> APIRouter:
    routes = APIRouter()

    @routes.get("/api/links")
    async def links(response: Response, performer: int | None = None) -> Links:
        response.headers["Cache-Control"] = "no-store"
        urls = _urls(entrance, scene(), performer) if entrance else {}
        return Links(**{name: _link(urls.get(name)) for name in Links.model_fields})

    @routes.get(AUTHORITY_PATH)
    async def authority() -> Response:
        if not entrance:
            raise HTTPException(404, "There is a certificate only with --lan or --host.")
        return Response(entrance.authority, media_type="application/x-x509-ca-cert")

    return routes


def print_invitation(entrance: Entrance, scene: Scene, out: TextIO) -> None:
    urls = _urls(entrance, scene)
    first = next(iter(urls))
    purpose = "make it the camera" if first == "camera" else "control the show"
    lines = [f"Scan this with a phone on the same network to {purpose}:"]
    lines += _qr_lines(urls[first], out)
    lines += [f"  {name.capitalize():8} {url}" for name, url in urls.items()]
    if others := entrance.urls[1:]:
        lines.append(f"  Also at  {'  '.join(others)}")
    lines.append("Whoever has a link with the token controls the show. The view link only watches.")
    lines.append("A browser warns once that this machine made its own certificate: go on past it.")
    print("\n".join(lines), end="\n\n", file=out)


def _urls(entrance: Entrance, scene: Scene, whose: int | None = None) -> dict[str, str]:
    """The camera is that of the performer `whose`, or of the first who has a push source."""
    base, token = entrance.urls[0], entrance.token
    urls = {"control": f"{base}/?token={token}", "view": f"{base}/view"}
    for performer in scene.performers:
        kind, _, name = performer.source.partition(":")
        if kind == "push" and name and whose in (None, performer.id):
            return {"camera": f"{base}/camera?{urlencode({'name': name, 'token': token})}", **urls}
    return urls


def _link(url: str | None) -> Link | None:
    if url is None:
        return None
    import segno

    return Link(url=url, qr=segno.make_qr(url).svg_data_uri(scale=6, light="#fff"))


def _qr_lines(url: str, out: TextIO) -> list[str]:
    import segno

    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, compact=True, border=2)
    try:
        drawing.getvalue().encode(out.encoding or "utf-8")
    except UnicodeEncodeError:
        return ["(This terminal cannot draw the QR code. The app shows it too.)"]
    lines = drawing.getvalue().splitlines()
    if out.isatty() and os.name != "nt":  # A light theme would show the code's negative.
        return [f"{WHITE_ON_BLACK}{line}{PLAIN}" for line in lines]
    return lines

"""Who may do what: other sites' pages nothing, strangers only watch, the owner everything."""

from __future__ import annotations

import hmac
import re
from urllib.parse import urlencode

from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from .access.links import AUTHORITY_PATH
from .pages import PAGES

LOOPBACK_NAMES = frozenset({"localhost", "127.0.0.1", "[::1]"})
COOKIE = "__Host-bunraku"
COOKIE_LIFE_S = 400 * 24 * 3600  # The longest that browsers keep one.

# All that a stranger may ask for. A route that is not named here needs the token.
OPEN_PATHS = frozenset({*PAGES, "/health", "/api/scene", AUTHORITY_PATH})
OPEN_FOLDERS = ("/assets/", "/shapes/", "/stadium/", "/matches/", "/leagues/")
OPEN_SOCKETS = frozenset({"/ws/view", "/ws/match"})
# These ask for a coach's secret themselves, in place of the token.
COACH_ROUTES = frozenset({("GET", "/coach"), ("POST", "/coach/preview"), ("PUT", "/coach/orders")})

NEEDS_TOKEN = "This device may only watch. To control the show, scan its QR code or send its token."
WRONG_TOKEN = "This link's token is not the show's. Scan the QR code that the server shows now."
PROXIED = "Through a proxy, control needs the token that `bunraku serve --lan` prints."

_AUTHORITY = re.compile(r"(\[[0-9a-f:.]+\]|[a-z0-9._-]+)(:[0-9]{1,5})?")
_PROXY_HEADER = re.compile(r"via|.*(forwarded|real-ip|client-ip|connecting-ip).*|x-original-.*")


def refusal(host: str | None, origin: str | None, names: frozenset[str]) -> str | None:
    """Why a request with these headers is refused, or None.

    A foreign Host is how DNS rebinding shows. Programs other than browsers send no Origin.
    """
    authority = _AUTHORITY.fullmatch((host or "").lower())
    if not authority or authority[1] not in names:
        return "This server does not answer to that name. Use an address that it printed."
    own_origins = (f"http://{authority[0]}", f"https://{authority[0]}")
    if origin is not None and origin.lower() not in own_origins:
        return "Pages of other sites may not use this server."
    return None


class Door:
    """ASGI middleware for pages and sockets alike: 403 to other sites, 401 for want of the token.

    Args:
        names: What Host may say, besides loopback's names.
        token: Without one, nobody but the owner has control.
    """

    def __init__(
        self, app: ASGIApp, names: frozenset[str] = frozenset(), token: str | None = None
    ) -> None:
        self._app, self._names, self._token = app, names | LOOPBACK_NAMES, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = None if scope["type"] == "lifespan" else self._answer(HTTPConnection(scope))
        await (answer or self._app)(scope, receive, send)

    def _answer(self, request: HTTPConnection) -> Response | None:
        """What to answer in place of the app, if anything."""
        headers, scope = request.headers, request.scope
        if reason := refusal(headers.get("host"), headers.get("origin"), self._names):
            return JSONResponse({"detail": reason}, 403)
        if not (_only_watches(scope) or (scope.get("method"), scope["path"]) in COACH_ROUTES):
            if _is_owner(request) or self._has_token(request):
                return None
            return _unauthorised(NEEDS_TOKEN if _is_secure(scope) else PROXIED)
        if scope["path"] in PAGES and "token" in request.query_params:
            return self._trade_for_cookie(request)
        return None

    def _has_token(self, request: HTTPConnection) -> bool:
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        offers = [request.cookies.get(COOKIE), request.query_params.get("token")]
        offers.append(bearer.strip() if scheme.lower() == "bearer" else None)
        return any(self._is_token(offer) for offer in offers)

    def _is_token(self, offer: str | None) -> bool:
        if not offer or not self._token:
            return False
        return hmac.compare_digest(offer.encode(errors="replace"), self._token.encode())

    def _trade_for_cookie(self, request: HTTPConnection) -> Response:
        """Take the token out of the address, where a stream or a bookmark would show it."""
        if not (_is_owner(request) or self._has_token(request)):
            return _unauthorised(WRONG_TOKEN)
        rest = urlencode(
            [pair for pair in request.query_params.multi_items() if pair[0] != "token"]
        )
        address = request.scope["path"] + (f"?{rest}" if rest else "")
        response = RedirectResponse(address, 303, {"Cache-Control": "no-store"})
        if self._is_token(token := request.query_params["token"]):
            response.set_cookie(
                COOKIE, token, COOKIE_LIFE_S, secure=True, httponly=True, samesite="strict"
            )
        return response


def _only_watches(scope: Scope) -> bool:
    path = scope["path"]
    if scope["type"] == "websocket":
        return path in OPEN_SOCKETS
    return scope["method"] in ("GET", "HEAD") and (
        path in OPEN_PATHS or path.startswith(OPEN_FOLDERS)
    )


def _is_secure(scope: Scope) -> bool:
    return scope["scheme"] in ("https", "wss")


def _is_owner(request: HTTPConnection) -> bool:
    """Whether a program on this machine asks for itself, and not as a proxy for somebody else."""
    scope = request.scope
    return (
        not _is_secure(scope)
        and request.client is not None
        and request.client.host == "127.0.0.1"
        and not refusal(request.headers.get("host"), None, LOOPBACK_NAMES)
        and scope.get("http_version") != "1.0"  # How a bare nginx proxy_pass shows.
        and not any(_PROXY_HEADER.fullmatch(name) for name in request.headers)
    )


def _unauthorised(detail: str) -> Response:
    return JSONResponse({"detail": detail}, 401, {"WWW-Authenticate": "Bearer"})

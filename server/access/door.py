"""Who may do what: other sites' pages nothing, strangers only watch, the owner everything."""

from __future__ import annotations

import hmac
import re
from collections import deque
from urllib.parse import urlencode

from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..metrics import refusals
from ..pages import PAGES
from .limiter import Limiter, grant_control, refuse
from .limits import Allowances, Limits
from .links import AUTHORITY_PATH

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
PROXIED = "Through a proxy, control needs the token that `bunraku serve --public` prints."
GUESSING = "Too many wrong links or tokens came from this address. Wait a minute."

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
        limits: For all that is let in. By default a door without a token trusts a proxy at any
            private address: it is a relay's, or else nothing but loopback reaches it.
    """

    def __init__(
        self,
        app: ASGIApp,
        names: frozenset[str] = frozenset(),
        token: str | None = None,
        limits: Limits | None = None,
    ) -> None:
        limits = limits or Limits(private_proxies=token is None)
        self._app, self._names, self._token = Limiter(app, limits), names | LOOPBACK_NAMES, token
        self._limits, self._tries = limits, Allowances(limits.wrong_secrets)
        self._known_wrong: deque[int] = deque(maxlen=1000)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        request = HTTPConnection(scope)
        if not (answer := self._answer(request)) and _is_coaching(scope):
            send = self._noting_wrong_secret(request, send)
        await (answer or self._app)(scope, receive, send)

    def _answer(self, request: HTTPConnection) -> Response | None:
        """What to answer in place of the app, if anything."""
        headers, scope = request.headers, request.scope
        if reason := refusal(headers.get("host"), headers.get("origin"), self._names):
            return refuse("other_site", 403, reason)
        is_owner, offers = _is_owner(request), _offers(request)
        trades = scope["path"] in PAGES and "token" in request.query_params
        needs_token = trades or not (_only_watches(scope) or _is_coaching(scope))
        wait_s = 0.0 if is_owner else self._tries[self._address(scope)].wait_s()
        if wait_s and ((offers and needs_token) or _is_coaching(scope)):
            return refuse("wrong_secret", 429, GUESSING, wait_s)
        if is_owner or (not wait_s and any(map(self._is_token, offers))):
            grant_control(scope)
            return self._trade_for_cookie(request) if trades else None
        if offers and not wait_s:
            self._note_wrong(scope, *offers)
        if not needs_token:
            return None
        refusals["wrong_secret" if offers else "token"] += 1
        detail = WRONG_TOKEN if trades else NEEDS_TOKEN if _is_secure(scope) else PROXIED
        return JSONResponse({"detail": detail}, 401, {"WWW-Authenticate": "Bearer"})

    def _address(self, scope: Scope) -> str:
        """All who come through a proxy that names nobody share their tries."""
        return self._limits.asker(scope) or ""

    def _note_wrong(self, scope: Scope, *secrets: str) -> None:
        """A phone that keeps sending yesterday's token is not guessing, so each counts once."""
        address = self._address(scope)
        for secret in secrets:
            if (known := hash((address, secret))) not in self._known_wrong:
                self._known_wrong.append(known)
                self._tries[address].spend()

    def _noting_wrong_secret(self, request: HTTPConnection, send: Send) -> Send:
        async def noting(message: Message) -> None:
            if message.get("status") == 403 and not _is_owner(request):
                refusals["wrong_secret"] += 1
                self._note_wrong(request.scope, request.headers.get("x-coach-secret", ""))
            await send(message)

        return noting

    def _is_token(self, offer: str | None) -> bool:
        if not offer or not self._token:
            return False
        return hmac.compare_digest(offer.encode(errors="replace"), self._token.encode())

    def _trade_for_cookie(self, request: HTTPConnection) -> Response:
        """Take the token out of the address, where a stream or a bookmark would show it."""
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


def _offers(request: HTTPConnection) -> list[str]:
    """All that the request sends as a token."""
    scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
    offers = [request.cookies.get(COOKIE), request.query_params.get("token")]
    offers.append(bearer.strip() if scheme.lower() == "bearer" else None)
    return [offer for offer in offers if offer]


def _is_coaching(scope: Scope) -> bool:
    return (scope.get("method"), scope["path"]) in COACH_ROUTES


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

"""The door's rules, on requests that never touch a socket."""

import asyncio
import itertools
import json
import re
import time
from http.cookies import SimpleCookie
from types import SimpleNamespace

import pytest
from fastapi.routing import iter_route_contexts
from hypothesis import given
from hypothesis import strategies as st
from starlette.responses import Response

from bunraku.server.access.door import COOKIE, Door
from bunraku.server.access.entrance import Entrance
from bunraku.server.audience import pacing
from bunraku.server.pages import PAGES
from bunraku.server.serving import guarded_app
from bunraku.server.show import Show

TOKEN = "0123456789abcdef" * 2
LAN = "192.0.2.7"  # Only ever text in a header.
PHONE = {"secure": True, "client": "192.0.2.8", "host": f"{LAN}:8765"}
LET_IN = 204
METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "TRACE", "WS"}


def door(answer=LET_IN):
    return Door(Response(status_code=answer), frozenset({LAN}), TOKEN)


DOOR = door()


def ask(target, method="GET", *, app=DOOR, secure=False, client="127.0.0.1", http="1.1", **headers):
    """The status, headers and body of the answer. The method WS opens a WebSocket."""
    path, _, query = target.partition("?")
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    fields = {"host": "127.0.0.1:8765"} | named
    scope = {
        "type": "websocket" if method == "WS" else "http",
        "scheme": ("ws" if method == "WS" else "http") + "s" * secure,
        "http_version": http,
        "method": method,
        "path": path,
        "query_string": query.encode(),
        "client": (client, 50000),
        "headers": [(name.encode(), text.encode()) for name, text in fields.items() if text],
    }
    sent = []

    async def send(message):
        sent.append(message)

    asyncio.run(app(scope, None, send))
    answered = {name.decode(): value.decode() for name, value in sent[0]["headers"]}
    return sent[0]["status"], answered, sent[1]["body"]


def status(*words, **options):
    return ask(*words, **options)[0]


@pytest.mark.parametrize("host", ["127.0.0.1:8765", "localhost:9000", "LOCALHOST", "[::1]:8765"])
def test_the_owner_needs_no_token(host):
    assert status("/api/links", host=host) == LET_IN
    assert status("/ws/push/me", "WS", host=host, origin=f"http://{host}") == LET_IN


@pytest.mark.parametrize("method", ["GET", "POST", "WS"])
@pytest.mark.parametrize(
    "headers",
    [
        {"host": None},
        {"host": "elsewhere.example"},
        {"host": "127.0.0.1.elsewhere.example:8765"},
        {"host": "localhost:8765@elsewhere.example"},
        {"origin": "http://elsewhere.example"},
        {"origin": "http://127.0.0.1:3000"},
        {"origin": "null"},
    ],
    ids=str,
)
def test_other_sites_are_refused_even_with_the_token(method, headers):
    for who in ({}, PHONE):
        assert status(f"/view?token={TOKEN}", method, **who | headers) == 403


@pytest.mark.parametrize(
    "signs",
    [
        {"x_forwarded_for": "127.0.0.1"},
        {"x_forwarded_proto": "https"},
        {"forwarded": "for=192.0.2.8"},
        {"x_real_ip": "192.0.2.8"},
        {"cf_connecting_ip": "192.0.2.8"},
        {"via": "1.1 proxy"},
        {"http": "1.0"},
        {"host": LAN},
        {"secure": True},
        {"client": "192.0.2.8"},
    ],
    ids=str,
)
def test_a_proxy_on_loopback_does_not_make_its_guests_the_owner(signs):
    assert status("/api/links", **signs) == 401
    assert status("/view", **signs) == LET_IN
    assert status("/api/links", authorization=f"Bearer {TOKEN}", **signs) == LET_IN


@pytest.mark.parametrize("offer", ["", "None"])
def test_a_server_without_a_token_takes_none(offer):
    door = Door(Response(status_code=LET_IN))
    assert status(f"/api/links?token={offer}", app=door, via="1.1 proxy") == 401


@pytest.mark.parametrize("method", ["GET", "DELETE", "WS"])
def test_the_token_may_come_in_a_header_a_cookie_or_the_address(method):
    assert status("/new", method, authorization=f"bearer {TOKEN}", **PHONE) == LET_IN
    assert status("/new", method, cookie=f"a=b; {COOKIE}={TOKEN}", **PHONE) == LET_IN
    assert status(f"/new?token={TOKEN}", method, cookie=f"{COOKIE}=old", **PHONE) == LET_IN
    code, headers, body = ask("/new", method, **PHONE)
    assert (code, headers["www-authenticate"]) == (401, "Bearer")
    assert "may only watch" in json.loads(body)["detail"]


@given(st.text() | st.sampled_from([TOKEN[:-1], TOKEN + "0", TOKEN.upper(), "%ff"]))
def test_nothing_else_passes_for_the_token(offer):
    offers = {"authorization": f"Bearer {offer}", "cookie": f"{COOKIE}={offer}"}
    assert status(f"/api/links?token={offer}", app=door(), **offers, **PHONE) == 401


def test_a_page_trades_the_token_in_its_address_for_a_cookie():
    code, headers, _ = ask(f"/view?name=a%26b&token={TOKEN}&transparent=1", **PHONE)
    assert (code, headers["location"]) == (303, "/view?name=a%26b&transparent=1")
    cookie = SimpleCookie(headers["set-cookie"])[COOKIE]
    assert (cookie.value, cookie["samesite"], cookie["path"]) == (TOKEN, "strict", "/")
    assert cookie["httponly"] and cookie["secure"] and int(cookie["max-age"]) > 86400


def test_an_old_link_says_so_and_spoils_no_good_cookie():
    code, _, body = ask("/?token=old", **PHONE)
    assert code == 401
    assert "Scan the QR code" in json.loads(body)["detail"]
    code, headers, _ = ask("/?token=old", cookie=f"{COOKIE}={TOKEN}", **PHONE)
    assert (code, headers["location"], headers.get("set-cookie")) == (303, "/", None)


def test_guessing_is_stopped_but_watching_and_other_addresses_go_on(monkeypatch):
    phone, right = PHONE | {"app": door()}, f"/api/links?token={TOKEN}"
    assert {status("/api/links?token=yesterday", **phone) for _ in range(30)} == {401}
    assert [status(f"/api/links?token={n}", **phone) for n in range(11)] == [401] * 9 + [429] * 2
    code, headers, _ = ask(right, **phone)
    assert (code, headers["retry-after"]) == (429, "6")
    assert status("/ws/view", "WS", cookie=f"{COOKIE}={TOKEN}", **phone) == LET_IN
    assert status(right, **phone | {"client": "192.0.2.9"}) == LET_IN
    assert status(right, app=phone["app"]) == LET_IN
    later = SimpleNamespace(monotonic=lambda: time.monotonic() + 6)
    monkeypatch.setattr(pacing, "time", later)
    assert status(right, **phone) == LET_IN


def test_guessing_a_coachs_secret_is_stopped_too():
    phone = PHONE | {"app": door(403)}
    answers = [status("/coach", x_coach_secret=str(n), **phone) for n in range(12)]
    assert answers == [403] * 10 + [429] * 2


def test_every_route_of_the_app_but_those_for_watching_needs_the_token(tmp_path, monkeypatch):
    monkeypatch.setenv("BUNRAKU_HOME", str(tmp_path))
    app = guarded_app(Show(), Entrance((), frozenset({LAN}), TOKEN, b"", None))
    routes = {
        (method, re.sub(r"\{.*?\}", "0", route.path))
        for route in iter_route_contexts(app.routes)
        for method in route.methods or (["WS"] if route.endpoint else ["GET", "POST", "WS"])
    }
    assert {
        ("WS", "/ws/push/0"),
        ("GET", "/api/links"),
        ("GET", "/metrics"),
        ("WS", "/ws/view"),
    } <= routes
    watching = {("WS", "/ws/view")} | {
        (method, path)
        for method in ("GET", "HEAD")
        for path in (*PAGES, "/health", "/api/scene", "/shapes/0", "/certificate.cer")
    }
    watching |= {("GET", "/stadium/0"), ("GET", "/stadium/heads/0")}
    watching |= {("WS", "/ws/match"), ("GET", "/matches/0")}
    leagues = ("", "guide", "0", "competitions/0", "clubs/0", "logs/0.match")
    watching |= {("GET", f"/leagues/{path}") for path in leagues}
    coaching = {("GET", "/coach"), ("POST", "/coach/preview"), ("PUT", "/coach/orders")}
    for method, path in coaching:
        assert status(path, method, **PHONE) == LET_IN, path
        assert status(path, "DELETE", **PHONE) == status(path, "WS", **PHONE) == 401, path
    for method, path in routes - watching - coaching:
        assert status(path, method, app=app, **PHONE) == 401, (method, path)
        assert status(path, method, app=app, via="1.1 proxy") == 401, (method, path)
    reading = {"GET", "HEAD", "WS"}
    for path, method in itertools.product({path for _, path in routes}, METHODS - reading):
        if (method, path) not in coaching:
            assert status(path, method, app=app, **PHONE) == 401, (method, path)
    for method, path in watching | {("GET", "/assets/index.js")}:
        assert status(path, method, **PHONE) == LET_IN, (method, path)
        assert status(path, "POST", **PHONE) == 401, path

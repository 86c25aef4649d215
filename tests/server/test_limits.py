"""The limits, made small, on a real server in this process. Addresses are only text in headers."""

import contextlib
import json
import os
import socket
import threading
import time
from types import SimpleNamespace

import httpx
import pytest
import uvicorn
from fastapi import Response
from fastapi.routing import iter_route_contexts
from small_show import PATIENCE_S, link, push
from websockets.exceptions import ConnectionClosed, InvalidStatus

from bunraku.capture import read_take
from bunraku.capture.sources import Push
from bunraku.capture.tracking import TrackingSettings
from bunraku.server.access import limits
from bunraku.server.access.connections import bounded_http
from bunraku.server.access.door import Door
from bunraku.server.access.limits import Allowances, Limits
from bunraku.server.app import create_app
from bunraku.server.audience.pacing import Allowance, Rate
from bunraku.server.audience.socket_limits import BoundedSocket
from bunraku.server.folder import ShowFolder
from bunraku.server.metrics import refusals
from bunraku.server.performing.feed import Feed
from bunraku.server.show import Show

SMALL = Limits(
    upload_bytes=200_000,
    body_bytes=1000,
    viewers=3,
    viewers_an_address=2,
    requests=Rate(0.01, burst=5),
    pushed_messages=Rate(1000, burst=50),
    head_s=0.5,
    body_s=0.5,
    unread_s=0.2,
)
UPLOADS = {
    "/api/files": "name=a.c3d",
    "/api/graphs/files": "name=a.c3d",
    "/api/lab/days/{day}/files": "name=a.c3d",
    "/api/library/files": "file=a.c3d",
    "/api/leagues/statistics": "file=a.csv",
    "/api/volume/files": "name=a.csv",
}


@contextlib.contextmanager
def served(app, bounds):
    config = uvicorn.Config(
        app, http=bounded_http(bounds), ws=BoundedSocket, proxy_headers=False, log_config=None
    )
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(config)
        (thread := threading.Thread(target=server.run, args=[[listener]], daemon=True)).start()
        until(lambda: server.started)
        try:
            yield listener.getsockname()[1], server.server_state.connections
        finally:
            server.should_exit = True
            thread.join(PATIENCE_S)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    show = Show(ShowFolder(tmp_path_factory.mktemp("show")))
    show.add_performer("Ann", Feed("push:me", Push("me")), TrackingSettings())
    app = create_app(show)
    app.add_api_route("/large", lambda: Response(bytes(20_000_000)))
    with (
        served(Door(app, limits=SMALL), SMALL) as (port, _),
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as client,
    ):
        yield SimpleNamespace(show=show, app=app, port=port, client=client)


def until(condition):
    end = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.005)


def call(port, text="", source="127.0.0.1"):
    bare = socket.create_connection(("127.0.0.1", port), PATIENCE_S, (source, 0))
    bare.sendall(text.encode())
    return bare


def head(target, field):
    return f"{target} HTTP/1.1\r\nHost: localhost\r\n{field}\r\n\r\n"


def code(bare):
    with bare:
        return int(bare.recv(4096).split()[1])


def files(site):
    """Unlike rglob, os.walk bears with a folder that goes while it looks."""
    return [name for _, _, names in os.walk(site.show.folder.root) for name in names]


def watch(site, address):
    headers = {"X-Forwarded-For": address} if address else {}
    return link(f"ws://127.0.0.1:{site.port}/ws/view", additional_headers=headers)


def test_every_route_that_takes_a_body_refuses_a_large_one_unread(site):
    routes = {(m, r.path) for r in iter_route_contexts(site.app.routes) for m in r.methods or ()}
    assert {("POST", path) for path in UPLOADS} <= routes
    for method, path in routes:
        size = 200_001 if path in UPLOADS else 1001
        if method in ("POST", "PUT", "PATCH"):
            asked = head(f"{method} {path}", f"Content-Length: {size}")
            assert code(call(site.port, asked)) == 413, path


@pytest.mark.parametrize(
    "path",
    [pytest.param(each, marks=[pytest.mark.slow] * (each != "/api/files")) for each in UPLOADS],
)
def test_an_upload_that_grows_too_large_stalls_or_is_cut_leaves_nothing(site, path, caplog):
    target = f"{path.format(day=time.strftime('%Y-%m-%d'))}?{UPLOADS[path]}"
    answer = site.client.post(target, content=(bytes(50_000) for _ in range(5)), timeout=120)
    assert answer.status_code == 413
    assert answer.json()["detail"] == "The file is over the limit of 0.2 MB."
    half = head(f"POST {target}", "Content-Length: 9000") + "x" * 4000
    assert code(call(site.port, half)) == 408
    assert files(site) == []
    with call(site.port, half):
        until(lambda: files(site))
    until(lambda: not files(site))
    assert not caplog.records


def test_a_json_body_without_a_length_is_bounded_too(site):
    parts = (json.dumps({"name": "x" * 2000}).encode() for _ in range(1))
    assert site.client.patch("/api/performers/0", content=parts).status_code == 413
    assert site.client.patch("/api/performers/0", json={"name": "Bo"}).status_code == 200


def test_a_hurried_address_waits_while_others_and_the_owner_go_on(site):
    def ask(named):
        return site.client.get("/health", headers={"X-Forwarded-For": named})

    # What a client claims comes before what the proxy adds.
    answers = [ask(f"198.51.100.{claim}, 192.0.2.1") for claim in range(7)]
    assert [each.status_code for each in answers] == [200] * 5 + [429] * 2
    assert int(answers[-1].headers["retry-after"]) > 0
    with pytest.raises(InvalidStatus, match="429"), watch(site, "192.0.2.1"):
        pass
    assert ask("192.0.2.2").status_code == 200
    for crowd in ({}, {"Via": "1.1 a proxy that names nobody"}):
        assert {site.client.get("/health", headers=crowd).status_code for _ in range(9)} == {200}


def test_a_full_show_says_so_lets_its_owner_in_and_frees_each_place(site):
    def refusal(address):
        with watch(site, address) as viewer, pytest.raises(ConnectionClosed) as closed:
            viewer.recv(PATIENCE_S)
        assert closed.value.rcvd.code == 1013
        return closed.value.rcvd.reason

    before = refusals["connections"]
    with watch(site, "192.0.2.3"), watch(site, "192.0.2.3"):
        assert "this address" in refusal("192.0.2.3")
        with watch(site, "192.0.2.4"):
            assert "full" in refusal("192.0.2.5")
            with watch(site, None) as owner:
                assert "hello" in owner.recv(PATIENCE_S)
    until(lambda: not site.show.broadcast.viewers)
    with watch(site, "192.0.2.3") as viewer:
        assert "hello" in viewer.recv(PATIENCE_S)
    assert refusals["connections"] == before + 2


def test_a_pusher_past_its_rate_is_slowed_and_the_take_has_every_frame(site):
    name = site.client.post("/api/actions/record").json()["recording"]["name"]
    began = time.monotonic()
    with link(f"ws://127.0.0.1:{site.port}/ws/push/me") as pusher:
        for _ in range(350):
            push(pusher)
    until(lambda: site.show.performer(0).runner.journey.arrived == 350)
    assert time.monotonic() - began > 0.29
    site.client.post("/api/actions/record-stop")
    take = site.show.folder.take(name)
    assert len(read_take(take)) == 350
    take.unlink()


def test_idle_slow_and_unread_connections_are_ended(site):
    before = refusals["too_slow"]
    with call(site.port) as idle, call(site.port, head("GET /large", "A: b")):
        with watch(site, None) as viewer:
            assert code(call(site.port, "GET / HTTP/1.1\r\nHost: loc")) == 408
            assert viewer.ping().wait(PATIENCE_S)
        assert idle.recv(1) == b""
        until(lambda: refusals["too_slow"] == before + 2)


def test_connections_are_bounded_in_all_and_for_each_address(monkeypatch):
    monkeypatch.setattr(Limits, "peer", lambda *_: who[0])
    asked, who = head("GET /", "A: b"), ["192.0.2.1"]
    bounds = Limits(connections=3, connections_an_address=2)
    with served(Response(), bounds) as (port, held):
        with call(port), call(port):
            assert code(call(port, asked)) == 429
            until(lambda: len(held) == 2)
            who[0] = None
            with call(port):
                assert code(call(port, asked)) == 503
        until(lambda: not held)
        who[0] = "192.0.2.1"
        assert code(call(port, asked)) == 200


@pytest.mark.parametrize(
    ("client", "named", "on_show", "on_relay"),
    [
        ("127.0.0.1", None, None, None),
        ("192.168.1.20", "192.0.2.1", "192.0.2.1", "192.0.2.1"),  # The server's own address.
        ("172.18.0.3", "192.0.2.1", "172.18.0.3", "192.0.2.1"),
        ("172.18.0.3", None, "172.18.0.3", None),
        ("::ffff:192.0.2.7", "192.0.2.1", "192.0.2.7", "192.0.2.7"),
        ("::1", "2a00:1:2:3:4::5", "2a00:1:2:3::/64", "2a00:1:2:3::/64"),
    ],
)
def test_only_a_proxy_of_ours_may_say_who_asks(client, named, on_show, on_relay):
    headers = [(b"x-forwarded-for", named.encode())] if named else []
    scope = {"client": (client, 1), "server": ("192.168.1.20", 2), "headers": headers}
    assert Limits().asker(scope) == on_show
    assert Limits(private_proxies=True).asker(scope) == on_relay


def test_the_defaults_let_a_stalled_lab_stream_catch_up_at_once():
    allowance = Allowance(Limits().pushed_messages)
    allowance.spend(30 * 500)
    assert allowance.wait_s() == 0


def test_only_so_many_addresses_are_remembered(monkeypatch):
    monkeypatch.setattr(limits, "MOST_ADDRESSES", 2)
    known = Allowances(Rate(1, burst=1))
    first, second, _, _ = known["a"], known["b"], known["a"], known["c"]
    assert known["a"] is first
    assert known["b"] is not second

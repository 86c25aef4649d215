"""A server, a real Mosquitto and a relay, as their users start them, and as they fail."""

import contextlib
import os
import signal
import subprocess
import sys
from types import SimpleNamespace

import httpx
import psutil
import pytest
from fan_out import mosquitto, next_text, program, retained, service, soon
from match_wire import EXHIBITION
from small_show import frame_time, frames_until, link, puppet_file, push
from websockets.exceptions import ConnectionClosed, InvalidStatus

LOGIN = {"username": "ann", "password": "s3/cret@"}
ROOT = "hall/a/v1/"


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hall")
    (folder / "matches").mkdir()
    (folder / "matches" / "cup tie.match").write_bytes(EXHIBITION.read_bytes())
    users = folder / "users"
    subprocess.run([program("mosquitto_passwd"), "-c", "-b", users, *LOGIN.values()], check=True)
    with contextlib.ExitStack() as stack:
        broker = stack.enter_context(mosquitto(folder, f"password_file {users}"))
        url = f"mqtt://ann:s3%2Fcret%40@127.0.0.1:{broker.port}/hall/a"
        relay = stack.enter_context(service("relay", "--broker", url))
        assert relay.get("/health").status_code == 503
        show = ("--source", "push:me", "--puppet", puppet_file(), "--no-browser")
        home = os.environ | {"BUNRAKU_HOME": str(folder), "BUNRAKU_BROKER": url}
        server = stack.enter_context(service("serve", *show, env=home))
        soon(lambda: relay.health() == "ok")
        yield SimpleNamespace(folder=folder, broker=broker, relay=relay, server=server)
        assert "cret" not in server.output() + relay.output()


def moves(hall, viewer):
    """A new input reaches `viewer`. Returns its frame."""
    with link(hall.server.socket_url("/ws/push/me")) as pusher:
        return frames_until(viewer, push(pusher))[-1]


def watching(hall):
    return link(hall.relay.socket_url("/ws/view"), max_queue=None)


def test_a_viewer_gets_from_a_relay_what_the_server_gives(hall):
    with watching(hall) as viewer, link(hall.server.socket_url("/ws/view"), max_queue=None) as near:
        hello = next_text(viewer)
        assert hello == next_text(near, type="hello")
        frame = moves(hall, viewer)
        assert frame in frames_until(near, frame_time(frame))
        assert next_text(viewer, type="status", viewers=1)["performers"][0]["id"] == 0
        httpx.patch(f"{hall.server.url}/api/performers/0", json={"name": "Bo"}, trust_env=False)
        next_text(viewer, lambda it: it["scene"]["performers"][0]["name"] == "Bo", type="scene")
    shape = hello["scene"]["cast"][0]["shape"]
    soon(lambda: hall.relay.get("/matches/cup tie.match").is_success)
    paths = [f"/shapes/{shape}.glb", f"/shapes/{shape}.basis", "/matches/cup tie.match"]
    for path in [*paths, "/stadium/player.glb", "/stadium/wardrobe"]:
        answer = hall.relay.get(path)
        assert (answer.status_code, answer.content) == (200, hall.server.get(path).content)
    assert (
        hall.relay.get(path, headers={"If-None-Match": answer.headers["etag"]}).status_code == 304
    )
    assert hall.relay.get("/shapes/other.glb").status_code == 404


def test_a_relay_only_shows_and_stays_light(hall):
    relay = hall.relay
    assert relay.get("/?transparent=1").headers["location"] == "/view?transparent=1"
    assert "bunraku_viewers" in relay.get("/metrics").text
    for method, path in [("GET", "/api/links"), ("POST", "/api/match"), ("POST", "/api/files")]:
        assert httpx.request(method, relay.url + path, trust_env=False).status_code == 401
    with pytest.raises(InvalidStatus):
        link(relay.socket_url("/ws/push/me")).close()
    assert relay.get("/view", headers={"Host": "elsewhere.example"}).status_code == 403
    if sys.platform == "linux":
        loaded = " ".join(each.path for each in psutil.Process(relay.process.pid).memory_maps())
        assert not [name for name in ("/numba/", "/scipy/", "/cv2/") if name in loaded]


def test_a_file_that_leaves_the_show_leaves_the_broker_and_the_relay(hall):
    def chunks():
        return {topic for topic in retained(hall.broker.port, **LOGIN) if "/files/" in topic}

    soon(lambda: hall.relay.get("/matches/cup tie.match").is_success)
    before = chunks()
    (hall.folder / "matches" / "cup tie.match").unlink()
    soon(lambda: hall.relay.get("/matches/cup tie.match").status_code == 404)
    assert chunks() < before


def test_viewers_outlast_the_broker_and_come_back_to_a_new_relay(hall):
    with watching(hall) as viewer, link(hall.relay.socket_url("/ws/match")) as fan:
        shape = next_text(viewer)["scene"]["cast"][0]["shape"]
        hall.broker.kill()
        next_text(viewer, lambda status: "lost its link" in status["notice"], type="status")
        next_text(fan, lambda on_air: "lost its link" in on_air["problem"], type="on_air")
        assert hall.relay.health() == "no_broker"
        with link(hall.server.socket_url("/ws/view")) as near:
            moves(hall, near)  # The show goes on.
        hall.broker.start()
        moves(hall, viewer)
        next_text(viewer, type="status", notice="")
        next_text(fan, type="on_air", problem="")

        hall.relay.kill()
        with pytest.raises(ConnectionClosed):
            next_text(viewer, type="never")
    hall.relay.start()  # All that it knows was published again to an empty broker.
    with watching(hall) as viewer:
        assert next_text(viewer)["scene"]["cast"][0]["shape"] == shape
        moves(hall, viewer)
    for path in (f"/shapes/{shape}.basis", "/stadium/player.glb"):
        assert hall.relay.get(path).content == hall.server.get(path).content


@pytest.mark.slow
def test_viewers_outlast_a_killed_server_whose_leavings_are_then_cleared(hall):
    log = hall.folder / "matches" / "final.match"
    log.write_bytes(b"Soon to be left behind.")
    soon(lambda: hall.relay.get("/matches/final.match").is_success)
    with watching(hall) as viewer:
        hall.server.kill()
        next_text(viewer, lambda status: "off the air" in status["notice"], type="status")
        assert hall.relay.health() == "no_show"
        assert log.read_bytes() in retained(hall.broker.port, **LOGIN).values()
        log.unlink()
        hall.server.start()
        next_text(viewer, type="status", notice="")
        moves(hall, viewer)
    soon(lambda: b"Soon to be left behind." not in retained(hall.broker.port, **LOGIN).values())


@pytest.mark.slow
def test_a_frozen_broker_is_given_up_and_holds_nothing_up(hall):
    with watching(hall) as viewer, link(hall.server.socket_url("/ws/view"), max_queue=None) as near:
        hall.broker.process.send_signal(signal.SIGSTOP)
        soon(lambda: moves(hall, near) and "does not answer" in hall.server.output())
        soon(lambda: hall.relay.health() == "no_broker")
        hall.broker.process.send_signal(signal.SIGCONT)
        moves(hall, viewer)


def test_ctrl_c_leaves_nothing_on_the_broker(hall):
    assert {f"{ROOT}scene", f"{ROOT}index"} <= retained(hall.broker.port, **LOGIN).keys()
    assert hall.server.interrupt() == 0
    assert retained(hall.broker.port, **LOGIN) == {}
    assert hall.relay.health() == "no_show"
    assert hall.relay.interrupt() == 0

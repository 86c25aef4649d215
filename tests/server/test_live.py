"""The live server as a process of its own."""

import json
import os
import socket
import struct
import time

import httpx
import pytest
from running import bunraku, running
from small_show import (
    PATIENCE_S,
    body,
    frame_time,
    frames_until,
    link,
    overfill,
    puppet_file,
    push,
    read_until,
    stalled_viewer,
)
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.frames import Frame, Opcode


@pytest.fixture(scope="module", autouse=True)
def home(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BUNRAKU_HOME", str(folder := tmp_path_factory.mktemp("home")))
        yield folder


@pytest.fixture(scope="module")
def server(home):
    with running("serve", "--source", "push:me", "--puppet", puppet_file()) as started:
        yield started
        assert "Traceback" not in started.output()


@pytest.fixture
def pusher(server):
    with link(server.socket_url("/ws/push/me"), max_queue=None) as opened:
        yield opened


@pytest.fixture
def viewer(server):
    with link(server.socket_url("/ws/view?rate=1000"), max_queue=None) as opened:
        yield opened


def farewell(opened):
    """The code and the reason with which the server closes a socket."""
    with pytest.raises(ConnectionClosed) as closed:
        end = time.monotonic() + PATIENCE_S
        while time.monotonic() < end:
            opened.recv(PATIENCE_S)
    return closed.value.rcvd.code, closed.value.rcvd.reason


def test_a_hello_comes_first_and_then_a_frame_for_each_input(pusher, viewer):
    hello = json.loads(viewer.recv(PATIENCE_S))
    assert (hello["type"], hello["protocol"]) == ("hello", 1)
    assert [member["name"] for member in hello["scene"]["cast"]] == ["bar"]
    frames = [frames_until(viewer, push(pusher, body(step / 10)))[-1] for step in range(10)]
    headers = [struct.unpack_from("<BBHI", frame) for frame in frames]
    assert {header[:3] for header in headers} == {(1, 1, 1)}
    sequence = [header[3] for header in headers]
    assert sequence == sorted(set(sequence))
    assert len({frame[16:] for frame in frames}) == 10


def test_a_late_joiner_gets_the_scene_and_the_pose_with_no_new_input(server, pusher, viewer):
    frames_until(viewer, t := push(pusher))
    with link(server.socket_url("/ws/view")) as late:
        assert json.loads(late.recv(PATIENCE_S))["scene"]["performers"][0]["characters"] == [0]
        assert len(frames_until(late, t)) == 1


def test_a_viewer_gets_no_more_than_its_rate_and_still_the_last_frame(server, pusher, viewer):
    began = time.monotonic()
    with link(server.socket_url("/ws/view?rate=5")) as slow:
        for _ in range(100):
            frames_until(viewer, t := push(pusher))
        count = len(frames_until(slow, t))
    assert count <= 2 + 5 * (time.monotonic() - began)  # The bound holds on a slow machine too.


@pytest.mark.parametrize("rate", ["0", "-1", "nan", "fast", ""])
def test_a_bad_rate_is_refused_with_a_reason(server, rate):
    with link(server.socket_url(f"/ws/view?rate={rate}")) as opened:
        assert farewell(opened) == (1008, "rate must be a number of frames a second, above 0.")


def test_a_backlog_goes_to_its_newest_frame(pusher, viewer):
    class Backlog(list):
        send = list.append

    backlog = Backlog()
    times = [push(backlog) for _ in range(1000)]
    frames = [Frame(Opcode.TEXT, text.encode()).serialize(mask=True) for text in backlog]
    pusher.socket.sendall(b"".join(frames))
    shown = [t for t in map(frame_time, frames_until(viewer, times[-1])) if t >= times[0]]
    assert shown == sorted(shown)
    assert len(shown) < len(times) / 2


@pytest.mark.skipif(not hasattr(socket, "TCP_NOTSENT_LOWAT"), reason="the kernel would hold it all")
def test_a_viewer_that_never_reads_holds_up_nobody_and_is_owed_little(server, pusher, viewer):
    with stalled_viewer(server.socket_url("/ws/view?rate=1000")) as stalled:
        overfill(pusher, viewer)
        stalled.sendall(Frame(Opcode.PING, bytes(125)).serialize(mask=True) * 100)
        t = overfill(pusher, viewer, 100_000)
        assert len(read_until(stalled, t)) < 128_000


BAD_MESSAGES = {
    "no JSON": ("not JSON", "Invalid JSON"),
    "a list": ("[]", "should be an object"),
    "a word for t": ('{"t": "soon", "points": []}', "In t:"),
    "two coordinates": ('{"t": 1, "points": [[0, 1]]}', "In points.0"),
    "too few names": ('{"t": 1, "names": ["a"], "points": [null, null]}', "1 names for 2"),
    "long text": (" " * 256_001, "at most 256 kB"),
    "three bytes": (b"\1\2\3", "."),
}


@pytest.mark.parametrize("case", BAD_MESSAGES)
def test_a_bad_message_closes_only_its_socket_with_a_reason(server, pusher, viewer, case):
    message, words = BAD_MESSAGES[case]
    with link(server.socket_url("/ws/push/me")) as bad:
        bad.send(message)
        code, reason = farewell(bad)
    assert code == 1008
    assert words in reason
    assert frames_until(viewer, push(pusher))


def announce(opcode, length):
    """The head of a frame, with none of its payload."""
    return Frame(opcode, bytes(length)).serialize(mask=True)[:-length]


BAD_FRAMES = {
    "a picture over 2 MB": ("/ws/push/me", announce(Opcode.BINARY, 2_000_001), 1009),
    "2 kB from a viewer": ("/ws/view", announce(Opcode.BINARY, 2000), 1009),
    "a word from a viewer": ("/ws/view", Frame(Opcode.TEXT, b"hi").serialize(mask=True), 1008),
    "no UTF-8": ("/ws/push/me", Frame(Opcode.TEXT, b"\xff").serialize(mask=True), 1007),
    "endless fragments": (
        "/ws/view",
        Frame(Opcode.TEXT, b"", fin=False).serialize(mask=True)
        + Frame(Opcode.CONT, b"", fin=False).serialize(mask=True) * 1100,
        1009,
    ),
}


def test_a_viewer_that_floods_with_pings_is_dropped(server, pusher, viewer):
    with link(server.socket_url("/ws/view")) as bad:
        bad.socket.sendall(Frame(Opcode.PING, bytes(100)).serialize(mask=True) * 300)
        with pytest.raises(ConnectionClosed):
            while True:
                bad.recv(30)
    assert frames_until(viewer, push(pusher))


@pytest.mark.parametrize("case", BAD_FRAMES)
def test_what_a_socket_may_send_is_bounded(server, pusher, viewer, case):
    path, sent, expected = BAD_FRAMES[case]
    with link(server.socket_url(path)) as bad:
        bad.socket.sendall(sent)
        code, reason = farewell(bad)
    assert code == expected
    assert reason
    assert frames_until(viewer, push(pusher))


def test_a_binary_message_of_2_mb_reaches_the_source(server):
    with link(server.socket_url("/ws/push/me")) as camera:
        camera.send(bytes(2_000_000))
        assert farewell(camera)[0] == 1008  # Refused for being no picture, and not for its size.


def test_an_unknown_source_is_refused_with_the_known_ones(server):
    with link(server.socket_url("/ws/push/you")) as opened:
        reason = farewell(opened)[1]
    assert "push:you" in reason
    assert "me" in reason.split("push:you")[1]


@pytest.mark.parametrize("header", ["Host", "Origin"])
def test_other_sites_are_refused(server, header):
    name = f"127.0.0.1.elsewhere.example:{server.port}"
    foreign = {"Host": name} if header == "Host" else {"Origin": f"http://{name}"}
    with httpx.Client(base_url=server.url, trust_env=False) as client:
        assert client.get("/api/scene", headers={"Origin": server.url}).status_code == 200
        assert client.get("/api/scene", headers=foreign).status_code == 403
    for path in ("/ws/view", "/ws/push/me"):
        url = f"ws://{name}{path}" if header == "Host" else server.socket_url(path)
        wire = socket.create_connection(("127.0.0.1", server.port))
        with wire, pytest.raises(InvalidStatus, match="403"):
            link(url, sock=wire, origin=foreign.get("Origin"))


def test_by_default_there_are_no_links_and_no_secrets(server, home):
    links = httpx.get(f"{server.url}/api/links", trust_env=False).json()
    assert links == {"camera": None, "control": None, "view": None}
    assert not (home / "access").exists()


def test_a_port_in_use_is_said_in_words(server):
    done = bunraku("serve", "--port", server.port, "--no-browser")
    assert done.returncode == 2
    assert f"Port {server.port} is in use" in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_ends_it_quietly_and_tells_the_viewers():
    with (
        running("serve", "--source", "push:me") as server,
        link(server.socket_url("/ws/push/me")) as pusher,
        link(server.socket_url("/ws/view?rate=1000"), max_queue=None) as viewer,
        stalled_viewer(server.socket_url("/ws/view?rate=1000")),
    ):
        overfill(pusher, viewer, 150_000)
        before = server.output()
        assert server.interrupt() in (0, 130)
        assert "ERROR" not in server.output().removeprefix(before)
        assert "Traceback" not in server.output()
        assert farewell(viewer)[0] == 1012

"""The server is killed, or its disk fills, while a crowd watches and a take is recorded."""

import contextlib
import itertools
import time
import tomllib
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest
from running import running
from small_show import NAMES, link, puppet_file
from take_samples import frame, record, wait_until
from websockets.exceptions import ConnectionClosed

from bunraku.capture import read_take
from bunraku.capture.point_message import encode_points
from bunraku.capture.recording import take_seconds
from bunraku.motion import BunrakuError, BunrakuWarning, Frame
from bunraku.server.taping import free_take_path

from . import rig

SHOW = """# Friday's show.
cast = []

[[performers]]
name = "Ann"
"""
WAVE = rig.wave_points()


def perform(server, sent):
    """Push the wave at its rate until the server has gone, and note when each frame left."""
    with link(server.socket_url("/ws/push/me")) as pusher, contextlib.suppress(ConnectionClosed):
        start = time.time()
        for index in itertools.count():
            time.sleep(max((t := start + index / rig.RATE) - time.time(), 0))
            pusher.send(encode_points(Frame(t, WAVE[index % rig.FRAMES], NAMES)))
            sent.append(time.time())


def fiddle(server):
    """Keep SHOW.toml being rewritten until the server has gone."""
    with httpx.Client(trust_env=False) as client, contextlib.suppress(httpx.TransportError):
        for step in itertools.count():
            change = {"promptness": 0.9 + step % 97 / 1000}
            client.patch(f"{server.url}/api/performers/0", json=change).raise_for_status()
            time.sleep(0.1)


def test_a_killed_server_comes_back_by_the_same_command_and_has_lost_nothing(home, tmp_path):
    show, path, sent = tmp_path / "show.toml", tmp_path / "take.mcap", []
    show.write_text(SHOW)
    command = ("serve", show, "--record", path)
    with ThreadPoolExecutor(2) as threads, running(*command) as first, rig.crowd(first) as see:
        busy = threads.submit(perform, first, sent), threads.submit(fiddle, first)
        see(2 * rig.RATE)
        wait_until(lambda: "promptness" in show.read_text())
        killed_at = time.time()
        first.process.kill()
    assert [each.result() for each in busy] == [None, None]
    kept = path.read_bytes()
    with pytest.warns(BunrakuWarning, match="not closed"):
        numbers = rig.frame_numbers(read_take(path))
    assert numbers[0] == 0 and not rig.breaks(numbers)
    assert len(numbers) >= sum(at < killed_at - 1 for at in sent)
    (ann,) = tomllib.loads(show.read_text())["performers"]
    assert show.read_text().startswith("# Friday's show.") and ann["promptness"] >= 0.9

    with (
        ThreadPoolExecutor(1) as thread,
        running(*command, port=first.port) as second,
        rig.crowd(second) as see,
    ):
        thread.submit(perform, second, [])
        see()
        (performer,) = httpx.get(f"{second.url}/api/scene", trust_env=False).json()["performers"]
        assert (performer["name"], performer["promptness"]) == ("Ann", ann["promptness"])
        httpx.post(f"{second.url}/api/actions/record-stop", trust_env=False)
        assert "Recording goes on in take 2.mcap" in second.output()
    assert path.read_bytes() == kept
    assert not rig.breaks(rig.frame_numbers(read_take(tmp_path / "take 2.mcap")))


def test_only_a_take_that_was_cut_off_is_recorded_beside(tmp_path):
    whole = record(path := tmp_path / "take.mcap", [frame(0)]).read_bytes()
    for content in (whole, b"precious", b"precious" + whole[:-1]):
        path.write_bytes(content)
        with pytest.raises(BunrakuError, match="never overwritten"):
            free_take_path(path)
    (tmp_path / "take 2.mcap").touch()
    for length in (0, 3, 8, 12, len(whole) - 1):
        path.write_bytes(whole[:length])
        with pytest.warns(BunrakuWarning, match="is kept"):
            assert free_take_path(path) == tmp_path / "take 3.mcap"


@pytest.mark.slow
def test_the_record_buttons_take_is_listed_and_spoken_of_after_a_kill(serving, home):
    with ThreadPoolExecutor(1) as thread, serving("--source", "push:me") as (server, client):
        name = client.post("/api/actions/record").json()["recording"]["name"]
        thread.submit(perform, server, [])
        wait_until(lambda: (take_seconds(home / "takes" / name) or 0) > 1)
    with serving("--source", "push:me") as (_, client):
        assert f"{name} is kept up to there" in client.get("/api/status").json()["notice"]
        (take,) = client.get("/api/takes").json()
        assert take["name"] == name and take["seconds"] >= 1


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs Linux's prlimit")
@pytest.mark.parametrize("freed", [True, False])
def test_a_disk_without_room_is_told_of_and_the_show_goes_on(serving, tmp_path, freed):
    path, room = tmp_path / "take.mcap", 60_001
    show = ("--source", "push:me", "--puppet", puppet_file(), "--record", path)
    with serving(*show) as (server, client), rig.crowd(server) as see_motion:
        process = psutil.Process(server.process.pid)
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (room, usual[1]))
        with rig.pushing(rig.write_wave(tmp_path), server):
            notice = rig.status_when(client, lambda now: now["notice"])["notice"]
            assert "cannot be written" in notice and "The take so far is safe" in notice
            written = path.read_bytes()
            with pytest.warns(BunrakuWarning, match="not closed"):
                so_far = len(read_take(path))
            assert len(written) == room and so_far > rig.RATE
            see_motion(rig.RATE)
            if freed:
                process.rlimit(psutil.RLIMIT_FSIZE, usual)
                rig.status_when(client, lambda now: not now["notice"])
            notice = client.post("/api/actions/record-stop").json()["notice"]
            assert notice == "" if freed else "the end of take.mcap is missing" in notice
            see_motion()

            process.rlimit(psutil.RLIMIT_FSIZE, (0, usual[1]))
            name = client.post("/api/actions/record").json()["recording"]["name"]
            see_motion()
            notice = client.post("/api/actions/record-stop").json()["notice"]
            assert f"nothing of {name} was kept" in notice and not client.get("/api/takes").json()
    assert path.read_bytes().startswith(written)
    with contextlib.nullcontext() if freed else pytest.warns(BunrakuWarning, match="not closed"):
        numbers = rig.frame_numbers(read_take(path))
    assert numbers[0] == 0 and not rig.breaks(numbers)
    assert len(numbers) >= so_far + rig.RATE if freed else len(numbers) == so_far

"""The sources on real sockets, and what a performer's status shows of them."""

import contextlib
import itertools
import re
import socket
import threading

import numpy as np
import pytest
from app_samples import bound
from running import free_port
from stream_samples import RATE, SYSTEMS, index_of, listening, marker_take, replaying, stand_in
from take_samples import wait_until

from bunraku.capture.sources import marker_systems, open_source
from bunraku.capture.sources import stand_in as stand_ins
from bunraku.capture.sources.rehearsal import Rehearsal
from bunraku.motion import BunrakuError
from bunraku.server.performing.runner import Runner


@contextlib.contextmanager
def performing(system, take):
    """A server that sends when told to, a source, and the runner behind it. All are connected."""
    frames, runner, port = [], Runner(0), free_port()
    shots = Rehearsal(take).shots()

    def deliver(frame):
        runner.deliver(frame)
        frames.append(frame)

    def send(count):
        for shot in itertools.islice(shots, count):
            server.show(shot)

    with (
        stand_in(system, port, take) as server,
        listening(f"{system}://:{port}", deliver) as (source, _),
    ):
        first = next(shots)
        wait_until(lambda: server.show(first) or frames)
        yield send, frames, runner, lambda: runner.status(source.advice)
    runner.stop()


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_server_may_come_late_vanish_and_return(system):
    port = free_port()
    with listening(f"{system}://127.0.0.1:{port}") as (source, frames):
        assert f"127.0.0.1:{port}" in source.advice
        with replaying(system, port):
            wait_until(lambda: len(frames) > 10)
        wait_until(lambda: "has gone" in source.advice)
        assert f"127.0.0.1:{port}" in source.advice
        assert "Check the address" in source.advice
        frames.clear()
        with replaying(system, port):
            wait_until(lambda: len(frames) > 10)
    assert source.malformed == 0


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ("vicon://:{}", "sends nothing.*Live mode"),
        ("qtm://:{}", "sends nothing.*previewing"),
        ("natnet://:{}", "does not answer.*streaming is on"),
        ("mqtt://:{}/lab", "does not answer.*broker runs"),
    ],
)
def test_a_server_that_never_sends_is_named(spec, words):
    with (
        bound() if "natnet" in spec else socket.create_server(("127.0.0.1", 0)) as silent,
        listening(spec.format(port := silent.getsockname()[1])) as (source, frames),
    ):
        wait_until(lambda: re.search(f"127.0.0.1:{port} .*{words}", source.advice))
    assert not frames


def test_a_connection_that_stays_silent_is_made_anew(monkeypatch):
    monkeypatch.setattr(marker_systems, "GIVE_UP_S", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        silent.settimeout(60)
        spec = f"vicon://:{silent.getsockname()[1]}"
        with listening(spec), silent.accept()[0] as first, silent.accept()[0]:
            assert first.recv(1) == b""


@pytest.mark.parametrize("system", ["vicon", "qtm"])
def test_another_kind_of_server_is_counted_and_named(system):
    with socket.create_server(("127.0.0.1", 0)) as other:
        other.settimeout(60)
        spec = f"{system}://:{other.getsockname()[1]}"
        with listening(spec) as (source, _), other.accept()[0] as link:
            link.sendall(b"HTTP/1.1 400 Bad Request\r\n\r\n")
            wait_until(lambda: "but they are not" in source.advice)
    assert source.malformed == 1


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_subject_that_is_absent_for_two_seconds_is_lost_and_found(system):
    take = marker_take(2 * RATE + 2)
    take.points[1:-1] = np.nan
    with performing(system, take) as (send, frames, runner, status):
        runner.start(lambda: None)
        for _ in range(8):  # In parts that fit any system's UDP buffer.
            before = len(frames)
            send(RATE // 4)
            wait_until(lambda before=before: len(frames) >= before + RATE // 4)
        wait_until(lambda: status().state == "lost")
        assert np.isnan(frames[-1].points).all()
        wait_until(lambda: send(2) or runner.blocks.problem == "")
    assert all(each.names is frames[0].names for each in frames)


@pytest.mark.parametrize(("system", "count"), [("vicon", 1200), ("qtm", 1200), ("natnet", 100)])
def test_a_stall_is_shown_and_its_backlog_is_delivered_but_not_played(system, count):
    with performing(system, marker_take(count + 1)) as (send, frames, runner, status):
        wait_until(lambda: status().state == "lost")
        assert "has stopped sending" in status().message or "silent" in status().message
        send(count)
        wait_until(lambda: index_of(frames[-1]) == count)
        assert [index_of(each) for each in frames[-count:]] == [*range(1, count + 1)]
        assert (np.diff([each.t for each in frames]) > 0).all()
        played = []
        runner.start(lambda: played.append(runner.blocks.t))
        wait_until(lambda: played)
    assert {*played} == {frames[-1].t}


def test_frames_that_come_faster_than_they_are_used_are_dropped_and_counted():
    with performing("vicon", marker_take(101)) as (send, frames, runner, status):
        played, turn = [], threading.Semaphore(0)
        runner.start(lambda: (played.append(runner.blocks.t), turn.acquire(timeout=60)))
        wait_until(lambda: played)
        for last in range(10, 101, 10):
            send(10)
            wait_until(lambda last=last: index_of(frames[-1]) == last)
            turn.release()
            wait_until(lambda: played[-1] == frames[-1].t)
        assert status().dropped == len(frames) - len(played) >= 90
        turn.release(1000)


def test_a_stalled_client_of_a_replay_costs_bounded_memory_and_delays_no_other(monkeypatch):
    monkeypatch.setattr(stand_ins, "MOST_UNSENT_BYTES", 100_000)
    port, shot = free_port(), next(Rehearsal(marker_take()).shots())
    crowded = shot._replace(unlabeled=np.ones((5000, 3)))
    with (
        stand_in("qtm", port) as server,
        socket.create_connection(("127.0.0.1", port)) as stalled,
        listening(f"qtm://:{port}") as (_, frames),
    ):
        stalled.sendall(b"\x23\0\0\0\1\0\0\0streamframes allframes all\0")
        wait_until(lambda: server.show(shot) or frames)
        for _ in range(200):
            server.show(crowded)
        assert 100_000 < max(len(each.unsent) for each in server._guests.values()) < 200_000
        frames.clear()
        wait_until(lambda: server.show(shot) or any(len(each.points) for each in frames))


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("vicon:lab", "write vicon://HOST:PORT"),
        ("qtm://lab:70000", "a port from 1 to 65535"),
        ("natnet://lab/x", "write natnet://HOST:PORT"),
        ("vicon://lab?up=w", r"Use \?up= with x, y or z\."),
        ("qtm://lab?multicast", "no such option"),
        ("mqtt://lab", "name one topic"),
        ("mqtt://lab/all/#", "name one topic"),
        ("mqtt://ann:secret@lab/x", "^mqtt://: a user name or a password"),
    ],
)
def test_a_malformed_address_is_refused(spec, cause):
    with pytest.raises(BunrakuError, match=cause):
        open_source(spec)


def test_each_system_has_its_usual_port():
    specs = ("vicon://lab?up=Y", "natnet://lab?multicast&up=z", "qtm://lab/", "mqtt://lab/a/b")
    for spec, port in zip(specs, (801, 1510, 22223, 1883), strict=True):
        assert f" at lab:{port} " in open_source(spec).advice  # It is never started.

"""A source is killed, started again and frozen, while a crowd watches and a take is recorded."""

import contextlib
import os
import signal
import struct
import time
from functools import partial

import numpy as np
import psutil
import pytest
from running import free_port
from small_show import puppet_file
from stream_samples import mosquitto
from take_samples import read_output

from bunraku.capture import read_take

from . import rig

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name == "nt", reason="there is no SIGSTOP")]

GAP_S = 2.5
ADVICE = {  # What is said of a source that was killed, and of one that is frozen.
    "push": ("No points are coming", "No points are coming"),
    "vicon": ("has gone away", "has stopped sending"),
    "qtm": ("has gone away", "has stopped sending"),
    "natnet": ("has gone silent", "has gone silent"),
    "vmc": ("Nothing arrives", "Nothing arrives"),
    "mqtt": ("has stopped sending", "has stopped sending"),
}


def await_loss(client, advice):
    rig.performer_when(client, "lost")
    time.sleep(GAP_S)
    status = rig.status_when(client, lambda now: advice in now["performers"][0]["message"])
    assert status["recording"] and status["viewers"] == rig.VIEWERS


def await_return(client, see_motion):
    assert rig.performer_when(client, "live")["message"] == ""
    see_motion()


def poses_at_losses(path):
    """The character's last pose with a performer in the frame, and its first without."""
    last = None
    for frame in (each for each in read_output(path) if isinstance(each, bytes)):
        (count,) = struct.unpack_from("<H", frame, 20)
        pose = np.frombuffer(frame, "<i2", count, 52)
        if struct.unpack_from("<H", frame, 54 + 2 * count)[0]:
            last = pose
        elif last is not None:
            yield last, pose
            last = None


def assert_poses_held(path, losses):
    pairs = list(poses_at_losses(path))
    assert len(pairs) >= losses
    for last, held in pairs:
        assert np.abs(last).max() > 100
        np.testing.assert_allclose(held, last, atol=1)


@pytest.mark.parametrize("kind", ADVICE)
def test_a_source_is_killed_and_then_frozen(serving, tmp_path, kind):
    port, path = free_port(), tmp_path / "take.mcap"
    wave = rig.write_wave_of_bones(tmp_path) if kind == "vmc" else rig.write_wave(tmp_path)
    spec = {"push": "push:me", "mqtt": f"mqtt://127.0.0.1:{port}/a"}.get(kind)
    spec = spec or f"{kind}://127.0.0.1:{port}"
    killed, frozen = ADVICE[kind]
    with (
        mosquitto(tmp_path, port) if kind == "mqtt" else contextlib.nullcontext(),
        serving("--source", spec, "--puppet", puppet_file(), "--record", path) as (server, client),
        rig.crowd(server) as see_motion,
    ):
        how = [spec] if kind == "mqtt" else [kind, "--port", port]
        source = partial(rig.replaying, wave, *how)
        source = partial(rig.pushing, wave, server) if kind == "push" else source
        with source():
            await_return(client, see_motion)
        await_loss(client, killed)
        with source() as second:
            await_return(client, see_motion)
            second.send_signal(signal.SIGSTOP)
            await_loss(client, frozen)
            second.send_signal(signal.SIGCONT)
            await_return(client, see_motion)
            assert client.post("/api/actions/record-stop").json()["notice"] == ""

    assert_poses_held(path, losses=2)
    take = read_take(path)
    pauses = (np.flatnonzero(np.diff(take.times) > GAP_S) + 1).tolist()
    assert pauses  # Whether the freeze leaves a second one is up to the sender's clock.
    if kind == "vmc":  # It leaves out the frames that it is late for.
        assert len(take) > 60 and np.isfinite(take.points).all()
    else:
        assert rig.breaks(rig.frame_numbers(take)) in ([], pauses[:1])


def test_a_new_pusher_takes_over_while_the_frozen_one_keeps_its_socket(serving, tmp_path):
    wave, path = rig.write_wave(tmp_path), tmp_path / "take.mcap"
    show = ("--source", "push:me", "--puppet", puppet_file(), "--record", path)
    with (
        serving(*show) as (server, client),
        rig.crowd(server) as see_motion,
        rig.pushing(wave, server) as first,
    ):
        await_return(client, see_motion)
        first.send_signal(signal.SIGSTOP)
        await_loss(client, "No points are coming")
        with rig.pushing(wave, server):
            await_return(client, see_motion)
            first.kill()
            see_motion()
            client.post("/api/actions/record-stop")
    assert len(rig.breaks(rig.frame_numbers(read_take(path)))) <= 1


def test_the_broker_of_a_source_is_killed_and_then_frozen(serving, tmp_path):
    port, path = free_port(), tmp_path / "take.mcap"
    spec = f"mqtt://127.0.0.1:{port}/a"
    with (
        serving("--source", spec, "--puppet", puppet_file(), "--record", path) as (server, client),
        rig.crowd(server) as see_motion,
        rig.replaying(rig.write_wave(tmp_path), spec),
    ):
        with mosquitto(tmp_path, port):
            await_return(client, see_motion)
        await_loss(client, "has gone away")
        with mosquitto(tmp_path, port):
            await_return(client, see_motion)
            children = psutil.Process().children()
            (broker,) = (
                each for each in children if str(tmp_path / "mosquitto.conf") in each.cmdline()
            )
            broker.suspend()
            await_loss(client, "The MQTT broker at")
            broker.resume()
            await_return(client, see_motion)
            client.post("/api/actions/record-stop")
    assert_poses_held(path, losses=2)
    assert len(rig.breaks(rig.frame_numbers(read_take(path)))) <= 1

import contextlib
import re
import threading

import numpy as np
import pytest
from app_samples import AVATAR, avatar, blend, bound, bundle, face_packet, free_port, message
from pythonosc.osc_packet import OscPacket
from pythonosc.udp_client import UDPClient
from take_samples import wait_until

from bunraku.capture.sources import VmcSender, open_source
from bunraku.motion import BunrakuError, Weights
from bunraku.motion.roles import ROLES, HumanPose
from bunraku.motion.rotations import identity

POSE = HumanPose(identity(len(ROLES)), np.array([0, 0.9, 0]))


@contextlib.contextmanager
def listening(scheme, deliver):
    """The source, and a function that sends it a packet."""
    source = open_source(f"{scheme}://:{(port := free_port())}")
    source.start(deliver)
    try:
        wait_until(lambda: source.listening)
        with bound() as app:
            yield source, lambda packet: app.sendto(packet, ("127.0.0.1", port))
    finally:
        source.stop()


def test_python_osc_feeds_the_vmc_source():
    frames = []
    with listening("vmc", frames.append) as (source, _):
        port = int(source.label.removeprefix("vmc://:"))
        assert f"127.0.0.1:{port}" in source.advice and f"vmc://0.0.0.0:{port}" in source.advice
        with UDPClient("127.0.0.1", port) as app:
            app.send(message("/VMC/Ext/OK", 0))
            wait_until(lambda: "Load a model" in source.advice)
            for each in avatar() + blend(Joy=1):
                app.send(each)
        wait_until(lambda: frames and frames[-1].weights)
    assert set(frames[-1].names) == set(AVATAR) and frames[-1].weights.names == ("happy",)


def test_junk_is_counted_and_a_lost_face_comes_back():
    frames = []
    with listening("livelink", frames.append) as (source, send):
        for packet in (b"", b"\x06junk", face_packet({}, version=9)):
            send(packet)
        wait_until(lambda: re.search("version 9.*3 ignored", source.advice))
        send(face_packet())
        wait_until(lambda: "no face" in source.advice)
        send(face_packet({17: 0.5}))
        wait_until(lambda: frames)
    assert [frame.weights.values[17] for frame in frames] == [0.5] and source.malformed == 3


def test_a_busy_port_is_said_and_taken_once_it_is_free():
    with bound() as other:
        source = open_source(f"vmc://:{(port := other.getsockname()[1])}")
        source.start(print)
        wait_until(lambda: f"{port} is in use" in source.advice)
    wait_until(lambda: source.listening)
    source.stop()
    bound(port).close()


def test_a_flood_behind_a_stall_is_bounded_and_the_newest_frame_follows():
    frames, stall = [], threading.Event()
    with listening("vmc", lambda frame: (stall.wait(60), frames.append(frame))) as (_, send):
        packet = bundle(*avatar()).dgram
        for _ in range(10_000):
            send(packet)
        stall.set()
        newest = bundle(*avatar(AVATAR | {"Hips": (0, 2, 0)})).dgram
        wait_until(lambda: send(newest) and frames and frames[-1].points[0, 1] == 2)
    assert len(frames) < 2000


@pytest.mark.parametrize(
    "spec", ["vmc:", "vmc://:0", "vmc://:70000", "vmc://a b", "vmc://?x=1", "livelink://?flip=up"]
)
def test_bad_specs_are_refused_by_name(spec):
    with pytest.raises(BunrakuError, match=re.escape(spec)):
        open_source(spec)


def test_the_sender_says_when_nothing_listens_and_never_raises():
    with contextlib.closing(VmcSender(f"vmc://localhost:{(port := free_port())}")) as sender:
        wait_until(lambda: sender.send(POSE, None) or "Nothing listens" in sender.problem)
        with bound(port) as app:
            sender.send(HumanPose(np.zeros((2, 4)), np.zeros(3)), None)
            assert "could not be sent" in sender.problem
            for _ in range(2):  # The first may still meet the old refusal.
                sender.send(None, Weights(("jawOpen",), np.array([0.5])))
            heard = [each.message.params for each in OscPacket(app.recv(2000)).messages]
            assert ["jawOpen", 0.5] in heard and ["A", 0.5] in heard
            wait_until(lambda: not sender.problem)
    sender.send(POSE, None)

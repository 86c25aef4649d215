"""Marker streams on loopback: a small take, its servers, and a real broker."""

import contextlib
import itertools
import os
import shutil
import socket
import subprocess

import numpy as np
import pytest
from take_samples import wait_until

from bunraku.capture.protocols import BadPacket
from bunraku.capture.protocols.natnet import NatNetClient, NatNetServer
from bunraku.capture.protocols.qtm import QtmClient, QtmServer
from bunraku.capture.protocols.vicon import ViconClient, ViconServer
from bunraku.capture.sources import open_source
from bunraku.capture.sources.address import Address
from bunraku.capture.sources.rehearsal import Rehearsal
from bunraku.motion import Frame, Take

SYSTEMS = ("vicon", "natnet", "qtm")
NAMES = ("Ann:Head", "Ann:手 <&>", "Bo:Head")
RATE = 120


def marker_take(frames=8):
    """The first marker's x, in centimetres, is the frame's index. `*0` comes and goes."""
    points = np.tile([[0, 1.7, 0.2], [0.4, 1, -0.3], [2, 1.5, 1], [-1, 0.1, 3]], (frames, 1, 1))
    points[:, 0, 0] = np.arange(frames) / 100
    points[1::4, 1] = points[1::2, 3] = np.nan
    return Take(points, (*NAMES, "*0"), RATE)


def index_of(frame):
    return round(100 * frame.points[0, 0])


def sorted_rows(points):
    points = points[np.isfinite(points[:, 0])]
    return points[np.argsort(points[:, 1])]


def frames_of(heard):
    assert all(isinstance(each, Frame) for each in heard), heard
    return heard


def faults_of(heard):
    return [str(each) for each in heard if isinstance(each, BadPacket)]


def stand_in(system, port, take=None):
    address = Address("127.0.0.1", port, frozenset())
    return contextlib.closing(Rehearsal(take or marker_take()).stand_in(system, address))


@contextlib.contextmanager
def replaying(system, port, take=None):
    rehearsal = Rehearsal(take or marker_take())
    with stand_in(system, port, take) as server:
        rehearsal.start(lambda shot, _: server.show(shot))
        try:
            yield
        finally:
            rehearsal.stop()


@contextlib.contextmanager
def listening(spec, deliver=None):
    """A started source, and the list that it fills."""
    frames, source = [], open_source(spec)
    source.start(deliver or frames.append)
    try:
        yield source, frames
    finally:
        source.stop()


@contextlib.contextmanager
def mosquitto(folder, port, anonymous=True):
    program = shutil.which("mosquitto", path=os.environ["PATH"] + os.pathsep + "/usr/sbin")
    if not program:
        pytest.skip("Mosquitto is not installed")
    settings = folder / "mosquitto.conf"
    lines = [f"listener {port} 127.0.0.1", f"allow_anonymous {str(anonymous).lower()}"]
    settings.write_text("\n".join([*lines, "log_dest none", "set_tcp_nodelay true", ""]))
    with subprocess.Popen([program, "-c", settings]) as broker:
        try:
            wait_until(lambda: broker.poll() is not None or _accepts(port))
            assert broker.poll() is None
            yield
        finally:
            broker.kill()


def _accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


CLIENTS = {"vicon": ViconClient, "natnet": NatNetClient, "qtm": QtmClient}
SERVERS = {"vicon": ViconServer, "natnet": NatNetServer, "qtm": QtmServer}


def conversation(system, take, count=8, unlabeled=False):
    """All that a server says and hears while a client connects and gets `count` frames."""
    rehearsal = Rehearsal(take, unlabeled=unlabeled)
    client, server = CLIENTS[system](), SERVERS[system](rehearsal.names, RATE)
    said, heard, replies = [], [], server.greeting()
    for t in range(4):
        for reply in replies:
            client.receive(reply, t)
        requests = client.requests(t)
        said, heard = said + replies, heard + requests
        replies = [reply for request in requests for reply in server.answer(request)]
    shots = itertools.islice(rehearsal.shots(), count)
    return said + replies + [packet for shot in shots for packet in server.show(shot)], heard

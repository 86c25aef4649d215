"""A performance whose frames tell their number, processes that send it, and a crowd."""

import contextlib
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from running import BUNRAKU
from scipy.spatial.transform import Rotation
from small_show import NAMES, body
from take_samples import wait_until

from bunraku.benchmarks.crowd_viewers import audience
from bunraku.capture import write_motion
from bunraku.capture.protocols.unity import BONES, PARENTS, USUAL_OFFSETS
from bunraku.motion import Clip, Skeleton, Take
from bunraku.motion.rotations import identity

FRAMES, RATE = 120, 60
VIEWERS = 50
LIFTS = 0.65 - 0.35 * np.cos(2 * np.pi * np.arange(FRAMES) / FRAMES)  # Never at rest.
PUSHER = """
import dataclasses, itertools, sys, time
from websockets.sync.client import connect
from bunraku.capture import read_take
from bunraku.capture.point_message import encode_points
take = read_take(sys.argv[1])
with connect(sys.argv[2], proxy=None) as link:
    start = time.time()
    for index in itertools.count():
        t = start + index / take.rate
        time.sleep(max(t - time.time(), 0))
        link.send(encode_points(dataclasses.replace(take.frame(index % len(take)), t=t)))
"""


def wave_points():
    """The left hand rises and sinks. The head's x, in millimetres, is the frame's number."""
    points = np.array([body(lift) for lift in LIFTS])
    points[:, NAMES.index("Head"), 0] = np.arange(FRAMES) / 1000
    return points


def write_wave(folder):
    write_motion(Take(wave_points(), NAMES, RATE), path := folder / "wave.c3d")
    return path


def write_wave_of_bones(folder):
    rotations = identity(FRAMES, len(BONES))
    turns = Rotation.from_rotvec(np.outer(2 * LIFTS - 1, [0, 0, 1]))
    rotations[:, BONES.index("LeftUpperArm")] = turns.as_quat()
    translations = np.tile(USUAL_OFFSETS, (FRAMES, 1, 1))
    translations[:, 0, 0] = np.arange(FRAMES) / 1000
    clip = Clip(Skeleton(BONES, PARENTS, USUAL_OFFSETS), rotations, translations, RATE)
    write_motion(clip, path := folder / "wave.bvh")
    return path


def frame_numbers(take):
    """Of a recorded wave, each of whose frames must be one that was sent."""
    names = [name.rpartition(":")[2] for name in take.names]
    numbers = np.round(1000 * take.points[:, names.index("Head"), 0]).astype(int)
    points = take.points[:, [names.index(name) for name in NAMES]]
    np.testing.assert_allclose(points, wave_points()[numbers], atol=1e-4)
    return numbers


def breaks(numbers):
    """The rows whose frame does not follow from the one before."""
    return (np.flatnonzero(np.diff(numbers) % FRAMES != 1) + 1).tolist()


@contextlib.contextmanager
def process(*words):
    """Killed at the end of the block."""
    with subprocess.Popen(list(map(str, words)), stdout=subprocess.DEVNULL) as started:
        try:
            yield started
        finally:
            started.kill()


def pushing(path, server):
    return process(sys.executable, "-c", PUSHER, path, server.socket_url("/ws/push/me"))


def replaying(path, *how):
    return process(*BUNRAKU, "replay", path, "--as", *how)


def status_when(client, condition):
    end = time.monotonic() + 60
    while not condition(status := client.get("/api/status").json()):
        assert time.monotonic() < end, status
        time.sleep(0.05)
    return status


def performer_when(client, state):
    status = status_when(client, lambda now: now["performers"][0]["state"] == state)
    return status["performers"][0]


@contextlib.contextmanager
def crowd(server):
    """Viewers who read all the while. Gives a function that waits until each has had new frames."""
    leaving = threading.Event()

    def read():
        while not leaving.wait(0.02):
            seated.read_until(0)

    def see_motion(frames=20):
        before = [(seat, len(seat.delays_s) + frames) for seat in seated.reading]
        wait_until(lambda: reading.done() or all(len(s.delays_s) >= n for s, n in before))
        assert not reading.done(), reading.exception()

    with audience(server.port, "/ws/view", VIEWERS) as seated, ThreadPoolExecutor(1) as thread:
        reading = thread.submit(read)
        try:
            yield see_motion
        finally:
            leaving.set()

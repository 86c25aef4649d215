import errno
import io
import json
import subprocess
import sys
import threading
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
import take_samples
from mcap.reader import make_reader
from take_samples import EPOCH, frame, pose, read_output, record, record_show, wait_until

from bunraku.capture import read_take
from bunraku.capture.recording import Recorder, take_file, take_seconds
from bunraku.capture.recording import recorder as recorder_module
from bunraku.motion import BunrakuError, BunrakuWarning, Frame


class Disk(io.FileIO):
    """Takes only `room` bytes, and nothing while `moving` is clear."""

    def __init__(self, path):
        super().__init__(path, "x")
        self.room, self.moving = 10**12, threading.Event()
        self.moving.set()

    def write(self, data):
        self.moving.wait()
        if self.tell() >= self.room:
            raise OSError(errno.ENOSPC, "No space left on device")
        return super().write(data[: self.room - self.tell()])


@pytest.fixture
def disk(path, monkeypatch):
    disk = Disk(path)
    monkeypatch.setattr(take_file, "_create", lambda _: disk)
    return disk


def test_the_mcap_library_reads_the_messages_and_the_summary(path):
    with record_show(path).open("rb") as file:
        reader = make_reader(file, validate_crcs=True)
        summary = reader.get_summary()
        counts = summary.statistics.channel_message_counts
        by_topic = {channel.topic: counts[number] for number, channel in summary.channels.items()}
        layouts = [json.loads(m.data) for _, _, m in reader.iter_messages(topics=["/layout"])]
    assert by_topic.items() >= {"/input/0": 4, "/input/3": 4, "/output": 4, "/scene": 1}.items()
    assert [layout["name"] for layout in layouts] == ["Ann", "Bo"]


def test_a_take_is_never_overwritten(path):
    before = record(path, [frame(0)]).read_bytes()
    with pytest.raises(BunrakuError, match="never overwritten"):
        Recorder(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize(("name", "cause"), [("no/a.mcap", "not exist"), ("a.c3d", "ends in")])
def test_a_bad_place_is_refused(tmp_path, name, cause):
    with pytest.raises(BunrakuError, match=cause):
        Recorder(tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_a_closed_take_stays_as_it_is(path):
    with Recorder(path) as recorder:
        recorder.record_input(0, "Ann", frame(0))
    before, seconds = path.read_bytes(), recorder.seconds
    recorder.record_input(0, "Ann", frame(1))
    recorder.record_output(b"late")
    recorder.record_scene("{}")
    recorder.close()
    assert (path.read_bytes(), recorder.seconds, recorder.problem) == (before, seconds, "")


def test_a_malformed_frame_costs_only_itself(path):
    with Recorder(path) as recorder:
        for each in (frame(0), Frame("soon", pose(0)), frame(1)):
            recorder.record_input(0, "bad \udc80 name", each)
    assert recorder.lost_frames == 1
    np.testing.assert_array_equal(read_take(path).points, [pose(0), pose(1)])


def test_bursts_from_several_threads_are_kept_whole_while_the_disk_hangs(path, disk):
    def burst(number):
        for index in range(2000):
            recorder.record_input(number, f"P{number}", frame(index))

    disk.moving.clear()
    with Recorder(path) as recorder:
        threads = [threading.Thread(target=burst, args=[number]) for number in range(3)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        disk.moving.set()
    for number in range(3):
        points = read_take(f"{path}#P{number}").points
        np.testing.assert_array_equal(points, [pose(index) for index in range(2000)])


def test_a_killed_process_leaves_what_it_recorded(path):
    script = (
        "import sys, take_samples as s\n"
        "recorder = s.Recorder(sys.argv[1])\n"
        "for index in range(640): recorder.record_input(0, 'Ann', s.frame(index))\n"
        "input()"
    )
    command, support = [sys.executable, "-c", script, path], Path(take_samples.__file__).parent
    with subprocess.Popen(command, cwd=support, stdin=subprocess.PIPE) as process:
        try:
            wait_until(lambda: take_seconds(path) == 20)  # No further frame pushes them out.
        finally:
            process.kill()
    with pytest.warns(BunrakuWarning, match="not closed"):
        take = read_take(path)
    np.testing.assert_array_equal(take.points, [pose(index) for index in range(640)])


def test_memory_stays_flat(path):
    def perform(start, end):
        for index in range(start, end):
            for number in range(3):
                recorder.record_input(number, "Ann", frame(index))
        wait_until(lambda: take_seconds(path) == end / 32)
        return tracemalloc.get_traced_memory()[0]

    with Recorder(path) as recorder:
        tracemalloc.start()
        try:
            early, late = perform(0, 320), perform(320, 3200)
        finally:
            tracemalloc.stop()
    assert late - early < 8640 * 8  # Under one number for each message.


def test_a_disk_that_is_full_for_a_moment_loses_nothing(path, disk):
    disk.room = 5000
    with Recorder(path) as recorder:
        for index in range(100):
            recorder.record_input(0, "Ann", frame(index))
        wait_until(lambda: "disk is full" in recorder.problem)
        with pytest.warns(BunrakuWarning, match="not closed"):
            assert 0 < len(read_take(path)) < 100
        disk.room = 10**9
        wait_until(lambda: not recorder.problem)
        recorder.record_input(0, "Ann", frame(100))
    np.testing.assert_array_equal(read_take(path).points, [pose(index) for index in range(101)])


def test_a_disk_that_is_full_for_long_leaves_a_pause(path, disk, monkeypatch):
    monkeypatch.setattr(recorder_module, "MAX_WAITING_BYTES", 20_000)
    disk.room = 0
    with Recorder(path) as recorder:
        wait_until(lambda: recorder.problem)
        for index in range(320):
            recorder.record_input(0, "Ann" if index < 300 else "Renamed", frame(index))
        recorder.record_scene('"newest"')
        recorder.record_output(b"dropped")
        disk.room = 10**9
        wait_until(lambda: take_seconds(path) and not recorder.problem)
        recorder.record_input(0, "Renamed", frame(320))
        recorder.record_output(b"kept")
    take = read_take(f"{path}#Renamed")
    assert 200 < recorder.lost_frames == 321 - len(take)
    assert (take.rate, take.times[-1]) == (32, 10)
    assert list(read_output(path)) == ['"newest"', b"kept"]


def test_closing_on_a_full_disk_says_so_and_the_take_opens(path, disk):
    disk.room = 5000
    with Recorder(path) as recorder:
        for index in range(100):
            recorder.record_input(0, "Ann", frame(index))
    assert "the end of take.mcap is missing" in recorder.problem
    with pytest.warns(BunrakuWarning, match="not closed"):
        assert read_take(path).frame(3).t == frame(3).t - EPOCH

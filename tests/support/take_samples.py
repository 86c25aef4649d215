"""Small recorded takes."""

import time

import numpy as np
from mcap.reader import make_reader
from mcap.writer import Writer

from bunraku.capture.formats.job import Job
from bunraku.capture.recording import Recorder, messages
from bunraku.capture.recording.scan import Scan, mapped
from bunraku.motion import Frame, Joints, Skeleton, Tip, Weights

EPOCH = 1_766_640_000.0
NAMES = ("hips", "head", "手")
SKELETON = Skeleton(NAMES, (-1, 0, 0), np.eye(3) / 4, (Tip(1, (0.0, 0.125, 0.0)),))
TURNS = np.array([[0, 0, 0, 1], [0.5, 0.5, 0.5, 0.5], [0, 1, 0, 0]])


def pose(index):
    """(3, 3), exact as float32, and telling which frame it is."""
    return np.arange(9.0).reshape(3, 3) / 8 + index / 64


def frame(index, t=None, rate=32):
    return Frame(EPOCH + (index / rate if t is None else t), pose(index), NAMES, links=((0, 1),))


def record(path, frames):
    with Recorder(path) as recorder:
        for each in frames:
            recorder.record_input(0, "Ann", each)
    return path


def record_show(path):
    """Everything that the format holds. The stored take of version 1 was made by this."""
    with Recorder(path) as recorder:
        recorder.record_scene('{"type": "scene"}')
        for index in range(4):
            smile = Weights(("smile",), np.array([index / 4]))
            t, sure = EPOCH + index / 32, np.array([1, 0.5, 0.25])
            ann = Frame(
                t,
                pose(index),
                NAMES,
                confidence=sure,
                links=((0, 1),),
                weights=smile,
                joints=Joints(SKELETON, TURNS),
            )
            recorder.record_input(0, "Ann", ann)
            recorder.record_input(3, "Bo", Frame(t, pose(index)[: index % 3]))
            recorder.record_output(bytes([1, 1, index]))
    return path


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)


def rewritten(source, target, compression):
    """The take in chunks, as MCAP's tools leave it."""
    with source.open("rb") as old, target.open("wb") as new:
        reader, writer = make_reader(old), Writer(new, chunk_size=500, compression=compression)
        writer.start()
        for channel in reader.get_summary().channels.values():
            writer.register_channel(channel.topic, channel.message_encoding, 0, channel.metadata)
        for _, _, message in reader.iter_messages():
            writer.add_message(message.channel_id, message.log_time, message.data, 0)
        writer.finish()
    return target


def read_output(path):
    """What viewers saw, in order: each scene as text, and each whole pose frame as bytes."""
    job = Job(path)
    with mapped(job) as data:
        for topic, _, content in Scan(data, job):
            if topic == messages.SCENE_TOPIC:
                yield content.decode(errors="replace")
            elif topic == messages.OUTPUT_TOPIC and messages.encode_output(content[12:]) == content:
                yield content[12:]

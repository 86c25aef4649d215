"""Writing a take while it is performed."""

from __future__ import annotations

import errno
import os
import struct
import threading
import time
from collections import defaultdict, deque
from pathlib import Path
from typing import Self

from ...motion import Frame
from . import messages
from .take_file import TakeFile
from .timeline import Timeline

FLUSH_EVERY_S = 0.1
BATCH_BYTES = 256_000
MAX_WAITING_BYTES = 32_000_000  # What is held while the disk takes nothing.
_ENTRY_BYTES = 150  # What Python spends on each waiting message.
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT)


class Recorder:
    """Records into a new MCAP file, from a thread of its own.

    The `record_` methods may be called from any thread. They neither wait for the disk nor raise,
    and do nothing once the take is closed.

    Attributes:
        path: The take.
        lost_frames: Input frames that could not be kept.

    Raises:
        BunrakuError: The file exists already, or cannot be created.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        self.lost_frames = 0
        self._file = TakeFile(self.path)
        self._began_ns, self._began_unix_ns = time.monotonic_ns(), time.time_ns()
        self._ended_ns: int | None = None
        self._fault: OSError | None = None
        self._lock, self._wake = threading.Lock(), threading.Event()
        self._waiting: deque[tuple[str, int, bytes]] = deque()
        self._waiting_bytes = 0
        self._layouts: dict[int, tuple[int, messages.Layout]] = {}
        self._layout_count = 0
        self._timelines: dict[str, Timeline] = defaultdict(Timeline)
        self._held_scene: bytes | None = None
        self._thread = threading.Thread(target=self._run, name="recorder", daemon=True)
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def seconds(self) -> float:
        """How long it has been recording, or did."""
        return ((self._ended_ns or time.monotonic_ns()) - self._began_ns) / 1e9

    @property
    def problem(self) -> str:
        """Why the take is not reaching the disk, in plain words, or "" while it is."""
        if (fault := self._fault) is None:
            overrun = self._ended_ns is None and self._waiting_bytes > MAX_WAITING_BYTES / 2
            return "The disk is too slow for this take. Record to a faster one." if overrun else ""
        full = fault.errno in _NO_ROOM
        cause = "The disk is full" if full else f"The take cannot be written ({fault.strerror})"
        if self._ended_ns is not None and self._file.is_empty:
            return f"{cause}, so nothing of {self.path.name} was kept."
        if self._ended_ns is not None:
            return f"{cause}, so the end of {self.path.name} is missing. The rest of it opens."
        remedy = "Free some space" if full else "Check the disk"
        return f"{cause}. {remedy}, and recording goes on by itself. The take so far is safe."

    def record_input(self, performer_id: int, performer_name: str, frame: Frame) -> None:
        """Keep a frame as its source gave it."""
        weights = frame.weights.names if frame.weights else ()
        joints = frame.joints
        names = frame.names or (joints.skeleton.names if joints else frame.names)
        bones = messages.bones_of(joints.skeleton) if joints else None
        neutral = messages.encode_neutral(frame.neutral) if frame.neutral else None
        layout = messages.Layout(
            performer_id, performer_name, names, frame.links, weights, bones, neutral
        )
        with self._lock:
            if self._ended_ns is not None:
                return
            if self._waiting_bytes > MAX_WAITING_BYTES:
                self.lost_frames += 1
                return
            try:
                self._put_frame(layout, frame)
            except (TypeError, ValueError, struct.error):  # A malformed frame costs only itself.
                self.lost_frames += 1

    def record_output(self, pose_frame: bytes) -> None:
        """Keep a pose frame as viewers get it."""
        data = messages.encode_output(pose_frame)
        with self._lock:
            # The output can be made again from the input, so it gives way first.
            if self._ended_ns is None and self._waiting_bytes < MAX_WAITING_BYTES / 2:
                self._put_held_scene()
                self._put(messages.OUTPUT_TOPIC, data)

    def record_scene(self, scene_json: str) -> None:
        """Keep the scene that the following pose frames belong to."""
        data = scene_json.encode(errors="replace")
        with self._lock:
            if self._ended_ns is None:
                self._held_scene = data
                if self._waiting_bytes < MAX_WAITING_BYTES / 2:
                    self._put_held_scene()

    def close(self) -> None:
        """Write what is left, and the summary. This waits for the disk; then see `problem`."""
        with self._lock:
            if self._ended_ns is None:
                self._put_held_scene()
                self._ended_ns = time.monotonic_ns()
        self._wake.set()
        self._thread.join()

    def _put_frame(self, layout: messages.Layout, frame: Frame) -> None:
        number, known = self._layouts.get(layout.performer, (0, None))
        if layout != known:
            number = self._layout_count
            self._put(messages.LAYOUT_TOPIC, messages.encode_layout(number, layout))
            self._layouts[layout.performer] = number, layout
            self._layout_count += 1
        self._put(f"{messages.INPUT_TOPIC}{layout.performer}", messages.encode_frame(number, frame))

    def _put_held_scene(self) -> None:
        if self._held_scene is not None:
            self._put(messages.SCENE_TOPIC, self._held_scene)
            self._held_scene = None

    def _put(self, topic: str, data: bytes) -> None:
        # Unix time, but safe from steps of the system's clock.
        time_ns = self._began_unix_ns + time.monotonic_ns() - self._began_ns
        self._waiting.append((topic, time_ns, data))
        self._waiting_bytes += len(data) + _ENTRY_BYTES
        if self._waiting_bytes > BATCH_BYTES and not self._fault:
            self._wake.set()

    def _run(self) -> None:
        closing = False
        while not closing:
            self._wake.wait(FLUSH_EVERY_S)
            self._wake.clear()
            closing = self._ended_ns is not None
            while self._flush() and self._waiting:
                self._add_batch()
        if not self._fault:
            self._file.finish()
            self._flush()
        self._waiting.clear()
        try:
            self._file.close()
        except OSError as error:
            self._fault = error

    def _add_batch(self) -> None:
        size = time_ns = 0
        while self._waiting and size < BATCH_BYTES:
            topic, time_ns, data = self._waiting.popleft()
            self._file.add(topic, time_ns, data)
            size += len(data) + _ENTRY_BYTES
            if topic.startswith(messages.INPUT_TOPIC):
                self._timelines[topic].advance(messages.frame_time(data), time_ns / 1e9)
        with self._lock:
            self._waiting_bytes -= size
        # With its length near its end, even a killed take is listed without being read.
        seconds = max((timeline.seconds for timeline in self._timelines.values()), default=0.0)
        self._file.add(messages.LENGTH_TOPIC, time_ns, messages.encode_length(seconds))

    def _flush(self) -> bool:
        try:
            self._file.flush()
            self._fault = None
        except OSError as error:
            self._fault = error
        return self._fault is None

"""Point messages through an MQTT broker, both ways. See docs/reference/marker-streams.md."""

from __future__ import annotations

import asyncio
import contextlib
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING

from ...motion import Axes, BunrakuError, Frame
from ..point_message import decode_points, encode_points
from ..protocols import BadPacket
from .broker import use_broker
from .remote import RETRY_S, STOP_S, RemoteSource, explain
from .stream_address import parse_stream
from .worker import Worker

if TYPE_CHECKING:
    import aiomqtt

MOST_WAITING = 500  # Frames for a broker that is slow to take them.
LARGEST_MESSAGE = 1_000_000
_CHECK = "Check the address, and that the broker runs and lets anonymous clients use the topic"


class MqttSource(RemoteSource):
    """`mqtt://HOST[:1883]/TOPIC`. Frames keep the `t` of their messages."""

    def __init__(self, spec: str) -> None:
        stream = parse_stream(spec, "mqtt")
        instruction = f"{_CHECK}. Point messages must be published to {stream.topic}."
        super().__init__(stream, "The MQTT broker", instruction)
        self._axes = Axes(stream.up or "y")
        self._names: tuple[str, ...] | None = None

    def _converse(self) -> None:
        use_broker(self._stream.address, self._subscribe, self._stopping, self._read)

    async def _subscribe(self, client: aiomqtt.Client) -> None:
        (code,) = await client.subscribe(self._stream.topic)
        self._remark = "refuses the topic" if getattr(code, "is_failure", False) else ""
        self.connected = True

    def _read(self, message: aiomqtt.Message) -> None:
        if message.retain:  # The broker kept it from some earlier performance.
            return
        try:
            if len(message.payload) > LARGEST_MESSAGE:
                raise BunrakuError(f"Over {LARGEST_MESSAGE:,} bytes.")
            frame = decode_points(message.payload)
        except BunrakuError as error:
            detail = str(error).removeprefix("Bad point message").strip(" .:")
            return self._hand_on([BadPacket(f"they are no point messages. {detail}")])
        if frame.names != self._names:
            self._names = frame.names
        self._hand_on([Frame(frame.t, self._axes.to_world(frame.points), self._names)])


class MqttSender:
    """Publishes to `mqtt://HOST[:1883]/TOPIC`, and reconnects by itself.

    Attributes:
        problem: Why frames are not getting through, or "".
    """

    def __init__(self, spec: str) -> None:
        self._stream = parse_stream(spec, "mqtt")
        self.label, self.problem = self._stream.label, ""
        self._axes = Axes(self._stream.up or "y")
        self._waiting: deque[str] = deque(maxlen=MOST_WAITING)
        self._wake: Callable[[], object] | None = None
        self._worker = Worker()
        self._worker.start(self._run)

    def send(self, frame: Frame) -> None:
        """It never waits or raises. Without a broker, the frame is dropped."""
        if wake := self._wake:
            points = self._axes.to_file(frame.points)
            self._waiting.append(encode_points(Frame(frame.t, points, frame.names)))
            with contextlib.suppress(RuntimeError):  # The connection's loop has just closed.
                wake()

    def close(self) -> None:
        self._worker.stop(STOP_S)

    def _run(self) -> None:
        while not self._worker.stopping.is_set():
            try:
                use_broker(self._stream.address, self._publish, self._worker.stopping)
            except (OSError, UnicodeError) as error:
                broker = f"The MQTT broker at {self._stream.address}"
                self.problem = f"{broker} {explain(error)}. {_CHECK}."
            self._wake = None
            self._waiting.clear()
            self._worker.stopping.wait(RETRY_S)

    async def _publish(self, client: aiomqtt.Client) -> None:
        loop, ready = asyncio.get_running_loop(), asyncio.Event()
        self._wake, self.problem = lambda: loop.call_soon_threadsafe(ready.set), ""
        while await ready.wait():
            ready.clear()
            # One at a time, each would cost several turns of the loop, and a backlog would stay.
            texts = [self._waiting.popleft() for _ in range(len(self._waiting))]
            await asyncio.gather(*(client.publish(self._stream.topic, text) for text in texts))

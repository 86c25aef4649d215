"""A source that clients feed over a socket."""

from __future__ import annotations

import re

from ...motion import BunrakuError
from ..point_message import decode_points
from ..tracking import TrackingSettings
from ..tracking.jpeg import split_picture_message
from .pictures import PictureSource
from .source import Deliver


class Push(PictureSource):
    """Turns the messages of /ws/push/NAME into frames. The socket itself is the server's."""

    def __init__(self, name: str, tracking: TrackingSettings | None = None) -> None:
        if not re.fullmatch(r"[\w.-]{1,64}", name):
            raise BunrakuError(
                f"push:{name}: a name is 1 to 64 letters, digits, dots and dashes, as in push:me."
            )
        super().__init__(tracking)
        self.name = name
        self.label = f"push:{name}"
        self.malformed = 0
        self._deliver: Deliver | None = None
        self._sends_pictures = False

    @property
    def advice(self) -> str:
        if not self._sends_pictures:
            return f"No points are coming. Send them, or a camera, to /ws/push/{self.name}."
        return self._tracking_problem or (
            "The camera's pictures have stopped coming. Keep its page open and in front."
        )

    @property
    def tracking_s(self) -> float | None:
        return super().tracking_s if self._sends_pictures else None

    def start(self, deliver: Deliver) -> None:
        super().start(deliver)
        self._deliver = deliver

    def stop(self) -> None:
        self._deliver = None
        super().stop()

    def receive(self, message: str | bytes) -> None:
        """Take one message, or raise BunrakuError with what is wrong with it. It never waits."""
        try:
            self._read(message)
        except BunrakuError:
            self.malformed += 1
            raise

    def _read(self, message: str | bytes) -> None:
        if isinstance(message, bytes):
            t, jpeg = split_picture_message(message)
            self._sends_pictures = True
            if live := self._live:
                live.offer(t, jpeg)
        else:
            frame, self._sends_pictures = decode_points(message), False
            if deliver := self._deliver:
                deliver(frame)

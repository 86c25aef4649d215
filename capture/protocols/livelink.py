"""The packets of Epic's Live Link Face in its ARKit mode: one frame each, big-endian."""

from __future__ import annotations

import struct
from collections.abc import Collection

import numpy as np

from ...motion import Frame, Joints, Skeleton, Weights
from ...motion.rotations import from_euler, multiply, rotate
from ..face_names import LIVE_LINK_ORDER
from .decoder import BadPacket

VERSION = 6
FLIPS = ("yaw", "pitch", "roll", "sides")
HAND_OVER_S = 1.0  # Another phone is followed once ours has shown no face for so long.

HEAD = Skeleton(
    ("Head", "LeftEye", "RightEye"),
    (-1, 0, 0),
    np.array([[0, 1.53, 0], [0.032, 0.06, 0.07], [-0.032, 0.06, 0.07]]),
)
_LENGTH = struct.Struct(">I")
_TIME_BYTES = 16
_VALUES = struct.Struct(f">B{len(LIVE_LINK_ORDER) + 9}f")
_OTHER_SIDE = [
    LIVE_LINK_ORDER.index(
        name.replace("Left", "Right") if "Left" in name else name.replace("Right", "Left")
    )
    for name in LIVE_LINK_ORDER
]


class LiveLinkDecoder:
    """Yaw counts to the performer's left, pitch upward and roll to their right shoulder.

    Args:
        flip: Those of `FLIPS` that an app sends the other way round.
    """

    def __init__(self, flip: Collection[str] = ()) -> None:
        self.remark = ""
        self._signs = np.array([-1.0 if way in flip else 1.0 for way in FLIPS[:3]]) * (1, -1, 1)
        self._order = _OTHER_SIDE if "sides" in flip else list(range(len(LIVE_LINK_ORDER)))
        self._phone, self._seen = b"", -np.inf

    def receive(self, packet: bytes, t: float) -> list[Frame]:
        phone, values = _split(packet)
        if phone != self._phone and abs(t - self._seen) < HAND_OVER_S:
            return []
        if not values:
            self.remark = "The phone is connected, but sees no face. Look into its front camera."
            return []
        self.remark, self._phone, self._seen = "", phone, t
        weights = Weights(LIVE_LINK_ORDER, np.clip(values, 0, 1)[self._order])
        turns = from_euler(np.reshape(values[len(LIVE_LINK_ORDER) :], (3, 3)) * self._signs, "YXZ")
        turns[1:] = multiply(turns[0], turns[1:])
        points = HEAD.offsets.copy()
        points[1:] = points[0] + rotate(turns[0], points[1:])
        return [
            Frame(
                t, points, HEAD.names, links=HEAD.links, weights=weights, joints=Joints(HEAD, turns)
            )
        ]

    def flush(self) -> list[Frame]:
        return []


def _split(packet: bytes) -> tuple[bytes, list[float]]:
    """Which phone and subject it is, and the values, of which there are none without a face."""
    if packet and packet[0] != VERSION:
        raise BadPacket(
            f"they are of version {packet[0]}, and only version {VERSION} is read, "
            "which the app sends in its Live Link (ARKit) mode"
        )
    try:
        at = 1
        for _ in range(2):
            at += _LENGTH.size + _LENGTH.unpack_from(packet, at)[0]
        start = at + _TIME_BYTES
        if at <= len(packet) and packet[start : start + 1] in (b"", b"\0"):
            return packet[:at], []
        count, *values = _VALUES.unpack_from(packet, start)
    except struct.error:
        raise BadPacket("they are not Live Link Face's, or are cut off") from None
    if count < len(values) or not np.isfinite(values).all():
        raise BadPacket(f"they do not hold the {len(values)} numbers of a face")
    return packet[:at], values

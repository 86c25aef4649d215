"""The binary message that carries a camera's picture: a float64 time, then a JPEG."""

from __future__ import annotations

import math
import struct

import numpy as np

from ...motion import BunrakuError
from .libraries import load_opencv, quietly
from .window import Picture

MAX_SIDE_PX = 4096
MAX_SEGMENTS = 200  # Before the size is stated. It bounds the work done on the event loop.
_SIZE_MARKERS = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


def split_picture_message(message: bytes) -> tuple[float, bytes]:
    """The time and the JPEG, of which only the header is checked."""
    jpeg = message[8:]
    if not (size := jpeg_size(jpeg)):
        raise BunrakuError("Bad picture message: send a little-endian float64 time, then a JPEG.")
    if max(size) > MAX_SIDE_PX:
        raise BunrakuError(
            f"Bad picture message: {size[0]} x {size[1]} is over {MAX_SIDE_PX} pixels a side. "
            "Send a smaller picture."
        )
    (t,) = struct.unpack_from("<d", message)
    if not math.isfinite(t):
        raise BunrakuError("Bad picture message: its time is no number. Send Unix seconds.")
    return t, jpeg


def decode_jpeg(jpeg: bytes) -> Picture:
    cv2 = load_opencv()
    try:
        with quietly():
            picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    except cv2.error:
        picture = None
    if picture is None:
        raise BunrakuError("The pictures that are sent are damaged JPEGs. Restart their sender.")
    return picture


def jpeg_size(jpeg: bytes) -> tuple[int, int] | None:
    """Width and height, or None for what is no JPEG."""
    if not jpeg.startswith(b"\xff\xd8"):
        return None
    at = 2
    for _ in range(MAX_SEGMENTS):
        if len(jpeg) < at + 9 or jpeg[at] != 0xFF:
            return None
        marker, length, _, height, width = struct.unpack_from(">BHBHH", jpeg, at + 1)
        if marker in _SIZE_MARKERS:
            return (width, height) if width and height else None
        if marker < 0xC0 or 0xD0 <= marker <= 0xDA:  # None of these belongs before the size.
            return None
        at += 1 if marker == 0xFF else 2 + length
    return None

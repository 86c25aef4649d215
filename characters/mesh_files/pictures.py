"""Textures stay encoded. This checks their framing and drops what glTF viewers must ignore."""

from __future__ import annotations

import struct
import zlib
from pathlib import Path

from ...motion import BunrakuError
from ...motion.errors import warn
from .limits import MAX_TEXTURE_BYTES
from .links import read_linked

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
JPEG_SIGNATURE = b"\xff\xd8\xff"

_PNG_PIXEL_CHUNKS = (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND")
_JPEG_START_OF_SCAN, _JPEG_ADOBE = 0xDA, 0xEE  # Adobe's segment says how to read the channels.


def plain_picture(data: bytes) -> bytes | None:
    """A PNG or JPEG without colour profile or other metadata. None if damaged or neither."""
    if data.startswith(PNG_SIGNATURE):
        return _plain_png(data)
    return _plain_jpeg(data) if data.startswith(JPEG_SIGNATURE) else None


def checked_texture(model: Path, data: bytes, label: str) -> bytes:
    """The picture, unless it is no whole PNG or JPEG file."""
    if plain_picture(data) is None:
        raise BunrakuError(
            f"{model}: {label} is not a whole PNG or JPEG picture. Save it as one of those."
        )
    return data


def read_texture(model: Path, link: str) -> bytes | None:
    """The picture that a model links to, or None with a warning."""
    try:
        return checked_texture(model, read_linked(model, link, MAX_TEXTURE_BYTES), repr(link))
    except BunrakuError as error:
        warn_of_lost_texture(error)
        return None


def warn_of_lost_texture(reason: BunrakuError) -> None:
    """A character is still of use without its texture."""
    warn(f"{reason} The texture is left out.")


def _plain_png(data: bytes) -> bytes | None:
    kept, start = [PNG_SIGNATURE], len(PNG_SIGNATURE)
    while start + 12 <= len(data):
        size, kind = struct.unpack_from(">I4s", data, start)
        chunk = data[start : start + size + 12]
        if len(chunk) < size + 12 or not kind.isalpha() or (len(kept) == 1 and kind != b"IHDR"):
            return None
        if kind in _PNG_PIXEL_CHUNKS:
            if zlib.crc32(chunk[4:-4]) != int.from_bytes(chunk[-4:], "big"):
                return None
            kept.append(chunk)
        if kind == b"IEND":
            return b"".join(kept)
        start += len(chunk)
    return None


def _plain_jpeg(data: bytes) -> bytes | None:
    kept, start = [data[:2]], 2
    while start + 4 <= len(data) and data[start] == 0xFF:
        marker, size = struct.unpack_from(">BH", data, start + 1)
        if marker == 0xFF:  # Padding between segments.
            start += 1
            continue
        if marker == _JPEG_START_OF_SCAN:
            return b"".join([*kept, data[start:]]) if data.rfind(b"\xff\xd9") > start else None
        if marker < 0xE0 or marker == _JPEG_ADOBE:
            kept.append(data[start : start + size + 2])
        start += size + 2
    return None

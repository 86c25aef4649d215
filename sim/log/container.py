"""Bytes: a JSON header and named columns of integers, deflated, behind a checksum."""

from __future__ import annotations

import contextlib
import json
import struct
import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...capture.documents import json_values
from ...motion import BunrakuError

Integers = NDArray[np.int64]
Columns = dict[str, Integers]
Header = dict[str, Any]

VERSION = 1
MAX_BYTES = 30_000_000  # inflated; a match takes a fiftieth of it
_LONGEST_VARINT = 5
_RAW_DEFLATE = -15


def pack(kind: str, header: Header, columns: Columns) -> bytes:
    counts = {name: column.size for name, column in columns.items()}
    text = json.dumps(header | {"columns": counts}, separators=(",", ":")) + "\n"
    body = [struct.pack("<H", VERSION), _deflate(text.encode(), zlib.Z_DEFAULT_STRATEGY)]
    # Each column gets Huffman codes of its own. Noise has no phrases worth looking for.
    body += [_deflate(_varints(column), zlib.Z_RLE) for column in columns.values()]
    body.append(zlib.compress(b"", wbits=_RAW_DEFLATE))
    checked = b"".join(body)
    return _magic(kind) + struct.pack("<I", zlib.crc32(checked)) + checked


def unpack(kind: str, data: bytes) -> tuple[Header, Columns]:
    """Call it, and make sense of what it gives, within `refusing_damage`."""
    if not data.startswith(_magic(kind)):
        raise BunrakuError(
            f"this is not a .{kind} file, or its start is damaged. "
            "Name one that `bunraku match simulate` wrote."
        )
    start = len(_magic(kind))
    checksum, version = struct.unpack_from("<IH", data, start)
    if checksum != zlib.crc32(data[start + 4 :]):
        raise ValueError("wrong checksum")
    if version > VERSION:
        raise BunrakuError(
            f"this file has format version {version}, and this Bunraku reads up to {VERSION}. "
            "Upgrade Bunraku."
        )
    inflater = zlib.decompressobj(_RAW_DEFLATE)
    text, _, rest = inflater.decompress(data[start + 6 :], MAX_BYTES).partition(b"\n")
    header, numbers = json_values(text), _numbers(rest)
    counts = header.pop("columns")
    if not inflater.eof or sum(counts.values()) != len(numbers):
        raise ValueError("the columns do not fill the file")
    parts = np.split(numbers, np.cumsum(list(counts.values()))[:-1])
    return header, dict(zip(counts, parts, strict=True))


@contextlib.contextmanager
def refusing_damage() -> Iterator[None]:
    try:
        yield
    except (
        ArithmeticError,
        AttributeError,
        LookupError,
        TypeError,
        ValueError,
        struct.error,
        zlib.error,
    ) as error:
        raise BunrakuError(
            "the file is damaged or cut off. Copy it again, or simulate the match again."
        ) from error


def _magic(kind: str) -> bytes:
    return f"bunraku.{kind}\0".encode()


def _deflate(data: bytes, strategy: int) -> bytes:
    """Whole blocks that leave the stream open, so that such pieces join into one stream."""
    deflater = zlib.compressobj(9, zlib.DEFLATED, _RAW_DEFLATE, 9, strategy)
    return deflater.compress(data) + deflater.flush(zlib.Z_SYNC_FLUSH)


def _varints(numbers: Integers) -> bytes:
    """Zigzag, then seven bits a byte, low bits first; a set top bit means that more follow."""
    numbers = numbers.astype(np.int64).ravel()
    rest = (numbers << 1) ^ (numbers >> 63)
    sizes = np.ones(len(rest), np.int64)
    for count in range(1, _LONGEST_VARINT):
        sizes += rest >= 1 << 7 * count
    data = np.empty(sizes.sum(), np.uint8)
    places = np.cumsum(sizes) - sizes
    while len(rest):
        more = rest > 127
        data[places] = rest & 127 | more << 7
        rest, places = rest[more] >> 7, places[more] + 1
    return data.tobytes()


def _numbers(varints: bytes) -> Integers:
    data = np.frombuffer(varints, np.uint8)
    ends = np.flatnonzero(data < 128)
    sizes = np.diff(ends, prepend=-1)
    if sizes.max(initial=0) > _LONGEST_VARINT:
        raise ValueError("a number is too long")
    zigzag = data[ends].astype(np.int64)
    for back in range(1, sizes.max(initial=0)):
        longer = np.flatnonzero(sizes > back)
        zigzag[longer] = zigzag[longer] << 7 | data[ends[longer] - back] & 127
    return (zigzag >> 1) ^ -(zigzag & 1)

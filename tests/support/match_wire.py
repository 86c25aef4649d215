"""A reader of /ws/match after docs/formats.md, and the log that the Match page comes with."""

import struct
import zlib
from pathlib import Path
from types import SimpleNamespace

import numpy as np

EXHIBITION = Path(__file__).parents[2] / "web_client/src/pages/match/exhibition.match"
EVENT = struct.Struct("<I2i4B3b6f")
FIELDS = (
    "number tick end_tick type outcome body technique side player other x y z end_x end_y end_z"
)


def read_rows(message):
    kind, version, rows, match, first, players, events = struct.unpack_from("<BBHIIHH", message)
    assert (kind, version) == (2, 1)
    body, width = zlib.decompress(message[16:], -15), 17 + 3 * players
    steps = np.frombuffer(body, "<i2", rows * width, 2 * players).reshape(width, rows).T
    found = EVENT.iter_unpack(body[len(body) - events * EVENT.size :])
    return SimpleNamespace(
        match=match,
        first=first,
        shirts=list(struct.iter_unpack("BB", body[: 2 * players])),
        values=steps.cumsum(axis=0).cumsum(axis=0).astype(np.int16),
        events=[dict(zip(FIELDS.split(), each, strict=True)) for each in found],
    )

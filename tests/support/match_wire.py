"""A reader of /ws/match after docs/formats.md, and the log that the Match page comes with."""

import io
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
    start = 2 * players + steps.nbytes
    found = EVENT.iter_unpack(body[start : (end := start + events * EVENT.size)])
    return SimpleNamespace(
        match=match,
        first=first,
        shirts=list(struct.iter_unpack("BB", body[: 2 * players])),
        values=steps.cumsum(axis=0).cumsum(axis=0).astype(np.int16),
        events=[dict(zip(FIELDS.split(), each, strict=True)) for each in found],
        spells=list(read_spells(io.BytesIO(body[end:]), first)),
    )


def read_spells(stream, first):
    while head := stream.read(5):
        player, row, rows, body, letters = head
        name = stream.read(letters).decode()
        steps = np.frombuffer(stream.read(61 * rows * body), np.int8).reshape(-1, rows)
        poses = steps.cumsum(axis=1).astype(np.int8).T
        yield SimpleNamespace(player=player, name=name, tick=first + row, poses=poses)

"""The messages of a take. Frames are CDR and the rest JSON, which any MCAP viewer decodes."""

from __future__ import annotations

import base64
import functools
import json
import re
import struct
import zlib
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ...motion import Frame, Joints, Skeleton, Tip, Weights
from ...motion.arrays import Floats
from ...motion.take import Links

FORMAT, VERSION = "bunraku.take", 1

INPUT_TOPIC = "/input/"  # The performer's number follows.
LAYOUT_TOPIC, OUTPUT_TOPIC, SCENE_TOPIC, LENGTH_TOPIC = "/layout", "/output", "/scene", "/length"
LENGTH_KEY = "bunraku_take_seconds"
LENGTH_PATTERN = re.compile(rb'\{"%b":(\d{1,20}\.\d{3})\}' % LENGTH_KEY.encode())

_CDR = b"\x00\x01\x00\x00"  # Little-endian.
_COUNT = struct.Struct("<I")
_FRAME_HEAD = struct.Struct("<Id")
_CHECKED_FROM = len(_CDR) + _COUNT.size


class Schema(NamedTuple):
    name: str
    encoding: str
    message_encoding: str
    text: str


def _json_schema(name: str, description: str, /, **properties: object) -> Schema:
    schema = {"type": "object", "description": description, "properties": properties}
    return Schema(name, "jsonschema", "json", json.dumps(schema))


_TEXTS = {"type": "array", "items": {"type": "string"}}
_INTEGER = {"type": "integer"}

# Readers skip what follows the arrays that they know, so one can be added in the same version.
FRAME_SCHEMA = Schema(
    "bunraku/msg/Frame",
    "ros2msg",
    "cdr",
    "uint32 crc  # CRC-32 of the bytes that follow\n"
    "uint32 layout  # The id of the message on /layout that names the values\n"
    "float64 t  # Capture time, seconds\n"
    "float32[] points  # x, y, z of each, metres, Y up, NaN where missing\n"
    "float32[] confidence  # 0 to 1 for each point, or empty\n"
    "float32[] weights  # 0 to 1 for each named weight\n"
    "float32[] turns  # x, y, z, w of each point's turn in the world from rest, or empty\n",
)
SCHEMAS = {
    LAYOUT_TOPIC: _json_schema(
        "bunraku.Layout",
        "What the values of a performer's frames stand for. Without names they are unlabeled.",
        id=_INTEGER,
        performer=_INTEGER,
        name={"type": "string"},
        names=_TEXTS,
        links={"type": "array", "items": {"type": "array", "items": _INTEGER}},
        weights=_TEXTS,
        bones={"type": "object", "description": "parents, offsets and tips, if points are joints"},
        neutral={"type": "string", "description": "The frame last recentred in, as base64"},
    ),
    OUTPUT_TOPIC: Schema(
        "bunraku/msg/Output",
        "ros2msg",
        "cdr",
        "uint32 crc  # CRC-32 of the bytes that follow\n"
        "uint8[] pose_frame  # A binary message of /ws/view\n",
    ),
    SCENE_TOPIC: _json_schema("bunraku.Scene", "The scene, as /ws/view tells it."),
    LENGTH_TOPIC: _json_schema(
        "bunraku.Length", "How long the take is so far.", **{LENGTH_KEY: {"type": "number"}}
    ),
}


class Bones(NamedTuple):
    """A skeleton without its names, as a value that can be compared."""

    parents: tuple[int, ...]
    offsets: tuple[tuple[float, ...], ...]
    tips: tuple[tuple[int, float, float, float], ...]

    def skeleton(self, names: tuple[str, ...]) -> Skeleton:
        tips = tuple(Tip(joint, (x, y, z)) for joint, x, y, z in self.tips)
        return Skeleton(names, self.parents, np.reshape(self.offsets, (-1, 3)), tips)


@functools.lru_cache(maxsize=64)
def bones_of(skeleton: Skeleton) -> Bones:
    offsets = tuple(map(tuple, np.asarray(skeleton.offsets, float).tolist()))
    tips = [(tip.joint, *map(float, tip.offset)) for tip in skeleton.tips]
    return Bones(skeleton.parents, offsets, tuple((j, x, y, z) for j, x, y, z in tips))


@dataclass(frozen=True)
class Layout:
    """What stays the same from frame to frame, and is stored only when it changes."""

    performer: int
    name: str
    names: tuple[str, ...] | None
    links: Links
    weights: tuple[str, ...]
    bones: Bones | None = None
    neutral: str | None = None


@functools.lru_cache(maxsize=64)
def encode_neutral(neutral: Frame) -> str:
    return base64.b64encode(encode_frame(0, neutral)).decode()


def decode_neutral(layout: Layout) -> Frame | None:
    """None too if it does not fit the layout, as after a change of what is tracked."""
    try:
        points, _, amounts, turns = decode_values(base64.b64decode(layout.neutral or ""))
        points = points.astype(float).reshape(len(layout.names or points[::3]), 3)
        weights = (
            Weights(layout.weights, amounts.reshape(len(layout.weights)))
            if layout.weights
            else None
        )
        skeleton = layout.bones and layout.bones.skeleton(layout.names or ())
        joints = Joints(skeleton, turns.astype(float).reshape(len(points), 4)) if skeleton else None
    except ValueError:
        return None
    return Frame(0.0, points, layout.names, links=layout.links, weights=weights, joints=joints)


def encode_layout(number: int, layout: Layout) -> bytes:
    fields = {key: value for key, value in vars(layout).items() if value is not None}
    if layout.bones:
        fields["bones"] = layout.bones._asdict()
    return json.dumps({"id": number, **fields}, separators=(",", ":"), default=int).encode()


def decode_layout(data: bytes) -> tuple[int, Layout] | None:
    """The layout's number and the layout, or None if it is damaged."""
    try:
        fields = json.loads(data)
        number, performer, name = fields["id"], fields["performer"], fields["name"]
        names = tuple(fields["names"]) if "names" in fields else None
        links, weights = tuple((a, b) for a, b in fields["links"]), tuple(fields["weights"])
        bones = _decode_bones(fields["bones"], len(names or ())) if "bones" in fields else None
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
        return None
    neutral = fields.get("neutral")
    texts = (name, "" if neutral is None else neutral, *(names or ()), *weights)
    integers = (number, performer, *(end for link in links for end in link))
    if any(type(text) is not str for text in texts) or any(type(n) is not int for n in integers):
        return None
    return number, Layout(performer, name, names, links, weights, bones, neutral)


def _decode_bones(fields: Any, count: int) -> Bones:
    parents = tuple(int(parent) for parent in fields["parents"])
    offsets = tuple((float(x), float(y), float(z)) for x, y, z in fields["offsets"])
    tips = tuple((int(joint), float(x), float(y), float(z)) for joint, x, y, z in fields["tips"])
    finite = np.isfinite(offsets).all() and np.isfinite(np.array(tips, float)).all()
    if not finite or not all(0 <= tip[0] < count for tip in tips):
        raise ValueError("These are no bones.")
    bones = Bones(parents, offsets, tips)
    bones.skeleton(tuple(map(str, range(count))))  # It checks itself.
    return bones


def encode_frame(layout: int, frame: Frame) -> bytes:
    parts = [_FRAME_HEAD.pack(layout, frame.t)]
    weights, turns = frame.weights and frame.weights.values, frame.joints and frame.joints.turns
    for values in (frame.points, frame.confidence, weights, turns):
        data = b"" if values is None else np.asarray(values, "<f4").tobytes()
        parts += [_COUNT.pack(len(data) // 4), data]
    return _sealed(b"".join(parts))


def frame_time(data: bytes) -> float:
    return _FRAME_HEAD.unpack_from(data, _CHECKED_FROM)[1]


def decode_frame_head(data: bytes) -> tuple[int, float, int] | None:
    """The layout's number, the time and the number of points, or None if it is damaged."""
    start = _CHECKED_FROM + _FRAME_HEAD.size
    if len(data) < start + _COUNT.size or not _is_intact(data):
        return None
    layout, t = _FRAME_HEAD.unpack_from(data, _CHECKED_FROM)
    return layout, t, _COUNT.unpack_from(data, start)[0] // 3


def decode_values(data: bytes) -> list[Floats]:
    """The points, confidence, weights and turns, flat. Raises ValueError if they do not fit."""
    arrays, at = [], _CHECKED_FROM + _FRAME_HEAD.size
    for _ in range(4):
        count = int.from_bytes(data[at : at + _COUNT.size], "little")
        arrays.append(np.frombuffer(data, "<f4", count, at + _COUNT.size))
        at += _COUNT.size + 4 * count
    return arrays


def encode_output(pose_frame: bytes) -> bytes:
    return _sealed(_COUNT.pack(len(pose_frame)) + pose_frame)


def encode_length(seconds: float) -> bytes:
    return f'{{"{LENGTH_KEY}":{seconds:.3f}}}'.encode()


def _sealed(body: bytes) -> bytes:
    """MCAP has checksums only for chunks, which a crash would lose."""
    return _CDR + _COUNT.pack(zlib.crc32(body)) + body


def _is_intact(data: bytes) -> bool:
    return data[len(_CDR) : _CHECKED_FROM] == _COUNT.pack(zlib.crc32(data[_CHECKED_FROM:]))

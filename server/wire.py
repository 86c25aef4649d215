"""Pose frames and shapes as bytes. See docs/formats.md."""

from __future__ import annotations

import struct
from collections.abc import Iterable

import numpy as np

from ..mapping import Pose
from ..mapping.dressing import Drape
from ..mapping.mesh_repertoire import MeshRepertoire
from ..mapping.rig_shape import RigShape
from ..motion.arrays import Floats
from .messages.stage import PROTOCOL

POSE_FRAME = 1
MESH_POSE, RIG_POSE = 1, 2
WITH_CLOTH = 128
CLOTH_KINDS = {"cape": 1, "banner": 2, "flag": 3}
WHOLE_WEIGHT = 8192
BASIS_VERSION = 1
MISSING_POINT = -32768

HEADER = struct.Struct("<BBHId")
CHARACTER = struct.Struct("<HBBHH5f4h")
CLOTH = struct.Struct("<4B4f")
PERFORMER = struct.Struct("<HH")


def pose_frame(
    sequence: int, t: float, characters: list[bytes], performers: Iterable[bytes]
) -> bytes:
    header = HEADER.pack(POSE_FRAME, PROTOCOL, len(characters), sequence & 0xFFFFFFFF, t)
    return b"".join([header, *characters, *performers])


def character_block(
    character: int, performer: int, pose: Pose, drape: Drape | None = None
) -> bytes:
    shape = pose.shape
    if isinstance(shape, RigShape):
        form, rotation, values = RIG_POSE, (0, 0, 0, 1), _rig_values(shape)
    else:
        form, rotation = MESH_POSE, shape.rotation.tolist()
        values = np.rint(shape.coefficients).astype("<i2").tobytes()
    head = CHARACTER.pack(
        character,
        performer,
        form | (WITH_CLOTH if drape else 0),
        len(values) // 2,
        round(65535 * pose.confidence),
        *pose.travel.tolist(),
        *shape.shift.tolist(),
        *[round(32767 * part) for part in rotation],
    )
    return head + values + (_cloth_block(drape) if drape else b"")


def _cloth_block(drape: Drape) -> bytes:
    points = np.concatenate([drape.grid.reshape(-1, 3), drape.rods.reshape(-1, 3)])
    origin = points.mean(axis=0)
    step = max(float(np.abs(points - origin).max()), 1e-9) / 32767
    sizes = (CLOTH_KINDS[drape.kind], *drape.grid.shape[:2], len(drape.rods))
    values = np.rint((points - origin) / step).astype("<i2")
    return CLOTH.pack(*sizes, *origin.tolist(), step) + values.tobytes()


def _rig_values(shape: RigShape) -> bytes:
    pose, channels = shape.pose, shape.channels
    weights = np.minimum(np.maximum(WHOLE_WEIGHT * pose.weights[channels.morphing], -32767), 32767)
    parts = (
        np.rint(32767 * pose.rotations[channels.turning]).astype("<i2"),
        pose.translations[channels.sliding].astype("<f4"),
        np.rint(weights).astype("<i2"),
    )
    return b"".join(part.tobytes() for part in parts)


def performer_block(performer: int, points: Floats) -> bytes:
    """`points` (N, 3) are in metres. fmax and fmin turn NaN into the mark of a missing point."""
    millimetres = np.minimum(np.maximum(points * 1000, MISSING_POINT + 1), 32767)
    packed = np.fmax(np.rint(millimetres), MISSING_POINT).astype("<i2")
    return PERFORMER.pack(performer, len(points)) + packed.tobytes()


def basis_file(repertoire: MeshRepertoire) -> bytes:
    basis, weld = repertoire.basis, repertoire.weld
    groups = repertoire.mesh.normal_groups
    return b"".join(
        [
            struct.pack("<4I", BASIS_VERSION, len(weld), len(basis.mean), len(basis.rows)),
            weld.astype("<u4").tobytes(),
            (np.arange(len(weld)) if groups is None else groups).astype("<u4").tobytes(),
            basis.mean.astype("<f4").tobytes(),
            basis.steps.astype("<f4").tobytes(),
            basis.rows.astype("<i2").tobytes(),
        ]
    )

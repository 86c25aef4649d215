"""A head on a neck and a pair of shoulders, as a character of its own."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ...motion import Skeleton
from ...motion.arrays import ease
from ..cast.vectors import vector
from ..colors import linear_rgb
from ..rig import assemble_glb
from ..rig.parts import Head, Part
from .anatomy import MATTE, rigid_part
from .pieces import joined, pod

JOINTS = ("Bust", "Neck", "Head", "LeftEye", "RightEye")
ROLES = {"neck": 1, "head": 2, "leftEye": 3, "rightEye": 4}
NECK, HEAD = vector(0, 0.14, -0.008), vector(0, 0.225, 0)
JUMPER, COLLAR = linear_rgb("#2f8f96"), linear_rgb("#f2e3c6")

# Level slices, from the top: height, half the width and half the depth, in millimetres.
_NECK = ((250, 0, 0), (245, 42, 42), (222, 46, 46), (200, 45, 45), (180, 45, 45), (162, 47, 46),
         (140, 54, 50), (135, 0, 0))  # fmt: skip
_COLLAR = ((150, 0, 0), (158, 48, 47), (163, 54, 52), (161, 61, 58), (152, 65, 61), (142, 63, 60),
           (140, 0, 0))  # fmt: skip
_CHEST = ((152, 0, 0), (150, 58, 54), (140, 80, 63), (128, 112, 71), (116, 142, 77), (100, 165, 83),
          (78, 178, 88), (50, 182, 91), (22, 177, 90), (7, 168, 85), (0, 152, 75), (0, 140, 68),
          (0, 0, 0))  # fmt: skip


def head_glb(head: Head, name: str) -> bytes:
    """A bust that stands on y = 0, on the joints Bust, Neck, Head, LeftEye and RightEye."""
    offsets = np.array([np.zeros(3), NECK, HEAD - NECK, *head.eyes])
    parts = [
        replace(
            part,
            mesh=replace(part.mesh, vertices=(part.mesh.vertices + HEAD).astype(np.float32)),
            joints=np.where(part.weights > 0, part.joints + ROLES["head"], 0),
        )
        for part in head.parts
    ]
    skeleton = Skeleton(JOINTS, (-1, 0, 1, 2, 2), offsets)
    return assemble_glb(name, skeleton, [*parts, _shoulders(head)], roles=ROLES)


def _shoulders(head: Head) -> Part:
    around = np.linspace(0, 2 * np.pi, 32, endpoint=False)
    pieces = []
    for slices, color in ((_NECK, np.array(head.skin)), (_COLLAR, COLLAR), (_CHEST, JUMPER)):
        y, width, depth = np.array(slices).T[..., None] / 1000
        lean = NECK[2] * (1 - ease((y - NECK[1]) / (HEAD - NECK)[1]))
        rings = vector(width * np.sin(around), y, lean + depth * np.cos(around))
        shade = 1 - ease((y[..., None] - 0.16) / 0.05) * (0.15, 0.22, 0.25)  # Under the jaw.
        pieces.append(pod(rings, color * shade))
    part = rigid_part("Shoulders", joined(pieces), MATTE)
    height = part.mesh.vertices[:, 1]
    neck, skull = ease((height - 0.14) / 0.045), ease((height - 0.18) / 0.045)
    weights = np.column_stack([1 - neck, neck - skull, skull, np.zeros(len(height))])
    return replace(part, joints=np.where(weights > 0, np.arange(4), 0), weights=weights)

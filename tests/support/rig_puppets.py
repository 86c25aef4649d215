"""A tube on three joints, and the poses that teach it."""

import numpy as np
from small_show import bar

from bunraku.characters.character import Mesh
from bunraku.characters.rig import Part, assemble_glb, rig_from_glb
from bunraku.motion import Clip, Skeleton
from bunraku.motion.rotations import from_rotvec

SKELETON = Skeleton(
    ("Base", "Middle", "Top"), (-1, 0, 1), np.array([[0, 0, 0], *[[0, 0.5, 0]] * 2])
)
POSES = [(5, "bow:0"), (15, "bow:10"), (25, "twist:10")]


def clip(rotvec, travel=0.0):
    shares = np.linspace(0, 1, 11)[:, None, None]
    rotations = from_rotvec(shares * np.array([[0, 0, 0], rotvec, [0, 0, 0]]))
    return Clip(
        SKELETON, rotations, SKELETON.offsets + shares * [[0, 0, travel], [0] * 3, [0] * 3], 30.0
    )


def arm(**clips):
    vertices, faces = bar()
    joints = np.zeros((len(vertices), 4), int)
    joints[vertices[:, 1] > 0.5, 0] = 1
    mesh = Mesh(vertices.astype(np.float32), faces.astype(np.int32))
    part = Part("tube", mesh, joints, np.tile([1.0, 0, 0, 0], (len(vertices), 1)))
    return rig_from_glb(assemble_glb("arm", SKELETON, [part], clips=clips), "arm")

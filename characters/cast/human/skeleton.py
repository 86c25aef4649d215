"""The human's joints in the T-pose, under Mixamo's names, and the role of each."""

from __future__ import annotations

import numpy as np

from ....motion import Skeleton, Tip
from ....motion.arrays import Floats, unit
from ....motion.roles import ROLE_PARENTS
from ..posing import Armature
from ..vectors import Vector, vector

SIDES = (("Left", 1.0), ("Right", -1.0))
MIRROR = np.array([-1.0, 1.0, 1.0])

ANKLE = vector(0.095, 0.09, -0.01)
BALL = vector(0.095, 0.025, 0.115)
WRIST = vector(0.68, 1.375, -0.015)
HEEL_M = 0.066  # From under the ankle to the back of the sole.
TOES_M = 0.095  # From the ball of the foot to the tip of the shoe.

# The knuckle from the wrist, the direction, and the lengths of the three bones.
_FINGERS = {
    "Thumb": ((0.026, -0.008, 0.024), (0.68, -0.2, 0.7), (0.04, 0.03, 0.024)),
    "Index": ((0.096, 0.002, 0.034), (1, 0, 0.15), (0.036, 0.024, 0.018)),
    "Middle": ((0.1, 0.003, 0.0105), (1, 0, 0.02), (0.04, 0.026, 0.019)),
    "Ring": ((0.096, 0.002, -0.013), (1, 0, -0.11), (0.036, 0.024, 0.018)),
    "Pinky": ((0.087, 0.0, -0.034), (1, 0, -0.27), (0.029, 0.019, 0.016)),
}
# Each left finger's three joints and its tip, (4, 3).
FINGERS: dict[str, Floats] = {
    name: WRIST + knuckle + np.cumsum([0, *lengths])[:, None] * unit(direction)
    for name, (knuckle, direction, lengths) in _FINGERS.items()
}

_TRUNK = {
    "hips": ("Hips", (0, 0.93, 0)),
    "spine": ("Spine", (0, 1.02, -0.005)),
    "chest": ("Spine1", (0, 1.14, -0.01)),
    "upperChest": ("Spine2", (0, 1.27, -0.015)),
    "neck": ("Neck", (0, 1.435, -0.02)),
    "head": ("Head", (0, 1.53, -0.01)),
}
_LEFT = {
    "Eye": ("Eye", (0.0355, 1.616, 0.059)),
    "Shoulder": ("Shoulder", (0.035, 1.385, -0.015)),
    "UpperArm": ("Arm", (0.18, 1.375, -0.015)),
    "LowerArm": ("ForeArm", (0.44, 1.375, -0.015)),
    "Hand": ("Hand", WRIST),
    "UpperLeg": ("UpLeg", (0.095, 0.88, 0)),
    "LowerLeg": ("Leg", (0.095, 0.485, 0.005)),
    "Foot": ("Foot", ANKLE),
    "Toes": ("ToeBase", BALL),
}


def _by_role() -> dict[str, tuple[str, Vector]]:
    left: dict[str, tuple[str, Vector]] = dict(_LEFT)
    for finger, points in FINGERS.items():
        bones = "Metacarpal Proximal" if finger == "Thumb" else "Proximal Intermediate"
        for number, bone in enumerate((*bones.split(), "Distal")):
            role = finger.replace("Pinky", "Little") + bone
            left[role] = (f"Hand{finger}{number + 1}", points[number])
    joints: dict[str, tuple[str, Vector]] = dict(_TRUNK)
    for side, sign in SIDES:
        for role, (name, point) in left.items():
            joints[side.lower() + role] = (side + name, np.multiply(point, (sign, 1, 1)))
    return joints


_JOINTS = _by_role()
ARMATURE = Armature(
    {
        name: (_JOINTS[parent][0] if (parent := ROLE_PARENTS[role]) else None, point)
        for role, (name, point) in _JOINTS.items()
    }
)
JOINT_ROLES = {role: ARMATURE.index[name] for role, (name, _) in _JOINTS.items()}


def _skeleton() -> Skeleton:
    index, rest = ARMATURE.index, ARMATURE.rest
    parents = tuple(index[parent] if parent else -1 for parent in ARMATURE.parent.values())
    offsets = [rest[name] - (rest[up] if up else 0) for name, up in ARMATURE.parent.items()]
    tips = [Tip(index["Head"], (0.0, 0.22, 0.0))]
    for side, sign in SIDES:
        tips.append(Tip(index[f"{side}ToeBase"], (0.0, 0.0, TOES_M)))
        for finger, points in FINGERS.items():
            x, y, z = (points[3] - points[2]).tolist()
            tips.append(Tip(index[f"{side}Hand{finger}3"], (sign * x, y, z)))
    return Skeleton(tuple(index), parents, np.array(offsets), tuple(tips))


SKELETON = _skeleton()
# (J,), each joint's like on the other side.
OPPOSITES = np.array(
    [
        ARMATURE.index[
            name.replace("Left", "Right") if "Left" in name else name.replace("Right", "Left")
        ]
        for name in SKELETON.names
    ]
)

"""ARKit's shapes as smooth fields of movement, which carry whatever lies on the face."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...motion.arrays import Floats, dot, ease, unit
from ..cast.vectors import Amount, rotation, vector

SIDES = (("Left", 1.0), ("Right", -1.0))
JAW_DROP = 0.27  # Radians.


@dataclass(frozen=True, eq=False)
class Features:
    """Where things are on a face that is about the same left and right. Metres.

    Attributes:
        lips: (N, 3), the line where they meet, from -X to +X.
        brow: (2, 3), the inner and the outer end of the left one.
        nostril: (3,), the wing of the left one.
        vigour: How far the skin moves: 1 for a cartoon, and less for a real face.
    """

    center: Floats
    lips: Floats
    brow: Floats
    nostril: Floats
    vigour: float


def jaw_offsets(features: Features, points: Floats) -> dict[str, Floats]:
    """Offsets (N, 3) of `points` (N, 3) that are fixed to the jaw."""
    hinge = features.lips[len(features.lips) // 2] + (0, 0.022, -0.1)
    turn = rotation(pitch=JAW_DROP * features.vigour**0.5)
    slides = {"jawForward": (0, 0, 0.008), "jawLeft": (0.01, 0, 0), "jawRight": (-0.01, 0, 0)}
    return {"jawOpen": (points - hinge) @ turn.T + hinge - points} | {
        name: np.broadcast_to(slide, points.shape) for name, slide in slides.items()
    }


def skin_offsets(features: Features, points: Floats, lip: Floats) -> dict[str, Floats]:
    """Offsets (N, 3) by ARKit name, for all but the lids and the tongue.

    Args:
        lip: (N,), 1 for a point of the upper lip, -1 for one of the lower, and else 0.
    """
    field = _Field(features, points, lip)
    offsets = _mouth(field)
    for side, sign in SIDES:
        paired = _mouth_corner(field, sign) | _upper_face(field, sign)
        offsets |= {name + side: offset for name, offset in paired.items()}
        offsets[f"mouth{side}"] = field.slide(x=0.013 * sign) * field.near_lips(0.024)
    offsets["browInnerUp"] = offsets.pop("browInnerUpLeft") + offsets.pop("browInnerUpRight")
    offsets = {name: features.vigour * offset for name, offset in offsets.items()}

    jaw = jaw_offsets(features, points)
    offsets |= {name: offset * field.jaw for name, offset in jaw.items()}
    # The corners of an open mouth draw together.
    offsets["jawOpen"] += field.slide(x=-0.003 * np.tanh(field.across)) * field.near_lips(0.02)
    offsets["mouthClose"] = jaw["jawOpen"] * (0.35 - field.jaw) * field.near_lips(0.02)
    return offsets


class _Field:
    """Points, in the terms in which muscles are described. Weights are (N, 1)."""

    def __init__(self, features: Features, points: Floats, lip: Floats) -> None:
        self.features, self.points = features, points
        self.normals = unit(points - features.center)
        lips, (x, y, z) = features.lips, points.T
        half_width = (lips[-1, 0] - lips[0, 0]) / 2
        self.across = (x - lips[0, 0]) / half_width - 1
        above = y - np.interp(x, lips[:, 0], lips[:, 1])
        self._from_lips = np.hypot(np.maximum(np.abs(self.across) - 1, 0) * half_width, above)
        depth = lips[len(lips) // 2, 2] - z
        self.front = 1 - ease((depth - 0.04) / 0.04)

        # In elliptic coordinates about the mouth's corners, this is smooth everywhere but between
        # the lips: 1 above, -1 below and 0 to the sides.
        level = np.sin(np.arccos(self.across + 1j * np.abs(above) / half_width).real)
        level *= np.where(lip == 0, np.sign(above), lip)
        self.upper, self.lower = np.maximum(level, 0), np.maximum(-level, 0)
        jaw = 0.3 * (1 - self.upper) ** 2 * (1 - ease(above / 0.04)) + 0.7 * self.lower
        self.jaw = (jaw * (1 - ease((depth - 0.045) / 0.075)))[:, None]

    def near_lips(self, reach: float) -> Floats:
        return (np.exp(-((self._from_lips / reach) ** 2)) * self.front)[:, None]

    def near(self, x: float, y: float, reach: float) -> Floats:
        apart = np.hypot(self.points[:, 0] - x, self.points[:, 1] - y)
        return (np.exp(-((apart / reach) ** 2)) * self.front)[:, None]

    def slide(self, x: Amount = 0.0, y: Amount = 0.0, out: Amount = 0.0) -> Floats:
        """(N, 3), a step along the skull, and `out` of it."""
        step = np.broadcast_to(vector(x, y), self.points.shape)
        return step + self.normals * (out - dot(step, self.normals))[:, None]


def _mouth(field: _Field) -> dict[str, Floats]:
    upper, lower, across = field.upper, field.lower, np.tanh(field.across) / np.tanh(1)
    lips, around = field.near_lips(0.011), field.near_lips(0.022)
    corner = field.features.lips[-1]
    cheeks = sum(field.near(sign * (corner[0] + 0.02), corner[1], 0.026) for _, sign in SIDES)
    pucker = field.slide(x=-0.013 * across) * field.near_lips(0.028) + vector(z=0.008) * around
    funnel = field.slide(x=-0.01 * across) * field.near_lips(0.028) + vector(z=0.006) * around
    return {
        "mouthPucker": pucker + vector(y=0.001 * (upper - lower), z=0.002) * lips,
        "mouthFunnel": funnel + vector(y=0.005 * upper - 0.004 * lower) * field.near_lips(0.016),
        "mouthRollUpper": vector(y=-0.001 * upper, z=-0.004 * upper) * lips,
        "mouthRollLower": vector(y=0.001 * lower, z=-0.005 * lower) * lips,
        "mouthShrugUpper": vector(y=0.003 * upper, z=0.002 * upper) * field.near_lips(0.016),
        "mouthShrugLower": vector(y=0.004 * lower + 0.002 * upper, z=0.003 * lower) * around,
        "cheekPuff": field.slide(out=0.012) * cheeks + field.slide(x=-0.004 * across) * around,
    }


def _mouth_corner(field: _Field, sign: float) -> dict[str, Floats]:
    toward = np.maximum(sign * field.across, 0)
    wider, curled = sign * np.tanh(toward) / np.tanh(1), np.tanh(toward**2) / np.tanh(1)
    half = ease(0.5 + sign * field.across / 1.6)
    corner, around = field.features.lips[-1], field.near_lips(0.024)
    apple = field.near(sign * (corner[0] + 0.014), corner[1] + 0.024, 0.02)
    smile = field.slide(x=0.008 * wider, y=0.0095 * curled, out=-0.0015 * curled) * around
    stretch = field.slide(x=0.011 * wider, y=-0.007 * curled - 0.001 * half * field.lower)
    pressed = -0.0015 * half * (field.upper + field.lower)
    return {
        "mouthSmile": smile + field.slide(y=0.002, out=0.004) * apple,
        "mouthFrown": field.slide(x=0.001 * wider, y=-0.013 * curled) * field.near_lips(0.02),
        "mouthDimple": field.slide(x=0.005 * wider, y=0.002 * curled, out=-0.002 * curled) * around,
        "mouthStretch": stretch * around,
        "mouthPress": field.slide(x=0.002 * wider, out=pressed) * field.near_lips(0.012),
        "mouthUpperUp": field.slide(y=0.008 * half * field.upper**0.5) * field.near_lips(0.019),
        "mouthLowerDown": field.slide(y=-0.012 * half * field.lower**0.7) * field.near_lips(0.021),
    }


def _upper_face(field: _Field, sign: float) -> dict[str, Floats]:
    (inner, outer), nostril = field.features.brow, field.features.nostril
    x, y = sign * field.points[:, 0], field.points[:, 1]
    along = np.clip((x - inner[0]) / (outer[0] - inner[0]), -0.2, 1.2)
    above = y - (inner[1] + outer[1]) / 2
    band = np.exp(-((above / np.where(above > 0, 0.036, 0.022)) ** 2)) * field.front
    band = (band * ease(0.5 + x / (2 * inner[0])) * (1 - ease((x - outer[0]) / 0.03)))[:, None]
    knit = -sign * (1 - along) * ease(x / inner[0])
    cheek = field.near(sign * 0.8 * outer[0], nostril[1] + 0.004, 0.022)
    sneer = field.near(sign * nostril[0], nostril[1], 0.019)
    return {
        "browDown": field.slide(x=0.005 * knit, y=0.016 * along - 0.016, out=0.002) * band,
        "browInnerUp": field.slide(x=0.001 * knit, y=0.019 * (1 - along) ** 2 - 0.002) * band,
        "browOuterUp": field.slide(y=0.016 * np.sin(np.pi / 2 * along)) * band,
        "cheekSquint": field.slide(y=0.004, out=0.002) * cheek,
        "noseSneer": field.slide(x=0.001 * sign, y=0.006, out=0.001) * sneer,
    }

"""A face in a photo, measured in the frame of a head: level, facing +Z and of a standard size."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from ....capture.tracking.landmarker import Sighting
from ....capture.tracking.libraries import load_opencv
from ....capture.tracking.names import BLEND_SHAPES
from ....capture.tracking.window import Picture
from ....motion.arrays import Floats, unit
from ...colors import to_linear

# The numbers of the tracker's points. Rims run as those of the skin do.
EYES = (
    [263, 466, 388, 387, 386, 385, 384, 398, 362, 382, 381, 380, 374, 373, 390, 249],
    [133, 173, 157, 158, 159, 160, 161, 246, 33, 7, 163, 144, 145, 153, 154, 155],
)
IRISES = (slice(473, 478), slice(468, 473))  # The centre, then four on the edge.
LIPS = [308, 415, 310, 311, 312, 13, 82, 81, 80, 191, 78, 95, 88, 178, 87, 14, 317, 402, 318, 324]
FOREHEAD, CHIN, LEFT_TEMPLE, RIGHT_TEMPLE, NOSTRIL = 10, 152, 454, 234, 358
BROW, CHEEKS, LOWER_LIP = [285, 300], [50, 280, 205, 425, 187, 411, 151, 199], [15, 16, 85, 315]
SKIN_POINTS = slice(0, 468)

BETWEEN_EYES = np.array([0.0, 0.084, 0.078])
HEIGHT_AND_WIDTH_M = 0.345  # Of the face: a little over life size, as the rest of the cast is.
DEPTH_EXCESS = 1.18  # The tracker makes noses too long and faces too narrow at the front.
FINEST_PX_A_METRE = 3600


@dataclass(frozen=True, eq=False)
class Portrait:
    """Attributes:
    picture: BGR.
    points: (478, 3), metres.
    T_photo_head: (3, 4), from metres to pixels: right, down and away.
    smile: From 0 to 1.
    """

    picture: Picture
    points: Floats
    T_photo_head: Floats
    smile: float

    @property
    def to_camera(self) -> Floats:
        """(3,), a unit vector."""
        return -unit(self.T_photo_head[2, :3] / (1, 1, DEPTH_EXCESS))

    def pixels(self, points: Floats) -> Floats:
        """(..., 2), where the photo shows `points` (..., 3)."""
        return points @ self.T_photo_head[:2, :3].T + self.T_photo_head[:2, 3]

    def colors(self, points: Floats) -> Floats:
        """Linear RGB (H, W, 3) at `points` (H, W, 3)."""
        return linear_pixels(sample(self.picture, self.pixels(points), "replicate"))


def measure(picture: Picture, face: Sighting) -> Portrait:
    picture, pixels = _around(picture, face.pixels)
    left, right = (pixels[eye].mean(axis=0) for eye in EYES)
    width, height = pixels[LEFT_TEMPLE] - pixels[RIGHT_TEMPLE], pixels[FOREHEAD] - pixels[CHIN]
    across = unit(width + 2 * (left - right))
    forward = unit(np.cross(across, height))
    axes = np.column_stack([across, np.cross(forward, across), forward]) * _scale(pixels)
    axes[:, 2] *= DEPTH_EXCESS
    origin = (left + right) / 2 - axes @ BETWEEN_EYES
    points = np.linalg.solve(axes, (pixels - origin).T).T
    shapes = dict(zip(BLEND_SHAPES, () if face.shapes is None else face.shapes, strict=False))
    smile = (shapes.get("mouthSmileLeft", 0) + shapes.get("mouthSmileRight", 0)) / 2
    return Portrait(picture, points, np.column_stack([axes, origin]), float(smile))


def sample(image: Any, pixels: Floats, border: str = "constant") -> Floats:
    """`image` at `pixels` (H, W, 2). Beyond its edge it is zero, or with "replicate" goes on."""
    cv2 = load_opencv()
    mode = getattr(cv2, f"BORDER_{border.upper()}")
    return cv2.remap(image, pixels.astype(np.float32), None, cv2.INTER_CUBIC, borderMode=mode)


def linear_pixels(bgr: Any) -> Floats:
    """Linear RGB (..., 3) float32 from a picture's pixels."""
    return to_linear((bgr[..., ::-1] / 255).astype(np.float32))


def _scale(pixels: Floats) -> float:
    """Pixels a metre."""
    spans = pixels[[LEFT_TEMPLE, FOREHEAD]] - pixels[[RIGHT_TEMPLE, CHIN]]
    return float(np.linalg.norm(spans, axis=1).sum() / HEIGHT_AND_WIDTH_M)


def _around(picture: Picture, pixels: Floats) -> tuple[Picture, Floats]:
    """The head's part of the photo, no finer than the texture, and the points there."""
    cv2, scale = load_opencv(), _scale(pixels)
    middle = pixels[:, :2].mean(axis=0)
    left, top = np.maximum(middle - 0.25 * scale, 0).astype(int)
    right, bottom = (middle + 0.25 * scale).astype(int)
    crop, pixels = picture[top:bottom, left:right], pixels - (left, top, 0)
    if (shrink := FINEST_PX_A_METRE / scale) < 1:
        crop = cv2.resize(crop, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
        pixels = (pixels + 0.5) * shrink - 0.5
    return np.ascontiguousarray(crop), pixels

"""How much hair a portrait shows, how long it is and what colour."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.ndimage import gaussian_filter1d, median_filter

from ....capture.tracking.libraries import load_opencv
from ....motion.arrays import Floats, ease, unit
from ....motion.errors import warn
from ...cast.vectors import vector
from .portrait import CHEEKS, SKIN_POINTS, Portrait, linear_pixels, sample

CRANIUM, CRANIUM_RADII = vector(0, 0.092, 0), vector(0.077, 0.09, 0.098)
THINNEST_M, THICKEST_M = 0.01, 0.04
ABOVE_THE_EARS_M, NAPE_M = 0.098, 0.025
_CELL_M, _HALF_CELLS = 0.0015, 110
_ANGLES = np.radians(np.arange(-120, 121, 5))  # From straight up, towards the face's left.


@dataclass(frozen=True, eq=False)
class Hairdo:
    """Attributes:
    thickness: Metres over the skull, at each of `_ANGLES`.
    bottom: The height, in metres, at which it ends beside the face.
    color: Linear RGB, with the `contrast` of its strands in natural logarithms.
    head: (H, W), 1 on the head and 0 on the background, as `T_view_photo` (2, 3) sees the photo.
    """

    thickness: Floats
    bottom: float
    color: Floats
    contrast: float
    head: Floats
    T_view_photo: Floats

    def on_head(self, pixels: Floats) -> Floats:
        """(H, W), how surely the photo shows the head at `pixels` (H, W, 2)."""
        cells = pixels @ self.T_view_photo[:, :2].T + self.T_view_photo[:, 2]
        return np.clip(sample(self.head, cells), 0, 1)

    def cover(self, points: Floats, forehead: float, softness: float) -> Floats:
        """(...,), 1 where hair grows at `points` (..., 3), given the height of the `forehead`."""
        around = np.degrees(np.arctan2(np.abs(points[..., 0]), points[..., 2]))
        beside, nape = self.bottom, min(self.bottom, NAPE_M)
        heights = (forehead, forehead - 0.012, min(beside, 0.075), beside, nape + 0.008, nape)
        line = np.interp(around, (20, 50, 72, 92, 122, 180), heights)
        return ease(0.5 + (points[..., 1] - line) / softness)

    def depth(self, points: Floats) -> Floats:
        """(N,), metres of hair over `points` (N, 3) of the skull, where it is fully grown."""
        x, y, z = unit(points - CRANIUM).T
        seen = np.interp(np.arctan2(x, y), _ANGLES, self.thickness)
        usual = float(np.median(self.thickness))
        return seen + (0.7 * usual - seen) * z**2


def find_hairdo(portrait: Portrait) -> Hairdo:
    cv2 = load_opencv()
    up = unit(portrait.T_photo_head[:2, 1])
    step = np.linalg.norm(portrait.T_photo_head[:, 0]) * _CELL_M
    axes = step * np.array([[-up[1], -up[0]], [up[0], -up[1]]])
    corner = portrait.pixels(CRANIUM) - axes.sum(axis=1) * _HALF_CELLS
    T_view_photo = cv2.invertAffineTransform(np.column_stack([axes, corner]))
    size = (2 * _HALF_CELLS, _HALF_CELLS + 85)  # Down to the chin.
    smooth = cv2.GaussianBlur(portrait.picture, (0, 0), 0.3 * step)
    view = cv2.warpAffine(smooth, T_view_photo, size, borderMode=cv2.BORDER_REPLICATE)
    pictured = cv2.warpAffine(np.ones(smooth.shape[:2], np.uint8), T_view_photo, size) > 0

    if not pictured[_HALF_CELLS - round(CRANIUM_RADII[1] / _CELL_M), _HALF_CELLS]:
        warn("The photo cuts off the top of the head, so the hair is a guess. Crop it wider.")

    cells = portrait.pixels(portrait.points[SKIN_POINTS]) @ T_view_photo[:, :2].T
    face = np.zeros(view.shape[:2], np.uint8)
    cv2.fillConvexPoly(face, cv2.convexHull((cells + T_view_photo[:, 2]).astype(np.int32)), 1)
    rows, columns = np.indices(face.shape)
    x, y = (columns - _HALF_CELLS) * _CELL_M, (_HALF_CELLS - rows) * _CELL_M
    beyond = np.hypot(x, y) - _skull_radius(np.arctan2(x, y))
    head = _cut_out(view, face > 0, beyond, y)

    colors = linear_pixels(view)
    skin = np.median(portrait.colors(portrait.points[None, CHEEKS])[0], axis=0)
    to_skin = np.linalg.norm(colors**0.5 - skin**0.5, axis=2)
    scalp = head & pictured & (face == 0) & (y > 0.01)
    scalp = scalp if scalp.sum() > 40 else face > 0
    hair = colors[scalp & (to_skin >= np.quantile(to_skin[scalp], 0.3))]  # Less the forehead.
    color, contrast = np.median(hair, axis=0), np.log(hair.mean(axis=1) + 0.02).std()
    hairy = head & (np.linalg.norm(colors**0.5 - color**0.5, axis=2) < to_skin)
    from_face = cv2.distanceTransform(1 - face, cv2.DIST_L2, 3) * _CELL_M
    beside = (from_face > 0.003) & (from_face < 0.015)
    bottom = min(_bottom(hairy, beside & side) for side in (x < 0, x > 0))

    inner = cv2.erode(head.astype(np.uint8), np.ones((5, 5), np.uint8)) | face
    sure = cv2.GaussianBlur((inner * pictured).astype(np.float32), (0, 0), 1.0)
    sure = ease(2 * sure - 1).astype(np.float32)
    return Hairdo(
        _thickness(head & pictured, bottom), bottom, color, float(contrast), sure, T_view_photo
    )


def _skull_radius(angles: Floats) -> Floats:
    return 1 / np.hypot(np.sin(angles) / CRANIUM_RADII[0], np.cos(angles) / CRANIUM_RADII[1])


def _cut_out(view: np.ndarray, face: np.ndarray, beyond: Floats, y: Floats) -> np.ndarray:
    """Which cells (H, W) show the head, by GrabCut (Rother et al., 2004)."""
    cv2 = load_opencv()
    labels = np.full(face.shape, cv2.GC_PR_BGD, np.uint8)
    labels[beyond < 0.01] = cv2.GC_PR_FGD
    labels[(beyond > THICKEST_M + 0.01) & (y > -0.03)] = cv2.GC_BGD
    labels[face | ((beyond < -0.008) & (y > 0.02))] = cv2.GC_FGD
    cv2.setRNGSeed(0)
    cv2.grabCut(view, labels, None, np.zeros((1, 65)), np.zeros((1, 65)), 4, cv2.GC_INIT_WITH_MASK)
    return (labels == cv2.GC_FGD) | (labels == cv2.GC_PR_FGD)


def _thickness(head: np.ndarray, bottom: float) -> Floats:
    steps = np.arange(0, THICKEST_M, _CELL_M)
    reach = (_skull_radius(_ANGLES)[:, None] + steps) / _CELL_M
    rows = (_HALF_CELLS - reach * np.cos(_ANGLES)[:, None]).astype(int)
    columns = (_HALF_CELLS + reach * np.sin(_ANGLES)[:, None]).astype(int)
    thickness = head[rows, columns].cumprod(axis=1).sum(axis=1) * _CELL_M
    if bottom > 0.07:  # What stands out at the sides is ears.
        thickness = np.interp(_ANGLES, _ANGLES[9:-9], thickness[9:-9])
    thickness = median_filter(thickness, 7, mode="nearest")
    # Where one side has much more, the background has most likely been taken for hair.
    thickness = np.minimum(thickness, thickness[::-1] + 0.004)
    # Hair that the background has swallowed would leave a pointed or a shaven head.
    top = max(float(thickness[np.abs(_ANGLES) < 0.3].mean()), THINNEST_M)
    thickness = np.maximum(thickness, top * np.maximum(np.cos(0.8 * _ANGLES), 0))
    return gaussian_filter1d(thickness, 2, mode="nearest") + 0.001


def _bottom(hair: np.ndarray, beside_face: np.ndarray) -> float:
    """The height down to which `hair` (H, W) fills the cells `beside_face` (H, W)."""
    share = gaussian_filter1d((hair & beside_face).sum(axis=1) / (beside_face.sum(axis=1) + 1), 3)
    heights = CRANIUM[1] + (_HALF_CELLS - np.arange(len(hair))) * _CELL_M
    bare = (share < 0.5) & (heights <= ABOVE_THE_EARS_M)
    bottom = float(heights[bare.argmax()] if bare.any() else heights[-1])
    return ABOVE_THE_EARS_M if bottom > 0.07 else bottom

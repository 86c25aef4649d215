"""Bright round blobs in a picture, to a fraction of a pixel, and masks for those that stand."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np
from numba import njit
from scipy.spatial import KDTree

from ....capture.tracking.libraries import load_opencv
from ....capture.tracking.window import Picture
from ....motion.arrays import Floats

THRESHOLD = 160  # Of 255.
MOST_BLOBS = 500  # More than this is a lit room, and the rest is not looked at.
WIDEST = 0.05  # Of the picture's longer side. Anything wider is a lamp or a window.
LONGEST = 3.0  # Times its width: a fast marker smears, but an edge that glints is longer still.
RIM_PX = 2  # A blob's edge is dimmer than the threshold, and tells most about its centre.
MASK_PX = 4.0
STANDING = 0.2  # A blob that is in its place in this share of the pictures stands, or flickers.


def find_blobs(picture: Picture, threshold: int = THRESHOLD) -> Floats:
    """The centres (N, 2) of the blobs in a grey or colour picture. A pixel's middle is whole.

    Each is the centroid of the light above the blob's own surroundings.
    """
    cv2 = load_opencv()
    grey = picture if picture.ndim == 2 else cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    bright = cv2.compare(grey, threshold, cv2.CMP_GE)
    outlines, _ = cv2.findContours(bright, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    boxes = np.array([cv2.boundingRect(each) for each in outlines[:MOST_BLOBS]], np.int64)
    boxes = boxes.reshape(-1, 4)
    boxes = boxes[boxes[:, 2:].max(axis=1, initial=0) <= WIDEST * max(grey.shape)]
    centres = np.full((len(boxes), 2), np.nan)
    _centroids(np.ascontiguousarray(grey), boxes, threshold, centres)
    return centres[np.isfinite(centres[:, 0])]


@njit(cache=True, nogil=True)
def _centroids(grey: np.ndarray, boxes: np.ndarray, threshold: int, centres: Floats) -> None:
    """Leaves a row of `centres` as it is if the blob is cut by the picture's edge or not round."""
    for blob in range(len(boxes)):
        x0, y0, width, height = boxes[blob, 0], boxes[blob, 1], boxes[blob, 2], boxes[blob, 3]
        left, top = x0 - RIM_PX - 1, y0 - RIM_PX - 1
        right, bottom = x0 + width + RIM_PX, y0 + height + RIM_PX
        if left < 0 or top < 0 or right >= grey.shape[1] or bottom >= grey.shape[0]:
            continue
        around, count = 0.0, 0
        for y in range(top, bottom + 1):
            for x in range(left, right + 1, 1 if y in (top, bottom) else right - left):
                if grey[y, x] < threshold:
                    around, count = around + grey[y, x], count + 1
        around /= max(count, 1)
        floor = around + 0.1 * (threshold - around)  # Clear of the noise.
        total = sx = sy = sxx = sxy = syy = 0.0
        for y in range(top + 1, bottom):
            for x in range(left + 1, right):
                inside = x0 <= x < x0 + width and y0 <= y < y0 + height
                light = grey[y, x] - floor
                if light > 0 and (inside or grey[y, x] < threshold):  # Else a neighbour's.
                    u, v = x - x0, y - y0
                    total, sx, sy = total + light, sx + light * u, sy + light * v
                    sxx, sxy, syy = sxx + light * u * u, sxy + light * u * v, syy + light * v * v
        u, v = sx / total, sy / total
        xx, xy, yy = sxx / total - u * u, sxy / total - u * v, syy / total - v * v
        middle, spread = (xx + yy) / 2 + 1 / 12, np.sqrt((xx - yy) ** 2 / 4 + xy * xy)
        if middle + spread <= LONGEST**2 * (middle - spread):
            centres[blob, 0], centres[blob, 1] = x0 + u, y0 + v


@dataclass(frozen=True, eq=False)
class Mask:
    """The places in one camera's picture where blobs are ignored.

    Attributes:
        spots: (M, 2), pixels. Each hides what is within `MASK_PX` of it.
    """

    spots: Floats = field(default_factory=lambda: np.empty((0, 2)))

    @classmethod
    def of_standing(cls, pictures: Sequence[Floats]) -> Self:
        """From the blobs (N, 2) of several pictures. What only passes through is not masked."""
        blobs = np.concatenate([np.empty((0, 2)), *pictures])
        tree = KDTree(blobs)
        seen = tree.query_ball_point(blobs, MASK_PX / 2, return_length=True)
        spots, covered = [], np.zeros(len(blobs), bool)
        for blob in np.argsort(-seen, kind="stable"):
            if not covered[blob] and seen[blob] >= max(STANDING * len(pictures), 2):
                spots.append(blobs[blob])
                covered[tree.query_ball_point(blobs[blob], MASK_PX / 2)] = True
        return cls(np.reshape(spots, (-1, 2)))

    def apply(self, blobs: Floats) -> Floats:
        """Those of `blobs` (N, 2) that are not hidden."""
        if not len(self.spots):
            return blobs
        apart = np.square(blobs[:, None] - self.spots).sum(axis=2)
        return blobs[apart.min(axis=1) > MASK_PX**2]

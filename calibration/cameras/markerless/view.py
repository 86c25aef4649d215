"""One camera's landmarks of the performer, in the pixels that it was calibrated in."""

from __future__ import annotations

import math

import numpy as np

from ....capture.tracking.landmarker import Landmarker, Sighting
from ....capture.tracking.libraries import load_mediapipe, load_opencv
from ....capture.tracking.models import Progress, fetch_models
from ....capture.tracking.names import BODY
from ....capture.tracking.person import TRUNK, Person
from ....capture.tracking.window import Picture
from ....motion.arrays import Floats
from ..camera import Camera
from ..rig_files.footage import Framing, framings, turned_pixels

MARGIN = 0.25  # Of the performer's size: what is shown around them, to find them among others.
UNTURNED = 0.3  # The head start, in `_standing`, of pictures that need no turn.


class BodyView:
    """Shows the tracker an upright picture, however the camera is mounted or its video turned.

    Attributes:
        framing: Known once the performer has been seen.
    """

    def __init__(self, camera: Camera, *, floor: bool, downloading: Progress | None = None) -> None:
        """`floor` tells that the rig's Y is up. If not, calibrated pictures count as upright."""
        load_mediapipe()  # Without it, a download would be in vain.
        self.camera = camera
        self.framing: Framing | None = None
        self._landmarker = Landmarker("body", fetch_models(("body",), downloading)["body"])
        self._people = [Person(self._landmarker), Person(self._landmarker)]
        self._last = np.full((len(BODY), 2), np.nan)
        right, down = camera.rotation[:2, 1]
        self._floor = floor and math.hypot(right, down) > 0.3  # From above, no way is up.
        self._upright = round(math.atan2(right, -down) / (math.pi / 2)) if self._floor else 0

    def look(self, picture: Picture, dt: float, expected: Floats | None = None) -> Floats:
        """Landmarks (33, 3): x, y and confidence. Unseen ones are NaN.

        Args:
            expected: World points (33, 3) of the performer, as other cameras saw them. If this
                view was following someone far from there, it looks only there.

        Raises:
            BunrakuError: The picture has another shape than the calibrated ones.
        """
        size = picture.shape[1], picture.shape[0]
        if self.framing is None or self.framing.size != size:
            body = self._probe(picture, dt)
        else:
            if expected is not None and self._is_astray(pixels := self.camera.project(expected)):
                self.cut()
                picture = _only_around(picture, self.framing.from_camera(pixels))
            body = self._people[0].find(self._shown(picture, self.framing), dt)
        marks = np.full((len(BODY), 3), np.nan)
        if body and self.framing:
            turns = self.framing.turns + self._upright
            pixels = turned_pixels(
                body.pixels[:, :2] - 0.5, size[:: -1 if turns % 2 else 1], -turns
            )
            marks[:, :2], marks[:, 2] = self.framing.to_camera(pixels), body.visibility
            marks[~self.camera.contains(marks[:, :2])] = np.nan
        self._last = marks[:, :2]
        return marks

    def cut(self) -> None:
        """The next picture does not follow from the last."""
        self._people[0].forget()

    def close(self) -> None:
        self._landmarker.close()

    def _is_astray(self, expected: Floats) -> bool:
        shown = self.camera.contains(expected)
        if shown.sum() < len(BODY) / 2:
            return False
        near = (
            np.linalg.norm(self._last - expected, axis=1)
            < MARGIN * np.ptp(expected[shown], 0).max()
        )
        return not near.any() or near.sum() < np.isfinite(self._last[:, 0]).sum() / 3

    def _probe(self, picture: Picture, dt: float) -> Sighting | None:
        """Settle on the framing in which someone stands head up."""
        ways = framings(self.camera, (picture.shape[1], picture.shape[0]))
        ways = ways if self._floor or ways[0].turns else ways[:1]
        self.framing, scores = None, []
        for way, person in zip(ways, self._people, strict=False):
            person.forget()
            body = person.find(self._shown(picture, way), dt)
            scores.append(_standing(body) + UNTURNED * (way.turns == 0) if body else 0.0)
        if max(scores) <= UNTURNED:
            return None
        self.framing = ways[best := int(np.argmax(scores))]
        self._people[0] = self._people[best]
        self._people[1] = Person(self._landmarker)
        self.cut()
        return self._people[0].find(self._shown(picture, self.framing), dt)

    def _shown(self, picture: Picture, framing: Framing) -> Picture:
        cv2, turns = load_opencv(), (framing.turns + self._upright) % 4
        codes = None, cv2.ROTATE_90_COUNTERCLOCKWISE, cv2.ROTATE_180, cv2.ROTATE_90_CLOCKWISE
        return cv2.rotate(picture, codes[turns]) if turns else picture


def _standing(body: Sighting) -> float:
    """From 1 for a clear body with its shoulders over its hips, to 0 for one on its head."""
    assert body.visibility is not None
    trunk = body.pixels[TRUNK, :2]
    across, down = trunk[2:].mean(axis=0) - trunk[:2].mean(axis=0)
    return float(body.visibility.mean() * (1 + down / max(math.hypot(across, down), 1)) / 2)


def _only_around(picture: Picture, pixels: Floats) -> Picture:
    pixels = pixels[np.isfinite(pixels[:, 0])]
    margin = MARGIN * np.ptp(pixels, axis=0).max()
    corners = [pixels.min(axis=0) - margin, pixels.max(axis=0) + margin]
    (left, top), (right, bottom) = np.clip(corners, 0, max(picture.shape)).astype(int)
    shown = np.full_like(picture, 128)
    shown[top:bottom, left:right] = picture[top:bottom, left:right]
    return shown

"""The faces in a photo, however small or tilted."""

from __future__ import annotations

import contextlib
import math
import struct
from collections.abc import Iterator

import numpy as np

from ...motion import BunrakuError
from ...motion.arrays import Floats
from .jpeg import jpeg_size
from .landmarker import Landmarker, Sighting
from .libraries import load_opencv, quietly
from .models import fetch_models
from .window import Picture

MAX_PHOTO_BYTES, MAX_PIXELS = 100_000_000, 120_000_000
MOST_FACES = 12  # In one look.
SMALLEST_FACE_PX = 32
_VIEW_PX = 512
_RIGHT_EYE, _LEFT_EYE = 33, 263


def decode_photo(data: bytes) -> Picture:
    """A JPEG, PNG or WebP file as BGR pixels, turned as its EXIF tag says."""
    size = jpeg_size(data)
    if data.startswith(b"\x89PNG") and len(data) >= 24:
        size = struct.unpack_from(">II", data, 16)
    if size and math.prod(size) > MAX_PIXELS:
        raise BunrakuError(
            f"{size[0]} x {size[1]} pixels is over the limit of {MAX_PIXELS // 10**6} megapixels. "
            "Scale the photo down."
        )
    cv2, picture = load_opencv(), None
    if size or data[8:12] == b"WEBP":
        with contextlib.suppress(cv2.error), quietly():
            picture = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)
    if picture is None:
        raise BunrakuError("this is no whole JPEG, PNG or WebP picture. Save it as one of those.")
    return picture


def find_faces(picture: Picture) -> list[Sighting]:
    """Each face once, from left to right."""
    faces: list[Sighting] = []
    with contextlib.closing(Landmarker("face", fetch_models(["face"])["face"], MOST_FACES)) as eye:
        # The detector only sees faces that fill a fifth of its view, and are roughly upright.
        for roll in np.radians([0, 70, -70, 180]):
            for center, side in _tiles(picture):
                for glimpse in _look(eye, picture, center, side, roll):
                    if _is_new(glimpse, faces):
                        face = _closer(eye, picture, glimpse)
                        faces += [face] if face and _is_new(face, faces) else []
            if faces:
                break
    return sorted(faces, key=lambda face: face.pixels[:, 0].mean())


def _tiles(picture: Picture) -> Iterator[tuple[Floats, float]]:
    """The centres and sides of squares that overlap by half, in three sizes."""
    extent = np.array(picture.shape[1::-1], float)
    for side in extent.max() / np.array([1, 2, 4]):
        spare = np.maximum(extent - side, 0)
        steps = [np.linspace(-each, each, 1 + math.ceil(2 * each / side)) / 2 for each in spare]
        yield from ((extent / 2 + (x, y), side) for x in steps[0] for y in steps[1])


def _closer(eye: Landmarker, picture: Picture, glimpse: Sighting) -> Sighting | None:
    """The same face, seen large and upright. What only looked like one is lost here."""
    center, size = _place(glimpse)
    across, down = glimpse.pixels[_LEFT_EYE, :2] - glimpse.pixels[_RIGHT_EYE, :2]
    found = _look(eye, picture, center, 2.2 * size, math.atan2(down, across))
    same = (face for face in found if not _is_new(face, [glimpse]))
    return next((face for face in same if _place(face)[1] >= SMALLEST_FACE_PX), None)


def _look(
    eye: Landmarker, picture: Picture, center: Floats, side: float, roll: float
) -> list[Sighting]:
    """The faces in a square of `side` pixels, turned clockwise by `roll` radians."""
    cv2, scale = load_opencv(), side / _VIEW_PX
    cosine, sine = scale * math.cos(roll), scale * math.sin(roll)
    axes = np.array([[cosine, -sine], [sine, cosine]])
    corner = center - axes @ np.full(2, _VIEW_PX / 2)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    view = cv2.warpAffine(picture, np.column_stack([axes, corner]), (_VIEW_PX,) * 2, flags=flags)
    eye.let_go()
    faces = eye.look(view, 0)
    for face in faces:
        face.pixels[:, :2] = corner + (face.pixels[:, :2] - 0.5) @ axes.T
        face.pixels[:, 2] *= scale
    return faces


def _place(face: Sighting) -> tuple[Floats, float]:
    low, high = face.pixels[:, :2].min(axis=0), face.pixels[:, :2].max(axis=0)
    return (low + high) / 2, float((high - low).max())


def _is_new(face: Sighting, known: list[Sighting]) -> bool:
    center, size = _place(face)
    places = map(_place, known)
    return all(math.dist(center, at) > 0.45 * max(size, other) for at, other in places)

"""Pictures in, frames out."""

from __future__ import annotations

from collections import defaultdict
from typing import Self

import numpy as np

from ...motion import Frame, Weights
from ...motion.arrays import Bools, Floats
from ...motion.filters import USUAL_STEP_S
from .details import FACE_NOSE, HAND_WRIST, NOSE, WRISTS, Details
from .landmarker import Landmarker, Sighting
from .lens import FACE_SPANS, HAND_SPANS, Distance, Lens
from .libraries import load_mediapipe, load_opencv
from .models import Progress, fetch_models
from .names import BLEND_SHAPES, Part, layout
from .person import Person
from .placement import Placement
from .settings import TrackingSettings
from .window import Picture

LONGEST_STEP_S = 10.0
# A point appears at the first of each pair and stays until the second, so that it cannot flicker.
VISIBILITY = 0.35, 0.15
BEYOND_THE_EDGE = 0.0, 0.04
FIRST_LEG_POINT = 25
LONE_LENS = np.array([0.0, 1.2, 0.6])  # Where the camera is taken to be when no body says.


class Tracker:
    """Tracks one performer through a run of pictures. Use it on one thread, and close it.

    Making one loads MediaPipe and the models, and downloads those that are missing.

    Raises:
        BunrakuError: A library or a model is missing.
    """

    def __init__(self, settings: TrackingSettings, progress: Progress | None = None) -> None:
        self.settings = settings
        self._cv2 = load_opencv()
        load_mediapipe()  # Without it, a download would be in vain.
        models = fetch_models(settings.parts, progress)
        self._layout = layout(settings.parts)
        self._pose = Landmarker("body", models["body"]) if "body" in models else None
        self._person = self._pose and Person(self._pose)
        self._details = Details(models)
        self._placement = Placement()
        self._distances: dict[Part, Distance] = defaultdict(Distance)
        self._seen = np.zeros(len(self._layout.names), bool)
        self._lens: Lens | None = None
        self._t: float | None = None
        self._since_body_s = 0.0

    def step(self, picture: Picture, t: float) -> Frame:
        """The frame for `picture` (height, width, 3), blue first as in OpenCV, taken at `t` s."""
        dt = USUAL_STEP_S if self._t is None or t <= self._t else min(t - self._t, LONGEST_STEP_S)
        self._t = t
        lens = Lens(picture.shape[1], picture.shape[0])
        if lens != self._lens:  # As when a phone is turned.
            self._lens, self._placement = lens, Placement()
            self.cut()
        if self.settings.mirror:
            picture = self._cv2.flip(picture, 1)

        count, rows = len(self._layout.names), self._layout.rows
        points, confidence = np.full((count, 3), np.nan), np.zeros(count)
        seen = np.zeros(count, bool)
        self._since_body_s += dt
        body = self._person.find(picture, dt) if self._person else None
        if body:
            at = rows["body"]
            seen[at] = self._in_view(lens, body, at)
            points[at], confidence[at] = self._stand(lens, body, seen[at]), body.visibility
            details = self._details.on_body(picture, body, seen[at], dt)
        elif self._person and self._person.expected:
            details = {}
        else:
            details = self._details.anywhere(picture, dt)
        for part, sighting in details.items():
            at = rows[part]
            seen[at], confidence[at] = self._in_view(lens, sighting, at), 1.0
            points[at] = self._attach(lens, part, sighting, points if body else None, dt)
        self._seen = seen
        points[~seen], confidence[~seen] = np.nan, 0.0
        names, links = self._layout.names, self._layout.links
        return Frame(
            t,
            points,
            names,
            confidence=confidence,
            links=links,
            weights=self._weights(details.get("face")),
        )

    def cut(self) -> None:
        """The next picture does not follow from the last, as after a seek."""
        if self._person:
            self._person.forget()
        self._details.forget()
        self._distances.clear()
        self._since_body_s = LONGEST_STEP_S

    def close(self) -> None:
        if self._pose:
            self._pose.close()
        self._details.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _in_view(self, lens: Lens, sighting: Sighting, rows: slice) -> Bools:
        was_seen = self._seen[rows]
        seen = lens.beyond(sighting.pixels) < np.where(was_seen, *BEYOND_THE_EDGE[::-1])
        if sighting.visibility is not None:
            seen &= sighting.visibility > np.where(was_seen, *VISIBILITY[::-1])
            seen[FIRST_LEG_POINT:] &= not self.settings.seated
        return seen

    def _stand(self, lens: Lens, body: Sighting, seen: Bools) -> Floats:
        assert body.metres is not None
        dt, self._since_body_s = self._since_body_s, 0.0
        seated = self.settings.seated
        return self._placement.place(lens, body.pixels, body.metres, seen, dt, seated=seated)

    def _attach(
        self, lens: Lens, part: Part, sighting: Sighting, body: Floats | None, dt: float
    ) -> Floats:
        """The world points of a hand or a face: on `body`, or else where the picture shows it."""
        points, ray, depth = lens.solid(
            sighting.pixels, FACE_SPANS if part == "face" else HAND_SPANS
        )
        if body is None:
            return points + ray * self._distances[part].step(depth, dt) + LONE_LENS
        anchor, own = (NOSE, FACE_NOSE) if part == "face" else (WRISTS[part], HAND_WRIST)
        return (points - points[own]) @ self._placement.level.T + body[anchor]

    def _weights(self, face: Sighting | None) -> Weights | None:
        if "face" not in self.settings.parts:
            return None
        if face and face.shapes is not None:
            return Weights(BLEND_SHAPES, face.shapes)
        return Weights(BLEND_SHAPES, np.full(len(BLEND_SHAPES), np.nan))

"""Looking for moves in one performer's frames, on that performer's own thread."""

from __future__ import annotations

import math
from collections.abc import Callable

from ...library.retrieval import Motion, Recogniser, Recognition, Templates
from ...motion import Frame
from ..messages.library import LivePose
from ..performing.feed import HasPictures
from ..performing.performer import LivePerformer

POSE_S = 0.2  # The least that a recogniser remembers.


class Watcher:
    """`tell` is called on the performer's thread. `recent` and `pose` may be called on any."""

    def __init__(
        self, performer: LivePerformer, templates: Templates, tell: Callable[[Recognition], None]
    ) -> None:
        self.templates = templates
        self._performer, self._tell = performer, tell
        self._recogniser = Recogniser()
        self._following: tuple[object, bool] | None = None

    def __call__(self, frame: Frame | None) -> None:
        """None is for a source that has fallen silent."""
        performer = self._performer
        if performer.interlude:  # A clip that a move has started must not start another.
            self._following = None
            return
        if frame is None:
            found = self._recogniser.finish()
        else:
            source = performer.heard
            # Points that a program pushes are no reflection, and have no confidences.
            tracked = frame.confidence is not None and isinstance(source, HasPictures)
            following = source, tracked and performer.tracking.mirror
            if following != self._following:
                self._recogniser = Recogniser(self.templates, mirrored=following[1])
                self._following = following
            found = self._recogniser.step(frame)
        for recognition in found:
            self._tell(recognition)

    def recent(self, seconds: float) -> Motion | None:
        return self._recogniser.recent(seconds)

    def pose(self) -> LivePose:
        motion = self.recent(POSE_S) if self._performer.runner.pipeline.body else None
        numbers = motion.joints().points[-1].ravel().tolist() if motion else []
        points = [round(each, 3) if math.isfinite(each) else None for each in numbers]
        return LivePose(points=points, problem=self._recogniser.fault or "")

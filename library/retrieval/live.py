"""Recognising templates in a stream, frame by frame. Time comes from the frames alone."""

from __future__ import annotations

import math
from collections import deque
from dataclasses import dataclass

import numpy as np

from ...motion import BunrakuError, Frame
from ...motion.arrays import Floats
from ...motion.human.places import PLACES, PlaceReader
from .body import RATE, mirror_image, standard_rows
from .features import NOBODY, words_of
from .likeness import BELIEF
from .motion import LONGEST_GAP_S, Motion
from .spotting import Spotted, Spotter
from .templates import Templates

MEMORY_S = 30.0


@dataclass(frozen=True)
class Recognition:
    """The class `name` was done from `start_s` to `end_s`, by the frames' own times."""

    name: str
    start_s: float
    end_s: float
    score: float


class Recogniser:
    """Follows one performer. `recent` may be called from another thread than `step`.

    Args:
        mirrored: The frames show a reflection, as a webcam's do by default.
        belief: The least score of a recognition.

    Attributes:
        fault: Why the frames cannot be read, such as the roles that they lack, or None.
    """

    def __init__(
        self, templates: Templates | None = None, *, mirrored: bool = False, belief: float = BELIEF
    ) -> None:
        self._templates, self._mirrored = list(templates or ()), mirrored
        patterns = [template.pattern for template in self._templates]
        self._spotter = Spotter(patterns, belief) if patterns else None
        self._names: object = ...  # Unlike those of any frame.
        self._reader: PlaceReader | None = None
        self.fault: str | None = None
        self._restart(math.inf)

    def step(self, frame: Frame) -> list[Recognition]:
        """The moves that have just ended. Each is told once."""
        if frame.names is not self._names and frame.names != self._names:
            self._open(frame)
        if self._reader is None or not math.isfinite(frame.t):
            return []
        told = []
        if not self._last_t <= frame.t <= self._last_t + LONGEST_GAP_S:
            told = self.finish()
            self._restart(frame.t)
        before, since = self._last or frame, self._last_t
        self._last, self._last_t = frame, frame.t
        if self._time(self._steps + 0.5) <= frame.t:
            old, new = self._reader.read(np.array([before.points, frame.points]))
            while (due := self._time(self._steps + 0.5)) <= frame.t:
                blend = old + (new - old) * ((due - since) / (frame.t - since))
                told += self._advance(np.where(np.isnan(blend), new, blend))
        return told

    def finish(self) -> list[Recognition]:
        """The move that is not yet told, if any. Call it when the frames stop."""
        return self._named(self._spotter.finish() if self._spotter else [])

    def recent(self, seconds: float) -> Motion | None:
        """The last `seconds`, up to `MEMORY_S`, to search with. None while nobody is seen."""
        poses = np.array(list(self._poses)[-max(round(seconds * RATE), 1) :])
        if len(poses) < 3:
            return None
        motion = Motion.from_poses(poses, np.arange(len(poses) + 1), RATE)
        return None if motion.words[-1] == NOBODY else motion

    def _open(self, frame: Frame) -> None:
        self._names = frame.names
        self._restart(math.inf)
        try:
            self._reader, self.fault = PlaceReader(frame), None
        except BunrakuError as error:
            self._reader, self.fault = None, str(error)

    def _restart(self, t: float) -> None:
        self._origin = self._last_t = t
        self._last: Frame | None = None
        self._poses: deque[Floats] = deque(maxlen=round(MEMORY_S * RATE))
        self._hidden = np.full(len(PLACES), math.inf)  # Steps since each joint was seen.
        self._steps, self._word = 0, NOBODY
        if self._spotter:
            self._spotter.restart()

    def _time(self, step: float) -> float:
        return self._origin + step / RATE

    def _advance(self, pose: Floats) -> list[Recognition]:
        pose = pose.astype(np.float32)
        pose = mirror_image(pose[None])[0] if self._mirrored else pose
        self._hidden = np.where(np.isnan(pose[:, 0]), self._hidden + 1, 0)
        if self._poses:
            held = (self._hidden > 0) & (self._hidden < LONGEST_GAP_S / 2 * RATE)
            pose[held] = self._poses[-1][held]
        self._poses.append(pose)
        self._steps += 1
        if self._spotter is None or self._steps < 2:
            return []
        # A step's speeds need the step after it, so matching is one behind.
        around = np.array([self._poses[at] for at in range(-min(self._steps, 3), 0)])
        rows = standard_rows(around)[-2:-1]
        words = words_of(rows, self._word)
        self._word = int(words[0])
        return self._named(self._spotter.step(rows, words))

    def _named(self, spotted: list[Spotted]) -> list[Recognition]:
        return [
            Recognition(self._templates[at].name, self._time(first), self._time(last), score)
            for score, at, first, last, _ in spotted
        ]

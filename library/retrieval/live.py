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
from .motion import LONGEST_GAP_S, Motion
from .pattern import Pattern
from .templates import Templates
from .warping import SHARED, Warp

MEMORY_S = 30.0
PATIENCE = 3  # Steps for which the best match must stay the best before it is told.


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

    Attributes:
        fault: Why the frames cannot be read, such as the roles that they lack, or None.
    """

    def __init__(self, templates: Templates | None = None, *, mirrored: bool = False) -> None:
        self._templates, self._mirrored = list(templates or ()), mirrored
        patterns = [template.pattern for template in self._templates]
        self._bounds = np.cumsum([0, *map(len, patterns)])
        self._all = Pattern.joined(patterns) if patterns else None
        self._limits = np.array([template.limit for template in self._templates])
        self._names: tuple[str, ...] | None = ()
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
        if self._due() <= frame.t:
            old, new = self._reader.read(np.array([before.points, frame.points]))
            while (due := self._due()) <= frame.t:
                blend = old + (new - old) * ((due - since) / (frame.t - since))
                told += self._advance(np.where(np.isnan(blend), new, blend))
        return told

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
        self._warp, self._steps, self._word = Warp(self._bounds), 0, NOBODY
        self._best: tuple[float, int, int, int] | None = None  # Score, template, first, last.
        self._told = (0, 0)

    def _due(self) -> float:
        return self._origin + (self._steps + 0.5) / RATE

    def _advance(self, pose: Floats) -> list[Recognition]:
        pose = pose.astype(np.float32)
        pose = mirror_image(pose[None])[0] if self._mirrored else pose
        self._hidden = np.where(np.isnan(pose[:, 0]), self._hidden + 1, 0)
        if self._poses:
            held = (self._hidden > 0) & (self._hidden < LONGEST_GAP_S / 2 * RATE)
            pose[held] = self._poses[-1][held]
        self._poses.append(pose)
        self._steps += 1
        if self._all is None or self._steps < 2:
            return []
        # A step's speeds need the step after it, so matching is one behind.
        around = np.array([self._poses[at] for at in range(-min(self._steps, 3), 0)])
        rows = standard_rows(around)[-2:-1]
        words = words_of(rows, self._word)
        self._word = int(words[0])
        costs, firsts = self._warp.feed(self._all.costs(rows, words))
        return self._judge(1 - costs[:, 0] / self._limits, firsts[:, 0].tolist(), self._steps - 1)

    def _judge(self, scores: Floats, firsts: list[int], last: int) -> list[Recognition]:
        told_first, told_last = self._told
        for at in np.flatnonzero(scores > (self._best[0] if self._best else 0)).tolist():
            shorter = min(last - firsts[at], told_last - told_first)
            if told_last - max(firsts[at], told_first) <= SHARED * shorter:
                self._best = max(self._best or (), (float(scores[at]), at, firsts[at], last))
        return self.finish() if self._best and last - self._best[3] >= PATIENCE else []

    def finish(self) -> list[Recognition]:
        """The match that is not yet told, if any. Call it when the frames stop."""
        if self._best is None:
            return []
        (score, at, first, last), self._best = self._best, None
        self._told = first, last
        start_s, end_s = (self._origin + step / RATE for step in (first, last))
        return [Recognition(self._templates[at].name, start_s, end_s, score)]

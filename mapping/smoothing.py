"""Smooth a performer's frames, each part as finely as its size allows."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ..motion import Frame
from ..motion.arrays import Ints
from ..motion.filters import DEFAULT_PROMPTNESS, AdaptiveFilter
from .reading.features import group_by_part

FACE_FINENESS = 3.0  # An expression is a much smaller share of a face than a gesture is of a body.


class Smoother:
    """Attributes:
    promptness: From 0, the steadiest, to 1, which changes nothing.
    """

    def __init__(self, promptness: float = DEFAULT_PROMPTNESS) -> None:
        self.promptness = promptness
        self._names: tuple[str, ...] | None = None
        self._filters: list[tuple[Ints | slice, AdaptiveFilter]] = [(slice(None), AdaptiveFilter())]

    def step(self, frame: Frame) -> Frame:
        if frame.joints:  # A skeleton has no sensor's noise, and its points must match its turns.
            return frame
        if frame.names is not self._names and frame.names != self._names:
            parts = group_by_part(frame.names) if frame.names else {}
            if len(parts) < 2:  # A slice copies nothing.
                parts = {next(iter(parts), "body"): slice(None)}
            self._filters = [
                (points, AdaptiveFilter(fineness=FACE_FINENESS if part == "face" else 1.0))
                for part, points in parts.items()
            ]
        self._names = frame.names
        smooth = np.empty(frame.points.shape)
        for points, each in self._filters:
            each.promptness = self.promptness
            smooth[points] = each.step(frame.t, frame.points[points])
        return replace(frame, points=smooth)

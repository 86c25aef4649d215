"""A person's pose, from the frames of any source."""

from __future__ import annotations

import contextlib
import functools

import numpy as np

from ..arrays import Floats, Ints
from ..errors import BunrakuError
from ..roles import HumanPose
from ..scalar import UNTURNED, X, Y, about, either, kernel, known, multiply, put, quat, slerp
from ..skeleton import Skeleton
from ..take import Frame
from .layout import CHEST, COUNT, EYE, HEAD, HIPS, NECK, PARENTS, SIGNS, SPINE, UPPER_CHEST
from .sources import Reading, Source, open_source

USUAL_HIPS = np.array([0.0, 0.9, 0.0])
GAZE_ACROSS, GAZE_UP = np.radians(25), np.radians(18)  # At a weight of 1.
_LOOKS = [
    [f"eyelook{way}{side}" for way in ("out", "in", "down", "up")] for side in ("left", "right")
]
_NO_WEIGHTS = np.zeros(0)


class HumanReader:
    """Reads the frames of one source in order. It starts afresh when their layout changes."""

    def __init__(self) -> None:
        self._source: Source | None = None
        self._layout: tuple[object, object] = (None, None)

    @property
    def noisy(self) -> bool:
        """Whether a camera guesses the points, so that they tremble and now and then flip."""
        return self._source is not None and self._source.noisy

    def read(self, frame: Frame) -> HumanPose | None:
        """None if the frame shows no person. A role that is not seen turns as its parent does."""
        with contextlib.suppress(BunrakuError):
            turns, legs = self.sense(frame)
            if not np.isnan(turns).all():
                hips = (legs[0, 0] + legs[1, 0]) / 2
                return HumanPose(_inherit(turns), USUAL_HIPS if np.isnan(hips).any() else hips)
        return None

    def sense(self, frame: Frame) -> Reading:
        """Only what the frame tells.

        Raises:
            BunrakuError: Frames of this kind never hold a person.
        """
        layout = frame.names, frame.joints and frame.joints.skeleton
        if self._source is None or (layout != self._layout and not self._alike(frame)):
            self._source = open_source(frame)
        self._layout = layout
        reading, weights = self._source.read(frame), frame.weights
        values = np.array(weights.values, float) if weights else _NO_WEIGHTS
        _complete(reading.turns, values, _looks(weights.names if weights else ()))
        return reading

    def _alike(self, frame: Frame) -> bool:
        """A stream may send its skeleton anew with every frame."""
        old, new = self._layout[1], frame.joints and frame.joints.skeleton
        if not (isinstance(old, Skeleton) and new):
            return False
        same = (old.names, old.parents) == (new.names, new.parents)
        return same and float(np.abs(old.offsets[1:] - new.offsets[1:]).max(initial=0)) < 0.02


@functools.lru_cache(maxsize=8)
def _looks(names: tuple[str, ...]) -> Ints:
    """(2, 4): where each eye's weights are among `names`, or -1."""
    spelt = (name.lower().replace("_l", "left").replace("_r", "right") for name in names)
    index = {name: at for at, name in enumerate(spelt)}
    return np.array([[index.get(name, -1) for name in eye] for eye in _LOOKS])


@kernel
def _complete(turns: Floats, weights: Floats, looks: Ints) -> None:
    """Bend the back and the neck between their ends, and turn the eyes by their weights."""
    hips, top, head = quat(turns[HIPS]), quat(turns[UPPER_CHEST]), quat(turns[HEAD])
    spine = either(quat(turns[SPINE]), slerp(hips, top, 0.4))
    put(turns[SPINE], spine)
    put(turns[CHEST], either(quat(turns[CHEST]), slerp(spine, top, 0.4)))
    if known(top) or not known(hips):
        put(turns[NECK], either(quat(turns[NECK]), slerp(either(top, UNTURNED), head, 0.45)))
    for side in range(2):
        at = looks[side]
        if min(at[0], at[1], at[2], at[3]) >= 0 and not known(quat(turns[EYE[side]])):
            across = about(Y, SIGNS[side] * GAZE_ACROSS * (weights[at[0]] - weights[at[1]]))
            down = about(X, GAZE_UP * (weights[at[2]] - weights[at[3]]))
            put(turns[EYE[side]], multiply(head, multiply(across, down)))


@kernel
def _inherit(turns: Floats) -> Floats:
    for role in range(COUNT):
        above = quat(turns[PARENTS[role]]) if role else UNTURNED
        put(turns[role], either(quat(turns[role]), above))
    return turns

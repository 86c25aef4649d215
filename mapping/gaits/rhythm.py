"""Hear one gesture in a stream: its tempo, phase and size, by matching its cycle to the past."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from numba import njit

from ...motion.arrays import Floats
from ..phases import PHASES, peak_offset, sample
from .gestures import Gesture

WINDOW = 1.5  # Cycles. One rise and fall fills too little of that to pass for a gesture.
TAPS = 25
END_TAPS = 6  # About a third of a cycle, in which a start or a stop shows.
TEMPOS = np.geomspace(1 / 3, 3, 45)  # Over the taught one.
STEPS = 96  # Samples of the past to a taught cycle.

_AGES = np.linspace(0, WINDOW, TAPS)
_ENDS = np.array([range(END_TAPS), range(TAPS - END_TAPS, TAPS)])
_BACK = _AGES * STEPS / TEMPOS[:, None]


@dataclass(frozen=True, eq=False)
class Beat:
    """The best match, good or not.

    Attributes:
        fit: Its correlation, 1 at best.
        tempo: Cycles a second.
        phase: From 0 to 1.
        size: 1 is as large as it was taught.
        vigour: How much the performer moved of late, over what this match would have them move.
        history: The same for the oldest part of the window, so low if the gesture came only once.
        middle: (A,), the mean of the signal over the last cycle.
    """

    fit: float
    tempo: float
    phase: float
    size: float
    vigour: float
    history: float
    middle: Floats


class Listener:
    def __init__(self, gesture: Gesture) -> None:
        self._gesture = gesture
        closed = np.r_[gesture.cycle, gesture.cycle[:1]]
        windows = sample(closed, (np.arange(PHASES)[:, None] - PHASES * _AGES) % PHASES)
        self._ends = _stirring(windows)
        windows = (windows - windows.mean(axis=1, keepdims=True)).reshape(PHASES, -1)
        self._lengths = np.linalg.norm(windows, axis=1) + 1e-12
        self._windows = windows / self._lengths[:, None]
        self._past: Floats | None = None  # The newest first.
        self._owed = 0.0

    def forget(self) -> None:
        self._past = None

    def hear(self, signal: Floats, dt: float) -> Beat:
        """Take the `signal` (A,) that came `dt` seconds after the one before."""
        if self._past is None:
            self._past = np.tile(signal, (math.ceil(_BACK.max()) + 2, 1))
        steps, self._owed = divmod(self._owed + dt * self._gesture.tempo * STEPS, 1)
        _advance(self._past, signal, int(steps))
        taps, fits, lengths = _correlate(self._past, _BACK, self._windows)
        row, column = divmod(int(fits.argmax()), PHASES)
        fit = float(fits[row, column])
        around = fits[row, [column - 1, column, (column + 1) % PHASES]]
        between = (
            peak_offset(*fits[row - 1 : row + 2].max(axis=1)) if 0 < row < len(fits) - 1 else 0
        )
        size = fit * lengths[row] / self._lengths[column]
        # In a lull of the gesture itself, stillness says nothing.
        lull = 0.1 * size * self._ends.max() + 1e-12
        vigour, history = (_stirring(taps[row]) + lull) / (size * self._ends[column] + lull)
        return Beat(
            fit=fit,
            tempo=self._gesture.tempo * TEMPOS[row] * (TEMPOS[1] / TEMPOS[0]) ** between,
            phase=(column + peak_offset(*around)) / PHASES % 1,
            size=size,
            vigour=vigour,
            history=history,
            middle=taps[row, : round((TAPS - 1) / WINDOW)].mean(axis=0),
        )


def _stirring(taps: Floats) -> Floats:
    """How much the newest and the oldest of `taps` (..., TAPS, A) move, as (..., 2)."""
    ends = taps[..., _ENDS, :]
    return (ends.max(axis=-2) - ends.min(axis=-2)).sum(axis=-1)


@njit(cache=True, nogil=True)
def _advance(past: Floats, signal: Floats, steps: int) -> None:
    """Shift `past` (N, A) by `steps`, filling in a straight line up to `signal`."""
    steps = min(steps, len(past) - 1)
    for at in range(len(past) - 1, -1, -1):
        for a in range(len(signal)):
            if at >= steps:
                past[at, a] = past[at - steps, a]
            else:
                past[at, a] = signal[a] + (past[steps, a] - signal[a]) * at / steps


@njit(cache=True, nogil=True, fastmath=True)
def _correlate(past: Floats, back: Floats, windows: Floats) -> tuple[Floats, Floats, Floats]:
    """For each tempo: the taps (G, TAPS, A), their fit to each phase (G, PHASES), their length."""
    tempos, count = back.shape
    width = past.shape[1]
    taps, centred = np.empty((tempos, count, width)), np.empty(count * width)
    fits, lengths = np.zeros((tempos, len(windows))), np.zeros(tempos)
    for g in range(tempos):
        for a in range(width):
            mean = 0.0
            for n in range(count):
                at = int(back[g, n])
                taps[g, n, a] = past[at, a] + (back[g, n] - at) * (past[at + 1, a] - past[at, a])
                mean += taps[g, n, a] / count
            for n in range(count):
                centred[n * width + a] = taps[g, n, a] - mean
                lengths[g] += (taps[g, n, a] - mean) ** 2
        lengths[g] = math.sqrt(lengths[g])
        for phase in range(len(windows)):
            total = 0.0
            for i in range(len(centred)):
                total += centred[i] * windows[phase, i]
            fits[g, phase] = total / (lengths[g] + 1e-9)
    return taps, fits, lengths

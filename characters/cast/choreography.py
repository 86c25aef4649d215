"""What the demo performer does: the lesson that teaches the cast, and the show."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from ...motion.arrays import Floats, ease
from ...motion.take import Take
from .performer import RATE, Controls, perform
from .vectors import wave

SHOW_S = 32.0
LESSON_S = 12.0

# The lesson's frames: at ease; the quarters of a cycle, from the left knee up; arms; bow; and a
# lean to the right, which turns the creatures towards the stage's camera.
_LESSON_FRAMES = (15, 144, 162, 180, 198, 390, 510, 630)
_KEY_POSES = {
    "horse": "idle:0 trot:0 trot:6 trot:12 trot:18 rear:22 graze:22 look:36",
    "sheep": "idle:0 trot:0 trot:5 trot:10 trot:15 beg:20 graze:20 look:36",
    "caterpillar": "idle:0 crawl:0 crawl:8 crawl:16 crawl:24 lift:20 arch:18 bend:36",
}

LESSON_PAIRS: dict[str, tuple[tuple[int, str], ...]] = {
    name: tuple(zip(_LESSON_FRAMES, poses.split(), strict=True))
    for name, poses in _KEY_POSES.items()
}


def demo_lesson() -> Take:
    """Standing, walking on the spot, and each gesture held, for the frames of `LESSON_PAIRS`."""
    t = np.arange(round(LESSON_S * RATE)) / RATE
    return perform(
        Controls(
            walk=_keyed(t, {0.6: 0, 1.4: 1, 4.4: 1, 5.2: 0}),
            cycles=t / 1.2,
            arms=_keyed(t, {5.5: 0, 6.3: 1, 6.7: 1, 7.5: 0}),
            bow=_keyed(t, {7.5: 0, 8.3: 1, 8.7: 1, 9.5: 0}),
            lean=_keyed(t, {9.5: 0, 10.3: -1, 10.7: -1, 11.5: 0}),
        )
    )


def demo_performance() -> Take:
    """A seamless loop of walks at several tempos and of gestures: whole, halved and combined."""
    t = np.arange(round(SHOW_S * RATE)) / RATE
    tempo = _keyed(t, {0: 1.0, 12: 1.0, 13: 0.7, 16: 0.7, 18: 1.3, 21: 1.3, 28: 1.0})
    cycles = np.cumsum(tempo) - tempo[0]
    cycles *= round(tempo.sum() / RATE) / tempo.sum()  # A whole number, so that the loop closes.
    walk = {3.4: 1, 4.2: 0, 11.8: 0, 12.6: 1, 20.6: 1, 21.4: 0, 28.2: 0, 29: 1}
    arms = {4.1: 0, 5.1: 1, 5.8: 1, 6.8: 0}
    arms |= {21.4: 0, 22.1: 0.5, 22.4: 0.5, 23.0: 0, 23.9: 1, 24.5: 1, 25.4: 0}
    bow = {9.5: 0, 10.5: 1, 11.2: 1, 12.2: 0, 25.4: 0, 26.1: 0.5, 27.6: 0.5, 28.4: 0}
    lean = {0.6: 0, 1.4: -0.7, 2.3: -0.7, 3.1: 0}
    lean |= {6.6: 0, 7.4: -1, 7.9: -1, 8.9: 0.7, 9.1: 0.7, 9.8: 0}
    lean |= {13.4: 0, 14.2: -0.9, 15.3: -0.9, 16.3: 0.6, 16.6: 0.6, 17.4: 0}
    lean |= {25.9: 0, 26.6: 0.6, 27.5: -0.6, 28.2: 0, 29.6: 0, 30.4: -0.6, 31: -0.6, 31.8: 0}
    return perform(
        Controls(
            walk=_keyed(t, walk),
            cycles=cycles,
            arms=_keyed(t, arms),
            bow=_keyed(t, bow),
            lean=_keyed(t, lean) + 0.05 * wave(12 * t / SHOW_S),  # Nobody holds quite still.
        )
    )


def _keyed(t: Floats, keys: Mapping[float, float]) -> Floats:
    """Values at times `t` (N,), easing from each key, seconds to value, to the next."""
    position = np.interp(t, list(keys), np.arange(len(keys)))
    whole, fraction = np.divmod(position, 1.0)
    return np.interp(whole + ease(fraction), np.arange(len(keys)), list(keys.values()))

"""A performer's face, and a mood that is set by hand, on the face of a rig."""

from __future__ import annotations

import math
from collections.abc import Mapping
from types import MappingProxyType

import numpy as np

from ...characters.face import ARKIT, PRESETS, Face, check_mood, mood_amounts, webcam
from ...characters.face.names import INDEX, arkit_shapes, preset
from ...characters.face.presets import PRESET_AMOUNTS
from ...motion import Frame, Weights
from ...motion.arrays import Floats
from ...motion.filters import LONGEST_STEP_S, USUAL_STEP_S, decay

HOLD_S, REST_HALF_LIFE_S, MOOD_HALF_LIFE_S = 0.4, 0.2, 0.06
# Changes well under `JITTER` are smoothed with this half-life, and larger ones pass at once.
STEADY_HALF_LIFE_S, JITTER = 0.06, 0.04
BLINK_EVERY_S = (2.0, 6.0)
BLINK_TIMES_S, BLINK_AMOUNTS = (0.0, 0.06, 0.13, 0.26), (0.0, 1.0, 1.0, 0.0)
HIGHEST_NEUTRAL = 0.7  # Of a shape's range. Any higher, and what is left would be all noise.

_SHAPES = len(ARKIT)
_PRESETS = slice(_SHAPES, _SHAPES + len(PRESETS))
_EYES = [*webcam.BLINKS, *(_SHAPES + i for i, name in enumerate(PRESETS) if "blink" in name)]


class Expression:
    """Follows `Frame.weights` under ARKit's or VRM's names.

    Attributes:
        amounts: (52,) of `ARKIT`, as last shown.
    """

    def __init__(self, face: Face, seed: int = 0) -> None:
        self.face = face
        self.amounts: Floats = np.zeros(_SHAPES)
        count = _SHAPES + len(face.expressions)  # The channels: shapes, then expressions.
        self._tracked, self._unseen_s = np.zeros(count), np.full(count, math.inf)
        self._neutral = np.full(count, np.nan)
        self._names: tuple[str, ...] = ()
        self._routes = np.empty((2, 0), int)
        self._webcam: webcam.WebcamFace | None = None
        self._t = math.nan
        self._wanted: tuple[Mapping[str, float], Floats] = (MappingProxyType({}), np.zeros(_SHAPES))
        self._mood = np.zeros(_SHAPES)
        self._random = np.random.default_rng(seed)
        self._blink_s = -self._random.uniform(*BLINK_EVERY_S)

    @property
    def mood(self) -> Mapping[str, float]:
        """Emotions and action units, from 0 to 1, added to the face. Any thread may set it."""
        return self._wanted[0]

    @mood.setter
    def mood(self, mood: Mapping[str, float]) -> None:
        checked = check_mood(mood)
        self._wanted = (MappingProxyType(checked), mood_amounts(checked))

    def step(self, frame: Frame) -> Floats:
        """The weights (M,) of all the rig's morphs."""
        dt, self._t = frame.t - self._t, frame.t
        dt = min(dt, LONGEST_STEP_S) if dt >= 0 else USUAL_STEP_S  # At first, or as a file loops.
        if frame.weights is None:
            return self.coast(dt)
        raw = self._read(frame.weights)
        rest, full = self._range()
        seen = np.clip((raw - rest) / (full - rest), 0, 1)
        if self._webcam:
            self._webcam.correct(seen[:_SHAPES], raw[webcam.BLINKS], dt)
        known = np.isfinite(seen)
        change = np.where(known, seen - self._tracked, 0)
        kept = decay(dt, STEADY_HALF_LIFE_S) ** (1 + (change / JITTER) ** 2)
        self._tracked += change * (1 - kept)
        self._unseen_s = np.where(known, 0, self._unseen_s + dt)
        return self._show(dt)

    def coast(self, dt: float) -> Floats:
        """The weights (M,) after `dt` seconds without a frame: held, then easing to rest."""
        self._unseen_s += dt
        return self._show(dt)

    def recentre(self, frame: Frame | None = None) -> None:
        """Take the face in `frame` as neutral. Without one, nothing changes."""
        if frame is not None and frame.weights is not None:
            raw = self._read(frame.weights)
            raw[_SHAPES:] = np.nan  # An app that sends expressions has calibrated them itself.
            if (raw[webcam.BLINKS] > 0.5).any():  # Caught in a blink.
                raw[webcam.BLINKS] = raw[webcam.LIDS] = np.nan
            self._neutral = np.where(np.isfinite(raw), raw, self._neutral)

    def _read(self, weights: Weights) -> Floats:
        """The amount of each channel, NaN where the source does not give it."""
        if weights.names != self._names:
            self._names = weights.names
            routes = [(i, to) for i, name in enumerate(self._names) for to in self._channels(name)]
            self._routes = np.array(routes, int).reshape(-1, 2).T
            self._webcam = webcam.WebcamFace() if webcam.MARK in self._names else None
        raw = np.full(len(self._tracked), np.nan)
        np.fmax.at(raw, self._routes[1], np.clip(weights.values[self._routes[0]], 0, 1))
        return raw

    def _channels(self, name: str) -> list[int]:
        if shapes := arkit_shapes(name):
            return [INDEX[shape] for shape in shapes]
        known = [expression.lower() for expression in self.face.expressions]
        spellings = (name.lower(), (preset(name) or "").lower())
        return [_SHAPES + known.index(each) for each in spellings if each and each in known][:1]

    def _range(self) -> tuple[Floats, Floats]:
        """What each channel reads at rest, and for a full movement."""
        rest, full = np.zeros(len(self._tracked)), np.ones(len(self._tracked))
        if self._webcam:
            rest[:_SHAPES], full[:_SHAPES] = webcam.AT_REST, webcam.FULL
        calibrated = np.minimum(self._neutral, HIGHEST_NEUTRAL * full)
        return np.where(np.isnan(calibrated), rest, calibrated), full

    def _show(self, dt: float) -> Floats:
        self._tracked[self._unseen_s > HOLD_S] *= decay(dt, REST_HALF_LIFE_S)
        self._mood += (self._wanted[1] - self._mood) * (1 - decay(dt, MOOD_HALF_LIFE_S))
        amounts, added = self._tracked[:_SHAPES].copy(), self._mood.copy()
        blinks = amounts[webcam.BLINKS] + added[webcam.BLINKS] + self._idle_blink(dt)
        added[webcam.BLINKS] = blinks - amounts[webcam.BLINKS]
        # Eyes that a mood holds wide must still shut.
        shut = blinks + self._tracked[_PRESETS] @ PRESET_AMOUNTS[:, webcam.BLINKS]
        added[webcam.LIDS] *= 1 - np.minimum(shut, 1)
        amounts = np.minimum(amounts + added, 1)
        self.amounts = np.minimum(amounts + self._tracked[_PRESETS] @ PRESET_AMOUNTS, 1)
        return self.face.weights(amounts, self._tracked[_SHAPES:])

    def _idle_blink(self, dt: float) -> float:
        """How far the lids are down by themselves, while no source drives them."""
        if self._blink_s >= 0 or self._unseen_s[_EYES].min() > HOLD_S:
            self._blink_s += dt
        if self._blink_s > BLINK_TIMES_S[-1]:
            self._blink_s = -self._random.uniform(*BLINK_EVERY_S)
        return float(np.interp(self._blink_s, BLINK_TIMES_S, BLINK_AMOUNTS))

"""A performer, sent on to another app as VMC."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Mapping

import numpy as np

from ...capture.sources import VmcSender
from ...characters.face import ARKIT
from ...characters.face.names import arkit_shapes
from ...mapping import AvatarPlayer
from ...mapping.retarget import Retargeter
from ...motion import BunrakuError, Frame, Weights
from ...motion.filters import USUAL_STEP_S
from ..demo import demo_avatar


class VmcOutput:
    """Plays the built-in human unseen, so that what is sent does not depend on who is on stage."""

    def __init__(self, spec: str) -> None:
        self.sender = VmcSender(spec)
        self._player = AvatarPlayer(demo_avatar("human"))

    def send(self, frame: Frame | None, mood: Mapping[str, float]) -> None:
        body, expression = self._player.body, self._player.expression
        assert isinstance(body, Retargeter) and expression
        if mood != expression.mood:
            expression.mood = mood
        if frame is None:
            self._player.coast(USUAL_STEP_S)
        else:
            with contextlib.suppress(BunrakuError):  # It is no person, so the last pose stands.
                self._player.step(frame)
        names, values = ARKIT, expression.amounts
        if frame and frame.weights:  # An app's own expressions, such as Joy, go on as they came.
            own = [at for at, name in enumerate(frame.weights.names) if _is_expression(name)]
            names = (*names, *(frame.weights.names[at] for at in own))
            values = np.r_[values, frame.weights.values[own]]
        self.sender.send(body.human, Weights(names, values))


@functools.lru_cache(maxsize=1024)
def _is_expression(name: str) -> bool:
    return not name.startswith("_") and not arkit_shapes(name)

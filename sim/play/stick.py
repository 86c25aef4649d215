"""What a person asks of a player, whether by body, keys or gamepad."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

Kick = Literal["any", "pass", "lob", "shoot"]


@dataclass(frozen=True)
class Stick:
    """Attributes:
    forward: Toward the goal that he attacks, as a share of a sprint; and likewise to his `left`.
    chase: The pace, 0 to 1, at which to run at the ball, or with it at the goal.
    kick: It is a tackle if an opponent has the ball. "any" shoots within range, or else passes.
    """

    forward: float = 0.0
    left: float = 0.0
    chase: float = 0.0
    kick: Kick | None = None

"""The match engine: three tiers of BDI agents that play soccer at 10 Hz."""

from .intentions import Intention, Pass, Run, Shoot, Tackle
from .match import Match, simulate

__all__ = ["Intention", "Match", "Pass", "Run", "Shoot", "Tackle", "simulate"]

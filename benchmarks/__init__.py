"""Figures beside their baselines, for `bunraku bench`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from importlib import import_module

from ..motion import BunrakuError
from .figure import Figure

# Each is a module with a function `measure`.
NAMES = (
    "mesh",
    "live",
    "socket",
    "teach",
    "demo",
    "smoothing",
    "gesture",
    "tracking",
    "recording",
    "retarget",
    "cloth",
    "gaps",
    "labeling",
    "markers",
    "cameras",
    "triangulation",
    "retrieval",
    "graphs",
    "match",
    "broadcast",
    "league",
    "crowd",
    "restart",
    "soak",
)


def choose(names: Sequence[str]) -> dict[str, Callable[[], list[Figure]]]:
    """The named benchmarks, or with no names all of them."""
    for name in names:
        if name not in NAMES:
            raise BunrakuError(f"No benchmark '{name}'. Choose from {', '.join(NAMES)}.")
    return {name: import_module(f".{name}", __name__).measure for name in names or NAMES}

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
    """The named benchmarks, or with no names all but the longest."""
    for name in names:
        if name not in NAMES:
            raise BunrakuError(f"No benchmark '{name}'. Choose from {', '.join(NAMES)}.")
    chosen = {name: import_module(f".{name}", __name__).measure for name in names or NAMES}
    if not names:
        chosen["soak"] = lambda: [Figure("A 30-minute show", None, "", note="bunraku bench soak")]
    return chosen

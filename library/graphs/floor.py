"""Many dancers and couples on one floor, on which nobody collides."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

import numpy as np

from ...motion import BunrakuError, Frame
from ...motion.arrays import Floats
from .act import Act
from .results import Step
from .traffic import Traffic

_STANDING_M = 0.7  # The room that is kept for each dancer who has yet to start.
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


class Floor:
    """Starts the acts afresh, spread around the origin. From then on, step only the floor.

    Each act keeps near its own spot unless it is given a path or a target. Each plan is made clear
    of all the others, so a collision is foreseen as a dead end is. One that cannot be avoided shows
    in `Step.softened` as "collision".

    Args:
        acts: Players and couples, all of one rate.
        spacing: Metres between neighbouring spots.
        margin: Metres on the ground that are kept between the joints of different acts.

    Attributes:
        spots: (acts, 2), x and z.
    """

    def __init__(self, acts: Sequence[Act], *, spacing: float = 3.5, margin: float = 0.15) -> None:
        if len({act.rate for act in acts}) != 1:
            raise BunrakuError(
                "A floor needs dancers, all of one rate. Build their graphs at one rate."
            )
        if not (1 <= spacing <= 100 and 0 <= margin < spacing):
            raise BunrakuError(
                f"The spacing is {spacing:g} m and the margin {margin:g} m. "
                "Use a spacing of 1 to 100 m, and a smaller margin."
            )
        self.acts, self.rate = tuple(acts), acts[0].rate
        self.spots = _honeycomb(len(acts)) * spacing
        firsts = np.cumsum([0, *(act.dancers for act in acts)]).tolist()
        self.dancers: int = firsts[-1]
        traffic = Traffic(self.dancers, max(act.ring for act in acts), self.rate, float(margin))
        slots = list(map(slice, firsts, firsts[1:]))
        for own, (x, z) in zip(slots, self.spots, strict=True):
            traffic.stand(own, x, z, min(_STANDING_M * (own.stop - own.start), spacing / 3))
        for at, (act, own, (x, z)) in enumerate(zip(acts, slots, self.spots, strict=True)):
            act.enter(traffic, own, (x, z, at * _GOLDEN_ANGLE), spacing / 6)

    def steps(self, live: Mapping[int, Frame] | None = None) -> list[Step]:
        """The next frame of every dancer, act by act. `live` has performers' frames by act."""
        live = live or {}
        return [step for at, act in enumerate(self.acts) for step in act.steps(live.get(at))]

    def skip(self, frames: int = 1) -> None:
        """Let frames pass unseen."""
        for _ in range(frames):
            for act in self.acts:
                act.skip()


def _honeycomb(count: int) -> Floats:
    """(count, 2), points 1 apart, in a round patch about the origin."""
    side = np.arange(-math.isqrt(count) - 1, math.isqrt(count) + 2)
    spots = (side[:, None] + side * np.exp(1j * np.pi / 3)).ravel()
    spots = spots[np.argsort(np.abs(spots - 0.1 - 0.03j), kind="stable")[:count]]
    spots -= spots.mean()
    return np.stack([spots.real, spots.imag], axis=1)

"""Holds the plans of a dancer or a couple to their constraints, and to the others on the floor."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from .body import Body
from .constraints import Constraint
from .judging import excesses, measured
from .traffic import Traffic

COLLISION = "collision"
_COLLIDING = 10.0  # What a metre of overlap counts for, beside a limit that is passed twice over.
_USUAL_STANDOFF_M = 1.0


class Referee:
    """Attributes:
    live: Whether a performer takes part.
    traffic: The floor, and the dancers of it that these bodies are.
    standoff: The distance that two bodies make for, metres.
    """

    def __init__(self, bodies: Sequence[Body]) -> None:
        self.bodies, self.live = bodies, any(body.live for body in bodies)
        self.traffic: tuple[Traffic, slice] | None = None
        self._broken = np.zeros(max(body.ring for body in bodies), np.int64)
        self.constrain(())

    def constrain(self, constraints: Sequence[Constraint]) -> None:
        """What was planned before must be judged again."""
        self._own = [
            (*constraints, *(() if self.live else body.graph.foresight.bends))
            for body in self.bodies
        ]
        self._names = (*dict.fromkeys(each.name for own in self._own for each in own), COLLISION)
        self._bits = [
            np.array([1 << self._names.index(each.name) for each in own], np.int64)
            for own in self._own
        ]
        self._paired = len(self.bodies) > 1 and any(each.partners for each in constraints)
        self._futures = [
            None
            if self.live
            else body.graph.foresight.futures(
                tuple(c for c in own if not c.partners or body.graph.dancers > 1)
            )
            for body, own in zip(self.bodies, self._own, strict=True)
        ]
        for body, marks in zip(self.bodies, self._futures, strict=True):
            for group, chooser in enumerate(body.choosers):
                chooser.possible[:] = (
                    marks.nodes[group] if marks and marks.nodes[group].any() else True
                )
        spans = [each for each in constraints if each.name == "distance" and each.partners]
        least, most = max([0.3, *(c.low for c in spans)]), min([np.inf, *(c.high for c in spans)])
        self.standoff = (least + most) / 2 if most < np.inf else max(least * 1.3, _USUAL_STANDOFF_M)

    def broken(self, frame: int) -> tuple[str, ...]:
        """The names of what the frame broke when it was last judged."""
        bits = int(self._broken[frame % len(self._broken)])
        return tuple(name for at, name in enumerate(self._names) if bits >> at & 1) if bits else ()

    def halt_where_broken(self, start: int, stop: int) -> None:
        """For one who falls: keep the others clear of where a constraint will first break."""
        if self.traffic:
            broken = self._broken.take(np.arange(start, stop), mode="wrap")
            if len(frames := np.flatnonzero(broken & ~(1 << len(self._names) - 1))):
                self.traffic[0].halt(self.traffic[1], start + int(frames[0]))

    def judge(self, start: int, stop: int, *, last: bool = True) -> float:
        """Note what each of these frames breaks, and return by how much in all.

        Args:
            last: They are the last that are planned.
        """
        broken, total = np.zeros(stop - start, np.int64), 0.0
        placed = []
        if self._paired or self.traffic:
            placed = [
                each for body in self.bodies for each in body.poses(start, stop, on_floor=True)
            ]
        for body, constraints, bits in zip(self.bodies, self._own, self._bits, strict=True):
            if constraints:
                alone = body.poses(start, stop, on_floor=False)
                over = excesses(constraints, alone, placed or alone)
                if over.any():
                    total += float(over.max(axis=1).sum())
                    broken |= np.bitwise_or.reduce(bits[:, None] * (over > 0), axis=0)
        if self.traffic:
            overlaps = self.traffic[0].claim(self.traffic[1], start, placed, last=last)
            total += _COLLIDING * float(overlaps.max())
            broken |= (overlaps > 0) << len(self._names) - 1
        self._broken.put(np.arange(start, stop), broken, mode="wrap")
        return total

    def promising(self, frame: int) -> bool:
        """Whether each body's groups are marked as having a future from this frame."""
        pairs = zip(self.bodies, self._futures, strict=True)
        return all(marks.marked(body.rows[frame % body.ring]) for body, marks in pairs if marks)

    def advice(self, unmet: Sequence[Constraint], end: int) -> str:
        """What to change, from what the least bad plan came to in its first `end` frames."""
        hints = []
        for each in unmet:
            poses = [p for body in self.bodies for p in body.poses(0, end, on_floor=each.partners)]
            values = measured(each, poses, poses)
            low, high = values.min() < each.low, values.max() > each.high
            limit, needed = (
                (each.high, values.max()) if high or not low else (each.low, values.min())
            )
            hints.append(f"'{each.name}' from {each.shown(limit)} to about {each.shown(needed)}")
        return (
            f"No motion was found that meets the constraints for long. "
            f"Loosen {', and '.join(hints)}. "
            "Or add clips, or name a clip to play when they break."
        )

"""Keeps some seconds of every group's future planned, with all constraints met on every frame.

The plan is the stack of a depth-first search. It grows at the far end as frames are played, and at
a dead end it is taken back, further and further. So a dead end is met seconds before it would be
played. Only if no way round is found do the constraints soften, by as little as they can.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...motion.arrays import Floats
from .body import HORIZON_S, Body
from .constraints import Constraint
from .judging import excesses
from .steering import FREE, Aim
from .traffic import Traffic

COLLISION = "collision"
_LIVE_HORIZON_S = 1.0
_PATIENCE = 10  # Failures in a row, before a jump back.
_JUMPS, _FEW_JUMPS = 80, 3  # In a row, before softening. Few if it has just had to, or is live.
_FIRST_JUMP_S = 0.4
_DARING = 0.15  # How often a combination without a mark is tried all the same.
_USUAL_STANDOFF_M = 1.0


@dataclass(slots=True)
class _Decision:
    """At the frame `start`, a group is at the end of `node`, and has `options` left to try."""

    body: Body
    group: int
    start: int
    node: int
    options: list[int]
    aim: Aim


_Step = tuple[_Decision, int]  # With the piece that was taken.


class Planner:
    """Attributes:
    names: Of the constraints, in the order of the bits of `broken`.
    aim: Of the first body. A second one keeps to the first.
    """

    def __init__(self, bodies: Sequence[Body], seed: int) -> None:
        self.bodies, self._rng = bodies, np.random.default_rng(seed)
        self._tracks = [(body, group) for body in bodies for group in body.played]
        self._live, self._rate = any(body.live for body in bodies), bodies[0].graph.rate
        self._horizon = round((_LIVE_HORIZON_S if self._live else HORIZON_S) * self._rate)
        self._stack: deque[_Step] = deque()
        self._broken = np.zeros(max(body.ring for body in bodies), np.int64)
        self.aim, self.style = FREE, None
        self.traffic: tuple[Traffic, slice] | None = None
        self.end = 0  # The first frame that some group has not planned.
        self._hopeless = 0  # Until this frame, a dead end is not worth a long search.
        self.constrain(())

    def constrain(self, constraints: Sequence[Constraint]) -> None:
        """Follow this with `replan` or `restart`."""
        self._own = [
            (*constraints, *(() if self._live else body.graph.foresight.bends))
            for body in self.bodies
        ]
        self.names = (*dict.fromkeys(each.name for own in self._own for each in own), COLLISION)
        self._bits = [
            np.array([1 << self.names.index(each.name) for each in own], np.int64)
            for own in self._own
        ]
        self._paired = len(self.bodies) > 1 and any(each.partners for each in constraints)
        self._futures = [
            None
            if self._live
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

    def restart(self, now: int, places: Sequence[Sequence[float]]) -> None:
        """Forget the plan, and make one from each body's x, z and yaw."""
        self._stack.clear()
        for body, place in zip(self.bodies, places, strict=True):
            body.restart(now, place)
        self.end, self._hopeless = now, 0
        self.extend(now)

    def replan(self, now: int) -> None:
        """Keep only the pieces that began before the frame `now`."""
        self._take_back_to(now)
        if self.end > now:
            self.judge(now, self.end)
        self.extend(now)

    def broken(self, frame: int) -> tuple[str, ...]:
        bits = int(self._broken[frame % len(self._broken)])
        return tuple(name for at, name in enumerate(self.names) if bits >> at & 1) if bits else ()

    def extend(self, now: int) -> None:
        """Plan up to the horizon. The frame `now` is the next to be played."""
        goal = now + self._horizon
        if self.end >= goal:
            return
        while self._stack and self._stack[0][0].start < now:
            self._stack.popleft()
        best, furthest, jumps = list(self._stack), self.end, 0
        while True:
            reached, plan = self._search(goal, jumps)
            if reached >= goal:
                return
            if reached > furthest:
                best, furthest, jumps = plan, reached, 0
            jumps += 1
            if jumps > (_FEW_JUMPS if self._live or now < self._hopeless else _JUMPS):
                self._soften(best, goal)
                best, furthest, jumps, self._hopeless = list(self._stack), self.end, 0, goal
            else:
                longest = min(_FIRST_JUMP_S * 1.5**jumps, HORIZON_S)
                jump = _FIRST_JUMP_S * (longest / _FIRST_JUMP_S) ** self._rng.random()
                self._take_back_to(reached - round(jump * self._rate))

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
            overlaps: Floats = self.traffic[0].claim(self.traffic[1], start, placed, last=last)
            total += 10 * float(overlaps.max())
            broken |= (overlaps > 0) << len(self.names) - 1
        self._broken.put(np.arange(start, stop), broken, mode="wrap")
        return total

    def _search(self, goal: int, jumps: int) -> tuple[int, list[_Step]]:
        """Depth first, until it stalls. The frame that it reached, and the plan that did."""
        reached, plan, stalls = self.end, list(self._stack), 0
        decision = self._decide(jumps)
        while reached < goal and stalls < _PATIENCE:
            if decision.options:
                if self._append(decision, decision.options.pop()) > 0 or not self._promising(jumps):
                    stalls += 1
                    self._take_back()
                    continue
                if self.end > reached:
                    reached, plan, stalls = self.end, list(self._stack), 0
                if reached < goal:
                    decision = self._decide(jumps)
            elif self._stack:
                decision = self._take_back()
            else:
                break
        return reached, plan

    def _decide(self, jumps: int = 0) -> _Decision:
        body, group = min(self._tracks, key=lambda track: track[0].ends[track[1]])
        start, aim, style = body.ends[group], self.aim, self.style
        if len(self.bodies) > 1:
            other = self.bodies[body is self.bodies[0]]
            place, follows = body.place_by(start), body is not self._tracks[0][0]
            there = len(aim.path) == 1 and np.linalg.norm(aim.path[0] - place[:2]) < aim.slack
            if follows or there or other.live or not len(aim.path):
                spot = other.place_by(start + body.graph.blend)[None, :2].copy()
                aim = Aim(spot, False, 0.1, self.standoff)
            if follows and style is None and body.nodes[group] >= 0:
                style = other.style_at(start - 1)
        options = body.options(group, aim, style, self._rng, whim=1 + jumps / 2)
        return _Decision(body, group, start, body.nodes[group], options, aim)

    def _append(self, decision: _Decision, piece: int) -> float:
        before = self.end
        decision.body.append(decision.group, piece, decision.aim)
        self._stack.append((decision, piece))
        self.end = min(body.ends[group] for body, group in self._tracks)
        return self.judge(before, self.end) if self.end > before else 0.0

    def _promising(self, jumps: int) -> bool:
        if self.end == self._stack[-1][0].start or jumps > _JUMPS // 2:
            return True
        marked = (
            marks.marked(body.rows[(self.end - 1) % body.ring])
            for body, marks in zip(self.bodies, self._futures, strict=True)
            if marks
        )
        return all(marked) or self._rng.random() < _DARING

    def _take_back(self) -> _Decision:
        decision = self._stack.pop()[0]
        decision.body.take_back(decision.group, decision.start, decision.node)
        self.end = decision.start
        return decision

    def _take_back_to(self, frame: int) -> None:
        while self._stack and self._stack[-1][0].start >= frame:
            self._take_back()

    def _soften(self, best: list[_Step], goal: int) -> None:
        """Bring back the plan that got furthest, and go on by the least bad pieces."""
        self._take_back_to(0)
        for step in best:
            self._append(*step)
        while self.end < goal:
            decision, costs = self._decide(), []
            for piece in decision.options[::-1]:
                costs.append(self._append(decision, piece))
                self._take_back()
            piece = decision.options[::-1][int(np.argmin(costs))]
            if self._append(decision, piece) == 0 and self.end > decision.start:
                return

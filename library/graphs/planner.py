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

from .body import HORIZON_S, Body
from .referee import Referee
from .steering import FREE, Aim

_LIVE_HORIZON_S = 1.0
_PATIENCE = 10  # Failures in a row, before a jump back.
_JUMPS, _FEW_JUMPS = 80, 3  # In a row, before softening. Few if it has just had to, or is live.
_FIRST_JUMP_S = 0.4
_DARING = 0.15  # How often a combination without a mark is tried all the same.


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
    aim: Of the first body. A second one keeps to the first.
    """

    def __init__(self, bodies: Sequence[Body], seed: int) -> None:
        self.bodies, self._rng = bodies, np.random.default_rng(seed)
        self._tracks = [(body, group) for body in bodies for group in body.played]
        self.referee, self._rate = Referee(bodies), bodies[0].graph.rate
        self._horizon = round((_LIVE_HORIZON_S if self.referee.live else HORIZON_S) * self._rate)
        self._stack: deque[_Step] = deque()
        self.aim = FREE
        self.style: str | None = None
        self.end = 0  # The first frame that some group has not planned.
        self._hopeless = 0  # Until this frame, a dead end is not worth a long search.

    def restart(self, now: int, places: Sequence[Sequence[float]]) -> None:
        """Forget the plan, and make one from each body's x, z and yaw."""
        self._stack.clear()
        for body, place in zip(self.bodies, places, strict=True):
            body.restart(now, place)
        self.end, self._hopeless = now, 0
        self.extend(now)

    def replan(self, now: int) -> None:
        """Choose anew all that begins at the frame `now` or later."""
        self._commit(now)
        old = list(self._stack), self.end
        still_good = self.end > now and self.referee.judge(now, self.end) == 0
        self._take_back_to(now)
        self._plan(now, *(old if still_good else ([], self.end)))

    def extend(self, now: int) -> None:
        """Plan up to the horizon. The frame `now` is the next to be played."""
        if self.end < now + self._horizon:
            self._commit(now)
            self._plan(now, list(self._stack), self.end)

    def _commit(self, now: int) -> None:
        while self._stack and self._stack[0][0].start < now:
            self._stack.popleft()

    def _plan(self, now: int, best: list[_Step], furthest: int) -> None:
        """`best` is a plan to fall back on, which reaches the frame `furthest`."""
        goal, jumps, traffic = now + self._horizon, 0, self.referee.traffic
        while True:
            reached, plan = self._search(goal, jumps)
            if reached >= goal:
                return
            if reached > furthest:
                best, furthest, jumps = plan, reached, 0
            jumps += 1
            if jumps > (_FEW_JUMPS if self.referee.live or now < self._hopeless else _JUMPS):
                self._soften(best, goal)
                if traffic:
                    traffic[0].complain(traffic[1], now, self.end)
                best, furthest, jumps, self._hopeless = list(self._stack), self.end, 0, goal
            else:
                longest = min(_FIRST_JUMP_S * 1.5**jumps, HORIZON_S)
                jump = _FIRST_JUMP_S * (longest / _FIRST_JUMP_S) ** self._rng.random()
                self._take_back_to(reached - round(jump * self._rate))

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
                aim = Aim(spot, False, 0.1, self.referee.standoff)
            if follows and style is None and body.nodes[group] >= 0:
                style = other.style_at(start - 1)
        options = body.options(group, aim, style, self._rng, whim=1 + jumps / 2)
        return _Decision(body, group, start, body.nodes[group], options, aim)

    def _append(self, decision: _Decision, piece: int) -> float:
        before = self.end
        decision.body.append(decision.group, piece, decision.aim)
        self._stack.append((decision, piece))
        self.end = min(body.ends[group] for body, group in self._tracks)
        return self.referee.judge(before, self.end) if self.end > before else 0.0

    def _promising(self, jumps: int) -> bool:
        if self.end == self._stack[-1][0].start or jumps > _JUMPS // 2:
            return True
        return self.referee.promising(self.end - 1) or self._rng.random() < _DARING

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

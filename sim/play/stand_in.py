"""From a stick to the engine's intentions, for whichever player a person has."""

from __future__ import annotations

from collections.abc import Collection

import numpy as np

from ..engine import Match, Pass, Run, Shoot, Tackle
from ..record import PITCH_LENGTH, RATE, SHOOT_OUT, EventType, MatchRecord
from .stick import Kick, Stick

SPRINT = 9.0  # m/s. The player's own pace limits it.
GOAL = complex(PITCH_LENGTH / 2)
RANGE_M = 25.0
INSIDE_POST_M = 2.8
MEETING_M, MEETING_PACE = 12.0, 0.6
NEARER_M = 6.0  # By so much a team-mate must be nearer the ball, to be changed to.
BEST_PASS_M = 15.0
KICK_TICKS = RATE  # A kick in this time after the wish is the person's.


class StandIn:
    """One person's place in one match. Places are complex, in the frame in which he attacks +x.

    Attributes:
        shirt: The player whom they have now, if any.
        kicks: How many passes and shots they have made, and `last_kick` the tick of the last.
    """

    def __init__(self, side: int, shirt: int | None = None) -> None:
        """Without a `shirt`, they have whoever is on the ball or nearest to it."""
        self.side, self.shirt, self._roams = side, shirt, shirt is None
        self.kicks, self.last_kick = 0, -1
        self._wished = -KICK_TICKS - 1
        self._given: int | None = None

    def step(self, match: Match, stick: Stick | None, taken: Collection[int] = ()) -> None:
        """Call it before each tick. With None the agent plays. `taken` are others' shirts."""
        now = match.record(since=match.tick - 1)
        self._count(now, match.tick)
        period = int(now.period[-1])
        way = 1 if period == SHOOT_OUT or (period + self.side) % 2 else -1
        ball, places = way * complex(*now.ball[-1, :2]), _places(match, now, way)
        mates = {shirt: at for (side, shirt), at in places.items() if side == self.side}
        holder = match.holder
        if self._roams:
            self._choose(mates, ball, holder, {*taken, *match.on_pitch(self.side)[:1]})
        if self.shirt not in mates:
            self.shirt = None
        waits = not now.in_play[-1] and (stick == Stick() or period == SHOOT_OUT)
        if self._given != self.shirt or stick is None or waits:
            self.release(match)
        if stick is None or self.shirt is None or waits:
            return

        at, has_ball = mates.pop(self.shirt), holder == (self.side, self.shirt)
        run, pace = complex(stick.forward, stick.left), stick.chase
        if run:
            run = _unit(run) * min(max(abs(run), pace), 1.0)
        else:
            nearest = min([MEETING_M, *(abs(ball - mate) for mate in mates.values())])
            # Nobody could line up with a ball by leaning, and his side counts on him to go.
            if not (holder and holder[0] == self.side) and abs(ball - at) < nearest:
                pace = max(pace, MEETING_PACE)
            run = pace * _unit((GOAL if has_ball else ball) - at)
        self._given, velocity = self.shirt, way * SPRINT * run
        match.intend(self.side, self.shirt, Run(velocity.real, velocity.imag))
        if stick.kick and holder and holder[0] != self.side:
            match.intend(self.side, self.shirt, Tackle())
        elif stick.kick and now.in_play[-1]:
            self._wished = match.tick
            match.intend(self.side, self.shirt, _aim(stick.kick, at, run, mates, way))

    def release(self, match: Match) -> None:
        """Hand the player back to his agent."""
        if self._given is not None and self._given in match.on_pitch(self.side):
            match.intend(self.side, self._given, None)
        self._given, self._wished = None, -KICK_TICKS - 1

    def _choose(
        self,
        mates: dict[int, complex],
        ball: complex,
        holder: tuple[int, int] | None,
        barred: set[int],
    ) -> None:
        far = {shirt: abs(ball - at) for shirt, at in mates.items() if shirt not in barred}
        if holder and holder[0] == self.side and holder[1] in far:
            self.shirt = holder[1]
        elif self.shirt is None or self.shirt not in far:
            self.shirt = min(far, key=far.__getitem__, default=None)
        elif holder and holder[0] != self.side and far[self.shirt] > min(far.values()) + NEARER_M:
            self.shirt = min(far, key=far.__getitem__)

    def _count(self, now: MatchRecord, tick: int) -> None:
        kicks = now.events[np.isin(now.events["type"], (EventType.PASS, EventType.SHOT))]
        kickers = [now.shirts[column] for column in kicks["player"]]
        if tick - self._wished <= KICK_TICKS and (self.side, self._given) in kickers:
            self.kicks, self.last_kick = self.kicks + 1, tick - 1


def _places(match: Match, now: MatchRecord, way: int) -> dict[tuple[int, int], complex]:
    playing = [match.on_pitch(side) for side in (0, 1)]
    return {
        (side, shirt): way * complex(x, y)
        for (side, shirt), (x, y) in zip(now.shirts, now.players[-1].tolist(), strict=True)
        if shirt in playing[side] and np.isfinite(x)
    }


def _aim(
    kick: Kick, at: complex, run: complex, mates: dict[int, complex], way: int
) -> Pass | Shoot:
    """A shot at the post that he leans to, or a pass to the team-mate most in his line."""
    if kick == "shoot" or (kick == "any" and abs(GOAL - at) < RANGE_M):
        lean = _unit(run).imag
        post = lean if abs(lean) > 0.5 else -at.imag  # Or else the far one.
        return Shoot(y=way * INSIDE_POST_M * (1 if post > 0 else -1))
    line, best_m = _unit(run) or 1, BEST_PASS_M * (2 if kick == "lob" else 1)

    def merit(shirt: int) -> float:
        to = mates[shirt] - at
        return (_unit(to) / line).real - abs(abs(to) - best_m) / 40

    return Pass(max(mates, key=merit), lofted=kick == "lob")


def _unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 0j

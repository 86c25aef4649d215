"""The periods of a match: halves, extra time, and kicks from the penalty mark."""

from __future__ import annotations

from ..record import AWAY, HOME, NOBODY, RATE, SHOOT_OUT, EventType, Outcome
from .soccer.agents.lines import take_shape
from .soccer.agents.set_pieces import line_up_for_restart
from .soccer.laws.stoppages import stop
from .soccer.notebook import note
from .soccer.pitch import PENALTY_SPOT
from .soccer.world import World
from .sport.chance import happens
from .sport.flight import RADIUS
from .squad import Squad

MINUTE = 60 * RATE
STARTS = (0, 45, 90, 105, 120, 120)  # The minute at which each period starts.
LEAST_ADDED = (0.5, 1.5, 0.0, 0.5)  # Minutes, to which goals, cards and substitutions add.
HALF_TIME_REST = 0.3  # The share of lost energy that comes back.


class Timekeeper:
    def __init__(self, world: World, squads: list[Squad], cup: bool) -> None:
        self._world, self._squads, self._cup = world, squads, cup
        self._start = 0
        self._kicks: list[bool] = []  # Of the shoot-out, in turn.
        self._opener = HOME if happens(world.dice, 0.5) else AWAY
        self._read = 0

    @property
    def minute(self) -> float:
        """The match clock, which stands still through added time.

        Before half time it stands just short, so that a rule for that minute waits for the break.
        """
        period = self._world.period
        running = STARTS[period - 1] + (self._world.tick - self._start) / MINUTE
        return min(running, STARTS[period] - 1e-3 * (period % 2))

    def end_period(self) -> bool:
        """Whether another follows."""
        world = self._world
        event = note(world, EventType.PERIOD_END, self._squads[HOME].bodies[0], world.ball.at)
        event["tick"] = event["end_tick"] = world.tick - 1
        event["side"] = event["player"] = NOBODY
        level = world.sides[HOME].goals == world.sides[AWAY].goals
        return world.period in (1, 3) or (world.period < SHOOT_OUT and self._cup and level)

    def start_period(self) -> None:
        world = self._world
        world.period += 1
        world.period_over, self._start = False, world.tick
        for squad, end in zip(self._squads, (1.0, -1.0), strict=True):
            squad.side.attacks = end if world.period % 2 else -end
            for body in squad.bodies:
                body.energy += (1 - body.energy) * HALF_TIME_REST * (world.period == 2)
        if world.period == SHOOT_OUT:
            self._read = world.noted
            self._call_kicker()
        else:
            stop(world, EventType.KICK_OFF, (self._opener + world.period - 1) % 2, 0j, 0.0)
            length = STARTS[world.period] - STARTS[world.period - 1] + LEAST_ADDED[world.period - 1]
            world.period_ends = world.tick + round(length * MINUTE)

    def line_up(self) -> None:
        """Breaks take no ticks, so everyone is put in place for the period's first kick."""
        world, ball = self._world, self._world.ball
        ball.at = world.focus = world.trend = world.restart.at
        ball.velocity, ball.height, ball.climb = 0j, RADIUS, 0.0
        world.referee.at, world.referee.velocity = ball.at - 8 - 9j, 0j
        world.restart.due, world.changed = world.tick + 20, world.tick - 1
        for squad in self._squads:
            take_shape(world, squad.side)
            line_up_for_restart(world, squad.side)
            for body in squad.bodies:
                if body.playing:
                    body.at, body.velocity, body.down_s = body.spot, 0j, 0.0

    def next_kick(self) -> bool:
        """At a stoppage in the shoot-out. Whether it goes on."""
        world = self._world
        events = world.events[self._read : world.noted]
        shots = [event for event in events if event["type"] == EventType.SHOT]
        if not shots:
            return True
        self._read = world.noted
        self._kicks.append(shots[0]["outcome"] == Outcome.GOAL)
        if is_decided(self._kicks):
            return False
        self._call_kicker()
        return True

    def _call_kicker(self) -> None:
        """All kick at one goal, the named taker first and then the best, and none twice running."""
        world, turn = self._world, len(self._kicks)
        squad = self._squads[(self._opener + turn) % 2]
        side = squad.side
        side.attacks, world.sides[1 - side.index].attacks = 1.0, -1.0
        netted = world.restart.scorer if turn else NOBODY
        stop(world, EventType.PENALTY, side.index, PENALTY_SPOT, 28.0)
        named = side.settings.penalty_taker
        kickers = [body for body in squad.bodies if body.playing]
        kickers.sort(key=lambda body: (body.index != named, -body.skills.penalties))
        eligible = min(sum(map(bool, each.fielded)) for each in self._squads)
        world.restart.taker, world.restart.scorer = kickers[turn // 2 % eligible].index, netted


def is_decided(kicks: list[bool]) -> bool:
    """Five kicks each, taken in turn, and then one each until a side is ahead."""
    first, second = kicks[::2], kicks[1::2]
    rounds = max(5, len(first))
    lead = sum(first) - sum(second)
    return lead > rounds - len(second) or -lead > rounds - len(first)

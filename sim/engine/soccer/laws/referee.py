"""The referee: where he runs, and what he looks for in each tick."""

from __future__ import annotations

from ....record import NOBODY, SHOOT_OUT, EventType
from ...sport.compiling import kernel
from ...sport.plane import clamp, length, unit
from ...sport.running import run, toward
from ..notebook import close_kick
from ..world import World
from .boundaries import watch_lines
from .offences import watch_advantage
from .stoppages import show_cards, stop

LAST_ATTACK_TICKS = 300


@kernel
def officiate(world: World) -> None:
    if world.in_play:
        watch_lines(world)
    if world.in_play:
        watch_advantage(world)
    if world.in_play:
        _watch_clock(world)
    elif world.restart.since == world.tick:
        show_cards(world, world.sides[0])
        show_cards(world, world.sides[1])
    _follow_play(world)


@kernel
def _watch_clock(world: World) -> None:
    """He lets an attack finish. In a shoot-out, he sees each kick to its end."""
    ball = world.ball
    if world.period == SHOOT_OUT:
        if world.tick > world.restart.taken + 20:
            stop(world, EventType.GOAL_KICK, world.restart.side, world.restart.at, 10.0)
    elif world.tick >= world.period_ends and ball.shot == NOBODY:
        attacking = ball.at.real * world.sides[world.possession].attacks > 20.0
        if not attacking or world.tick >= world.period_ends + LAST_ATTACK_TICKS:
            close_kick(world)
            world.period_over = world.interrupted = True


@kernel
def _follow_play(world: World) -> None:
    """Along his diagonal, behind the ball and out of its way."""
    focus, referee = world.focus, world.referee
    x = clamp(0.8 * focus.real - 6.0 * world.sides[world.possession].attacks, -38.0, 38.0)
    place = complex(x, 0.35 * focus.imag + 0.25 * x)
    if length(place - focus) < 10.0:
        place = focus + unit(place - focus) * 10.0
    speed = min(0.28 * length(place - referee.at), 6.0 if world.in_play else 2.5)
    run(referee, toward(referee, place, speed))

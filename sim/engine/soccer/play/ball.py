"""The ball in play: at a player's feet, in a keeper's hands, or flying at the woodwork."""

from __future__ import annotations

import math

from ....record import NOBODY, EventType, Outcome
from ...sport.compiling import kernel
from ...sport.flight import RADIUS
from ...sport.plane import TICK_S, at_most, clamp, length
from ..notebook import close_kick, note
from ..pitch import BAR, GOAL_LINE, POST, in_box, kept_in, sign
from ..world import Footballer, World, new_situation, player_at

TOUCH_TICKS = 9
HOLDING_TICKS = 80  # Then a keeper puts it down, as he does on leaving his box.
FRAME_RADIUS = 0.06
FRAME_BOUNCE = 0.6


@kernel
def carry(world: World, holder: Footballer) -> None:
    """He knocks it ahead and catches up with it, the farther the faster he runs."""
    ball, speed = world.ball, length(holder.velocity)
    stride = (world.tick - ball.touched) % TOUCH_TICKS / TOUCH_TICKS
    place = holder.at + holder.facing * (0.4 + 0.4 * speed * stride * (1.0 - stride))
    if ball.in_hands:
        in_time = world.tick - ball.touched < HOLDING_TICKS
        ball.in_hands = in_time and in_box(-holder.at * world.sides[holder.side].attacks)
        place = kept_in(holder.at + holder.facing * 0.3, 0.2)
    move = at_most(place - ball.at, (speed + 3.5) * TICK_S)
    ball.at += move
    ball.velocity, ball.climb = move * (1 / TICK_S), 0.0
    ball.height += clamp((1.1 if ball.in_hands else RADIUS) - ball.height, -0.3, 0.1)


@kernel
def bounce_off_frame(world: World) -> None:
    """Posts and bar are round, so a ball may come back, go wide or go in off them."""
    ball, touching = world.ball, RADIUS + FRAME_RADIUS
    crossed = abs(ball.before.real) < GOAL_LINE <= abs(ball.at.real)
    if not crossed or world.tick - ball.hit_frame < 3:
        return
    end = sign(ball.at.real)
    share = (end * GOAL_LINE - ball.before.real) / (ball.at.real - ball.before.real)
    y = ball.before.imag + (ball.at.imag - ball.before.imag) * share
    z = ball.height_before + (ball.height - ball.height_before) * share
    off_post, off_bar = y - sign(y) * (POST + FRAME_RADIUS), z - BAR - FRAME_RADIUS
    if abs(off_post) < touching and off_bar < 0.0:
        across, up = off_post / touching, 0.0
    elif abs(off_bar) < touching and abs(y) < POST + touching:
        across, up = 0.0, off_bar / touching
    else:
        return
    normal = complex(-end * math.sqrt(1.0 - across * across - up * up), across)
    into = (ball.velocity * normal.conjugate()).real + ball.climb * up
    if into >= 0.0:
        return
    ball.velocity -= normal * ((1.0 + FRAME_BOUNCE) * into)
    ball.climb -= up * (1.0 + FRAME_BOUNCE) * into
    ball.at, ball.height = complex(end * GOAL_LINE + normal.real * touching, y), z
    ball.hit_frame = world.tick
    note(world, EventType.WOODWORK, player_at(world, ball.toucher), ball.at)
    if ball.shot != NOBODY and ball.shot == ball.open_kick:
        world.events[ball.shot]["outcome"] = Outcome.POST
        close_kick(world)
    new_situation(world)

"""What a player does with a ball that he has no time to control: head, volley or clear it."""

from __future__ import annotations

from ....record import NOBODY, Technique
from ...sport.chance import between, happens
from ...sport.compiling import kernel
from ...sport.plane import length, unit
from ..laws.offences import offside_line
from ..pitch import GOAL, room, scoring_chance, sign
from ..play.kicks import HEAD_HEIGHT
from ..world import Footballer, World, player_at
from .shooting import aim_at_goal


@kernel
def plays_first_time(world: World, player: Footballer, pressure: float) -> bool:
    """If so, his `kick` says how."""
    if player.orders.given:
        return world.tick < player.orders.kick_until
    ball, side, kick = world.ball, world.sides[player.side], player.kick
    own, high = ball.at * side.attacks, ball.height > HEAD_HEIGHT
    if scoring_chance(own) > (world.tuning.liking_for_headers if high else 0.09) and (
        high or happens(world.dice, 0.6)
    ):
        aim_at_goal(world, player)
        return True
    kick.shot, kick.receiver, kick.height = False, NOBODY, 0.3
    theirs = world.possession != player.side
    danger = length(own + GOAL)
    if theirs and danger < 26.0 and (high or pressure > 0.0 or danger < 15.0):
        away = unit(own + GOAL) + complex(0.4, 0.5 * sign(own.imag))
        if danger < 16.0 and happens(world.dice, world.tuning.panic):
            away = complex(-0.7, sign(own.imag))  # Anywhere will do, even behind.
        reach = between(world.dice, 13.0, 24.0) * (1.0 if high else 1.7)
        kick.technique, kick.place = (
            Technique.CLEARANCE,
            ball.at + unit(away) * reach * side.attacks,
        )
        return True
    if not high or (pressure < 0.3 and (ball.height < 2.0 or not theirs)):
        return False
    best, line = -1e9, offside_line(world, side) + 0.3
    for mate in side.players:
        distance = length(mate.at - ball.at)
        if 4.0 < distance < 16.0 and mate.at.real * side.attacks < line:
            appeal = min(room(world.sides[1 - side.index], mate.at), 6.0) - 0.3 * distance
            appeal += 0.2 * (mate.at - ball.at).real * side.attacks
            if appeal > best:
                best, kick.receiver = appeal, mate.index
    kick.technique, kick.place = Technique.LOFTED, ball.at + 11.0 * side.attacks
    if kick.receiver != NOBODY:
        kick.place = player_at(world, kick.receiver).at
    return True

"""Whether a shot is on, and where to put it."""

from __future__ import annotations

import math

from ....record import NOBODY, Technique
from ...sport.chance import bell, between, happens
from ...sport.compiling import kernel
from ...sport.plane import length, nearest_share, ramp
from ..pitch import GOAL, GOAL_LINE, scoring_chance, sign
from ..world import Footballer, World, is_keeper

RANGE_M = 34.0


@kernel
def shot_worth(world: World, player: Footballer) -> float:
    side, tuning, ball = world.sides[player.side], world.tuning, world.ball.at
    own, way = ball * side.attacks, GOAL * side.attacks - ball
    distance = length(way)
    if distance > RANGE_M:
        return -1.0
    clear = 1.0
    for opponent in world.sides[1 - player.side].players:
        share = nearest_share(ball, way, opponent.at)
        if share > 0.0 and not is_keeper(opponent):
            clear *= 1.0 - 0.3 * ramp(length(ball + way * share - opponent.at), 1.6, 0.4)
    hope = tuning.hope_in_shots * (1.0 + 0.4 * side.settings.shooting)
    hope *= ramp((GOAL_LINE - own.real) / distance, 0.3, 0.8)
    liking = tuning.liking_for_shots * (1.0 + 0.1 * side.settings.shooting)
    whim = math.exp(tuning.whim_in_shots * bell(world.dice) + 0.15 * player.skills.finishing)
    return (scoring_chance(own) * liking + hope) * clear * whim


@kernel
def aim_at_goal(world: World, player: Footballer) -> None:
    """Mostly for the side that the keeper has left more open."""
    kick, dice, ball = player.kick, world.dice, world.ball
    goal = GOAL * world.sides[player.side].attacks
    keeper = world.sides[1 - player.side].players[0].at
    covered = ball.at + (goal - ball.at) * nearest_share(ball.at, goal - ball.at, keeper)
    open_side = sign(covered.imag - keeper.imag + between(dice, -0.8, 0.8))
    kick.shot, kick.receiver = True, NOBODY
    kick.place = goal + 1j * (open_side * between(dice, 1.6, 3.1))
    kick.height = between(dice, 0.2, 0.7) if happens(dice, 0.6) else between(dice, 1.0, 1.9)
    kick.technique = Technique.VOLLEY if ball.height > 0.5 else Technique.GROUND

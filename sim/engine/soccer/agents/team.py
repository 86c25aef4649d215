"""The first tier: the team picks a strategy, and shares out the opponents."""

from __future__ import annotations

from ....record import NOBODY, Strategy
from ....teams import AttackSide
from ...sport.chance import uniform
from ...sport.compiling import kernel
from ...sport.plane import length, squared, unit
from ..pitch import GOAL
from ..world import Side, World, is_keeper

TRANSITION_TICKS = 70
ZONE_M = 13.0


@kernel
def choose_strategy(world: World, side: Side) -> None:
    if world.tick - world.turnover <= 1:
        side.whim = uniform(world.dice)
    if not world.in_play:
        side.strategy = Strategy.RESTART
    elif world.possession == side.index:
        side.strategy = _attacking_strategy(world, side)
    else:
        side.strategy = _defending_strategy(world, side)


@kernel
def _in_transition(world: World) -> bool:
    """The ball has just changed sides in open play."""
    return world.tick - world.turnover < TRANSITION_TICKS and world.turnover > world.restart.taken


@kernel
def _attacking_strategy(world: World, side: Side) -> int:
    own, settings = world.focus * side.attacks, side.settings
    if _in_transition(world) and not world.ball.in_hands:
        defenders = 0
        for opponent in world.sides[1 - side.index].players:
            defenders += opponent.playing and opponent.at.real * side.attacks > own.real
        if defenders <= 7 - settings.holding or side.strategy == Strategy.COUNTER:
            return Strategy.COUNTER
    if own.real < -20.0:
        return Strategy.BUILD_UP
    if own.real < 15.0 and side.whim < 0.15 + 0.45 * settings.holding:
        return Strategy.KEEP_BALL
    flank = own.imag / 12.0
    if settings.side == AttackSide.LEFT:
        flank = 2.0
    elif settings.side == AttackSide.RIGHT:
        flank = -2.0
    elif settings.side == AttackSide.CENTRE:
        flank = 0.0
    elif settings.side == AttackSide.WINGS:
        flank *= 1e6
    if abs(flank) < 1.0:
        return Strategy.ATTACK_CENTRE
    return Strategy.ATTACK_LEFT if flank > 0.0 else Strategy.ATTACK_RIGHT


@kernel
def _defending_strategy(world: World, side: Side) -> int:
    if world.sides[1 - side.index].strategy == Strategy.COUNTER or world.ball.in_hands:
        return Strategy.RETREAT
    eagerness = 0.3 + 0.3 * side.settings.pressing + 0.3 * _in_transition(world)
    high_up = world.focus.real * side.attacks > -10.0
    return Strategy.PRESS if high_up and side.whim < eagerness else Strategy.BLOCK


@kernel
def share_out_opponents(world: World, side: Side) -> None:
    """One goes to the ball. Each other opponent, forwards first, falls to the nearest zone."""
    side.presser = NOBODY
    for player in side.players:
        player.man = NOBODY
    if world.possession == side.index:
        return
    goal, least = -GOAL * side.attacks, 1e9
    goal_side = world.focus + unit(goal - world.focus) * 2.5
    for player in side.players:
        cost = length(player.at + player.velocity * 0.4 - goal_side) + 5.0 * max(player.down_s, 0.0)
        cost += 0.25 * length(player.spot - goal_side) + 5.0 * player.orders.given
        if is_keeper(player):
            cost += 1.0 if squared(world.focus - goal) < 100.0 else 1e3
        if cost < least and world.in_play:
            side.presser, least = player.index, cost
    for slot in range(10, 0, -1):
        opponent = world.sides[1 - side.index].players[slot]
        if opponent.index == world.ball.holder or squared(opponent.at - world.focus) < 1.0:
            continue
        marker, least = 0, ZONE_M**2
        for own_slot in range(1, 11):
            player = side.players[own_slot]
            cost = squared((player.spot + player.at) * 0.5 - opponent.at)
            if cost < least and player.man == NOBODY and player.index != side.presser:
                marker, least = own_slot, cost
        if marker:
            side.players[marker].man = opponent.index

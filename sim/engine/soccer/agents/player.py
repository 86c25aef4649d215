"""The third tier: a player checks his commitment, and only when it fails does he deliberate."""

from __future__ import annotations

from ....record import NOBODY, SHOOT_OUT, Behaviour, EventType, Group, LineGoal, Role
from ...sport.chance import happens
from ...sport.commitment import commit, holds, plan
from ...sport.compiling import kernel
from ...sport.plane import length, ramp
from ...sport.running import top_speed
from ..laws.stoppages import is_set_piece
from ..pitch import GOAL, room
from ..world import Do, Footballer, World, is_keeper
from .off_ball import (
    celebrates,
    plan_run,
    plan_to_hold,
    plan_to_keep_goal,
    plan_to_leave,
    plan_to_offer,
    plan_to_press,
)
from .on_ball import plan_with_ball


@kernel
def commitment_holds(world: World, player: Footballer) -> bool:
    intent, side = player.commitment, world.sides[player.side]
    if intent.role == Role.CARRIER and world.ball.holder != player.index:
        return False
    if intent.behaviour == Behaviour.DRIBBLE and (world.tick - world.ball.touched) % 6 == 5:
        pressed = room(world.sides[1 - player.side], player.at) < world.tuning.alarm_m
        if pressed and not world.ball.in_hands:
            return False
    free = world.in_play and world.ball.holder == NOBODY and player.noticed == world.situation
    if free and (intent.role == Role.RECEIVER) != (side.chaser == player.index):
        return intent.role == Role.KEEPER and holds(intent, player.noticed)
    running = intent.role == Role.RUNNER and world.ball.holder != player.index
    if running and world.in_play and world.possession == player.side:
        return holds(intent, intent.situation)  # A run outlasts the passes of others.
    return holds(intent, player.noticed)


@kernel
def deliberate(world: World, player: Footballer) -> None:
    """Weigh the roles, pick a behaviour of the weightiest, and plan its actions."""
    intent = player.commitment
    player.noticed = world.situation
    if player.leaving:
        plan_to_leave(world, player)
        return
    if celebrates(world, player):
        return
    role = weigh_roles(world, player)
    if role == Role.CARRIER or role == Role.TAKER:
        plan_with_ball(world, player)
    elif role == Role.RECEIVER:
        commit(intent, role, Behaviour.CHASE, world.situation)
        plan(intent, Do.MEET, player.meet_at, top_speed(player), NOBODY, 8)
    elif role == Role.KEEPER:
        plan_to_keep_goal(world, player)
    elif role == Role.PRESSER:
        plan_to_press(world, player)
    elif role == Role.MARKER:
        commit(intent, role, Behaviour.MARK, world.situation)
        plan(intent, Do.MARK, player.spot, 0.0, player.man, 10)
    elif role == Role.RUNNER:
        plan_run(world, player)
    elif role == Role.SUPPORTER:
        plan_to_offer(world, player)
    else:
        plan_to_hold(world, player)


@kernel
def weigh_roles(world: World, player: Footballer) -> int:
    """The ball, the goal and the restart leave no choice. Other roles compete by weight."""
    side, ball = world.sides[player.side], world.ball
    if ball.holder == player.index:
        return Role.CARRIER
    if not world.in_play and world.restart.taker == player.index:
        return Role.TAKER
    free = world.in_play and ball.holder == NOBODY and world.period != SHOOT_OUT
    facing_shot = is_keeper(player) and ball.shot != NOBODY and ball.open_kick == ball.shot
    if free and side.chaser == player.index and not facing_shot:
        return Role.RECEIVER
    if is_keeper(player) and (facing_shot or free or side.presser != player.index):
        return Role.KEEPER
    if world.period == SHOOT_OUT:
        return Role.HOLDER
    role, weight = Role.HOLDER, 0.3
    distance = length(world.focus - player.at)
    if world.possession == player.side:
        open_play = world.in_play or world.restart.kind == EventType.THROW_IN
        in_box = player.grouped and side.group == Group.WING_ATTACK and distance > 16.0
        delivery = world.tick < world.restart.taken + 20 and is_set_piece(world)
        support = ramp(distance, 38.0, 10.0) * (open_play and not in_box and not delivery)
        if support > weight:
            role, weight = Role.SUPPORTER, support
        if _urge_to_run(world, player, distance) > weight:
            role = Role.RUNNER
    elif world.in_play:
        marking = 0.6 * (player.man != NOBODY)
        if marking > weight:
            role, weight = Role.MARKER, marking
        in_press = player.grouped and side.group == Group.PRESS
        pressing = 1.0 if side.presser == player.index else ramp(distance, 12.0, 2.0) * in_press
        goal = -GOAL * side.attacks
        behind = length(world.focus - goal) - length(player.at - goal)
        if behind > 0.5 * distance and length(world.focus - goal) < 35.0:  # He is next in the way.
            pressing = max(pressing, ramp(distance, 11.0, 3.0))
        if pressing > weight and not (free and side.chaser != NOBODY and distance > 12.0):
            role = Role.PRESSER
    return role


@kernel
def _urge_to_run(world: World, player: Footballer, distance: float) -> float:
    """It comes now and then to a player near the last line, when there is room behind it."""
    side = world.sides[player.side]
    short = side.offside_line - player.at.real * side.attacks
    if not (world.in_play and 0.0 < short < 12.0 and 7.0 < distance < 50.0):
        return 0.0
    chance = world.tuning.run_chance * player.depth * ramp(side.offside_line, 50.0, 40.0)
    chance *= 1.0 + 0.25 * player.effort + 0.2 * side.settings.mentality
    if side.lines[player.line].goal != LineGoal.RUN_BEHIND:
        chance *= 0.5
    if player.grouped and side.group == Group.COUNTER:
        chance *= 3.0
    return 2.0 if happens(world.dice, chance) else 0.0

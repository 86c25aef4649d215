"""Challenges for the ball, and bodies that get in each other's way."""

from __future__ import annotations

from ....record import NOBODY, Behaviour, EventType, Outcome, Technique
from ...sport.chance import bell, between, happens
from ...sport.compiling import kernel
from ...sport.plane import clamp, dot, length, ramp, squared, turned, unit
from ..laws.offences import call_foul
from ..notebook import note
from ..pitch import in_box, to_safety
from ..world import Footballer, World, new_situation

TACKLE_REACH_M = 1.5
LEAP_REACH_M = 1.9
SHOULDERS_M = 0.6


@kernel
def challenge(world: World, holder: Footballer) -> None:
    """An opponent who is near enough may go in."""
    for opponent in world.sides[1 - holder.side].players:
        if squared(opponent.at - world.ball.at) > TACKLE_REACH_M**2:
            continue
        if opponent.down_s > 0.0 or world.tick < opponent.busy_until:
            continue
        chance = world.tuning.challenge_chance * (1.0 + 0.35 * opponent.aggressiveness)
        if opponent.commitment.behaviour != Behaviour.CHALLENGE:
            chance *= 0.5
        chance *= 1.0 + 5.0 * ramp(length(holder.velocity), 3.0, 6.0)  # At speed he shows the ball.
        if opponent.orders.given:
            chance = 1.0 if world.tick < opponent.orders.tackle_until else 0.0
        if happens(world.dice, chance):
            _tackle(world, opponent, holder)
            return


@kernel
def _tackle(world: World, tackler: Footballer, holder: Footballer) -> None:
    ball, tuning, dice = world.ball, world.tuning, world.dice
    sliding = length(tackler.velocity) > 4.5 and squared(tackler.at - ball.at) > 1.0
    technique = Technique.SLIDING if sliding else Technique.STANDING
    behind = ramp(dot(unit(tackler.at - holder.at), holder.facing), 0.5, -0.5)
    edge = tackler.skills.tackling - holder.skills.dribbling
    foul = tuning.foul_chance * (0.7 + 0.8 * behind) * (1.0 - 0.3 * edge)
    foul *= (1.0 + 0.2 * tackler.aggressiveness) * (0.5 if tackler.booked else 1.0)
    if in_box(holder.at * world.sides[holder.side].attacks):
        foul *= tuning.care_in_box
    tackler.busy_until = world.tick + 14
    if happens(dice, foul):
        tackler.down_s = 0.8
        call_foul(world, tackler, holder, technique)
        return
    won = happens(dice, tuning.tackle_chance + 0.25 * edge - 0.15 * behind)
    event = note(world, EventType.TACKLE, tackler, ball.at)
    event["other"], event["technique"] = holder.column, technique
    event["outcome"] = Outcome.WON if won else Outcome.LOST
    tackler.down_s = 1.1 if sliding else 0.0 if won else 0.4
    if won:
        away = unit(tackler.velocity * 0.3 + unit(tackler.at - holder.at))
        attacks = world.sides[tackler.side].attacks
        away = unit(away + to_safety(ball.at * attacks) * (3.0 * tuning.safety_first * attacks))
        ball.velocity = turned(away, 0.8 * bell(dice)) * between(dice, 3.0, 11.0)
        ball.holder = ball.striker = ball.passer = NOBODY
        ball.toucher = holder.index if happens(dice, tuning.ricochet_chance) else tackler.index
        ball.touched = world.tick
        tackler.busy_until, holder.busy_until, holder.down_s = world.tick + 3, world.tick + 8, 0.6
        new_situation(world)


@kernel
def leap_for_it(world: World, player: Footballer) -> Footballer:
    """Who wins a high ball: he, or the nearest opponent. The loser may foul him."""
    rival, nearest, place = player, LEAP_REACH_M, world.ball.at
    for opponent in world.sides[1 - player.side].players:
        able = opponent.down_s <= 0.0 and world.tick >= opponent.busy_until and not opponent.offside
        if able and length(opponent.at - place) < nearest:
            rival, nearest = opponent, length(opponent.at - place)
    if rival.index == player.index:
        return player
    edge = (
        player.skills.heading - rival.skills.heading + 0.3 * (nearest - length(player.at - place))
    )
    own_x = place.real * world.sides[player.side].attacks
    edge -= world.tuning.defenders_edge * clamp(own_x / 30.0, -1.0, 1.0)
    if edge + 0.8 * bell(world.dice) < 0.0:
        player, rival = rival, player
    rival.busy_until = world.tick + 6
    chance = world.tuning.aerial_foul_chance * (1.0 + 0.4 * rival.aggressiveness)
    if in_box(player.at * world.sides[player.side].attacks):
        chance *= world.tuning.care_in_box
    if happens(world.dice, chance):
        call_foul(world, rival, player, Technique.STANDING)
    return player


@kernel
def jostle(world: World) -> None:
    """Nobody runs through anybody else."""
    for player in world.sides[0].players:
        for other in world.sides[1].players:
            _part(player, other)
    for side in world.sides:
        for slot in range(1, 11):
            for earlier in range(slot):
                _part(side.players[slot], side.players[earlier])


@kernel
def _part(player: Footballer, other: Footballer) -> None:
    apart = player.at - other.at
    if squared(apart) < SHOULDERS_M**2 and player.playing:
        push = unit(apart) * ((SHOULDERS_M - length(apart)) * 0.4)
        player.at += push
        other.at -= push

"""Striking the ball: what was meant, and the error that skill and pressure add to it."""

from __future__ import annotations

from ....record import NOBODY, BodyPart, EventType, Outcome, Technique
from ...sport.chance import bell, between, happens
from ...sport.compiling import kernel
from ...sport.flight import RADIUS, launch, rolling_speed
from ...sport.plane import dot, length, ramp, turned, unit
from ..laws.offences import mark_offside
from ..notebook import close_kick, note
from ..pitch import room
from ..world import Footballer, World, give_possession, new_situation

HEAD_HEIGHT = 1.45
HARDEST = 33.0


@kernel
def flight_seconds(technique: int, distance: float) -> float:
    """How long a pass takes to arrive."""
    if technique == Technique.GROUND:
        return 0.3 + distance / 15.5
    if technique == Technique.THROUGH:
        return 0.5 + distance / 14.5
    if technique == Technique.CROSS:
        return 0.5 + distance / 27.0
    if technique == Technique.THROW:
        return 0.3 + distance / 16.0
    return 0.95 + distance / 27.0


@kernel
def strike(world: World, player: Footballer) -> None:
    """He plays his `kick`, from wherever the ball is."""
    ball, kick, dice = world.ball, player.kick, world.dice
    restarting = not world.in_play
    body = _body_part(world, player)
    way = kick.place - ball.at
    distance = max(length(way), 1.0)
    error = _error(world, player, body, unit(way))
    if kick.shot:
        pace = between(dice, 21.0, 27.0) + 2.5 * player.skills.finishing
        pace = between(dice, 11.0, 16.0) if body == BodyPart.HEAD else pace
        seconds = distance / pace * (1.0 + 0.005 * distance)
        speed, climb = launch(distance, kick.height - ball.height, seconds)
        climb += speed * error * 0.65 * (bell(dice) + 0.3)
    elif kick.technique == Technique.GROUND or kick.technique == Technique.THROUGH:
        arrival = world.tuning.pass_arrival_speed + 0.1 * distance
        arrival = arrival * 0.65 if kick.technique == Technique.THROUGH else arrival
        speed = rolling_speed(world.surface, distance, arrival) * (1.0 + 1.5 * error * bell(dice))
        climb = 0.0
    else:
        headed = body == BodyPart.HEAD and kick.technique != Technique.CLEARANCE
        seconds = 0.2 + distance / 12.0 if headed else flight_seconds(kick.technique, distance)
        speed, climb = launch(distance, kick.height - ball.height, seconds)
        speed *= 1.0 + min(error, 0.15) * (1.2 if kick.technique == Technique.CROSS else 0.8) * (
            bell(dice) + 0.3
        )
    ball.velocity = turned(unit(way), error * bell(dice)) * min(max(speed, 3.0), HARDEST)
    ball.climb = min(climb, 20.0) if ball.height > RADIUS or climb > 0.0 else 0.0

    close_kick(world)
    if restarting:
        note(world, world.restart.kind, player, ball.at)
        world.in_play, world.restart.taken = True, world.tick
    ball.open_kick = world.noted
    ball.shot = world.noted if kick.shot else NOBODY
    event = note(world, EventType.SHOT if kick.shot else EventType.PASS, player, ball.at)
    event["outcome"] = Outcome.WIDE if kick.shot else Outcome.LOST
    event["body"], event["technique"] = body, kick.technique
    exempt = restarting and world.restart.kind != EventType.FREE_KICK
    mark_offside(world, player, exempt)
    ball.holder, ball.striker, ball.in_hands = NOBODY, NOBODY, False
    ball.toucher, ball.touched, ball.receiver = player.index, world.tick, kick.receiver
    player.busy_until = world.tick + (25 if restarting else 8)
    player.orders.kick_until = 0
    if body != BodyPart.HEAD:
        give_possession(world, player.side)
    new_situation(world)


@kernel
def _body_part(world: World, player: Footballer) -> int:
    if player.kick.technique == Technique.THROW:
        return BodyPart.HANDS
    if world.ball.height > HEAD_HEIGHT and world.ball.holder == NOBODY and world.in_play:
        return BodyPart.HEAD
    left = player.left_footed != happens(world.dice, 0.15)
    return BodyPart.LEFT_FOOT if left else BodyPart.RIGHT_FOOT


@kernel
def _error(world: World, player: Footballer, body: int, direction: complex) -> float:
    """The deviation of the kick's direction, in radians."""
    tuning, skills, kick = world.tuning, player.skills, player.kick
    if kick.technique == Technique.CLEARANCE:
        return tuning.clearance_error
    if body == BodyPart.HEAD:
        jostled = ramp(room(world.sides[1 - player.side], player.at), 3.0, 1.0)
        return tuning.header_error * (1.0 - 0.4 * skills.heading) * (1.0 + 0.6 * jostled)
    if kick.shot and not world.in_play and world.restart.kind == EventType.PENALTY:
        return tuning.penalty_error * (1.0 - 0.7 * skills.penalties)
    if kick.shot:
        error = tuning.shot_error * (1.03 - 0.55 * skills.finishing)
    elif kick.technique == Technique.LOFTED or kick.technique == Technique.CROSS:
        error = tuning.cross_error if kick.technique == Technique.CROSS else tuning.loft_error
        error *= 1.0 - 0.6 * skills.crossing
    else:
        error = tuning.pass_error * (1.0 - 0.6 * skills.passing)
        error *= 1.5 if kick.technique == Technique.THROUGH else 1.0
    if not world.in_play:
        return error * 0.8
    pressure = ramp(room(world.sides[1 - player.side], player.at), 4.0, 1.0)
    twist = ramp(dot(player.facing, direction), 0.7, -0.7)
    strain = 1.0 + 0.5 * pressure + 0.4 * twist + 0.4 * (1.0 - player.energy)
    return error * strain * (1.0 - world.sides[player.side].settings.composure)

"""Weighing passes: what each would gain, against the chance and the cost of losing the ball."""

from __future__ import annotations

from ....record import NOBODY, Behaviour, EventType, Strategy, Technique
from ....teams import AttackSide
from ...sport.chance import bell
from ...sport.compiling import kernel
from ...sport.plane import at_most, dot, length, ramp, squared, unit
from ...sport.running import seconds_to
from ..laws.offences import offside_line
from ..laws.stoppages import is_set_piece
from ..pitch import GOAL, in_box, kept_in, room, worth
from ..play.kicks import flight_seconds
from ..world import Footballer, World, is_keeper
from .perception import REACTION_S, ground_covered


@kernel
def outlook(world: World, player: Footballer, place: complex, chance: float) -> float:
    """The worth of taking the ball to `place`, with that chance of keeping it."""
    side = world.sides[player.side]
    own, tuning, settings = place * side.attacks, world.tuning, side.settings
    gain = worth(tuning, own)
    gain *= 1.0 - tuning.worth_of_room * ramp(room(world.sides[1 - side.index], place), 13.0, 1.0)
    gain *= 1.0 - tuning.worth_of_middle * ramp(abs(own.imag), 14.0, 32.0) * ramp(
        own.real, 25.0, 5.0
    )
    if settings.side != AttackSide.ANY and own.real < 38.0:
        flank = own.imag if settings.side == AttackSide.LEFT else -own.imag
        if settings.side == AttackSide.WINGS:
            flank = 2.0 * abs(own.imag) - 30.0
        elif settings.side == AttackSide.CENTRE:
            flank = 30.0 - 2.0 * abs(own.imag)
        gain *= 0.94 + 0.12 * ramp(flank, -25.0, 25.0)
    fear = tuning.fear_of_loss * (1.0 + 0.35 * settings.holding - 0.2 * settings.mentality)
    fear *= 1.0 + tuning.patience_of_passers * player.skills.passing
    if side.strategy == Strategy.COUNTER:
        fear *= 0.5
    elif side.strategy == Strategy.KEEP_BALL:
        fear *= 1.6
    return chance * gain - (1.0 - chance) * fear * worth(tuning, -own)


@kernel
def misjudged(world: World, player: Footballer, value: float) -> float:
    blur = world.tuning.misjudgement * (1.0 - 0.8 * player.skills.vision)
    return value + abs(value) * blur * bell(world.dice)


@kernel
def lead(world: World, mate: Footballer, technique: int) -> complex:
    """Where to play the ball for him: to his feet, or into his run."""
    seconds = flight_seconds(technique, length(mate.at - world.ball.at))
    ahead = at_most(mate.velocity * (0.6 * seconds), 5.0)
    if mate.commitment.behaviour == Behaviour.RUN_BEHIND and technique != Technique.GROUND:
        goal = GOAL * world.sides[mate.side].attacks
        ahead = unit(mate.velocity + unit(goal - mate.at) * 3.0) * min(5.5 * seconds, 14.0)
        ahead = at_most(ahead, 0.45 * length(goal - mate.at))
    return kept_in(mate.at + ahead, 1.2)


@kernel
def choose_pass(world: World, player: Footballer) -> None:
    """Put the best pass that he sees into his `kick`."""
    side, kick, ball, tuning = world.sides[player.side], player.kick, world.ball, world.tuning
    kind = NOBODY if world.in_play else world.restart.kind
    line = offside_line(world, side)
    if kind != NOBODY and kind != EventType.FREE_KICK:
        line = 99.0
    own = ball.at * side.attacks
    wide = own.real > 24.0 and abs(own.imag) > 13.0
    delivery = kind != NOBODY and is_set_piece(world)
    kick.shot, kick.receiver, kick.worth = False, NOBODY, -1.0
    kick.technique, kick.place, kick.height = Technique.LOFTED, ball.at - 30.0 * unit(ball.at), 0.5
    if kind == EventType.THROW_IN:
        kick.technique, kick.place = Technique.THROW, ball.at - 15.0 * unit(ball.at)
    for mate in side.players:
        distance = length(mate.at - ball.at)
        if mate.index == player.index or not 4.0 < distance < 65.0:
            continue
        if mate.at.real * side.attacks > line or mate.down_s > 0.5:
            continue
        for aerial in range(2):
            running = mate.commitment.behaviour == Behaviour.RUN_BEHIND
            technique = Technique.THROUGH if running else Technique.GROUND
            liking = 1.0 + 0.12 * side.settings.passing * (ramp(distance, 8.0, 32.0) * 2.0 - 1.0)
            liking -= tuning.dislike_of_short * ramp(distance, 18.0, 5.0)
            if kind == EventType.THROW_IN or (ball.in_hands and not aerial):
                if aerial or distance > 28.0:
                    continue
                technique = Technique.THROW
            elif aerial:
                if distance < (14.0 if wide else 21.0) or is_keeper(mate):
                    continue
                cross = (wide or delivery) and in_box(mate.at * side.attacks)
                technique = Technique.CROSS if cross else Technique.LOFTED
                liking *= tuning.liking_for_crosses if cross else tuning.liking_for_lofts
                liking *= 2.0 if cross and delivery else 1.0 - 0.25 * player.skills.passing
            elif distance > 42.0:
                continue
            elif running:
                liking *= tuning.liking_for_through_balls
            place = lead(world, mate, technique)
            chance = _chance(world, player, mate, place, technique)
            forward = ramp((place - ball.at).real * side.attacks, 0.0, 15.0)
            chance += tuning.optimism * forward * min(chance, 1.0 - chance)
            if technique == Technique.CROSS:
                chance = 0.22 + 0.4 * chance  # A ball into the box is trouble, whoever gets to it.
            value = outlook(world, player, place, chance)
            value = misjudged(world, player, value + abs(value) * (liking - 1.0))
            if value > kick.worth:
                kick.worth, kick.receiver = value, mate.index
                kick.technique, kick.place = technique, place
                kick.height = 1.8 if technique == Technique.CROSS else 0.5


@kernel
def _chance(
    world: World, player: Footballer, mate: Footballer, place: complex, technique: int
) -> float:
    """That the pass arrives: nobody cuts it out, and nobody wins the race or the leap for it."""
    start, margin_m = world.ball.at, world.tuning.lane_margin_m
    distance, direction = length(place - start), unit(place - start)
    seconds = flight_seconds(technique, distance)
    low = technique == Technique.GROUND or technique == Technique.THROUGH
    arrives = max(seconds, seconds_to(mate, place) - 0.3)
    chance, first = 1.0, 9.0
    for opponent in world.sides[1 - player.side].players:
        offset = opponent.at + opponent.velocity * 0.4 - start
        along = dot(offset, direction)
        if 0.0 < along < (distance if low else 3.5):
            aside = abs(dot(offset, direction * 1j))
            reach = 0.8 + ground_covered(opponent, 0.9 * seconds * along / distance - REACTION_S)
            chance *= 0.1 + 0.9 * ramp(aside - reach, -margin_m, margin_m)
        if squared(opponent.at - place) < 400.0:
            first = min(first, seconds_to(opponent, place) + (0.0 if is_keeper(opponent) else 0.3))
    if technique == Technique.GROUND or technique == Technique.THROW:
        chance *= 0.55 + 0.45 * ramp(first - min(arrives, 1.6), -1.0, 0.2)
    elif technique == Technique.THROUGH:
        chance *= 0.1 + 0.8 * ramp(first - arrives, -0.8, 0.4)
    else:
        chance *= 0.2 + 0.78 * ramp(first - arrives, -0.4, 0.7)
    skill = player.skills.passing if low else player.skills.crossing
    return chance * (1.0 - (distance / (95.0 if low else 85.0)) ** 2 * (1.0 - 0.4 * skill))

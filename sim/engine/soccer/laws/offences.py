"""Offside, fouls and advantage."""

from __future__ import annotations

from ....record import HOME, EventType, Technique
from ...sport.chance import happens, uniform
from ...sport.compiling import kernel
from ...sport.plane import length, ramp
from ..notebook import note
from ..pitch import GOAL, PENALTY_SPOT, in_box, kept_in
from ..world import Footballer, Side, World, is_keeper
from .stoppages import ATTACKING_RANGE_M, stop

ADVANTAGE_TICKS = 25


@kernel
def offside_line(world: World, side: Side) -> float:
    """The x, in its own frame, beyond which a player of `side` is offside."""
    last = second_last = -100.0
    for opponent in world.sides[1 - side.index].players:
        if opponent.playing:
            x = opponent.at.real * side.attacks
            last, second_last = max(last, x), max(second_last, min(last, x))
    return max(second_last, world.ball.at.real * side.attacks, 0.0)


@kernel
def mark_offside(world: World, kicker: Footballer, exempt: bool) -> None:
    """Remember who is in an offside position as the ball is played."""
    line = 1e9 if exempt else offside_line(world, world.sides[kicker.side])
    for side in world.sides:
        for player in side.players:
            mate = player.side == kicker.side and player.index != kicker.index
            player.offside = mate and player.at.real * side.attacks > line


@kernel
def award_free_kick(world: World, side: int, place: complex) -> None:
    attacks, tuning = world.sides[side].attacks, world.tuning
    kind, wait_s = EventType.FREE_KICK, tuning.free_kick_s
    if in_box(place * attacks):
        kind, place, wait_s = EventType.PENALTY, PENALTY_SPOT * attacks, tuning.penalty_s
    elif length(GOAL - place * attacks) < ATTACKING_RANGE_M:
        wait_s *= 2.0
    stop(world, kind, side, kept_in(place, 0.5), wait_s)


@kernel
def call_offside(world: World, player: Footballer) -> None:
    note(world, EventType.OFFSIDE, player, player.at)
    place = kept_in(player.at, 1.0)
    stop(world, EventType.FREE_KICK, 1 - player.side, place, world.tuning.free_kick_s)


@kernel
def call_foul(world: World, offender: Footballer, victim: Footballer, technique: int) -> None:
    event = note(world, EventType.FOUL, offender, victim.at)
    event["other"], event["technique"] = victim.column, technique
    own = victim.at * world.sides[victim.side].attacks
    card = _card_for(world, offender, own, technique == Technique.SLIDING)
    offender.card_due = max(offender.card_due, card)
    promising = world.ball.holder == victim.index and own.real > -10.0 and not in_box(own)
    if promising and card < 2 and not offender.booked and happens(world.dice, 0.2):
        note(world, EventType.ADVANTAGE, victim, victim.at)
        advantage = world.advantage
        advantage.until, advantage.side = world.tick + ADVANTAGE_TICKS, victim.side
        advantage.at = victim.at
    else:
        victim.down_s = 3.0
        award_free_kick(world, victim.side, victim.at)


@kernel
def _card_for(world: World, offender: Footballer, own: complex, sliding: bool) -> int:
    """For recklessness, for stopping a promising attack, or for denying a clear chance."""
    side, tuning = world.sides[offender.side], world.tuning
    covering = 0
    for player in side.players:
        if player.playing and player.index != offender.index and not is_keeper(player):
            covering += -player.at.real * side.attacks > own.real - 2.0
    if covering == 0 and length(GOAL - own) < 25.0 and abs(own.imag) < 10.0:
        return 1 if in_box(own) else 2
    gravity = (1.4 if sliding else 0.8) * (1.0 + 0.2 * offender.aggressiveness)
    gravity *= 1.0 + ramp(float(covering), 5.0, 1.0)
    gravity *= 1.0 - tuning.home_lift if offender.side == HOME else 1.0 + tuning.home_lift
    draw = uniform(world.dice) / gravity
    if draw < tuning.red_chance:
        return 2
    return 1 if draw < tuning.yellow_chance * (0.6 if offender.booked else 1.0) else 0


@kernel
def watch_advantage(world: World) -> None:
    """If it does not come, play is called back."""
    advantage = world.advantage
    if world.tick < advantage.until and world.possession != advantage.side:
        award_free_kick(world, advantage.side, advantage.at)

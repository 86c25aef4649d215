"""The behaviours of the player who has the ball, or who takes a restart."""

from __future__ import annotations

from ....record import NOBODY, Behaviour, EventType, Role, Strategy, Technique
from ...sport.chance import between, happens
from ...sport.commitment import commit, plan
from ...sport.compiling import kernel
from ...sport.plane import TICK_S, dot, length, ramp, squared, turned, unit
from ...sport.running import top_speed
from ..laws.stoppages import may_restart
from ..pitch import GOAL, kept_in, on_pitch, room, scoring_chance, sign
from ..world import Do, Footballer, World, is_keeper
from .passing import choose_pass, misjudged, outlook
from .shooting import aim_at_goal, shot_worth

CARRY_M = 5.5


@kernel
def plan_with_ball(world: World, player: Footballer) -> None:
    """Take a touch; then pass, shoot, clear or run with it, whichever is worth most."""
    ball, side, tuning = world.ball, world.sides[player.side], world.tuning
    intent, kick, own = player.commitment, player.kick, ball.at * side.attacks
    space = room(world.sides[1 - side.index], player.at)
    if world.in_play and world.tick - ball.touched <= 1 and _settles(world, player, space):
        return
    if not world.in_play and not _is_ready(world, player):
        return

    choose_pass(world, player)
    behaviour, best = Behaviour.PASS, kick.worth
    kind = NOBODY if world.in_play else world.restart.kind
    shot = misjudged(world, player, shot_worth(world, player))
    if kind == EventType.FREE_KICK:
        shot *= 4.0
    if kind == EventType.PENALTY or (
        shot > best and (kind == NOBODY or kind == EventType.FREE_KICK)
    ):
        behaviour, best = Behaviour.SHOOT, shot
        aim_at_goal(world, player)
        if kind == EventType.PENALTY:
            kick.place = complex(kick.place.real, 2.8 * sign(kick.place.imag))
        elif kind == EventType.FREE_KICK:
            kick.technique, kick.height = Technique.LOFTED, 2.0
    if world.in_play and not ball.in_hands:
        if own.real < -15.0 and space < 4.0 and tuning.liking_for_clearing > best:
            behaviour, best = Behaviour.CLEAR, tuning.liking_for_clearing
            up_line = complex(between(world.dice, 28.0, 45.0), sign(own.imag) * 12.0)
            kick.technique, kick.receiver = Technique.CLEARANCE, NOBODY
            kick.place, kick.height = ball.at + up_line * side.attacks, 0.3
        if _carries(world, player, best, space):
            return

    commit(intent, Role.CARRIER if world.in_play else Role.TAKER, behaviour, world.situation)
    direction = unit(kick.place - ball.at)
    if world.in_play:
        turn = int(1.5 + 3.0 * ramp(dot(direction, player.facing), 0.8, -0.8))
        ahead = kept_in(player.at + player.velocity * 0.6 + direction * 1.5, 0.8)
        plan(intent, Do.CARRY, ahead, 0.7 * length(player.velocity) + 1.0, NOBODY, turn)
    elif kind != EventType.THROW_IN:
        plan(intent, Do.MOVE, ball.at + direction, 3.5, NOBODY, 8)
    plan(intent, Do.KICK, kick.place, 2.0, kick.receiver, 1)


@kernel
def _settles(world: World, player: Footballer, space: float) -> bool:
    """His first touch takes the ball away from trouble, for as long as he has time."""
    side, intent = world.sides[player.side], player.commitment
    if scoring_chance(player.at * side.attacks) > 0.07:
        return False
    ticks = world.tuning.settling_ticks * between(world.dice, 0.3, 1.7)
    ticks *= (0.35 + 0.65 * ramp(space, 2.0, 8.0)) * (1.0 + 0.3 * side.settings.holding)
    ticks *= 1.0 - 0.3 * player.skills.control
    way = player.velocity * 0.8 + 1.5 * side.attacks
    for opponent in world.sides[1 - side.index].players:
        apart = player.at - opponent.at
        if squared(apart) < 36.0:
            way += apart * (7.0 / (squared(apart) + 1.0))
    speed = max(0.8 * length(player.velocity), 2.0)
    if world.ball.in_hands:
        ticks, way, speed = between(world.dice, 35.0, 70.0), complex(side.attacks, 0.0), 1.0
        speed *= player.at.real * side.attacks < -43.0
    commit(intent, Role.CARRIER, Behaviour.DRIBBLE, world.situation)
    plan(intent, Do.CARRY, kept_in(player.at + unit(way) * 6.0, 1.5), speed, NOBODY, 1 + int(ticks))
    return True


@kernel
def _is_ready(world: World, taker: Footballer) -> bool:
    """Until he is, he goes to stand behind the ball."""
    restart, attacks = world.restart, world.sides[taker.side].attacks
    stand = restart.at - unit((GOAL - 8.0) * attacks - restart.at) * 2.0
    if restart.kind == EventType.THROW_IN:
        stand = restart.at + 0.3j * sign(restart.at.imag)
    distance = length(stand - taker.at)
    if distance < 0.7 and may_restart(world):
        return True
    left_s = max((restart.due - world.tick) * TICK_S - 3.0, 2.0)
    commit(taker.commitment, Role.TAKER, Behaviour.KEEP_SHAPE, world.situation)
    plan(taker.commitment, Do.MOVE, stand, min(1.2 + distance / left_s, 4.0), NOBODY, 6)
    return False


@kernel
def _carries(world: World, player: Footballer, to_beat: float, space: float) -> bool:
    """Commit him to running with the ball, if some way of doing so beats that worth."""
    side, tuning = world.sides[player.side], world.tuning
    own = player.at * side.attacks
    forward = unit(GOAL - complex(own.real, own.imag * ramp(own.real, 10.0, 42.0))) * side.attacks
    held_s = (world.tick - world.ball.touched) * TICK_S
    liking = tuning.liking_for_carrying * (1.0 + 0.05 * player.skills.dribbling)
    liking -= tuning.impatience * held_s * (1.0 - 0.4 * side.settings.holding)
    liking -= 0.15 * is_keeper(player)
    best, found = 0j, False
    for turn in range(-3, 4):
        direction = turned(forward, 0.7 * turn)
        place = player.at + direction * CARRY_M
        if not on_pitch(place, 1.0):
            continue
        threat = room(world.sides[1 - side.index], player.at + direction * 3.0)
        risk = tuning.dribble_risk * ramp(threat, 5.0, 0.5) * (1.0 - 0.4 * player.skills.dribbling)
        value = outlook(world, player, place, 1.0 - risk)
        value += abs(value) * (liking - 1.05 + 0.05 * dot(direction, player.facing))
        value += 0.4 * (misjudged(world, player, value) - value)
        if value > to_beat:
            to_beat, best, found = value, direction, True
    if not found:
        return False
    urgent = side.strategy == Strategy.COUNTER or own.real > 22.0 or space < 3.0
    urgent = urgent or happens(world.dice, 0.15)
    pace = (tuning.dribbling_pace if urgent else 0.4) * (0.75 + 0.25 * dot(best, forward))
    commit(player.commitment, Role.CARRIER, Behaviour.DRIBBLE, world.situation)
    place, ticks = kept_in(player.at + best * 9.0, 1.0), 5 if space < 5.0 else 9
    plan(player.commitment, Do.CARRY, place, pace * top_speed(player), NOBODY, ticks)
    return True

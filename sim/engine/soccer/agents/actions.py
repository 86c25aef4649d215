"""Carrying out one tick of a plan, or of an intention given from outside."""

from __future__ import annotations

from ....record import NOBODY, Behaviour, EventType, Group, Role
from ....teams import Line
from ...sport.commitment import commit, next_action
from ...sport.compiling import kernel
from ...sport.plane import TICK_S, at_most, dot, length, ramp, squared, unit
from ...sport.running import toward
from ..laws.offences import offside_line
from ..notebook import note
from ..pitch import GOAL, kept_in
from ..world import Do, Footballer, World, player_at
from .off_ball import pace_for
from .passing import lead

DRIBBLING_PACE = 0.85


@kernel
def act(world: World, player: Footballer) -> complex:
    """The velocity that his next action asks for."""
    action = next_action(player.commitment)
    if action.kind == Do.MOVE or action.kind == Do.MARK:
        if action.kind == Do.MARK and action.ticks % 3 == 0:
            action.place = _marking_place(world, player, player_at(world, action.other))
            action.speed = pace_for(world, player, action.place)
        return _eased(world, player, toward(player, action.place, action.speed))
    if action.kind == Do.MEET:
        return _meet(world, player)
    if action.kind == Do.CLOSE_DOWN:
        return _close_down(world, player, action.place.real, action.speed)
    if action.kind == Do.SAVE:
        return _save(world, player, action.speed)
    if action.kind == Do.CARRY:
        aim = player.kick.place if player.commitment.planned > 1 else action.place
        player.facing = unit(player.facing + unit(aim - player.at) * 0.6)
        return toward(player, action.place, action.speed)
    _kick(world, player)
    return player.velocity


@kernel
def obey(world: World, player: Footballer) -> complex:
    """As `act`, for a player whose intention is given from outside."""
    orders, holding = player.orders, world.ball.holder == player.index
    behaviour = Behaviour.DRIBBLE if holding else Behaviour.NONE
    commit(player.commitment, Role.CARRIER if holding else Role.NONE, behaviour, world.situation)
    if squared(orders.velocity) > 0.01:
        player.facing = unit(player.facing + unit(orders.velocity) * 0.6)
    if holding and world.tick < orders.kick_until:
        _kick(world, player)
    wanted = at_most(orders.velocity, DRIBBLING_PACE * player.fresh_speed if holding else 99.0)
    return kept_in(player.at + wanted, -3.0) - player.at  # Not through the boards.


@kernel
def _eased(world: World, player: Footballer, wanted: complex) -> complex:
    """Away from the ball he changes pace gently, and so moves in curves."""
    role, ease = player.commitment.role, world.tuning.ease
    if role == Role.TAKER or role == Role.RUNNER or role == Role.KEEPER:
        return wanted
    if role == Role.MARKER:
        ease += (1.0 - ease) * ramp(squared(world.focus - player.at), 900.0, 100.0)
    return player.velocity + (wanted - player.velocity) * ease


@kernel
def _kick(world: World, player: Footballer) -> None:
    kick = player.kick
    if kick.receiver != NOBODY and player_at(world, kick.receiver).playing:
        mate, side = player_at(world, kick.receiver), world.sides[player.side]
        beyond = mate.at.real * side.attacks - offside_line(world, side)
        unseen = world.tuning.offside_misjudgement_m * (1.0 - 0.5 * player.skills.vision)
        if world.in_play and not player.orders.given and beyond > unseen:
            return  # He sees the flag coming, and thinks again.
        kick.place = lead(world, mate, kick.technique)
    if squared(world.ball.at - player.at) < 4.0:
        world.ball.striker = player.index


@kernel
def _meet(world: World, player: Footballer) -> complex:
    """Be there as the ball is. To a loose ball, as soon as he can."""
    way = player.meet_at - player.at
    left_s = player.meet_s - (world.tick - world.changed - 1) % 4 * TICK_S
    if player.index != world.ball.receiver and world.ball.height < 1.0:
        left_s *= 0.6
    return way * (1.0 / max(0.8 * left_s, 0.25))


@kernel
def _close_down(world: World, player: Footballer, stand_off: float, speed: float) -> complex:
    """Get between the ball and the goal, and move with the man who has it."""
    ball = world.ball
    place, drift = world.focus, 0j
    if ball.holder != NOBODY:
        drift = player_at(world, ball.holder).velocity
        place = ball.at + drift * min(0.12 * length(ball.at - player.at), 1.2)
    to_goal = -GOAL * world.sides[player.side].attacks - place
    place += unit(to_goal) * stand_off
    if dot(player.at - ball.at, to_goal) > 0.0:  # Near his goal he gives no more ground.
        yields = ramp(length(to_goal), 14.0, 32.0)
        place, drift = place - drift * (0.3 * (1.0 - yields)), drift * yields
    return at_most(drift * 0.8 + (place - player.at) * 1.6, max(speed, length(drift) + 1.5))


@kernel
def _marking_place(world: World, player: Footballer, man: Footballer) -> complex:
    """Goal-side of his man, and the tighter the nearer the goal. The back line stays a line."""
    side = world.sides[player.side]
    own = (man.at + man.velocity * 0.7) * side.attacks
    gap = world.tuning.marking_gap_m * (1.0 - 0.5 * player.skills.positioning)
    close = own + unit(-GOAL - own) * gap + unit(world.focus - man.at) * (0.5 * side.attacks)
    tight = 0.3 + 0.65 * ramp(length(own + GOAL), 38.0, 16.0) + 0.12 * player.skills.positioning
    if player.grouped and side.group == Group.PRESS:
        tight = 0.8
    spot = player.spot * side.attacks
    place = spot + (close - spot) * min(tight, 1.0)
    if player.line == Line.DEFENCE:
        follows = 2.0 + 6.0 * ramp(dot(man.velocity, complex(-side.attacks, 0.0)), 2.0, 6.0)
        x = max(min(place.real, close.real), min(side.back, spot.real) - follows)
        place = complex(x, place.imag)
    return kept_in(place, 0.5) * side.attacks


@kernel
def _save(world: World, keeper: Footballer, guess: float) -> complex:
    """Step across to the line of the shot, and dive at the last. At a penalty he must `guess`."""
    ball, tuning = world.ball, world.tuning
    speed, direction = length(ball.velocity) + 0.1, unit(ball.velocity)
    ahead = dot(keeper.at - ball.at, direction)
    way = ball.at + direction * ahead - keeper.at
    left_s = ahead / speed
    reaction_s = tuning.keeper_reaction_s * (1.0 - 0.3 * keeper.skills.keeping)
    # The share of this tick in which he has already seen the shot.
    awake = ramp((world.tick - ball.touched) * TICK_S - reaction_s, 0.0, TICK_S)
    if keeper.down_s > 0.0 or left_s < 0.0 or (awake == 0.0 and guess == 0.0):
        return 0j
    if length(way) > 5.5 or length(way) < 0.6 or left_s > 0.5:
        return at_most(way * 4.0, 5.0 if ball.on_target else 2.0)
    way *= -1.0 if guess < 0.0 else 1.0
    fastest = tuning.dive_speed * (1.0 + 0.2 * keeper.skills.keeping)
    keeper.velocity = at_most(way * (1.0 / max(left_s, 0.2)), fastest)
    keeper.at -= keeper.velocity * (TICK_S * (1.0 - awake) * (guess == 0.0))
    keeper.down_s = 1.3
    dive = note(world, EventType.DIVE, keeper, keeper.at)
    hands = keeper.at + at_most(way, 2.6)
    dive["end_tick"] = world.tick + int(left_s / TICK_S)
    dive["end_x"], dive["end_y"] = hands.real, hands.imag
    dive["end_z"] = min(max(ball.height + (ball.climb - 4.9 * left_s) * left_s, 0.2), 2.5)
    return 0j

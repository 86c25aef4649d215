"""The behaviours of players without the ball."""

from __future__ import annotations

from ....record import NOBODY, SHOOT_OUT, Behaviour, EventType, Role, Strategy
from ...sport.chance import bell, between, happens
from ...sport.commitment import commit, plan
from ...sport.compiling import kernel
from ...sport.plane import TICK_S, clamp, length, nearest_share, ramp, squared, turned, unit
from ...sport.running import top_speed
from ..laws.boundaries import CELEBRATION_TICKS, corner_to_celebrate
from ..laws.stoppages import is_set_piece
from ..pitch import GOAL, GOAL_LINE, TOUCH_LINE, kept_in, sign
from ..world import Do, Footballer, World, is_keeper, player_at


@kernel
def pace_for(world: World, player: Footballer, place: complex) -> float:
    """He walks when nearly in place, and runs when far from it or needed."""
    tuning, side, distance = world.tuning, world.sides[player.side], length(place - player.at)
    if not world.in_play:
        left_s = max((world.restart.due - world.tick) * TICK_S, 4.0)
        return clamp(distance / left_s + tuning.stoppage_haste * min(distance, 8.0), 0.7, 3.8)
    haste = tuning.haste * (1.0 + 0.18 * player.effort) * (0.5 + 0.5 * player.energy)
    haste *= 0.75 + 0.5 * ramp(length(world.focus - player.at), 40.0, 10.0)
    limit = 4.2
    backward = (place - player.at).real * side.attacks < 0.0
    if world.possession != side.index and backward:
        danger = ramp(length(world.focus + GOAL * side.attacks), 65.0, 25.0)
        haste *= 1.0 + 1.2 * danger
        limit += 3.5 * danger + 1.5 * (side.strategy == Strategy.RETREAT)
    elif player.grouped:
        haste, limit = haste * 1.5, 6.8
    return min(tuning.amble_speed + haste * distance, limit * top_speed(player) / 8.3)


@kernel
def plan_to_hold(world: World, player: Footballer) -> None:
    """Keep the team's shape, though not like a peg on a board."""
    dice, side = world.dice, world.sides[player.side]
    drift = 0.3 if world.in_play else 0.55
    player.leeway += (complex(bell(dice), bell(dice)) - player.leeway * (drift / 2)) * drift
    leeway = player.leeway * world.tuning.leeway_m
    if not world.in_play and (world.restart.kind == EventType.PENALTY or player.grouped):
        leeway = 0j
    elif not world.in_play and (is_set_piece(world) or world.restart.kind == EventType.KICK_OFF):
        leeway *= 0.35
    elif world.in_play and world.possession != side.index:
        leeway = complex(leeway.real * min(0.15 + player.depth, 0.7), leeway.imag * 0.5)
    place = player.spot + leeway
    encroaching = squared(place - world.focus) < squared(player.spot - world.focus) < 200.0
    if encroaching and not world.in_play and world.restart.side != side.index:
        place = player.spot
    place = _onside(world, player, kept_in(place, 0.7))
    commit(player.commitment, Role.HOLDER, Behaviour.KEEP_SHAPE, world.situation)
    ticks = int(between(dice, 7.0, 13.0)) * (1 if world.in_play else 2)
    plan(player.commitment, Do.MOVE, place, pace_for(world, player, place), NOBODY, ticks)


@kernel
def _onside(world: World, player: Footballer, place: complex) -> complex:
    side = world.sides[player.side]
    if not world.in_play and world.restart.kind != EventType.FREE_KICK:
        return place
    return place - side.attacks * max(place.real * side.attacks - side.offside_line + 1.2, 0.0)


@kernel
def plan_to_offer(world: World, player: Footballer) -> None:
    """Find room near his spot, with a clear line to the ball."""
    best, most = player.spot, -1e9
    offset = turned(5.5 + 0j, between(world.dice, 0.0, 1.3))
    for attempt in range(6):
        offset *= 0.309 + 0.951j  # A fifth of a turn.
        place = _onside(world, player, kept_in(player.spot + offset * min(attempt, 1), 1.5))
        way, space, lane = place - world.focus, 64.0, 16.0
        for opponent in world.sides[1 - player.side].players:
            space = min(space, squared(opponent.at - place))
            share = nearest_share(world.focus, way, opponent.at)
            if share > 0.1:
                lane = min(lane, squared(world.focus + way * share - opponent.at))
        appeal = 0.6 * space**0.5 + lane**0.5 - 0.3 * length(place - player.at)
        appeal -= 0.6 * max(9.0 - length(way), 0.0)
        if appeal > most:
            best, most = place, appeal
    commit(player.commitment, Role.SUPPORTER, Behaviour.OFFER, world.situation)
    plan(player.commitment, Do.MOVE, best, pace_for(world, player, best), NOBODY, 12)


@kernel
def plan_run(world: World, player: Footballer) -> None:
    """Gather speed along the last line, then sprint in behind it."""
    side, intent = world.sides[player.side], player.commitment
    own, top = player.at * side.attacks, top_speed(player)
    y = own.imag * 0.7 + 5.0 * bell(world.dice)
    edge = complex(side.offside_line - 2.0, (y + own.imag) / 2)
    behind = complex(min(side.offside_line + 16.0, GOAL_LINE - 5.0), y)
    commit(intent, Role.RUNNER, Behaviour.RUN_BEHIND, world.situation)
    plan(intent, Do.MOVE, edge * side.attacks, 0.7 * top, NOBODY, int(4.0 + length(edge - own)))
    plan(intent, Do.MOVE, kept_in(behind, 3.0) * side.attacks, top, NOBODY, 16)


@kernel
def plan_to_press(world: World, player: Footballer) -> None:
    """Near his goal or in a press he goes right up to the ball. Elsewhere he screens it."""
    side = world.sides[player.side]
    danger = ramp(length(world.focus + GOAL * side.attacks), 75.0, 35.0)
    urge = 1.0 if side.strategy == Strategy.PRESS else danger
    urge = clamp(urge + 0.1 * player.aggressiveness + 0.15 * side.settings.pressing, 0.0, 1.0)
    stand_off = 1.0 + world.tuning.stand_off_m * (1.0 - urge) + 9.0 * world.ball.in_hands
    speed = top_speed(player) * (0.42 + 0.33 * urge + 0.25 * danger * urge + 0.04 * player.effort)
    commit(player.commitment, Role.PRESSER, Behaviour.CHALLENGE, world.situation)
    plan(player.commitment, Do.CLOSE_DOWN, complex(stand_off, 0.0), speed, NOBODY, 5)


@kernel
def plan_to_keep_goal(world: World, keeper: Footballer) -> None:
    intent, ball = keeper.commitment, world.ball
    commit(intent, Role.KEEPER, Behaviour.GUARD_GOAL, world.situation)
    if ball.shot != NOBODY and ball.open_kick == ball.shot and world.possession != keeper.side:
        guess = 0.0
        if world.restart.kind == EventType.PENALTY and ball.touched == world.restart.taken:
            read = happens(world.dice, 0.45 + 0.1 * keeper.skills.keeping)
            guess = 1.0 if read else -1.0
        plan(intent, Do.SAVE, keeper.at, guess, NOBODY, 20)
        return
    near = ramp(length(world.focus - keeper.at), 40.0, 20.0) * world.in_play
    speed = 0.8 + (0.3 + 1.5 * near) * length(keeper.spot - keeper.at)
    plan(intent, Do.MOVE, keeper.spot, min(speed, 6.0 if world.in_play else 3.0), NOBODY, 5)


@kernel
def plan_to_leave(world: World, player: Footballer) -> None:
    exit_at = complex(player.at.real, sign(player.at.imag) * (TOUCH_LINE + 3.0))
    commit(player.commitment, Role.NONE, Behaviour.NONE, world.situation)
    plan(player.commitment, Do.MOVE, exit_at, 2.6, NOBODY, 10)


@kernel
def celebrates(world: World, player: Footballer) -> bool:
    """The scorer runs for the corner, and those near him follow."""
    restart = world.restart
    if world.in_play or restart.scorer // 11 != player.side or world.period == SHOOT_OUT:
        return False
    scorer = player_at(world, restart.scorer)
    over = world.tick > restart.since + CELEBRATION_TICKS
    own_goal = restart.side == player.side
    if over or own_goal or is_keeper(player) or squared(scorer.at - player.at) > 45.0**2:
        return False
    place, speed = scorer.at + unit(player.at - scorer.at) * 0.9, 4.6
    if player.index == scorer.index:
        place, speed = corner_to_celebrate(world.sides[player.side], player), 5.5
    commit(player.commitment, Role.NONE, Behaviour.CELEBRATE, world.situation)
    plan(player.commitment, Do.MOVE, place, speed, NOBODY, 6)
    return True

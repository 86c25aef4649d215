"""Stopping play, showing cards, and getting ball and taker to the restart."""

from __future__ import annotations

from ....record import NOBODY, SHOOT_OUT, EventType, Outcome
from ...sport.chance import between
from ...sport.compiling import kernel
from ...sport.flight import RADIUS, fly
from ...sport.plane import TICK_S, at_most, clamp, length, squared
from ..notebook import close_kick, note
from ..pitch import GOAL, GOAL_LINE, NET_DEPTH, POST, TEN_YARDS, in_box, kept_in, on_pitch
from ..world import Side, World, give_possession, is_keeper, new_situation, player_at

ATTACKING_RANGE_M = 40.0  # A free kick nearer to goal than this is a set piece.
FEWEST_PLAYERS = 7
PATIENCE_TICKS = 250


@kernel
def stop(world: World, kind: int, side: int, place: complex, wait_s: float) -> None:
    """Play stops, and `side` is to restart it from `place`."""
    close_kick(world)
    ball, restart = world.ball, world.restart
    ball.holder = ball.striker = ball.shot = ball.passer = restart.scorer = NOBODY
    ball.in_hands = world.in_play = False
    world.advantage.until = 0
    restart.kind, restart.side, restart.at, restart.taker = kind, side, place, NOBODY
    restart.since = world.tick
    restart.due = world.tick + int(wait_s * between(world.dice, 6.0, 14.0))
    if kind == EventType.KICK_OFF or kind == EventType.PENALTY:
        world.period_ends += int(wait_s * 8)
    give_possession(world, side)
    new_situation(world)
    world.interrupted = True


@kernel
def show_cards(world: World, side: Side) -> None:
    left = 0
    for player in side.players:
        left += player.playing and not player.leaving
    for player in side.players:
        card, player.card_due = player.card_due, 0
        if card == 0 or not player.playing:
            continue
        if card == 1:
            note(world, EventType.YELLOW, player, player.at)
        if (card == 2 or player.booked) and left > FEWEST_PLAYERS:
            event = note(world, EventType.RED, player, player.at)
            event["outcome"] = Outcome.SECOND_YELLOW if card == 1 else Outcome.NONE
            player.leaving = True
            left -= 1
        player.booked = True
        world.restart.due += 150
        world.period_ends += 200


@kernel
def is_set_piece(world: World) -> bool:
    """A corner, or a free kick that the big men come up for."""
    restart = world.restart
    near = length(GOAL - restart.at * world.sides[restart.side].attacks) < ATTACKING_RANGE_M
    return restart.kind == EventType.CORNER or (restart.kind == EventType.FREE_KICK and near)


@kernel
def choose_taker(world: World) -> int:
    restart = world.restart
    side = world.sides[restart.side]
    named = NOBODY
    if restart.kind == EventType.PENALTY:
        named = side.settings.penalty_taker
    elif restart.kind == EventType.CORNER:
        named = side.settings.corner_taker
    elif is_set_piece(world):
        named = side.settings.free_kick_taker
    elif restart.kind != EventType.THROW_IN and in_box(-restart.at * side.attacks):
        named = 11 * side.index
    if named != NOBODY and player_at(world, named).playing and not player_at(world, named).leaving:
        return named
    least = 1e9
    for player in side.players:
        cost = length(player.at - restart.at) + 200.0 * player.orders.given
        if restart.kind == EventType.KICK_OFF:
            cost = 200.0 * player.orders.given - player.depth
        elif restart.kind == EventType.THROW_IN:
            cost += 18.0 * player.depth - 15.0 * abs(player.left)
        else:
            cost += 15.0 * player.depth
        if cost < least and player.playing and not player.leaving and not is_keeper(player):
            named, least = player.index, cost
    return named


@kernel
def tend_dead_ball(world: World) -> None:
    """It runs on into the net or the boards, and then is brought to the restart."""
    ball, restart = world.ball, world.restart
    if restart.taker == NOBODY or player_at(world, restart.taker).leaving:
        restart.taker = choose_taker(world)
    if world.tick - restart.since < (150 if restart.scorer != NOBODY else 25):
        netted = abs(ball.at.real) > GOAL_LINE and restart.scorer != NOBODY
        fly(ball, world.surface)
        held = kept_in(ball.at, -4.0)
        if netted:
            depth = clamp(abs(held.real), GOAL_LINE + 0.3, GOAL_LINE + NET_DEPTH)
            held = complex(depth if held.real > 0 else -depth, clamp(held.imag, -POST, POST))
            ball.climb = min(ball.climb, 1.0) if ball.height > 1.8 else ball.climb
        if held != ball.at:
            ball.at, ball.velocity = held, ball.velocity * -0.1
        return
    ball.at += at_most((restart.at - ball.at) * 0.25, 8.0 * TICK_S)
    lifted = restart.kind == EventType.THROW_IN and (
        squared(player_at(world, restart.taker).at - ball.at) < 1.0
    )
    ball.height += clamp((2.1 if lifted else RADIUS) - ball.height, -0.5, 0.2)
    ball.velocity, ball.climb = 0j, 0.0


@kernel
def may_restart(world: World) -> bool:
    """Once the ball is placed, those who must leave have left, and the others keep away."""
    restart = world.restart
    if world.tick < restart.due or squared(world.ball.at - restart.at) > 0.01:
        return False
    patient = world.tick < restart.due + PATIENCE_TICKS
    for side in world.sides:
        for player in side.players:
            if player.leaving:
                return False
            if not (patient and player.playing) or player.index == restart.taker:
                continue
            astray = not on_pitch(player.at, -0.5)
            if restart.kind == EventType.KICK_OFF:
                astray = player.at.real * side.attacks > 0.3
            elif restart.kind == EventType.PENALTY or world.period == SHOOT_OUT:
                astray = squared(player.at - player.spot) > 2.0
            elif restart.kind != EventType.THROW_IN and side.index != restart.side:
                astray = squared(player.at - restart.at) < (TEN_YARDS - 1.5) ** 2
            if astray or (is_keeper(player) and squared(player.at - player.spot) > 15.0**2):
                return False
    return True

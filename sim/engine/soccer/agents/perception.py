"""What all agents perceive: where the ball is going, and who can get to it first."""

from __future__ import annotations

from ....record import NOBODY
from ...sport.compiling import kernel
from ...sport.flight import RADIUS, fly
from ...sport.plane import TICK_S, length, squared
from ...sport.running import top_speed
from ..pitch import BAR, GOAL_LINE, POST, in_box, kept_in, on_pitch
from ..world import FORECAST_TICKS, Footballer, Side, World, is_keeper, player_at

NEVER = 99.0
REACTION_S = 0.25


@kernel
def perceive(world: World) -> None:
    ball = world.ball
    world.trend += (world.focus - world.trend) * (TICK_S / world.tuning.shape_lag_s)
    if not world.in_play:
        world.focus = world.restart.at
    elif ball.holder != NOBODY:
        world.focus = ball.at + player_at(world, ball.holder).velocity * 0.7
    elif (world.tick - world.changed) % 4 == 1:
        ticks = _forecast(world)
        home = _choose_chaser(world, world.sides[0], ticks)
        away = _choose_chaser(world, world.sides[1], ticks)
        first = min(home, away)
        world.focus = kept_in(world.path[min(int(first / TICK_S), ticks - 1)], 0.0)
        last = player_at(world, ball.toucher).side
        going_out = ticks < FORECAST_TICKS and not ball.on_target
        if going_out and (away if last else home) > ticks * TICK_S:
            world.sides[1 - last].chaser = NOBODY  # They let it run, for the restart is theirs.
        if ball.receiver != NOBODY:
            _take_time(world, player_at(world, ball.receiver), ticks, home, away)


@kernel
def notice(world: World, player: Footballer) -> None:
    """A player takes a moment to react to a new situation, unless he is its cause or its aim."""
    ball = world.ball
    prompt = player.index == ball.holder or player.index == ball.receiver or is_keeper(player)
    if prompt or (world.tick - world.changed) * TICK_S >= _reaction_s(player):
        player.noticed = world.situation


@kernel
def ground_covered(player: Footballer, seconds: float) -> float:
    """How far he can get, beyond where his momentum takes him."""
    top = top_speed(player)
    return max(seconds * top / (1.0 + 0.3 * top), (seconds - 0.75) * top, 0.0)


@kernel
def _reaction_s(player: Footballer) -> float:
    return REACTION_S * (1.0 - 0.6 * player.skills.positioning)


@kernel
def _forecast(world: World) -> int:
    """Fill the ball's path, and count the ticks of it until it is out."""
    ball, ghost = world.ball, world.ghost
    ghost.at, ghost.velocity = ball.at, ball.velocity
    ghost.height, ghost.climb = ball.height, ball.climb
    ball.on_target = False
    for tick in range(FORECAST_TICKS):
        before, height = ghost.at, ghost.height
        fly(ghost, world.surface)
        world.path[tick], world.path_heights[tick] = ghost.at, ghost.height
        if not on_pitch(ghost.at, -RADIUS):
            share = (GOAL_LINE - abs(before.real)) / (abs(ghost.at.real - before.real) + 1e-9)
            across = before.imag + (ghost.at.imag - before.imag) * share
            under = height + (ghost.height - height) * share < BAR + 0.1
            ball.on_target = abs(ghost.at.real) > GOAL_LINE and abs(across) < POST + 0.1 and under
            return tick + 1
    return FORECAST_TICKS


@kernel
def _meet(world: World, player: Footballer, ticks: int, effort: float, height: float) -> None:
    """Find the first place on the ball's path that he can get to, at a share of his speed."""
    late = max(player.down_s, 0.0)
    if player.noticed != world.situation and player.index != world.ball.receiver:
        late += _reaction_s(player)
    for tick in range(max(player.busy_until - world.tick, 0), ticks):
        if world.path_heights[tick] <= height:
            seconds = (tick + 1) * TICK_S
            reach = 0.6 + effort * ground_covered(player, seconds - late)
            start = player.at + player.velocity * min(seconds, 0.45)
            if squared(world.path[tick] - start) <= reach * reach:
                player.meet_at, player.meet_s = world.path[tick], seconds
                return
    player.meet_at = world.path[ticks - 1]
    player.meet_s = ticks * TICK_S + 0.5 + length(player.meet_at - player.at) / top_speed(player)


@kernel
def _choose_chaser(world: World, side: Side, ticks: int) -> float:
    """One of each side goes for the ball. Returns how soon he gets there."""
    ball, least, soonest = world.ball, NEVER, NEVER
    side.chaser = NOBODY
    for player in side.players:
        meant = player.index == ball.receiver
        if not player.playing or (player.offside and not meant):
            continue
        _meet(world, player, ticks, 1.0, 2.6 if is_keeper(player) else 2.1)
        cost = player.meet_s - 0.8 * meant
        if is_keeper(player) and not meant:
            cost += 0.1 if in_box(-player.meet_at * side.attacks) else 0.8
        if player.orders.given and not meant:
            cost += 1.0  # The others cannot count on him.
        if cost < least:
            side.chaser, least, soonest = player.index, cost, player.meet_s
    if (
        ticks < FORECAST_TICKS
        and soonest > ticks * TICK_S + 0.5
        and ball.receiver // 11 != side.index
    ):
        side.chaser = NOBODY  # It is going out.
    return soonest


@kernel
def _take_time(world: World, receiver: Footballer, ticks: int, home: float, away: float) -> None:
    """With no opponent to beat to it, he lets the ball come to him, and come down."""
    if world.sides[receiver.side].chaser != receiver.index:
        return
    place, seconds = receiver.meet_at, receiver.meet_s
    _meet(world, receiver, ticks, 0.4, 1.2)
    contested = receiver.meet_s + 0.3 > (away if receiver.side == 0 else home)
    if contested or receiver.meet_s > min(seconds + 0.8, ticks * TICK_S - 0.2):
        receiver.meet_at, receiver.meet_s = place, seconds

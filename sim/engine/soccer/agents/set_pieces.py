"""Where a side stands for a restart."""

from __future__ import annotations

from ....record import SHOOT_OUT, EventType, Group
from ...sport.compiling import kernel
from ...sport.plane import clamp, length, turned, unit
from ..laws.stoppages import is_set_piece
from ..pitch import BOX_EDGE, GOAL, GOAL_LINE, PENALTY_SPOT, TEN_YARDS, in_box, kept_in, sign
from ..world import Footballer, Side, World, is_keeper

# From the best header down, in metres from the defenders' line; +y is the side of the ball.
_ATTACKERS = (-3.5 - 1j, -2.5 + 3.5j, -4 - 5j, -1 + 0.5j, -6 + 2j, -12 - 5j, -13 + 6j, -24 + 0j)
_DEFENDERS = (0j, 0.5 + 4j, -0.5 - 4j, -3 + 2j, -3 - 2j, -1 + 7.5j, -2 - 7j, -9 + 2j, -11 - 4j)
DELIVERY_TICKS = 22


@kernel
def line_up_for_restart(world: World, side: Side) -> None:
    """Change the spots of open play. At a set piece they hold until the ball has come in."""
    restart, set_piece = world.restart, is_set_piece(world)
    if world.in_play and not (set_piece and world.tick < restart.taken + DELIVERY_TICKS):
        return
    attacks = world.sides[restart.side].attacks  # All below is in the frame of the takers.
    ball, ours = restart.at * attacks, restart.side == side.index
    wall = 0
    if set_piece and not ours and restart.kind == EventType.FREE_KICK:
        wall = 4 if length(GOAL - ball) < 29.0 and abs(ball.imag) < 18.0 else 1
        side.group = Group.WALL
    for player in side.players:
        spot = player.spot * attacks
        if world.period == SHOOT_OUT or restart.kind == EventType.PENALTY:
            spot = _for_penalty(player, spot, ours, world.period == SHOOT_OUT)
        elif is_keeper(player):
            spot = GOAL - 0.8 if set_piece and not ours else spot
        elif restart.kind == EventType.KICK_OFF:
            spot = complex(-2.0 - 24.0 * (1.0 - player.depth), 26.0 * player.left)
            spot = spot if ours else -spot
        elif set_piece and player.aerial_rank >= 10 - wall:
            player.grouped = True
            shoulder = 0.65j * (player.aerial_rank - 9.5 + wall / 2)
            spot = ball + unit(GOAL - ball) * (TEN_YARDS + 0.4 + shoulder)
        elif set_piece:
            spot = _for_delivery(player, ball, ours)
        elif restart.kind == EventType.GOAL_KICK and not ours and in_box(-spot):
            spot = complex(1.0 - BOX_EDGE, spot.imag)
        elif restart.kind == EventType.THROW_IN and length(spot - ball) < 28.0:
            spot += (ball - spot) * 0.25
        away = 3.0 if restart.kind == EventType.THROW_IN else TEN_YARDS + 0.4
        if not ours and not is_keeper(player) and length(spot - ball) < away:
            spot = ball + unit(spot - ball + unit(GOAL - ball) * 4.0) * away
        player.spot = kept_in(spot, 0.2) * attacks


@kernel
def _for_delivery(player: Footballer, ball: complex, ours: bool) -> complex:
    line, rank = clamp(ball.real + 11.0, BOX_EDGE, GOAL_LINE - 5.5), player.aerial_rank
    if ours and player.depth < 0.15 and rank >= 2 and abs(player.left) > 0.4:
        return complex(6.0, 12.0 * player.left)
    if ours:
        offset = _ATTACKERS[rank] if rank < len(_ATTACKERS) else complex(-18.0, 22.0 * rank - 187.0)
    else:
        offset = _DEFENDERS[rank] if rank < len(_DEFENDERS) else -27.0 + 3j
    return complex(line + min(offset.real, 0.0), offset.imag * sign(ball.imag))


@kernel
def _for_penalty(player: Footballer, spot: complex, ours: bool, shoot_out: bool) -> complex:
    if is_keeper(player) and not ours:
        return GOAL - 0.2
    if shoot_out:
        along = (1.0 + 0.75 * (player.index % 11)) * (1.0 - 2.0 * player.side)
        return complex(GOAL_LINE - 0.5, 21.0) if is_keeper(player) else complex(0.0, along)
    if is_keeper(player) or (ours and player.depth < 0.15):
        return spot
    arc = turned(-11.0 + 0j, (player.aerial_rank - 4.5 + 0.5 * ours) * 0.25)
    return complex(min((PENALTY_SPOT + arc).real, BOX_EDGE - 0.8), arc.imag * 1.4)

"""One tick of the match, and the compiled loop over ticks."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from numba import njit

from ...record import NOBODY
from ..sport.compiling import Record, digest, kernel
from ..sport.flight import fly
from ..sport.running import run
from .agents.actions import act, obey
from .agents.groups import form_group
from .agents.lines import choose_line_goals, take_shape
from .agents.perception import notice, perceive
from .agents.player import commitment_holds, deliberate
from .agents.set_pieces import line_up_for_restart
from .agents.team import choose_strategy, share_out_opponents
from .laws.referee import officiate
from .laws.stoppages import tend_dead_ball
from .pitch import on_pitch
from .play.ball import bounce_off_frame, carry
from .play.duels import challenge, jostle
from .play.kicks import strike
from .play.touches import meet_ball
from .world import ABSENT, World, player_at

Byte = Annotated[int, np.uint8]
Place = Annotated[complex, np.complex64]


class Row(Record):
    """What is kept of each tick. Players are by index."""

    ball: Place
    height: Annotated[float, np.float32]
    referee: Place
    places: Annotated[list[Place], 22]
    roles: Annotated[list[Byte], 22]
    behaviours: Annotated[list[Byte], 22]
    line_goals: Annotated[list[Byte], 6]
    strategies: Annotated[list[Byte], 2]
    groups: Annotated[list[Byte], 2]
    period: Byte
    in_play: bool


@kernel
def _move_players(world: World) -> None:
    for side in world.sides:
        for player in side.players:
            if player.playing:
                run(player, player.wanted)
                if player.leaving and not on_pitch(player.at, -1.0):
                    player.playing, player.at, player.velocity = False, ABSENT, 0j
                    world.interrupted = True


@kernel
def _write(world: World, row: Row) -> None:
    row.ball, row.height, row.referee = world.ball.at, world.ball.height, world.referee.at
    row.period, row.in_play = world.period, world.in_play
    for side in world.sides:
        row.strategies[side.index], row.groups[side.index] = side.strategy, side.group
        for line in range(3):
            row.line_goals[3 * side.index + line] = side.lines[line].goal
        for player in side.players:
            row.places[player.index] = player.at
            row.roles[player.index] = player.commitment.role
            row.behaviours[player.index] = player.commitment.behaviour


def _compiled(version: int) -> Callable[[World, Any, int], int]:
    # The steps of a tick are all called from here: numba compiles a kernel again for each
    # level of callers above it.
    @njit(cache=True, nogil=True, error_model="numpy")
    def play(world: World, rows: Any, until: int) -> int:
        """Play on until that tick, or until the world is `interrupted`."""
        ball = world.ball
        while world.tick < until and not world.interrupted:
            perceive(world)
            if (world.tick - world.changed) % (4 if world.in_play else 16) == 1:
                for side in world.sides:
                    choose_strategy(world, side)
                    choose_line_goals(world, side)
                    take_shape(world, side)
                    form_group(world, side)
                    line_up_for_restart(world, side)
                    share_out_opponents(world, side)

            for side in world.sides:
                for player in side.players:
                    if not player.playing:
                        continue
                    taking = not world.in_play and world.restart.taker == player.index
                    if player.orders.given and not (taking or player.leaving):
                        player.wanted = obey(world, player)
                    else:
                        notice(world, player)
                        if not commitment_holds(world, player):
                            deliberate(world, player)
                        player.wanted = act(world, player)
            _move_players(world)  # Only now, so that neither side sees the other move first.
            if world.tick % 2:
                jostle(world)

            ball.before, ball.height_before = ball.at, ball.height
            if not world.in_play:
                tend_dead_ball(world)
            elif ball.holder == NOBODY:
                fly(ball, world.surface)
                meet_ball(world)
                bounce_off_frame(world)
            else:
                carry(world, player_at(world, ball.holder))
                if not ball.in_hands:
                    challenge(world, player_at(world, ball.holder))
            if ball.striker != NOBODY:
                strike(world, player_at(world, ball.striker))

            officiate(world)
            _write(world, rows[world.tick])
            world.tick += 1
        return version

    return play


_ENGINE = Path(__file__).parents[1]
_ENUMS = [
    _ENGINE.parent / name for name in ("record.py", "teams/tactics.py", "teams/formations.py")
]
_KERNELS = [path for path in _ENGINE.glob("*/**/*.py") if path.name != "tuning.py"]
play = _compiled(digest([*_KERNELS, *_ENUMS]))

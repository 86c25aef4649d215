"""The second tier: defence, midfield and attack balance the strategy with goals of their own."""

from __future__ import annotations

from ....record import NOBODY, EventType, LineGoal, Strategy
from ....teams import Line
from ...sport.compiling import kernel
from ...sport.plane import clamp, length, ramp, unit
from ..laws.offences import offside_line
from ..pitch import GOAL, kept_in, room
from ..world import Side, World


@kernel
def choose_line_goals(world: World, side: Side) -> None:
    x, strategy = world.focus.real * side.attacks, side.strategy
    defence = midfield = attack = LineGoal.HOLD
    if strategy == Strategy.PRESS:
        # The defence goes along with a press only while the man on the ball cannot look up.
        free = world.ball.holder != NOBODY and room(side, world.ball.at) > 8.0
        defence = LineGoal.HOLD if free else LineGoal.PUSH_UP
        midfield = attack = LineGoal.PRESS
    elif strategy == Strategy.RETREAT:
        defence = midfield = LineGoal.DROP
    elif strategy == Strategy.BLOCK:
        midfield = LineGoal.COVER if x < -15.0 else LineGoal.HOLD
    elif strategy == Strategy.BUILD_UP or strategy == Strategy.KEEP_BALL:
        defence, midfield = LineGoal.SPREAD, LineGoal.SUPPORT
    elif strategy == Strategy.COUNTER:
        midfield, attack = LineGoal.PUSH_UP, LineGoal.RUN_BEHIND
    elif strategy != Strategy.RESTART:
        # However the team attacks, its defence minds the opponents who stay up.
        defence = LineGoal.COVER if x > 25.0 else LineGoal.PUSH_UP
        midfield = LineGoal.PUSH_UP if x > 25.0 else LineGoal.SUPPORT
        attack = LineGoal.RUN_BEHIND
    side.lines[0].goal, side.lines[1].goal, side.lines[2].goal = defence, midfield, attack
    attacking = world.possession == side.index
    for line in side.lines:
        line.push = 0.0
        if line.goal == LineGoal.PUSH_UP or line.goal == LineGoal.PRESS:
            line.push = 2.5
        elif line.goal == LineGoal.DROP or line.goal == LineGoal.COVER:
            line.push = -2.5
        line.half_width = world.tuning.defending_half_width_m * (0.72 + 0.28 * ramp(x, -40.0, -5.0))
        if attacking:
            line.half_width = world.tuning.attacking_half_width_m
            line.half_width += 3.0 * (line.goal == LineGoal.SPREAD)


@kernel
def take_shape(world: World, side: Side) -> None:
    """Give each player his spot. The lines follow the ball as they do in real tracking."""
    own, attacking = world.trend * side.attacks, world.possession == side.index
    ball_x = world.focus.real * side.attacks  # A long ball moves everyone at once.
    own = complex(clamp(own.real, ball_x - 7.0, ball_x + (7.0 if attacking else 3.0)), own.imag)
    if not world.in_play and world.restart.kind == EventType.GOAL_KICK:
        own = complex(own.real * 0.55, 0.0)
    x, boldness = own.real, side.settings.mentality
    side.offside_line = offside_line(world, side)
    if attacking:
        back = min(-14.0 + 0.6 * x, 2.0) + 2.5 * boldness
        front = max(min(20.0 + 0.56 * x, side.offside_line - 0.7), back + 18.0)
    else:
        back = min(-18.0 + 0.6 * x + 3.0 * boldness + 1.5 * side.settings.pressing, 0.0)
        back = max(min(back, ball_x - 4.0), -47.5)
        front = max(8.0 + 0.58 * x, -17.0) + 3.0 * boldness
    side.back = back + side.lines[0].push
    closing_in = ramp(x, 15.0, 40.0) if attacking else 0.0
    for slot in range(1, 11):
        player = side.players[slot]
        line = side.lines[player.line]
        depth, y = player.depth, player.left * line.half_width
        if attacking:
            wide = ramp(abs(player.left), 0.5, 0.8)
            joins = (0.24 + 0.08 * boldness) * wide * ramp(x, -45.0, -5.0)
            if player.line == Line.MIDFIELD:
                joins += (0.12 + 0.12 * boldness) * closing_in
            depth = min(depth + joins + 0.03 * player.effort, 1.0)
            if y * own.imag < 0.0 or wide == 0.0:  # Those on the far side come in toward the goal.
                y *= 1.0 - 0.55 * closing_in * min(depth * 1.3, 1.0)
        elif player.line == Line.DEFENCE:
            depth, y = 0.3 * depth, y * (0.55 + 0.45 * abs(player.left))
        elif player.line == Line.MIDFIELD:
            depth *= 1.0 - 0.35 * ramp(x, -10.0, -35.0)
        shift = (
            (0.28 - 0.15 * closing_in * depth) if attacking else 0.2 + 0.16 * ramp(x, -45.0, -20.0)
        )
        if player.line != Line.DEFENCE:  # Those in the middle come across the most.
            shift *= 1.5 - 0.7 * abs(player.left)
        spot = complex(back + depth * (front - back) + line.push, y + shift * own.imag)
        player.spot = kept_in(spot, 2.0) * side.attacks
    side.players[0].spot = _keepers_spot(world.focus * side.attacks, attacking) * side.attacks


@kernel
def _keepers_spot(own: complex, attacking: bool) -> complex:
    """Between ball and goal, and the farther out the farther away the ball is."""
    out = clamp(0.24 * (length(own + GOAL) - 14.0) + 4.0 * attacking, 1.8, 22.0)
    if not attacking and abs(own.imag) < 9.0:  # He narrows the angle.
        out += 1.2 * ramp(length(own + GOAL), 20.0, 12.0) * ramp(length(own + GOAL), 4.0, 8.0)
    spot = unit(own + GOAL) * out
    return complex(max(spot.real, 0.7), clamp(spot.imag, -3.0 - 0.2 * out, 3.0 + 0.2 * out)) - GOAL

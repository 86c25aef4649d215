"""Groups: a few players join up for a situation, and part when it has passed."""

from __future__ import annotations

from ....record import Group, Strategy
from ....teams import Line
from ...sport.compiling import kernel
from ...sport.plane import squared
from ..pitch import kept_in, sign
from ..world import Side, World, is_keeper


@kernel
def form_group(world: World, side: Side) -> None:
    """Name the side's group and its members, whose spots it may change."""
    own, strategy = world.focus * side.attacks, side.strategy
    on_wing = strategy == Strategy.ATTACK_LEFT or strategy == Strategy.ATTACK_RIGHT
    wide_enough = abs(own.imag) > (11.0 if side.group == Group.WING_ATTACK else 16.0)
    if strategy == Strategy.COUNTER:
        side.group = Group.COUNTER
    elif strategy == Strategy.PRESS:
        side.group = Group.PRESS
    elif on_wing and wide_enough and own.real > 8.0:
        side.group = Group.WING_ATTACK
    else:
        side.group = Group.NONE
    wing, in_middle = sign(own.imag), 0
    for slot in range(10, -1, -1):
        player = side.players[slot]
        player.grouped = False
        if is_keeper(player) or not player.playing:
            continue
        if side.group == Group.COUNTER:
            player.grouped = player.depth > 0.4 and player.at.real * side.attacks > own.real - 6.0
        elif side.group == Group.PRESS:
            player.grouped = squared(player.spot - world.focus) < 20.0**2
        elif side.group == Group.WING_ATTACK and player.left * wing > 0.6:
            player.grouped = True  # The back overlaps outside, and the winger comes inside him.
            y = 30.0 if player.line == Line.DEFENCE else 21.0
            x = min(own.real + 6.0, side.offside_line - 0.5)
            if player.line != Line.DEFENCE or side.whim < 0.5 + 0.3 * side.settings.mentality:
                player.spot = kept_in(complex(x, y * wing), 3.0) * side.attacks
        elif side.group == Group.WING_ATTACK and own.real > 26.0 and in_middle < 3:
            player.grouped = True  # For the near post, the penalty spot and the far post.
            x = min(46.0 - 4.0 * (in_middle == 1), side.offside_line - 0.3)
            player.spot = complex(x, (3.5 - 4.5 * in_middle) * wing) * side.attacks
            in_middle += 1

"""Writing events down, and how each pass and shot turned out."""

from __future__ import annotations

import math
from typing import Any

from ...record import NOBODY, EventType, Outcome
from ..sport.compiling import kernel
from .world import MOST_EVENTS, Footballer, World, is_keeper


@kernel
def note(world: World, kind: int, player: Footballer, place: complex) -> Any:
    """A new event, for the caller to add to."""
    event = world.events[world.noted]
    world.noted = min(world.noted + 1, MOST_EVENTS - 1)
    event["tick"] = event["end_tick"] = world.tick
    event["type"], event["side"] = kind, player.side
    event["player"], event["other"] = player.column, NOBODY
    event["x"], event["y"], event["z"] = place.real, place.imag, world.ball.height
    event["end_x"] = event["end_y"] = event["end_z"] = math.nan
    return event


@kernel
def end_here(world: World, event: Any) -> None:
    ball = world.ball
    event["end_tick"], event["end_z"] = world.tick, ball.height
    event["end_x"], event["end_y"] = ball.at.real, ball.at.imag


@kernel
def close_kick(world: World) -> None:
    """The pass or shot under way ends here. Until a player meets it, it is lost or wide."""
    if world.ball.open_kick != NOBODY:
        end_here(world, world.events[world.ball.open_kick])
    world.ball.open_kick = world.ball.receiver = NOBODY


@kernel
def note_touch(world: World, player: Footballer) -> None:
    ball = world.ball
    if ball.open_kick != NOBODY:
        kick = world.events[ball.open_kick]
        ours = kick["side"] == player.side
        ball.passer = NOBODY
        if kick["type"] == EventType.PASS:
            kick["other"] = player.column
            if ours and kick["player"] != player.column:
                kick["outcome"], ball.passer = Outcome.COMPLETE, kick["player"]
        elif not ours and not is_keeper(player):
            kick["outcome"], kick["other"] = Outcome.BLOCKED, player.column
        elif not ours and ball.on_target:
            kick["outcome"], kick["other"] = Outcome.SAVED, player.column
    close_kick(world)
    ball.toucher, ball.touched = player.index, world.tick

"""What a performer, a keyboard or a program can ask of a player. Places are in pitch metres."""

from __future__ import annotations

import math
from dataclasses import dataclass
from numbers import Real

import numpy as np

from ...motion import BunrakuError
from ..record import NOBODY, Technique
from .soccer.pitch import GOAL_LINE, kept_in
from .soccer.world import World
from .squad import Squad

WAITING_TICKS = 8  # A kick or a tackle waits this long for the ball to come within reach.


@dataclass(frozen=True)
class Run:
    """At this velocity in m/s, as far as his body allows, until told otherwise."""

    x: float = 0.0
    y: float = 0.0


@dataclass(frozen=True)
class Pass:
    """To a team-mate's shirt, or to a place (x, y)."""

    to: int | tuple[float, float]
    lofted: bool = False


@dataclass(frozen=True)
class Shoot:
    """At the goal that he attacks, at this y and height."""

    y: float = 0.0
    height: float = 0.8


@dataclass(frozen=True)
class Tackle:
    """The opponent who has the ball."""


Intention = Run | Pass | Shoot | Tackle


def give(world: World, squad: Squad, shirt: int, intention: Intention | None) -> None:
    if not isinstance(intention, Intention | None):
        raise BunrakuError(
            f"{intention!r} is no intention. Give Run(x, y), Pass(to), Shoot(), Tackle() or None."
        )
    body = squad.bodies[_slot(squad, shirt)]
    orders, kick = body.orders, body.kick
    if not orders.given:
        orders.velocity, orders.kick_until, orders.tackle_until = 0j, 0, 0
    if isinstance(intention, Run):
        orders.velocity = _pair(intention, intention.x, intention.y)
    elif isinstance(intention, Tackle):
        orders.tackle_until = world.tick + WAITING_TICKS
    elif intention and (world.in_play or world.restart.taker != body.index):
        if isinstance(intention, Shoot):
            aim = _pair(intention, intention.y, intention.height)
            kick.place = kept_in(complex(GOAL_LINE * squad.side.attacks, aim.real), 0.0)
            kick.height, kick.receiver = min(max(aim.imag, 0.2), 5.0), NOBODY
        elif isinstance(intention.to, tuple | list | np.ndarray):
            kick.place = kept_in(_pair(intention, *intention.to), -5.0)
            kick.height, kick.receiver = 0.5, NOBODY
        else:
            mate = squad.bodies[_slot(squad, intention.to)]
            kick.place, kick.height, kick.receiver = mate.at, 0.5, mate.index
        kick.shot = isinstance(intention, Shoot)
        lofted = isinstance(intention, Pass) and intention.lofted
        kick.technique = Technique.LOFTED if lofted else Technique.GROUND
        orders.kick_until = world.tick + WAITING_TICKS
    orders.given = intention is not None


def _slot(squad: Squad, shirt: int) -> int:
    slot = squad.slot_of(shirt)
    if slot is None:
        shirts = ", ".join(map(str, sorted(each.shirt for each in squad.fielded if each)))
        raise BunrakuError(
            f"{squad.team.name} has no shirt {shirt} on the pitch. Choose from {shirts}."
        )
    return slot


def _pair(intention: Intention, *values: float) -> complex:
    if len(values) != 2:
        raise BunrakuError(f"{intention} has {len(values)} values for a place. Give (x, y).")
    if not all(isinstance(value, Real) and math.isfinite(value) for value in values):
        raise BunrakuError(f"{intention} has a value that is not a number. Give finite metres.")
    return complex(*(min(max(value, -1e3), 1e3) for value in values))

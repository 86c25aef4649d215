"""The state of a match, as one record. Every agent knows all of it.

Places are in the pitch's frame. A side's own frame, in which it attacks +x, is a place times
`attacks`. A player's index is 11 times his side, plus his slot in the formation.
"""

from __future__ import annotations

from enum import IntEnum, auto
from typing import Annotated, Any

from ...record import EVENT
from ..sport.chance import Dice
from ..sport.commitment import Commitment
from ..sport.compiling import Record, kernel
from ..sport.flight import Flight, Surface
from ..sport.running import Body
from .tuning import Tuning

FORECAST_TICKS = 45
MOST_EVENTS = 30_000
ABSENT = 1000j  # Where a player is who is off the pitch: too far to matter to anyone.


class Do(IntEnum):
    """The kinds of action in a plan."""

    MOVE = 0
    MARK = auto()
    CLOSE_DOWN = auto()
    MEET = auto()
    SAVE = auto()
    CARRY = auto()
    KICK = auto()


class Abilities(Record):
    """Skills from -1 to 1. Pace and stamina are in the body."""

    passing: float
    vision: float
    crossing: float
    control: float
    dribbling: float
    finishing: float
    heading: float
    tackling: float
    positioning: float
    keeping: float
    penalties: float


class Kick(Record):
    """What a player means to do with the ball."""

    shot: bool
    technique: int
    place: complex
    height: float  # At that place.
    receiver: int
    worth: float


class Orders(Record):
    """An intention given from outside."""

    given: bool
    velocity: complex
    kick_until: int  # The tick until which his `kick` waits for the ball.
    tackle_until: int


class Footballer(Body):
    index: int
    side: int
    column: int  # In the record of the match.
    playing: bool
    leaving: bool
    skills: Abilities
    aggressiveness: float
    effort: float
    left_footed: bool
    line: int
    depth: float
    left: float
    aerial_rank: int  # 0 for his side's best header of the ball.

    facing: complex
    wanted: complex  # The velocity that he asks of his body in this tick.
    noticed: int  # The last situation that he has reacted to.
    commitment: Commitment
    kick: Kick
    orders: Orders
    spot: complex  # Where his line wants him.
    leeway: complex  # How far from it he likes to be just now.
    grouped: bool
    man: int  # Whom he marks.
    meet_at: complex  # Where and in how long he can get to a free ball.
    meet_s: float
    busy_until: int  # He cannot play the ball again before this tick.
    offside: bool
    booked: bool
    card_due: int  # 1 for yellow, 2 for red.


class Settings(Record):
    """The coach's dials, from -1 to 1, and the players whom he has given duties."""

    mentality: float
    passing: float
    shooting: float
    holding: float
    pressing: float
    side: int
    composure: float  # What the captain gives a side that is behind.
    penalty_taker: int
    free_kick_taker: int
    corner_taker: int


class LineState(Record):
    goal: int
    push: float  # Metres ahead of its place in the formation.
    half_width: float


class Side(Record):
    index: int
    attacks: float
    goals: int
    settings: Settings
    players: Annotated[list[Footballer], 11]
    strategy: int
    whim: float  # Drawn from 0 to 1 whenever the ball changes sides.
    lines: Annotated[list[LineState], 3]
    group: int
    back: float  # The x of its back line in its own frame.
    offside_line: float  # For its own attackers, likewise.
    chaser: int
    presser: int


class Ball(Flight):
    before: complex  # A tick ago.
    height_before: float
    holder: int
    in_hands: bool
    toucher: int  # The last to have touched it,
    touched: int  # and when.
    striker: int  # Who kicks it in this tick.
    receiver: int  # Whom it is meant for.
    passer: int  # Who gave it to the player who has it.
    open_kick: int  # The event of the pass or shot under way.
    shot: int  # The event of a shot that may still go in.
    on_target: bool
    hit_frame: int  # When it last came off the woodwork.


class Restart(Record):
    kind: int  # An EventType.
    side: int
    at: complex
    taker: int
    since: int
    due: int
    taken: int
    scorer: int  # Who is celebrating.


class Advantage(Record):
    until: int
    side: int
    at: complex


class World(Record):
    tuning: Tuning
    surface: Surface
    dice: Dice
    tick: int
    period: int
    period_ends: int
    period_over: bool
    interrupted: bool  # The coaches or the timekeeper should have a look.
    in_play: bool
    restart: Restart
    advantage: Advantage
    ball: Ball
    referee: Body
    sides: Annotated[list[Side], 2]

    situation: int  # Counts each change that agents must react to,
    changed: int  # and this is the tick of the last.
    possession: int
    turnover: int
    focus: complex  # Where play is, or is about to be.
    trend: complex  # The focus, smoothed.
    ghost: Flight
    path: Annotated[list[complex], FORECAST_TICKS]
    path_heights: Annotated[list[float], FORECAST_TICKS]

    noted: int
    events: Annotated[list[Annotated[Any, EVENT]], MOST_EVENTS]


@kernel
def player_at(world: World, index: int) -> Footballer:
    side = 1 if index >= 11 else 0
    return world.sides[side].players[index - 11 * side]


@kernel
def is_keeper(player: Footballer) -> bool:
    return player.index == 11 * player.side


@kernel
def new_situation(world: World) -> None:
    world.situation += 1
    world.changed = world.tick


@kernel
def give_possession(world: World, side: int) -> None:
    if world.possession != side:
        world.possession, world.turnover = side, world.tick

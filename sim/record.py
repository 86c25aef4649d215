"""A played match: what the engine gives, and what the log keeps.

Metres from the centre spot: x along the 105 m side, y along the 68 m side, z up. Home attacks +x
in periods 1 and 3. Row `tick` is `tick / RATE` seconds from the start; breaks take no rows.
The log stores the members of these enums by name, so they may be added to and renumbered (0..255).
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum, auto
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from .spells import Spell
from .teams import Player, Team

RATE = 10
PITCH_LENGTH, PITCH_WIDTH = 105.0, 68.0
HOME, AWAY = 0, 1
SIDES = ("home", "away")
NOBODY = -1
SHOOT_OUT = 5  # the period after the halves, 1 and 2, and extra time, 3 and 4

Weather = Literal["dry", "rain", "snow"]


class EventType(IntEnum):
    PASS = 0  # `other` received it, or cut it out
    SHOT = auto()  # `other` saved or blocked it
    GOAL = auto()  # under the side that it counts for; `other` assisted. None in a shoot-out.
    TACKLE = auto()  # `other` had the ball
    FOUL = auto()  # `other` was fouled
    YELLOW = auto()
    RED = auto()
    OFFSIDE = auto()
    SUBSTITUTION = auto()  # `player` leaves and `other` comes on
    KICK_OFF = auto()  # each restart is followed by its pass or shot
    THROW_IN = auto()
    GOAL_KICK = auto()
    CORNER = auto()
    FREE_KICK = auto()
    PENALTY = auto()
    # Those below are for the picture and the commentary.
    RECEPTION = auto()  # a player takes a loose or passed ball under control
    DEFLECTION = auto()  # the ball comes off a player: a block or a bad touch
    DIVE = auto()  # a keeper leaves his feet, and is at full stretch at the event's end
    CATCH = auto()  # the ball is in a keeper's hands from here until his next pass
    PARRY = auto()
    WOODWORK = auto()
    ADVANTAGE = auto()
    INJURY = auto()
    TACTICS = auto()  # a coach's rule has changed the settings
    PERIOD_END = auto()
    CELEBRATION = auto()  # the scorer runs to its end, and team-mates join him until `end_tick`


class Outcome(IntEnum):
    NONE = 0
    COMPLETE = auto()  # a pass
    LOST = auto()  # a pass or a tackle
    WON = auto()  # a tackle
    GOAL = auto()  # a shot, as are the next four
    SAVED = auto()
    BLOCKED = auto()
    POST = auto()
    WIDE = auto()
    OWN_GOAL = auto()  # a goal whose `player` is of the other side
    SECOND_YELLOW = auto()  # a red card


class BodyPart(IntEnum):
    NONE = 0
    RIGHT_FOOT = auto()
    LEFT_FOOT = auto()
    HEAD = auto()
    CHEST = auto()
    HANDS = auto()


class Technique(IntEnum):
    NONE = 0
    GROUND = auto()
    LOFTED = auto()
    THROUGH = auto()
    CROSS = auto()
    CLEARANCE = auto()
    VOLLEY = auto()
    THROW = auto()
    STANDING = auto()  # a tackle or a foul, as is the next
    SLIDING = auto()


class Strategy(IntEnum):
    """What a team intends."""

    RESTART = 0
    BUILD_UP = auto()
    ATTACK_LEFT = auto()
    ATTACK_CENTRE = auto()
    ATTACK_RIGHT = auto()
    COUNTER = auto()
    KEEP_BALL = auto()
    PRESS = auto()
    BLOCK = auto()
    RETREAT = auto()


class LineGoal(IntEnum):
    """What a defence, a midfield or an attack intends."""

    HOLD = 0
    PUSH_UP = auto()
    DROP = auto()
    SPREAD = auto()
    SUPPORT = auto()
    RUN_BEHIND = auto()
    PRESS = auto()
    COVER = auto()


class Group(IntEnum):
    """What a few players of a team have joined up for."""

    NONE = 0
    WING_ATTACK = auto()
    COUNTER = auto()
    PRESS = auto()
    WALL = auto()


class Role(IntEnum):
    NONE = 0
    KEEPER = auto()
    CARRIER = auto()
    RECEIVER = auto()
    SUPPORTER = auto()
    RUNNER = auto()
    PRESSER = auto()
    MARKER = auto()
    HOLDER = auto()
    TAKER = auto()


class Behaviour(IntEnum):
    NONE = 0
    KEEP_SHAPE = auto()
    OFFER = auto()
    RUN_BEHIND = auto()
    CHASE = auto()
    MARK = auto()
    CHALLENGE = auto()
    DRIBBLE = auto()
    PASS = auto()
    SHOOT = auto()
    CLEAR = auto()
    GUARD_GOAL = auto()
    CELEBRATE = auto()


EVENT = np.dtype(
    [
        ("tick", np.int32),
        ("end_tick", np.int32),  # when it is at its end; `tick` if it has none
        ("type", np.uint8),  # EventType
        ("outcome", np.uint8),  # Outcome
        ("body", np.uint8),  # BodyPart
        ("technique", np.uint8),  # Technique
        ("side", np.int8),  # HOME, AWAY or NOBODY; the offender's for fouls, cards and offsides
        ("player", np.int8),  # a column of `MatchRecord.players`, or NOBODY
        ("other", np.int8),  # likewise
        ("x", np.float32),
        ("y", np.float32),
        ("z", np.float32),
        ("end_x", np.float32),  # NaN if it has no end
        ("end_y", np.float32),
        ("end_z", np.float32),
    ],
    align=True,
)


@dataclass(frozen=True, eq=False)
class MatchRecord:
    """T rows and P shirts, those that played."""

    teams: tuple[Team, Team]  # home and away
    seed: int
    weather: Weather
    cup: bool
    shirts: tuple[tuple[int, int], ...]  # (side, shirt number) of each column of `players`
    period: NDArray[np.uint8]  # (T,) from 1
    in_play: NDArray[np.bool_]  # (T,)
    ball: NDArray[np.float32]  # (T, 3), its centre; never NaN
    players: NDArray[np.float32]  # (T, P, 2), NaN while off the pitch
    referee: NDArray[np.float32]  # (T, 2)
    events: NDArray[np.void]  # (E,) of EVENT, in order of `tick`
    strategies: NDArray[np.uint8]  # (T, 2) Strategy, by side
    line_goals: NDArray[np.uint8]  # (T, 2, 3) LineGoal, by side and Line
    groups: NDArray[np.uint8]  # (T, 2) Group, by side
    roles: NDArray[np.uint8] | None = None  # (T, P) Role, if players' intentions were asked for
    behaviours: NDArray[np.uint8] | None = None  # (T, P) Behaviour, likewise
    spells: tuple[Spell, ...] = ()  # where people played, in order of `tick`
    first_tick: int = 0  # that of the first row, where this is only the latest part of a match

    def player(self, column: int) -> Player:
        side, shirt = self.shirts[column]
        return next(each for each in self.teams[side].players if each.shirt == shirt)

    @property
    def score(self) -> tuple[int, int]:
        """Home's and away's goals, with extra time and without a shoot-out."""
        goals = self.events["type"] == EventType.GOAL
        return self._by_side(goals & ~self._in_shoot_out())

    @property
    def extra_time(self) -> bool:
        return bool(self.period[-1] > 2)

    @property
    def shoot_out(self) -> tuple[int, int] | None:
        """The kicks that each side scored, if it came to that."""
        if SHOOT_OUT not in self.period[-1:]:
            return None
        shots = self.events["type"] == EventType.SHOT
        scored = shots & (self.events["outcome"] == Outcome.GOAL)
        return self._by_side(scored & self._in_shoot_out())

    def _in_shoot_out(self) -> NDArray[np.bool_]:
        return self.period[self.events["tick"] - self.first_tick] == SHOOT_OUT

    def _by_side(self, chosen: NDArray[np.bool_]) -> tuple[int, int]:
        sides = self.events["side"][chosen]
        return int((sides == HOME).sum()), int((sides == AWAY).sum())

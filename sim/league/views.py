"""What queries answer with. Times are Unix seconds."""

from __future__ import annotations

from ..teams import Kit, Player, Skills
from ..teams.values import Value
from .fitness import Absence
from .orders import Orders
from .rules import Rules, Stage, Status, TieBreak


class LeagueRow(Value):
    id: int
    name: str
    clubs: int
    coaches: int


class ClubRow(Value):
    id: int
    name: str
    coach: str | None
    kit: Kit


class Competition(Value):
    id: int
    name: str
    rules: Rules
    champion: int | None
    """The club that won it, once it is over."""
    bracket: list[int | None]
    """The knockout's first round, once it is drawn. Neighbours meet, and None is a bye."""


class League(Value):
    id: int
    name: str
    revision: int
    """It grows with each change to anything in the league."""
    clubs: list[ClubRow]
    competitions: list[Competition]
    current: int
    """The newest season, or without one the newest cup."""


class Standing(Value):
    group: str | None
    position: int
    club: int
    team: str
    played: int
    won: int
    drawn: int
    lost: int
    goals_for: int
    goals_against: int
    points: int
    form: str
    """W, D or L for the last five matches, oldest first."""
    behind_on: TieBreak | None
    """What puts it below the club above, if they have the same points."""


class Fixture(Value):
    id: int
    competition: int
    round: int
    stage: Stage
    title: str
    """Such as "Round 3", "Play-off" or "Semi-finals"."""
    due: int
    home: int
    away: int
    home_team: str
    away_team: str
    status: Status
    """Only `played` has a log."""
    score: tuple[int, int] | None
    extra_time: bool
    shoot_out: tuple[int, int] | None


class Goal(Value):
    club: int
    """The club that it counts for."""
    minute: str
    scorer: str
    own_goal: bool


class Result(Value):
    fixture: Fixture
    goals: list[Goal]


class Scorer(Value):
    player: str
    club: int
    team: str
    goals: int


class SquadMember(Value):
    player: Player
    """With what training has added."""
    untrained: Skills
    strength: float
    yellow_cards: int
    absence: Absence | None


class LineUp(Value):
    """Shirts of the squad. The eleven are in the order of the formation's slots."""

    eleven: list[int]
    bench: list[int]


class ClubSheet(Value):
    """What anybody may see of a club."""

    club: ClubRow
    league: int
    squad: list[SquadMember]
    next_fixture: Fixture | None


class Odds(Value):
    """Over 90 minutes. The three chances add up to 1."""

    home: float
    draw: float
    away: float
    home_goals: float
    away_goals: float
    likeliest_score: tuple[int, int]


class Preview(Value):
    """What only its coach may see."""

    club: int
    orders: Orders
    line_up: LineUp | None
    """Who would play now. None if fewer than eleven can."""
    fixture: Fixture | None
    odds: Odds | None

"""The JSON of the Match page. Rows of play are binary: see `match/rows.py`."""

from __future__ import annotations

from typing import Literal

from pydantic import BaseModel, Field

MatchWeather = Literal["dry", "rain", "snow"]
SeatPose = Literal[
    "rest", "forward", "back", "left", "right", "left_knee", "right_knee", "left_kick", "right_kick"
]


class SheetPlayer(BaseModel):
    name: str
    shirt: int
    position: str


class TeamSheet(BaseModel):
    """What spectators know of a team: neither its skills nor its coach's plans."""

    name: str
    kit: dict[str, str]
    eleven: list[SheetPlayer]
    bench: list[SheetPlayer]


class LiveFixture(BaseModel):
    """A live match begins. It has no seed, from which anyone could play ahead."""

    type: Literal["fixture"] = "fixture"
    id: int  # Its rows carry this too.
    log: str  # The path that serves its log once it is over.
    teams: list[TeamSheet]  # Home and away.
    weather: MatchWeather
    cup: bool
    words: dict[str, list[str]]  # The word for each number in its rows.


class Scoreboard(BaseModel):
    """Where the live match stands, once a second."""

    type: Literal["scoreboard"] = "scoreboard"
    id: int
    tick: int
    period: int
    period_tick: int  # The first of this period.
    score: tuple[int, int]


class PerformedShirt(BaseModel):
    """A player whom a person has taken over."""

    side: int
    shirt: int
    name: str
    performer: int | None = None  # The id of the performer whose body he shows, if any.


class OnAir(BaseModel):
    """What the server has to show."""

    type: Literal["on_air"] = "on_air"
    state: Literal["idle", "warming", "live", "over"] = "idle"
    problem: str = ""
    featured: str | None = None  # The path of the log that `match watch` was given.
    performed: list[PerformedShirt] = []


class KickOff(BaseModel):
    """Start a live match of built-in teams."""

    home: str | None = None
    away: str | None = None
    weather: MatchWeather = "dry"
    cup: bool = False
    replace: bool = False  # End the match that is on. Without it, that one goes on.


class MatchChoices(BaseModel):
    teams: dict[str, str]  # The name of each built-in team, by key.
    kept: list[str]  # The paths of the logs in the show's folder, newest first.


class SeatChoice(BaseModel):
    """Take over a player of the live match."""

    side: Literal[0, 1] = 0
    shirt: int | None = None  # Without one, whoever is on the ball or nearest to it.
    performer: int | None = None  # Without one, sticks are sent.
    name: str = Field(default="", max_length=40)


class SeatStick(BaseModel):
    """Keys or a gamepad. It holds for a second. See `sim.play.Stick`."""

    forward: float = Field(default=0, ge=-1, le=1)
    left: float = Field(default=0, ge=-1, le=1)
    chase: float = Field(default=0, ge=0, le=1)
    kick: Literal["any", "pass", "lob", "shoot"] | None = None


class SeatLesson(BaseModel):
    """Capture these poses in turn, each after a countdown. With none, forget all."""

    poses: list[SeatPose] = Field(max_length=9)


class SeatState(BaseModel):
    id: int
    name: str
    side: int
    shirt: int | None
    performer: int | None
    playing: bool  # If not, the agent plays.
    problem: str
    stick: SeatStick
    swings: int  # The kicks and tackles that were asked for.
    kicks: int  # The passes and shots that came of them.
    last_kick: int  # Its tick, or -1.
    taught: list[str]
    teaching: SeatPose | None
    countdown_s: float


MatchMessage = LiveFixture | Scoreboard | OnAir

"""The JSON of the Match page. Rows of play are binary: see `match/rows.py`."""

from __future__ import annotations

from typing import Literal

from pydantic import BaseModel

MatchWeather = Literal["dry", "rain", "snow"]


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
    performer: int | None = None  # The id on /ws/view of the body that he shows, if any.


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


MatchMessage = LiveFixture | Scoreboard | OnAir

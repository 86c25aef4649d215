"""The JSON of the League page. Importing it loads SQLAlchemy. See docs/reference/league-page.md."""

from __future__ import annotations

from pydantic import BaseModel

from ...sim.league import ClubSheet, Fixture, League, LeagueRow, Preview, Scorer, Standing


class LeagueList(BaseModel):
    leagues: list[LeagueRow]


class LeagueNews(BaseModel):
    league: League
    playing: bool  # This server is playing one of its rounds.
    sample: bool  # It is shown only until the show has a league of its own.


class LeagueStandings(BaseModel):
    """One season or cup."""

    table: list[Standing]
    fixtures: list[Fixture]
    scorers: list[Scorer]


class LeagueMade(BaseModel):
    league: int
    warnings: list[str]


class CoachSecret(BaseModel):
    secret: str


class CoachDesk(BaseModel):
    sheet: ClubSheet
    preview: Preview


class CoachSetting(BaseModel):
    name: str
    help: str
    choices: list[str]  # Empty for a number or a shirt.


class PitchPlace(BaseModel):
    position: str
    depth: float  # 0 at the back line to 1 at the front line. The keeper has -1.
    left: float  # -1 on the right wing to 1 on the left.


class CoachGuide(BaseModel):
    """What can be set, and what it does."""

    tactics: list[CoachSetting]
    training: list[CoachSetting]
    instruction: list[CoachSetting]
    duties: list[CoachSetting]
    rule: list[CoachSetting]
    skills: list[CoachSetting]
    sessions: dict[str, list[str]]  # The skills that each trains.
    formations: dict[str, list[PitchPlace]]
    seats: int  # On the bench.
    most_rules: int

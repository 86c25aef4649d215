"""Leagues of engine matches, in SQLite, PostgreSQL or MySQL. See docs/reference/league.md.

    with Database("league.db") as db, Workers() as workers:
        teams = [team_entry(built_in_team(key)) for key in BUILT_IN]  # or read_entries(CSV)
        league = import_clubs(db, "Our League", teams).league
        season = get_league(db, league).current
        secret = claim_club(db, get_table(db, season)[0].club, "A coach")
        set_orders(db, secret, Orders(training=Training(sessions=("passing",))))
        print(preview(db, secret).odds)
        for fixture in play(db, workers, league, rounds=1):
            log = get_log(db, fixture.id)

Leagues, competitions, clubs and fixtures go by ids that are unique in the database. Every function
blocks, and may be called from any thread. Answers and orders are frozen pydantic models.
"""

from .coaching import claim_club, coached_club, release_club, set_absence, set_orders
from .competitions import new_competition
from .database import Database
from .errors import NotCoachError, NotInLeagueError
from .fitness import Absence
from .importing import Entry, Imported, import_clubs, read_entries, team_entry
from .odds import fit_odds, get_odds, preview
from .orders import SESSIONS, Instruction, Orders, Training
from .queries import (
    find_league,
    get_club,
    get_fixtures,
    get_league,
    get_result,
    get_scorers,
    get_table,
    list_leagues,
)
from .results import delay, forfeit, get_log, rerun
from .rules import Rules
from .scheduler import count_waiting, follow, next_due, play
from .views import (
    ClubRow,
    ClubSheet,
    Competition,
    Fixture,
    Goal,
    League,
    LeagueRow,
    LineUp,
    Odds,
    Preview,
    Result,
    Scorer,
    SquadMember,
    Standing,
)
from .workers import Workers

__all__ = [
    "SESSIONS",
    "Absence",
    "ClubRow",
    "ClubSheet",
    "Competition",
    "Database",
    "Entry",
    "Fixture",
    "Goal",
    "Imported",
    "Instruction",
    "League",
    "LeagueRow",
    "LineUp",
    "NotCoachError",
    "NotInLeagueError",
    "Odds",
    "Orders",
    "Preview",
    "Result",
    "Rules",
    "Scorer",
    "SquadMember",
    "Standing",
    "Training",
    "Workers",
    "claim_club",
    "coached_club",
    "count_waiting",
    "delay",
    "find_league",
    "fit_odds",
    "follow",
    "forfeit",
    "get_club",
    "get_fixtures",
    "get_league",
    "get_log",
    "get_odds",
    "get_result",
    "get_scorers",
    "get_table",
    "import_clubs",
    "list_leagues",
    "new_competition",
    "next_due",
    "play",
    "preview",
    "read_entries",
    "release_club",
    "rerun",
    "set_absence",
    "set_orders",
    "team_entry",
]

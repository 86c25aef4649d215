"""A season on two workers and on one, the odds against real results, and a crowded database."""

from __future__ import annotations

import tempfile
import time
from pathlib import Path

from ..sim.league import Database, Entry, Orders, Rules, Workers, import_clubs, play
from ..sim.league.matches import Job, play_match
from ..sim.league.sparring import generated_squads
from ..sim.teams import Kit, default_teams
from . import league_crowd, league_odds
from .figure import Figure

CLUBS = 18


def measure() -> list[Figure]:
    return [*season(), *league_odds.measure(), *league_crowd.measure(entries())]


def entries() -> list[Entry]:
    squads = enumerate(generated_squads(CLUBS), 1)
    return [Entry(f"Club {number}", squad, Kit(), Orders(), {}) for number, squad in squads]


def season() -> list[Figure]:
    play_match(Job(*default_teams(), 0))  # Compiles, so that each worker has only to load.
    (matches, two), (_, one) = _season_s(2), _season_s(1)
    title = f"A {matches}-match season on 2 workers"
    return [
        Figure(title, two, "s", one, "on 1 worker", 180),
        Figure("2 workers against 1", one / two, "times", limit=1.7, wanted="at least"),
    ]


def _season_s(count: int) -> tuple[int, float]:
    """From starting the cluster to closing it, with every log stored in SQLite."""
    with tempfile.TemporaryDirectory() as folder, Database(Path(folder, "league.db")) as db:
        import_clubs(db, "Bench", entries(), rules=Rules(tie_breaks=("goal_difference",)))
        start = time.perf_counter()
        with Workers(count) as workers:
            matches = len(list(play(db, workers, seed=0)))
        return matches, time.perf_counter() - start

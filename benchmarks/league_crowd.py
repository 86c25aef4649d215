"""The League page's questions, put to a PostgreSQL database with 210,000 coaches."""

from __future__ import annotations

import contextlib
import random
import time
from collections.abc import Callable, Sequence
from http.client import HTTPConnection

import numpy as np
import sqlalchemy as sa

from ..motion import BunrakuError
from ..sim import league as leagues
from ..sim.league import Database, Entry
from . import league_servers
from .figure import Figure
from .processes import BUNRAKU, started

COACHES = 210_000
VISITED = 100  # leagues, spread over the tables, that are in their last round
CALLS = 100

# League 1 is copied, with a coach in every club. The secret of club N is "N".
_COPIES = """
SET LOCAL session_replication_role = replica;
SET LOCAL jit = off;
UPDATE bunraku_clubs
    SET coach = 'Coach ' || id, secret_hash = encode(sha256(id::text::bytea), 'hex');
CREATE TEMPORARY TABLE copies ON COMMIT DROP AS SELECT generate_series(1, {leagues} - 1) AS n;
CREATE TEMPORARY TABLE clubs ON COMMIT DROP AS SELECT * FROM bunraku_clubs;
CREATE TEMPORARY TABLE competitions ON COMMIT DROP AS SELECT * FROM bunraku_competitions;
CREATE TEMPORARY TABLE fixtures ON COMMIT DROP AS SELECT * FROM bunraku_fixtures;
INSERT INTO bunraku_leagues (id, name, folded_name, seed, revision)
    SELECT n + 1, 'League ' || n + 1, 'league ' || n + 1, n, 0 FROM copies;
INSERT INTO bunraku_clubs
        (id, league_id, name, listed, squad, kit, orders, fitness, coach, secret_hash)
    SELECT id + n * {clubs}, n + 1, name, listed, squad, kit, orders, fitness,
        'Coach ' || id + n * {clubs}, encode(sha256((id + n * {clubs})::text::bytea), 'hex')
    FROM copies, clubs ORDER BY n;
INSERT INTO bunraku_competitions (id, league_id, name, rules, draw)
    SELECT n + 1, n + 1, name, rules, json_build_object('groups', json_build_array(
        array(SELECT generate_series(n * {clubs} + 1, (n + 1) * {clubs}))))
    FROM copies, competitions;
INSERT INTO bunraku_fixtures (id, competition_id, round, stage, home_id, away_id, due, status)
    SELECT id + n * {matches}, n + 1, round, stage, home_id + n * {clubs}, away_id + n * {clubs},
        due, status
    FROM copies, LATERAL (SELECT * FROM fixtures WHERE n > 0 OFFSET 0) AS league_by_league;
UPDATE bunraku_fixtures SET status = 'played', home_goals = id / 3 & 3, away_goals = id / 7 & 3
    WHERE competition_id IN ({visited}) AND round < 2 * ({clubs} - 1);
INSERT INTO bunraku_goals (fixture_id, number, competition_id, club_id, minute, scorer, own_goal)
    SELECT id, g, competition_id, CASE WHEN g <= home_goals THEN home_id ELSE away_id END,
        15 * g, 'Player ' || (id / 5 + g & 15), false
    FROM bunraku_fixtures, generate_series(1, home_goals + away_goals) AS g WHERE status = 'played';
ANALYZE
"""


def measure(entries: Sequence[Entry]) -> list[Figure]:
    title = f"95 % of requests, with {COACHES:,} coaches in PostgreSQL"
    if absent := league_servers.lacking("postgresql"):
        return [Figure(title, None, "ms", note=f"install {absent}")]
    with league_servers.server("postgresql") as server:
        times = []
        for coaches in (COACHES, len(entries)):
            with Database(url := league_servers.new_database(server)) as db:
                visited = fill(db, entries, coaches)
            times.append(_times_ms(url, visited, len(entries)))
    return [
        Figure(f"{name}: {title}", ms, "ms", times[1][name], "with one league", 50)
        for name, ms in times[0].items()
    ]


def fill(db: Database, entries: Sequence[Entry], coaches: int) -> list[int]:
    """Fill a new PostgreSQL database with leagues and all their fixtures. Give the visited ones."""
    leagues.import_clubs(db, "League 1", entries)
    clubs, count = len(entries), -(-coaches // len(entries))
    visited = sorted(set(np.linspace(1, count, VISITED, dtype=int).tolist()))
    sizes = {"leagues": count, "clubs": clubs, "matches": clubs * (clubs - 1)}
    with db.transaction() as connection:
        for statement in _COPIES.format(**sizes, visited=str(visited)[1:-1]).split(";"):
            connection.execute(sa.text(statement))
    return visited


def _times_ms(url: str, visited: list[int], clubs: int) -> dict[str, float]:
    """One request at a time, over HTTP, to a server in a process of its own."""

    def ask(path: str, method: str = "GET", secret: int = 0) -> None:
        body = None if method == "GET" else leagues.Orders().model_dump_json().encode()
        browser.request(method, path, body, {"X-Coach-Secret": str(secret)})
        answer = browser.getresponse()
        if (content := answer.read()) and answer.status != 200:
            raise BunrakuError(f"{path}: the server answered {content.decode()}")

    def club(league: int) -> int:
        return (league - 1) * clubs + draw.randint(1, clubs)

    draw = random.Random(0)
    calls: dict[str, Callable[[int], None]] = {
        "Search for a league": lambda league: ask(f"/leagues/?search={league}"),
        "A league": lambda league: ask(f"/leagues/{league}"),
        "Table, fixtures and scorers": lambda league: ask(f"/leagues/competitions/{league}"),
        "A squad": lambda league: ask(f"/leagues/clubs/{club(league)}"),
        "A coach's club": lambda league: ask("/coach", "GET", club(league)),
        "Line-up and odds": lambda league: ask("/coach/preview", "POST", club(league)),
        "Saving orders": lambda league: ask("/coach/orders", "PUT", club(league)),
    }
    found = {}
    with started(*BUNRAKU, "serve", "--source", "push:me", "--no-browser", "--db", url) as show:
        with show.connect("/ws/view"):  # It waits for the server.
            browser = HTTPConnection("127.0.0.1", show.port)
        with contextlib.closing(browser):
            for name, call in calls.items():
                taken = []
                for league in draw.choices(visited, k=CALLS):
                    start = time.perf_counter()
                    call(league)
                    taken.append(time.perf_counter() - start)
                found[name] = 1000 * float(np.percentile(taken, 95))
    return found

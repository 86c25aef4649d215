"""Playing what is waiting: at once, or when it is due.

It keeps nothing that the database does not, so it may be killed at any moment, and two may run.
A match starts as soon as both clubs have played all their earlier ones. So no worker waits for the
end of a round, and yet the results do not depend on how many workers there are.
"""

from __future__ import annotations

import hashlib
import math
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Future
from dataclasses import dataclass, field

import sqlalchemy as sa

from .club import load_club
from .database import Database, change, fetch
from .fixture_list import describe, waiting_games
from .matches import Engine, Job, Report, play_match
from .results import Side, store_result
from .schema import competitions, fixtures, leagues
from .standings import Game
from .views import Fixture
from .workers import Workers

LOOK_EVERY_S = 5.0  # for matches that were added or moved


def play(
    db: Database,
    workers: Workers,
    league: int | None = None,
    *,
    rounds: int | None = None,
    due_by: float | None = None,
    seed: int | None = None,
    engine: Engine | None = None,
) -> Iterator[Fixture]:
    """Play the waiting matches of a league, or of all, and yield each once it is stored.

    Args:
        rounds: Only the next so many of each league. A delayed match is a round of its own.
        due_by: Only what is due by then, Unix seconds.
        seed: Becomes the league's seed, from which each match to come gets its own.
    """
    due_by = math.inf if due_by is None else due_by
    chosen = _leagues_due(db, due_by) if league is None else [league]
    turns = [_Turn(each, rounds, due_by) for each in reversed(chosen)]
    if seed is not None:
        _set_seed(db, chosen, seed)
    running: dict[Future[Report], tuple[_Turn, Game]] = {}
    while turns or running:
        ended: list[tuple[_Turn, Game, Report | Side]] = []
        while turns and len(running) < workers.capacity:
            turn = turns.pop()
            with db.transaction() as connection:
                starting: list[tuple[Game, Job | Side]] = [
                    (game, _prepare(connection, turn.league, game, engine))
                    for game in turn.start(waiting_games(connection, turn.league))
                ]
            for game, job in starting:
                if isinstance(job, Job):
                    running[workers.submit(play_match, job)] = turn, game
                else:
                    ended.append((turn, game, job))
        if running and not ended:
            finished = workers.finished(running).items()
            ended = [(*running.pop(future), report) for future, report in finished]
        for turn, game, outcome in ended:
            stored = store_result(db, turn.league, game, outcome)
            turn.under_way.remove(game)
            if turn not in turns:
                turns.append(turn)
            if stored:
                with db.transaction() as connection:
                    result = describe(connection, Game(*fetch(connection, fixtures, game.id)))
                yield result


def follow(
    db: Database,
    workers: Workers,
    league: int | None = None,
    *,
    stop: threading.Event | None = None,
    seed: int | None = None,
    engine: Engine | None = None,
) -> Iterator[Fixture]:
    """Play each match when it is due, until none is waiting or `stop` is set."""
    stop = stop or threading.Event()
    if seed is not None:
        _set_seed(db, _leagues_due(db, math.inf) if league is None else [league], seed)
    while not stop.is_set() and (due := next_due(db, league)) is not None:
        if (wait := due - time.time()) > 0:
            if wait > 60:
                workers.close()
            stop.wait(min(wait, LOOK_EVERY_S))
            continue
        for fixture in play(db, workers, league, due_by=time.time(), engine=engine):
            yield fixture
            if stop.is_set():
                return


def count_waiting(
    db: Database,
    league: int | None = None,
    *,
    rounds: int | None = None,
    due_by: float | None = None,
) -> int:
    """How many matches `play` would play, of those that are drawn."""
    count, due_by = 0, math.inf if due_by is None else due_by
    for each in _leagues_due(db, due_by) if league is None else [league]:
        with db.transaction() as connection:
            days = Counter(
                _day(game) for game in waiting_games(connection, each) if game.due <= due_by
            )
        count += sum(list(days.values())[:rounds])
    return count


def next_due(db: Database, league: int | None = None) -> int | None:
    """When the next match of a league, or of any, is due."""
    with db.transaction() as connection:
        if league is not None:
            return min((game.due for game in waiting_games(connection, league)), default=None)
        return connection.scalar(sa.select(sa.func.min(fixtures.c.due)).filter_by(status="waiting"))


@dataclass(eq=False)
class _Turn:
    """One league's part in a call of `play`."""

    league: int
    rounds: int | None
    due_by: float
    begun: set[tuple[int, int, int]] = field(default_factory=set)
    under_way: list[Game] = field(default_factory=list)

    def start(self, waiting: list[Game]) -> list[Game]:
        """Those that can kick off now."""
        # When a competition's last match ends, another round may be drawn, and may come first.
        ends = {game.competition_id: game.due for game in waiting}
        horizon = min([self.due_by, *ends.values()])
        busy = {club for game in self.under_way for club in (game.home_id, game.away_id)}
        ready = []
        for game in waiting:
            day = _day(game)
            if game.due > horizon or (day not in self.begun and len(self.begun) == self.rounds):
                break
            self.begun.add(day)
            if busy.isdisjoint((game.home_id, game.away_id)):
                ready.append(game)
            busy |= {game.home_id, game.away_id}
        self.under_way += ready
        return ready


def _day(game: Game) -> tuple[int, int, int]:
    return game.due, game.competition_id, game.round


def _prepare(
    connection: sa.Connection, league: int, game: Game, engine: Engine | None
) -> Job | Side:
    """The job, or the side that forfeits because it cannot field eleven."""
    home, away = load_club(connection, game.home_id), load_club(connection, game.away_id)
    fit = len(home.available()), len(away.available())
    if min(fit) < 11:
        return "home" if fit[0] < fit[1] else "away"
    competition = fetch(connection, competitions, game.competition_id).name
    words = (fetch(connection, leagues, league).seed, competition, game.round, home.name, away.name)
    digest = hashlib.sha256("\n".join(map(str, words)).encode()).digest()
    seed = int.from_bytes(digest[:6], "big")
    sky = int.from_bytes(digest[6:10], "big") % 20
    weather = "dry" if sky < 15 else "rain" if sky < 19 else "snow"
    return Job(home.team(), away.team(), seed, weather, game.stage != "table", engine)


def _leagues_due(db: Database, due_by: float) -> list[int]:
    query = sa.select(competitions.c.league_id).filter_by(champion_id=None)
    if math.isfinite(due_by):
        due = sa.select(fixtures.c.competition_id).filter_by(status="waiting")
        query = query.where(competitions.c.id.in_(due.where(fixtures.c.due <= int(due_by))))
    with db.transaction() as connection:
        return sorted(set(connection.scalars(query)))


def _set_seed(db: Database, chosen: list[int], seed: int) -> None:
    for league in chosen:
        with db.changing(league) as connection:
            change(connection, leagues, league, seed=seed % 2**63)

"""Real processes are killed in the middle of a round, and the season comes out the same."""

import contextlib
import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import league_samples
import psutil
import pytest
from league_samples import Gated, played, small_league

from bunraku.motion import BunrakuError
from bunraku.sim import league as L
from bunraku.sim.league import schema

PLAYING = """
import sys, pathlib, league_samples
from bunraku.sim.league import Database
folder = pathlib.Path(sys.argv[1])
with Database(folder / "one.db") as db:
    league_samples.played(db, engine=league_samples.Gated(folder, sys.argv[2]), seed=5)
"""
DASK_SCHEDULER = """
import asyncio, sys, distributed
async def main():
    local = dict(host="127.0.0.1", port=0, dashboard=False, dashboard_address="127.0.0.1:0")
    async with distributed.Scheduler(scheduler_file=sys.argv[1], **local) as scheduler:
        await scheduler.finished()
asyncio.run(main())
"""
SLOW = "Cinder Vale"  # Its match of round 1 is held up, and the other two are not.


def until(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def outcome(db):
    with db.transaction() as connection:
        tables = (schema.fixtures, schema.logs, schema.goals, schema.clubs)
        return [connection.execute(t.select().order_by(*t.primary_key)).all() for t in tables]


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    with L.Database(tmp_path_factory.mktemp("calm") / "one.db") as db:
        small_league(db, 6, legs=1)
        played(db, seed=5)
        return outcome(db)


@pytest.fixture
def gate(sqlite, tmp_path):
    small_league(sqlite, 6, legs=1)
    (tmp_path / "shut").touch()
    yield Gated(tmp_path, SLOW)
    (tmp_path / "shut").unlink(missing_ok=True)


def mid_round(db, gate):
    """The process that is playing the held-up match, once another result is in."""
    until(lambda: L.count_waiting(db) < 15)
    return int(until(lambda: list(gate.folder.glob("*.pid")))[0].stem)


@contextlib.contextmanager
def python(program, *arguments):
    path = os.pathsep.join([league_samples.__file__.removesuffix("league_samples.py"), *sys.path])
    command = [sys.executable, "-c", program, *map(str, arguments)]
    with subprocess.Popen(command, env=os.environ | {"PYTHONPATH": path}) as process:
        try:
            yield process
        finally:
            process.kill()


def test_a_killed_worker_costs_nothing_and_the_cluster_is_on_loopback(sqlite, gate, undisturbed):
    with L.Workers(2) as workers, ThreadPoolExecutor(1) as thread:
        results = thread.submit(list, L.play(sqlite, workers, engine=gate, seed=5))
        try:
            worker = psutil.Process(mid_round(sqlite, gate))
            sockets = worker.net_connections() + psutil.Process().net_connections()
            assert worker.ppid() == os.getpid()
            worker.kill()
        finally:
            (gate.folder / "shut").unlink()
        assert len(results.result()) == len(undisturbed[0])
    assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}
    assert outcome(sqlite) == undisturbed


def test_a_killed_league_scheduler_goes_on_where_it_was(sqlite, gate, undisturbed):
    L.delay(sqlite, L.get_fixtures(sqlite, 1, round=1, club=2)[0].id, 1_000_001)
    with python(PLAYING, gate.folder, SLOW) as scheduler:
        assert mid_round(sqlite, gate) == scheduler.pid
    assert 0 < L.count_waiting(sqlite) < 15
    played(sqlite)
    assert outcome(sqlite)[1:] == undisturbed[1:]


def test_a_killed_dask_scheduler_is_named_and_the_rest_is_played_later(sqlite, gate, undisturbed):
    from distributed import Worker
    from distributed.utils import LoopRunner

    file, runner = gate.folder / "scheduler.json", LoopRunner()

    async def start(address):
        local = {"host": "127.0.0.1", "dashboard": False, "dashboard_address": "127.0.0.1:0"}
        return await Worker(address, nthreads=3, local_directory=str(gate.folder), **local)

    with python(DASK_SCHEDULER, file) as scheduler, ThreadPoolExecutor(1) as thread:
        text = until(lambda: file.exists() and file.read_text().endswith("}") and file.read_text())
        runner.start()
        worker = runner.run_sync(start, address := json.loads(text)["address"])
        with L.Workers(scheduler=address) as workers:
            results = thread.submit(list, L.play(sqlite, workers, engine=gate, seed=5))
            try:
                mid_round(sqlite, gate)
                scheduler.kill()
                scheduler.wait()
            finally:
                (gate.folder / "shut").unlink()
            with pytest.raises(BunrakuError, match=f"{address}: the scheduler has gone"):
                results.result()
        runner.run_sync(worker.finished)
        runner.stop()
    assert 0 < L.count_waiting(sqlite) < 15
    played(sqlite)
    assert outcome(sqlite) == undisturbed

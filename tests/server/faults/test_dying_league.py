"""The server, and then its `league play`, are killed in the middle of a round of real matches."""

import contextlib
import shutil
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest
from league_samples import played, small_league
from running import PATIENCE_S

from bunraku.sim import league as L
from bunraku.sim.league import schema

pytestmark = pytest.mark.slow

NOT_DUE = 4_000_000_000  # Or the server would play the rounds by itself.


def wait_until(condition):
    """For minutes, as the player gives way to all else that the machine does."""
    end = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.02)


def outcome(db):
    with db.transaction() as connection:
        tables = (schema.fixtures, schema.logs, schema.goals, schema.clubs)
        return [connection.execute(t.select().order_by(*t.primary_key)).all() for t in tables]


def is_unlocked(path):
    with contextlib.closing(sqlite3.connect(path, timeout=0)) as probe:
        try:
            probe.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            return False
    return True


def hold_mid_round(server, db, path, waiting):
    """The server's player, frozen between two transactions while `waiting` matches are left."""
    wait_until(lambda: L.count_waiting(db) <= waiting)
    (player,) = psutil.Process(server.process.pid).children()

    def freeze():
        player.suspend()
        wait_until(lambda: player.status() == psutil.STATUS_STOPPED)
        return is_unlocked(path) or player.resume()

    wait_until(freeze)
    assert L.count_waiting(db) == waiting
    return player


def test_each_match_has_one_whole_result_and_the_same_as_without_faults(
    serving, home, tmp_path, monkeypatch, request
):
    monkeypatch.delenv("BUNRAKU_LEAGUE_DB", raising=False)
    home.mkdir()
    path, calm = home / "league.db", tmp_path / "calm.db"
    with L.Database(calm) as db:
        address = f"/api/leagues/{small_league(db, 4, start=NOT_DUE, legs=1).id}/round"
    shutil.copy(calm, path)
    with L.Database(calm) as db:
        played(db, engine=None, rounds=2)
        undisturbed = outcome(db)

    with L.Database(path) as db, ThreadPoolExecutor(1) as thread:
        with serving("--source", "push:me") as (server, client):
            asked = thread.submit(client.post, address, timeout=None)
            orphan = hold_mid_round(server, db, path, waiting=5)
            request.addfinalizer(lambda: orphan.is_running() and orphan.kill())
            server.process.kill()
            assert isinstance(asked.exception(), httpx.TransportError)

        with serving("--source", "push:me") as (server, client):
            assert client.post(address, timeout=None).is_success
            assert L.count_waiting(db) == 4
            orphan.resume()  # It now finishes a match that has its result already.
            wait_until(lambda: not orphan.is_running() or orphan.status() == psutil.STATUS_ZOMBIE)
            assert L.count_waiting(db) == 4

            asked = thread.submit(client.post, address, timeout=None)
            hold_mid_round(server, db, path, waiting=3).kill()
            assert asked.result().status_code == 400
            assert client.post(address, timeout=None).json()["playing"] is False
        assert outcome(db) == undisturbed
